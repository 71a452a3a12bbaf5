import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { waitFor } from 'xstate';
import { createWorld, saveOf, startJournal, viewOf } from '../../src/index.js';
import { awkwardRules, IDS, moodyPlugin, playFor, SPOTS } from '../support/random-play.js';

const sprint = { type: 'move', gait: 'sprint' };
const staminaOf = (snapshot) => viewOf(snapshot).gauges.stamina.value;
const RULES = [
  ['roleplay', 'roleplay'],
  ['awkward rules', awkwardRules],
];

function stage(rules, options = {}) {
  const world = createWorld({ rules, plugins: [moodyPlugin], ...options });
  for (const kind of SPOTS) world.spots.add({ id: kind, kind });
  const [ada] = IDS.map((id) => world.spawn(id));
  return { world, ada };
}

function play(world, steps, afterEach = () => {}) {
  for (const { wait, who, command } of steps) {
    world.advance(wait);
    afterEach();
    world.get(who).send(command);
    afterEach();
  }
}

describe('a snapshot', () => {
  it.each(['table', 'xstate'])('keeps its view, its answers and its save as time passes, on %s', (interpreter) => {
    const rules = { extends: 'roleplay', actions: { dash: { requires: 'stamina >= 50' } } };
    const world = createWorld({ rules, interpreter });
    const ada = world.spawn('ada');
    ada.send({ type: 'set', gauge: 'stamina', value: 45 });
    const dash = { type: 'act', action: 'dash' };
    const held = ada.actor.getSnapshot();
    const save = saveOf(held);
    world.advance(10_050);
    expect([staminaOf(held), held.can(dash), saveOf(held)]).toEqual([45, false, save]);
    expect(ada.actor.getSnapshot().can(dash)).toBe(true);
  });

  it.each(RULES)('is of the present, and then never changes, whoever was given it, under %s', (_, rules) => {
    const read = (it) => JSON.stringify([it, viewOf(it), saveOf(it), it.can(sprint), it.can({ type: 'sleep' })]);
    const check = (steps) => {
      const { world, ada } = stage(rules);
      const held = new Map();
      const hold = (snapshot) => held.has(snapshot) || held.set(snapshot, read(snapshot));
      ada.actor.system.inspect(({ snapshot }) => snapshot && hold(snapshot));
      ada.actor.subscribe((snapshot) => viewOf(snapshot).age % 7 === 0 && held.size < 100 && hold(snapshot));
      play(world, steps, () => {
        hold(ada.actor.getSnapshot());
        expect(viewOf(ada.actor.getSnapshot())).toEqual(ada.view());
      });
      world.retune('survival');
      world.advance(5000);
      world.despawn('ada');
      for (const [snapshot, text] of held) expect(read(snapshot)).toBe(text);
    };
    fc.assert(fc.property(playFor(rules, 30), check), { seed: 1, numRuns: 4 });
  });

  it('stays as it was when a gate was the first to ask for it', () => {
    const seen = [];
    const gates = { arrest: () => void seen.push(world.get('ada').actor.getSnapshot()) };
    const world = createWorld({ plugins: [{ name: 'p', gates }] });
    world.spawn('ada').send({ type: 'arrest' });
    const [held] = seen;
    expect([held.value.custody, viewOf(held).timers]).toEqual(['free', {}]);
  });

  it('is the same object until the next tick or step, and the one that subscribers were given', () => {
    const { world, ada } = stage('roleplay');
    const heard = [];
    ada.actor.subscribe((snapshot) => heard.push(snapshot));
    ada.send(sprint);
    for (const ms of [0, 30, 70, 99]) {
      world.advance(ms);
      expect(ada.actor.getSnapshot()).toBe(heard.at(-1));
    }
    expect(heard).toHaveLength(2);
  });
});

describe("an actor's subscriber", () => {
  it('follows a sprint tick by tick, with a selector or with waitFor', async () => {
    const { world, ada } = stage('roleplay');
    const values = [];
    ada.actor.select(staminaOf).subscribe((value) => values.push(value));
    const tiring = waitFor(ada.actor, (snapshot) => staminaOf(snapshot) < 99);
    ada.send(sprint);
    world.advance(400);
    expect(values).toEqual([99.65, 99.3, 98.95, 98.6]);
    expect(viewOf(await tiring).age).toBe(300);
  });

  it.each(RULES)('hears of every tick in which a gauge or a timer moves, under %s', (_, rules) => {
    const moving = ({ gauges, timers, cooldowns, effects }) => JSON.stringify([gauges, timers, cooldowns, effects]);
    const changesOf = (steps, listen) => {
      const { world, ada } = stage(rules);
      const byAge = new Map([[0, moving(ada.view())]]);
      listen(world, ada, (view) => byAge.set(view.age, moving(view)));
      play(world, steps);
      return [...byAge].filter(([, text], index, all) => text !== all[index - 1]?.[1]);
    };
    const bySubscribing = (_, ada, note) => ada.actor.subscribe((snapshot) => note(viewOf(snapshot)));
    const byLooking = (world, ada, note) => {
      for (const stream of [world.ticks$, ada.changes$]) stream.subscribe(() => note(ada.view()));
    };
    const check = (steps) => void expect(changesOf(steps, bySubscribing)).toEqual(changesOf(steps, byLooking));
    fc.assert(fc.property(playFor(rules, 30), check), { seed: 2, numRuns: 5 });
  });

  it.each(RULES)('changes no cue, save or journal, under %s', (_, rules) => {
    const resultsOf = (steps, isSubscribed) => {
      const { world, ada } = stage(rules, { probes: { stuck: ({ age }) => age % 3000 < 1000 } });
      const journal = startJournal(ada);
      const seen = [];
      world.cues$.subscribe((cue) => seen.push(cue));
      if (isSubscribed) for (const { actor } of world.characters) actor.subscribe(() => {});
      play(world, steps, () => seen.push(ada.save(), world.nextDue()));
      return [seen, journal.scenario()];
    };
    const check = (steps) => void expect(resultsOf(steps, true)).toEqual(resultsOf(steps, false));
    fc.assert(fc.property(playFor(rules, 30), check), { seed: 3, numRuns: 8 });
  });

  it('costs no tick while nothing moves, and one for each pulse of a slow gauge', () => {
    const world = createWorld({
      rules: { extends: 'blank', needs: { heat: { every: '1s', rates: [{ perSecond: 1 }] } } },
    });
    const ada = world.spawn('ada');
    const ages = [];
    ada.send({ type: 'set', gauge: 'heat', value: 97 });
    ada.actor.subscribe((snapshot) => ages.push(viewOf(snapshot).age));
    world.advance(600_000);
    expect([ages, world.stats().ticks]).toEqual([[1000, 2000, 3000], 4]);
  });

  it.each([
    ['it unsubscribes', (_, subscription) => subscription.unsubscribe()],
    ['the character despawns', (world) => world.despawn('ada')],
  ])('costs no tick once %s', (_, end) => {
    const world = createWorld({ rules: 'roleplay' });
    const ada = world.spawn('ada');
    ada.send(sprint);
    const heard = [];
    ada.actor.subscribe({ complete() {} });
    const subscription = ada.actor.subscribe((snapshot) => heard.push(snapshot));
    world.advance(200);
    end(world, subscription);
    world.advance(5000);
    expect([heard.length, world.stats().ticks]).toEqual([2, 3]);
  });

  it('follows a new length of tick, and misses none when another subscribes during it', () => {
    const { world, ada } = stage('roleplay');
    const ages = [];
    ada.send(sprint);
    world.get('bob').send({ type: 'arrest', duration: 100 });
    world.get('bob').cues$.subscribe(() => ada.actor.subscribe(() => {}).unsubscribe());
    ada.actor.subscribe((snapshot) => ages.push(viewOf(snapshot).age));
    world.advance(100);
    world.retune({ extends: 'roleplay', tick: 50 });
    world.advance(100);
    expect(ages).toEqual([100, 100, 150, 200]);
  });
});
