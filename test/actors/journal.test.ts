import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorld, startJournal } from '../../src/index.js';
import { playScenario } from '../../src/testing/index.js';

/** Plays an export as a file would be played, and gives the save at its end too. */
function replay(journal) {
  const scenario = JSON.parse(JSON.stringify(journal.scenario()));
  let save: unknown;
  const team = (character) => {
    save = character.save();
  };
  const spy = { name: 'spy', gates: { team } };
  const steps = [...scenario.steps, { send: { type: 'team', name: 'spied' } }];
  const { failures, checks } = playScenario({ ...scenario, steps }, { plugins: [spy] });
  return { scenario, failures, checks, save };
}

function expectFaithful(journal, character) {
  const { failures, checks, save, scenario } = replay(journal);
  expect(failures).toEqual([]);
  expect(checks).toBeGreaterThan(30);
  expect(save).toEqual(character.save());
  return scenario;
}

describe('a journal', () => {
  test('exports commands with their time, their verdicts and the view at the end', () => {
    const world = createWorld({ rules: 'roleplay' });
    const ada = world.spawn('ada');
    world.advance(1000);
    const journal = startJournal(ada);
    world.advance(30);
    ada.request({ type: 'move', gait: 'sprint' });
    world.advance(30_000);
    ada.send({ type: 'recapacitate' });
    const scenario = expectFaithful(journal, ada);
    expect(scenario.rules).toBe('roleplay');
    expect(scenario.steps.slice(0, 2)).toEqual([
      { at: 30, request: { type: 'move', gait: 'sprint' }, ok: true },
      { at: 30_030, send: { type: 'recapacitate' }, refused: 'exhausted' },
    ]);
    expect(playScenario({ ...scenario, rules: 'survival' }).passed).toBe(false);
  });

  test('keeps a veto that is repeated every second as one entry', () => {
    let isTased = true;
    const world = createWorld({ plugins: [{ name: 'taser', gates: { recapacitate: () => !isTased || 'tased' } }] });
    const ada = world.spawn('ada');
    const journal = startJournal(ada);
    ada.send({ type: 'incapacitate', duration: '1s' });
    world.advance(600_000);
    expect(journal.size).toBe(3);
    expectFaithful(journal, ada);
    isTased = false;
    world.advance(1000);
    expect(expectFaithful(journal, ada).steps.at(-2)).toEqual({ at: 600_900, lift: 'recapacitate' });
  });

  test('started in the middle of a knot, replays the captor walking off', () => {
    const world = createWorld();
    const [ada, bob] = [world.spawn('ada'), world.spawn('bob')];
    ada.send({ type: 'tie', by: 'bob' });
    world.advance(1000);
    const journal = startJournal(ada);
    world.advance(1000);
    bob.send({ type: 'move', gait: 'walk' });
    world.advance(10_000);
    expect(ada.view().states.bonds).toBe('free');
    expect(expectFaithful(journal, ada).steps).toContainEqual({
      at: 1000,
      standIn: { id: 'bob', fault: 'captorMoving' },
    });
  });

  test('never holds more than its limit, nor less than half once it has filled', () => {
    const world = createWorld();
    const ada = world.spawn('ada');
    const journal = startJournal(ada, { limit: 10 });
    for (let count = 1; count <= 50; count++) {
      ada.request({ type: 'move', gait: count % 2 ? 'sprint' : 'idle' });
      world.advance(730);
      expect(journal.size).toBeLessThanOrEqual(10);
      expect(journal.size).toBeGreaterThanOrEqual(Math.min(count, 5));
    }
    expectFaithful(journal, ada);
  });

  test('of a character left alone for a year still fits in a scenario', () => {
    const world = createWorld({ rules: 'horror' });
    const ada = world.spawn('ada');
    const journal = startJournal(ada);
    world.advance(365 * 86_400_000);
    expectFaithful(journal, ada);
  });

  test('can be exported after stop and after despawn, as it was then', () => {
    const world = createWorld();
    const ada = world.spawn('ada');
    const [stopped, running] = [startJournal(ada), startJournal(ada)];
    world.advance(1000);
    stopped.stop();
    ada.send({ type: 'arrest' });
    world.advance(1000);
    world.despawn('ada');
    world.advance(1000);
    expect(stopped.size).toBe(0);
    expect(playScenario(stopped.scenario())).toMatchObject({ passed: true, durationMs: 1000 });
    expect(expectFaithful(running, ada).steps.at(-1).at).toBe(2000);
  });

  test('refuses a bad limit, and anything but a character', () => {
    const ada = createWorld().spawn('ada');
    expect(() => startJournal(ada, { limit: 1 })).toThrow('limit: must be at least 2');
    expect(() => startJournal('ada' as never)).toThrow('expected a character');
  });

  test('needs a save to resume from, and a stand-in who is not a character', () => {
    const steps = [{ standIn: { id: 'ada' } }];
    expect(() => playScenario({ characters: [{ id: 'bob', resume: true }], steps })).toThrow('needs a `save`');
    expect(() => playScenario({ steps })).toThrow('steps.0.standIn.id: is one of the characters');
  });
});

/** A replay's clock adds up other fractions of a millisecond, and it does not matter since when a line has stood still. */
function near(save) {
  return JSON.parse(JSON.stringify(save), (_, value) => {
    if (value?.perSecond === 0 && 'since' in value) return { ...value, since: 0 };
    return typeof value === 'number' ? Number(value.toFixed(6)) : value;
  });
}

const IDS = ['ada', 'bob', '__proto__'];
const KINDS = ['locker', 'cover', 'under', 'grass'];
const GATES = ['recapacitate', 'posture', 'tie', 'hide', 'sleep', 'move', 'damage'];
const rules = (parent: string, tick = 100) => ({
  extends: parent,
  tick,
  effects: { rage: { duration: '20s', outgoing: { all: 1.7, fire: 0 } } },
  stamina: { saved: false },
});

const of = fc.constantFrom;
const duration = of(0, 250, 3000, null);
const command = fc.oneof(
  ...[
    { type: of('move'), gait: of('idle', 'idle', 'walk', 'sprint') },
    { type: of('posture'), to: of('standing', 'crouching', 'prone', 'sliding', 'climbing') },
    { type: of('sleep', 'wake', 'struggle', 'unhide', 'holdBreath', 'untie', 'rouse', 'release') },
    { type: of('recapacitate', 'respawn', 'revive', 'spotted', 'animationDone') },
    { type: of('act'), action: of('jump', 'attack', 'dodge') },
    { type: of('hide'), spot: of('a', 'b') },
    { type: of('hide'), spot: of('a') },
    { type: of('damage'), amount: of(3, 11.3, 60), by: of(...IDS, 'wolf'), kind: of('physical', 'fire') },
    { type: of('tie'), by: of(...IDS), duration, force: fc.boolean() },
    { type: of('incapacitate', 'knockOut', 'knockDown', 'panic', 'arrest'), duration: of(0, 250, 3000) },
    { type: of('apply'), effect: of('rage', 'rage', 'poison') },
    { type: of('stressor'), source: of('dark'), perSecond: of(0, 30), decay: of(0, 2) },
    { type: of('wear'), slot: of('torso'), item: of(null, { armour: 'heavy', durability: 9 }) },
  ].map((fields) => fc.record(fields, { noNullPrototype: true })),
);
const move = fc.oneof(
  { weight: 24, arbitrary: fc.record({ who: of('ada', ...IDS), command }) },
  { weight: 12, arbitrary: fc.record({ wait: of(1000 / 60, 40, 100, 1000, 5500) }) },
  { weight: 2, arbitrary: fc.record({ spot: of('a', 'b'), kind: of(...KINDS) }) },
  { weight: 1, arbitrary: fc.record({ relog: of('bob', '__proto__') }) },
);
const play = fc.record({
  moves: fc.array(move, { minLength: 60, maxLength: 120 }),
  answers: fc.array(of(true, true, true, 'no', 'never', 'throw'), { minLength: 1, maxLength: 13 }),
  startAt: fc.nat(30),
  retuneAt: fc.nat(400),
  limit: of(2, 9, 30, 2000),
  profile: of(null, 'night'),
});

test(
  'any play with plugins, spots and other characters replays to the same save',
  { tags: 'slow' },
  () => {
    const used = new Set<string>();
    const property = fc.property(play, ({ moves, answers, startAt, retuneAt, limit, profile }) => {
      let asked = 0;
      const gate = () => {
        const answer = answers[asked++ % answers.length];
        if (answer === 'throw') throw new Error('broken');
        return answer;
      };
      const world = createWorld({
        rules: rules('default'),
        profiles: { night: rules('horror') },
        plugins: [{ name: 'fickle', gates: Object.fromEntries(GATES.map((type) => [type, gate])) }],
        probes: { seen: ({ age }) => age % 3000 < 1000 },
      });
      world.errors$.subscribe(() => {});
      world.spots.add({ id: 'a', kind: 'under' });
      const [ada] = IDS.map((id) => world.spawn(id, { profile }));
      ada.cues$.subscribe((cue) => cue.type === 'interrupted' && ada.send({ type: 'record', metric: 'interrupted' }));
      let journal: unknown;
      moves.forEach((step, index) => {
        if (index === startAt) journal = startJournal(ada, { limit });
        if (index === retuneAt) world.retune(rules('default', 50));
        if (step.command) world.get(step.who).send(step.command);
        if (step.wait) world.advance(step.wait);
        if (step.spot && !world.spots.remove(step.spot)) world.spots.add({ id: step.spot, kind: step.kind });
        if (step.relog && !world.despawn(step.relog)) throw new Error('nobody left');
        if (step.relog) world.spawn(step.relog);
      });
      const { scenario, failures, save } = replay(journal);
      expect(failures).toEqual([]);
      expect(near(save)).toEqual(near(ada.save()));
      for (const key of JSON.stringify(scenario.steps).match(/\w+/g)) used.add(key);
      if (scenario.spots) used.add('spots');
    });
    fc.assert(property, {
      seed: Number(process.env.SEED ?? 6),
      numRuns: Number(process.env.RUNS ?? 120),
      endOnFailure: true,
    });
    const wanted = [
      'veto',
      'lift',
      'phase',
      'fault',
      'outgoing',
      'dealt',
      'occupied',
      'addSpot',
      'removeSpot',
      'spots',
    ];
    expect(wanted.filter((word) => !used.has(word))).toEqual([]);
  },
  300_000,
);
