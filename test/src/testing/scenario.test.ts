import { describe, expect, test } from 'vitest';
import { createWorld, presetNames, VitalchartError } from '../../../src/index.js';
import { playScenario } from '../../../src/testing/index.js';

const play = (steps, rest = {}, options = {}) => playScenario({ rules: 'roleplay', steps, ...rest }, options);
const sprint = { send: { type: 'move', gait: 'sprint' } };
const changes = ({ timeline }, region) =>
  timeline.filter((entry) => entry.region === region).map(({ atMs, to }) => [atMs, to]);

describe('playing', () => {
  test('a change between two steps is reported at its own tick, with the gauges of that tick', () => {
    const result = play([sprint, { at: '40s' }]);
    expect(changes(result, 'stamina')).toEqual([
      [20_000, 'low'],
      [28_300, 'exhausted'],
    ]);
    expect(result.timeline.find(({ to }) => to === 'exhausted').gauges.stamina).toBe(0.95);
    expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
  });

  test('a command comes ahead of the changes it causes', () => {
    const { timeline } = play([{ at: 150, ...sprint }]);
    expect(timeline.map(({ type, atMs, step }) => [type, atMs, step])).toEqual([
      ['spawn', 0, undefined],
      ['send', 150, 1],
      ['changed', 150, 1],
    ]);
  });

  test('every failed check is reported, and play goes on', () => {
    const result = play([
      { at: '1s', expect: { 'states.life': 'dead', 'gauges.health.value': 100 } },
      { send: { type: 'damage', amount: 5 }, ok: { dealt: 6 } },
      { send: { type: 'struggle' }, ok: true },
      { send: { type: 'struggle' }, refused: 'dead' },
      { send: { type: 'sleep' }, refused: true },
      { expect: { 'timers.sleep': null } },
    ]);
    expect(result.passed).toBe(false);
    expect(result.failures).toMatchObject([
      { step: 1, atMs: 1000, who: 'ada', check: 'expect', path: 'states.life', expected: 'dead', actual: 'alive' },
      { step: 2, check: 'ok', path: 'dealt', expected: 6, actual: 5 },
      { step: 3, check: 'ok', actual: { ok: false } },
      { step: 4, check: 'refused', expected: 'dead', actual: { vetoes: [{ reason: 'notTied' }] } },
      { step: 5, check: 'refused', actual: { ok: true } },
      { step: 6, path: 'timers.sleep', expected: null, actual: 5000 },
    ]);
  });

  test.each([
    [{ 'timers.arrest': '5m' }, { 'timers.arrest': '4m' }],
    [{ 'gauges.health.value': '100' }, { 'gauges.health.value': 100.00001 }],
    [{ states: { custody: 'arrested' } }, { states: { custody: 'arrested', life: 'dead' } }],
    [{ flags: ['vehicle'] }, { flags: [] }],
    [{ effects: [{ effect: 'slow' }] }, { effects: [{ effect: 'poison' }] }],
    [{ 'effects.length': 1, 'effects.1': null }, { 'effects.0': null }],
    [{ cooldowns: {} }, { timers: {} }],
    [{ 'gauges.stress': null }, { 'gauges.stress.value': 0 }],
  ])('%j holds and %j does not', (right, wrong) => {
    const setUp = [{ type: 'apply', effect: 'slow' }, { type: 'arrest' }, { type: 'flag', name: 'vehicle', on: true }];
    const { failures } = play([...setUp.map((send) => ({ send })), { expect: right }, { expect: wrong }]);
    expect(failures.map(({ step }) => step)).toEqual([5]);
  });

  test('the keys of a step act in a fixed order', () => {
    const step = { expect: { 'states.hiding': 'entering' }, ok: {}, send: { type: 'hide', spot: 'box' } };
    const { timeline, passed } = play([{ ...step, addSpot: { id: 'box', kind: 'locker' }, relog: true }], {
      rules: 'default',
    });
    expect(passed).toBe(true);
    expect(timeline.map(({ type }) => type).slice(0, 4)).toEqual(['spawn', 'relog', 'addSpot', 'send']);
  });

  test('a veto that names a character spares the others, and is lifted by name or with its gate', () => {
    const sleep = (who, check) => ({ who, send: { type: 'sleep' }, ...check });
    const steps = [
      { veto: { gate: 'sleep', reason: 'noise', who: 'a' } },
      sleep('a', { refused: 'noise' }),
      sleep('b', { ok: true }),
      { veto: { gate: 'sleep', reason: 'light', who: 'c' } },
      { lift: { gate: 'sleep', who: 'a' } },
      sleep('a', { ok: true }),
      sleep('c', { refused: 'light' }),
      { lift: 'sleep' },
      sleep('c', { ok: true }),
    ];
    expect(play(steps, { characters: ['a', 'b', 'c'] })).toMatchObject({ failures: [], checks: 5 });
  });

  test('characters take spawn options, and keep them over a relog', () => {
    const world = createWorld({ rules: 'roleplay' });
    world.spawn('old').send({ type: 'arrest' });
    world.advance(60_000);
    const characters = [
      { id: 'old', save: world.get('old').save() },
      { id: '__proto__', profile: 'tough', team: 'red', max: { stamina: '80' } },
    ];
    const expected = { 'gauges.health.max': 250, 'gauges.stamina.max': 80, team: 'red' };
    const steps = [{ who: '__proto__', relog: true, expect: expected }, { at: '5m' }];
    const result = play(steps, { characters, profiles: { tough: { extends: 'roleplay', health: { max: 250 } } } });
    expect(result).toMatchObject({ failures: [], checks: 3 });
    expect(changes(result, 'custody')).toEqual([[240_000, 'free']]);
  });

  test('the seed decides chance', () => {
    const steps = [{ send: { type: 'stress', amount: 85 } }, { at: '5m' }];
    const visions = (seed) => play(steps, { rules: 'horror', seed }).timeline.filter(({ type }) => type === 'cue');
    expect(visions(1)).toEqual(visions('1'));
    expect(visions(1)).not.toEqual(visions(2));
  });

  test('plugins join the gates, and one that throws fails the scenario', () => {
    const gates = { arrest: () => 'immune', sleep: () => JSON.parse('{') };
    const steps = [{ send: { type: 'arrest' }, refused: 'immune' }, { send: { type: 'sleep' } }];
    const { failures } = play(steps, {}, { plugins: [{ name: 'mine', gates }] });
    expect(failures).toMatchObject([{ step: 2, check: 'error', actual: expect.stringContaining('mine') }]);
  });

  test('quoted numbers in a send are read, but a request is passed on as written', () => {
    const steps = [
      { send: { type: 'consume', restores: { hunger: '-10' }, effect: 'slow', assisted: 'true' }, ok: 'true' },
      { expect: { 'gauges.hunger.value': 90 } },
      { request: { type: 'flashlight', on: 'true' }, refused: 'invalid' },
      { request: null, refused: 'invalid' },
    ];
    expect(play(steps)).toMatchObject({ failures: [], checks: 4 });
  });

  test('sampling adds samples and changes nothing else', () => {
    const steps = [sprint, { at: '25s' }];
    const { timeline } = play(steps, {}, { sampleEveryMs: 10_000 });
    const samples = timeline.filter(({ type }) => type === 'sample');
    expect(samples.map(({ atMs, gauges }) => [atMs, gauges.stamina])).toEqual([
      [10_000, 65],
      [20_000, 30],
      [25_000, 12.5],
    ]);
    expect(timeline.filter(({ type }) => type !== 'sample')).toEqual(play(steps).timeline);
    expect(() => play(steps, {}, { sampleEveryMs: 0 })).toThrow(/sampleEveryMs: must be a number above 0/);
    expect(() => play(steps, {}, { sampleEveryMs: 0.001 })).toThrow(/limit of 500000/);
  });

  test('idle months play, but a character that is busy for months is refused', { tags: 'slow' }, () => {
    expect(play([{ at: '100 days', expect: { 'states.life': 'dead' } }]).passed).toBe(true);
    const rules = { extends: 'tiles', effects: { hum: { cueEvery: 20 } } };
    const steps = [{ send: { type: 'apply', effect: 'hum' } }, { at: '100 days' }];
    expect(() => play(steps, { rules })).toThrow(/steps\.1: passes the limit of 250000 ticks/);
  });

  test.each(presetNames)('any view that %s gives can be expected whole', (rules) => {
    const timed = { minimum: 1, cooldown: '9s' };
    const missing = rules === 'blank' && { actions: { dodge: {} }, effects: { poison: {} }, stats: { luck: 1 } };
    const settings = {
      extends: rules,
      ...missing,
      gaits: { sprint: timed },
      posture: { climbing: timed, cooldown: 100 },
    };
    const commands = [
      { type: 'wear', slot: 'torso', item: { name: 'vest', warmth: 1, armour: 'light', zones: ['a'], durability: 9 } },
      ...[sprint.send, { type: 'posture', to: 'sliding' }, { type: 'move', gait: 'idle' }],
      ...['standing', 'climbing', 'standing'].map((to) => ({ type: 'posture', to })),
      ...[{ type: 'step', run: true }, { type: 'act', action: 'dodge' }, { type: 'sleep' }, { type: 'wake' }],
      ...[
        { type: 'hide', spot: 'wall' },
        { type: 'holdBreath' },
        { type: 'peek', direction: 'left' },
        { type: 'unpeek' },
      ],
      ...[
        { type: 'stressor', source: 'dark', perSecond: 1 },
        { type: 'panic', duration: '9s' },
        { type: 'tie', duration: 500 },
      ],
      ...[{ type: 'struggle' }, { type: 'knockDown' }, { type: 'knockOut' }, { type: 'arrest' }],
      ...[
        { type: 'stress', amount: 100 },
        { type: 'apply', effect: 'poison' },
        { type: 'damage', amount: 500 },
      ],
    ];
    const world = createWorld({ rules: settings, seed: 1 });
    const ada = world.spawn('ada');
    const steps = world.rules.hiding ? [{ addSpot: { id: 'wall', kind: 'cover' } }] : [];
    for (const { addSpot } of steps) world.spots.add(addSpot);
    for (const send of commands) {
      ada.send(send);
      steps.push({ at: world.now, send, expect: ada.view() });
      world.advance(2000);
    }
    expect(play(steps, { rules: settings }).failures).toEqual([]);
  });
});

test('`has` and `lacks` test some of the tags, and `until` can wait for them', () => {
  const { failures } = play([
    { ...sprint, until: { tags: { has: ['sprinting', 'stamina.low'] } }, takes: '20s' },
    { expect: { tags: { has: 'moving', lacks: 'exhausted' } } },
    { expect: { tags: { has: ['moving', 'exhausted'] } } },
    { expect: { tags: { lacks: ['tied', 'moving'] } } },
    { until: { tags: { lacks: 'sprinting' } }, takes: '8.3s' },
  ]);
  expect(failures.map(({ step, path }) => [step, path])).toEqual([
    [3, 'tags'],
    [4, 'tags'],
  ]);
});

describe('checking', () => {
  test.each([
    [{ expect: { tags: 'tied' } }, ['expect', 'tags'], /write \{ has: TAG \}/],
    [{ expect: { 'tags.tied': true } }, ['expect', 'tags.tied'], /write \{ has: TAG \}/],
    [{ expect: { tags: { lacks: 'arested' } } }, ['expect', 'tags', 'lacks'], /did you mean "arrested"/],
    [{ expect: { tags: { has: 'tied', lack: 'dead' } } }, ['expect', 'tags', 'lack'], /did you mean "lacks"/],
    [{ expect: { tags: { has: [] } } }, ['expect', 'tags', 'has'], /must not be empty/],
    [{ expect: { tags: { has: null } } }, ['expect', 'tags', 'has'], /expected a tag/],
    [{ expect: { 'timers.arest': null } }, ['expect', 'timers.arest'], /did you mean "arrest"/],
    [{ expect: { 'state.life': null } }, ['expect', 'state.life'], /did you mean "states"/],
    [{ expect: { gauges: { helth: null } } }, ['expect', 'gauges', 'helth'], /did you mean "health"/],
    [{ expect: { 'states.constructor': null } }, ['expect', 'states.constructor'], /unknown field/],
    [{ expect: { 'effects.poison': null } }, ['expect', 'effects.poison'], /a list has/],
    [{ expect: { 'weapons.held': null } }, ['expect', 'weapons.held'], /single value/],
    [{ expect: { 'gauges.health': 100 } }, ['expect', 'gauges.health'], /this is a map/],
    [{ expect: { 'speed.now': 'fast' } }, ['expect', 'speed.now'], /expected a number/],
    [{ send: { type: 'sleep' }, ok: { delt: null } }, ['ok', 'delt'], /did you mean "dealt"/],
    [{ send: { type: 'sleep' }, ok: false }, ['ok'], /use `refused`/],
    [{ send: { type: 'sleep' }, ok: true, refused: 'dead' }, ['refused'], /both/],
    [{ send: { type: 'sleep' }, request: {} }, ['request'], /not both/],
    [{ refused: 'dead' }, ['refused'], /needs a `send`/],
    [{ send: { type: 'move', gait: 'sprnt' } }, ['send', 'gait'], /did you mean "sprint"/],
    [{ send: { type: 'apply', effect: 'poisn' } }, ['send', 'effect'], /did you mean "poison"/],
    [{ expcet: {} }, ['expcet'], /did you mean "expect"/],
    [{ at: 500 }, ['at'], /before the previous step/],
    [{ at: 'soon' }, ['at'], /expected a duration/],
    [{ at: '101 days' }, ['at'], /limit of 100 days/],
    [{ who: 'adda' }, ['who'], /did you mean "ada"/],
    [{ veto: { gate: 'slep', reason: 'x' } }, ['veto', 'gate'], /did you mean "sleep"/],
    [{ veto: { gate: 'sleep', reason: 'x', who: 'zed' } }, ['veto', 'who'], /unknown character/],
    [{ who: 'ada', veto: { gate: 'sleep', reason: 'x' } }, ['who'], /goes inside `veto`/],
    [{ lift: 'sleep' }, ['lift'], /no veto on sleep/],
    [{ addSpot: { id: 'box', kind: 'lockr' } }, ['addSpot', 'kind'], /did you mean "locker"/],
    [{ removeSpot: 'box' }, ['removeSpot'], /unknown spot/],
  ])('the step %j is refused before anything is played', (step, path, message) => {
    let asked = 0;
    const plugins = [{ name: 'witness', gates: { move: () => ++asked > 0 } }];
    const attempt = () => play([{ at: '1s', ...sprint }, step], { rules: 'default' }, { plugins });
    expect(attempt).toThrow(message);
    expect(attempt).toThrow(expect.objectContaining({ code: 'invalidScenario', path: ['steps', 1, ...path] }));
    expect(asked).toBe(0);
  });

  test.each([
    [{ rules: { stamina: { max: -1 } } }, /^Invalid scenario: rules\.stamina\.max: must be/],
    [{ rules: 'rolplay' }, /did you mean "roleplay"/],
    [{ profiles: { slow: { tick: 0 } } }, /profiles\.slow\.tick/],
    [{ characters: ['a', 'a'] }, /characters\.1\.id: "a" is listed twice/],
    [{ characters: [{ id: 'a', profile: 'none' }] }, /characters\.0\.profile: /],
    [{ characters: [{ id: 'a', save: { format: 99 } }] }, /characters\.0\.save/],
    [{ characters: [] }, /characters: must not be empty/],
    [{ characters: Array.from({ length: 1001 }, (_, id) => id) }, /limit of 1000/],
    [{ steps: new Array(50_001).fill({}) }, /limit of 50000/],
    [{ steps: undefined }, /steps: is required/],
  ])('bad settings are refused: %#', (settings, message) => {
    const attempt = () => play([{}], settings);
    expect(attempt).toThrow(VitalchartError);
    expect(attempt).toThrow(message);
  });
});
