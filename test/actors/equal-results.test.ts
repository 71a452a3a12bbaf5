import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createWorld, presetNames, resolveRules, viewAt } from '../../src/index.js';
import { randomLanguage } from '../support/random-language.js';
import { awkwardRules, IDS, moodyPlugin, playFor, SPOTS } from '../support/random-play.js';
import { randomRules } from '../support/random-rules.js';

const RUNS = Number(process.env.RUNS ?? 25);
const SEED = Number(process.env.SEED ?? 1);
const json = (value) => JSON.parse(JSON.stringify(value));

/** Everything that can be observed of one play. A step may also retune, and take its character away for a while. */
function observe(rules, steps, { slice = Infinity, between = (_world) => {}, ...options } = {}) {
  const world = createWorld({ rules, seed: 7, plugins: [moodyPlugin], ...options });
  const seen = [];
  world.cues$.subscribe((cue) => seen.push(cue));
  world.errors$.subscribe((error) => seen.push({ error: error.stack }));
  for (const kind of SPOTS) world.spots.add({ id: kind, kind });
  for (const id of IDS) world.spawn(id);
  for (const { wait, who, command, retune, awayMs } of steps) {
    for (let left = wait; left > 0; left -= slice) world.advance(Math.min(slice, left));
    between(world);
    if (retune) world.retune(retune);
    if (awayMs) comeBack(world, who, awayMs);
    const foreseen = world.get(who).can(command);
    const verdict = world.get(who).send(command);
    expect(foreseen).toEqual(verdict);
    seen.push(verdict, world.get(who).view());
  }
  world.advance(20_000);
  expect(seen.filter((it) => it.error)).toEqual([]);
  return [...seen, ...IDS.map((id) => [world.get(id).view(), world.get(id).metrics()])];
}

function comeBack(world, id, awayMs = 0) {
  const save = json(world.get(id).save());
  world.despawn(id);
  return world.spawn(id, { save, awayMs });
}

function relog(world) {
  // A victim being tied is the one thing here that a relog is meant to change.
  for (const id of IDS) if (world.get(id).view().captor === null) comeBack(world, id);
}

function expectSame(rules, steps, ways) {
  const plain = JSON.stringify(observe(rules, steps));
  for (const way of ways) {
    const other = observe(rules, steps, way);
    if (JSON.stringify(other) !== plain) expect(other, inspect(way)).toEqual(JSON.parse(plain));
  }
}

/** The short slices are played change by change, while the whole is long enough to leap. */
function expectSameAbsence(rules, seed) {
  const slices = fc.array(fc.constantFrom(1, 30, 99, 100, 950, 4000, 4000, 25_000), {
    minLength: 2,
    maxLength: 40,
    size: 'max',
  });
  // Adding in slices rounds differently, far behind the point.
  const blurred = (value) =>
    JSON.parse(JSON.stringify(value), (_, it) => (typeof it === 'number' ? expect.closeTo(it, 4) : it));
  const check = (steps, absences) => {
    const [sliced, whole] = [absences, [absences.reduce((sum, ms) => sum + ms)]].map((cuts) => {
      const world = createWorld({ rules });
      const ada = world.spawn('ada');
      for (const { wait, command } of steps) {
        world.advance(wait);
        ada.send(command);
      }
      let signals = 0;
      world.cues$.subscribe(({ type }) => type === 'signal' && signals++);
      const back = cuts.map((awayMs) => comeBack(world, 'ada', awayMs)).at(-1);
      return [back.view(), back.metrics(), signals];
    });
    expect(sliced).toEqual(blurred(whole));
  };
  fc.assert(fc.property(playFor(rules, 15), slices, check), { seed, numRuns: 5, endOnFailure: true });
}

const QUICK_WAYS = [{ delivery: 'everyTick' }, { slice: 37 }, { slice: 1000 / 60 }, { between: relog }];
const XSTATE = { interpreter: 'xstate' };
const SAME_RULES = { between: (world) => world.retune(world.rules) };

describe.each([...presetNames.map((name) => [name, name]), ['awkward rules', awkwardRules]])('under %s', (_, input) => {
  const rules = resolveRules(input);
  const always = (check, numRuns = RUNS) =>
    fc.assert(fc.property(playFor(rules), check), { seed: SEED, numRuns: Math.ceil(numRuns) });

  it('views, verdicts and cues are the same under both deliveries, any slicing, relogs and retunes', () => {
    always((steps) => expectSame(rules, steps, QUICK_WAYS));
    always((steps) => expectSame(rules, steps.slice(0, 12), [SAME_RULES]), RUNS / 5);
  });

  it("they are the same on XState's interpreter as on the table", () => {
    always((steps) => expectSame(rules, steps, [XSTATE]), RUNS / 5);
  });

  it('a view is plain JSON, and follows from the forecast of the latest change', () => {
    always((steps) => {
      const world = createWorld({ rules, plugins: [moodyPlugin] });
      for (const kind of SPOTS) world.spots.add({ id: kind, kind });
      const ada = world.spawn('ada');
      let forecast = ada.forecast();
      ada.changes$.subscribe(() => {
        forecast = json(ada.forecast());
      });
      for (const { wait, command } of steps) {
        world.advance(wait);
        expect(viewAt(forecast, ada.age)).toStrictEqual(ada.view());
        ada.send(command);
        expect(ada.speed()).toBe(ada.view().speed.now);
      }
    }, RUNS / 2);
  });
});

describe.each(Array.from({ length: RUNS }, (_, index) => SEED + index))('under random rules %i', (seed) => {
  const sets = randomRules(seed);
  // Here a relog must change nothing. The model plays gauges that are not saved.
  for (const { needs } of sets) for (const need of Object.values(needs)) delete need.saved;
  const [first, ...others] = [sets[0], sets[1], { ...sets[2], tick: 130 }].map((rules) => resolveRules(rules));
  // Shrinking these plays takes many minutes.
  const always = (arbitraries, check, numRuns) =>
    fc.assert(fc.property(...arbitraries, check), { seed, numRuns, endOnFailure: true });

  it('retunes, there and back, and time away give the same results in every way', () => {
    const visited = [first, ...others, first];
    const parts = visited.map((rules) => playFor(rules, 20));
    const absences = fc.array(fc.constantFrom(0, 0, 0, 0, 0, 40, 2500, 60_000), { minLength: 80, maxLength: 80 });
    const check = (steps, awayMs) => {
      const play = steps
        .flatMap(([step, ...rest], part) => [{ ...step, retune: visited[part] }, ...rest])
        .map((step, index) => ({ ...step, awayMs: awayMs[index] }));
      expectSame(first, play, [...QUICK_WAYS, XSTATE, SAME_RULES]);
    };
    always([fc.tuple(...parts), absences], check, 1);
  });

  it('one absence comes to the same as its slices', () => expectSameAbsence(first, seed));
});

describe.each(Array.from({ length: Math.ceil(RUNS / 2) }, (_, index) => SEED + index))(
  'under random formulas %i',
  (seed) => {
    const [plain] = randomRules(seed);
    for (const need of Object.values(plain.needs)) delete need.saved;
    const rules = resolveRules(randomLanguage(seed, plain));

    it('one absence comes to the same as its slices', () => expectSameAbsence(rules, seed));

    it('stats, modifiers and reactions give the same results in every way', () => {
      const check = (steps) => expectSame(rules, steps, [...QUICK_WAYS, XSTATE, SAME_RULES]);
      fc.assert(fc.property(playFor(rules, 40), check), { seed, numRuns: 1, endOnFailure: true });
    });
  },
);
