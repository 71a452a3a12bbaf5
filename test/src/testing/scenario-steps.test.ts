import { describe, expect, test } from 'vitest';
import { createWorld } from '../../../src/index.js';
import { playScenario } from '../../../src/testing/index.js';

const play = (steps, rest = {}, options = {}) => playScenario({ rules: 'roleplay', steps, ...rest }, options);
const sprint = { send: { type: 'move', gait: 'sprint' } };
const hit = { send: { type: 'damage', amount: 10 } };
const exhausted = { 'states.stamina': 'exhausted' };
const begun = { event: 'begun', activity: 'escort', actor: 'bob', target: 'ada', serial: 1 };
const entries = ({ timeline }, kind) => timeline.filter(({ type }) => type === kind);
const times = (result, kind) => entries(result, kind).map(({ atMs }) => atMs);

describe('a change of profile', () => {
  const profiles = { prison: { extends: 'blank', effects: { shackles: {} } } };
  const moveTo = (name) => ({ send: { type: 'setProfile', name } });
  const shackle = { send: { type: 'apply', effect: 'shackles' } };
  const refused = { ...shackle, refused: 'disabled' };

  test('lets later steps name what only the new rules have', () => {
    expect(play([moveTo('prison'), shackle], { profiles }).views[0].tags).toContain('shackles');
    expect(play([refused, moveTo('prison')], { profiles }).failures).toEqual([]);
  });

  test('may come from a reaction', () => {
    const rules = { extends: 'blank', effects: { guilty: { onEnter: [moveTo('prison').send] } } };
    const steps = [{ send: { type: 'apply', effect: 'guilty' } }, shackle];
    expect(play(steps, { rules, profiles }).views[0].tags).toContain('shackles');
  });

  test('has a name of the old rules refused, and one of no rules an error', () => {
    const characters = [{ id: 'ada', profile: 'prison' }];
    expect(play([moveTo(null), refused], { profiles, characters }).failures).toEqual([]);
    expect(() => play([moveTo(null), { send: { type: 'apply', effect: 'irons' } }], { profiles })).toThrow(
      expect.objectContaining({ code: 'invalidScenario', path: ['steps', 1, 'send', 'effect'] }),
    );
  });
});

describe('leave and rejoin', () => {
  test('time away counts only as far as `awayMs` and the rules say', () => {
    const steps = (rejoin) => [{ send: { type: 'arrest' } }, { at: '1m', leave: true }, { at: '2m', ...rejoin }];
    const rules = { extends: 'roleplay', away: { timers: ['arrest'] } };
    const left = (rejoin) => play(steps(rejoin), { rules }).views[0].timers.arrest;
    expect(left({ rejoin: true })).toBe(240_000);
    expect(left({ rejoin: true, awayMs: '3m' })).toBe(60_000);
    const freed = play(steps({ rejoin: true, awayMs: '1h' }), { rules });
    expect(entries(freed, 'rejoin')).toMatchObject([{ atMs: 120_000, states: { custody: 'free' } }]);
  });

  test('one who has left is out of the world, is not sampled, and ends with the view it left with', () => {
    const steps = [
      { send: { type: 'tie', by: 'bob' } },
      { at: '1s', who: 'bob', leave: true },
      { at: '10s', expect: { 'states.bonds': 'free' } },
    ];
    const result = play(steps, { characters: ['ada', 'bob'] }, { sampleEveryMs: 5000 });
    expect(result.failures).toEqual([]);
    expect(result.views.map(({ age }) => age)).toEqual([10_000, 1000]);
    expect(entries(result, 'sample').map(({ who }) => who)).toEqual(['ada', 'ada']);
  });
});

describe('cued', () => {
  test.each([
    ['damaged', 'died'],
    [
      { type: 'damaged', times: 2 },
      { type: 'damaged', times: 3 },
    ],
    [
      { type: 'damaged', by: 'bob', times: 1 },
      { type: 'damaged', by: 'ada' },
    ],
    [
      { type: 'damaged', by: null, times: '1' },
      { type: 'damaged', times: 0 },
    ],
    [
      { type: 'damaged', amount: { above: 10 }, age: '1s' },
      { type: 'damaged', times: { below: 2 } },
    ],
  ])("%j holds of the character's own cues, over a relog, and %j does not", (right, wrong) => {
    const steps = [
      hit,
      { who: 'bob', send: { type: 'damage', amount: 500 } },
      { at: '1s', relog: true, send: { type: 'damage', amount: 20, by: 'bob' }, cued: right },
      { leave: true, cued: wrong },
    ];
    expect(play(steps, { characters: ['ada', 'bob'] }).failures).toMatchObject([{ step: 4, check: 'cued' }]);
  });
});

describe('until', () => {
  test.each([
    [exhausted, (view) => view.states.stamina === 'exhausted'],
    [{ 'gauges.stamina.value': { below: 65 } }, (view) => view.gauges.stamina.value < 65],
    [{ 'gauges.stamina.value': 65 }, (view) => view.gauges.stamina.value === 65],
    [{ 'speed.now': { atMost: 200 } }, (view) => view.speed.now <= 200],
    [{ 'tags.0': 'alive', age: { above: '2s' } }, (view) => view.age > 2000],
    [
      { ...exhausted, 'gauges.stamina.value': { atLeast: 7 } },
      (view) => view.states.stamina === 'exhausted' && view.gauges.stamina.value >= 7,
    ],
  ])('%j stops at the first tick in which it holds', (until, holds) => {
    const world = createWorld({ rules: 'roleplay' });
    const ada = world.spawn('ada');
    ada.send(sprint.send);
    while (!holds(ada.view())) world.advance(100);
    expect(world.now).toBeGreaterThan(0);
    for (const sampleEveryMs of [undefined, 37.3]) {
      expect(play([{ ...sprint, until }], {}, { sampleEveryMs })).toMatchObject({
        passed: true,
        durationMs: world.now,
      });
    }
  });

  test('`takes` counts from its own step, and what holds already takes no time', () => {
    const steps = [
      { at: 1050, ...sprint, until: exhausted, takes: '28.25s', expect: { 'gauges.stamina.value': 0.95 } },
      { until: exhausted, takes: 0 },
      { after: '1s', until: exhausted, takes: { atLeast: '1s' } },
    ];
    const { failures, durationMs } = play(steps);
    expect(failures).toMatchObject([{ step: 3, check: 'takes', expected: { atLeast: 1000 }, actual: 0 }]);
    expect(durationMs).toBe(30_300);
  });

  test('it gives up at its limit, and play ends there', () => {
    const giveUp = (rest) =>
      play([
        { until: exhausted, expect: exhausted, ...rest },
        { after: '1s', ...hit },
      ]);
    expect(giveUp({ within: 250 })).toMatchObject({
      durationMs: 250,
      failures: [{ check: 'until', actual: 'normal' }],
    });
    expect(giveUp({}).durationMs).toBe(3_600_000);
    expect(giveUp({ takes: '2h' }).durationMs).toBe(3 * 3_600_000);
    expect(play([{ ...sprint, until: exhausted, within: '28.3s' }]).passed).toBe(true);
  });

  test('an `at` that it has waited past fails, and that step acts late', () => {
    const result = play([{ ...sprint, until: exhausted }, { at: '10s', ...hit }, { at: '30s' }]);
    expect(result.failures).toMatchObject([{ step: 2, check: 'at', expected: 10_000, actual: 28_300 }]);
    expect(times(result, 'send')).toEqual([0, 28_300]);
  });
});

describe('repeat', () => {
  test('`at` times the first round and `after` the others', () => {
    expect(times(play([{ repeat: 3, after: '1s', ...hit }]), 'send')).toEqual([1000, 2000, 3000]);
    expect(times(play([{ repeat: 3, at: '5s', after: '1s', ...hit }]), 'send')).toEqual([5000, 6000, 7000]);
  });

  test('many short waits add up exactly', () => {
    expect(play([{ repeat: 1000, after: 0.1 }]).views[0].age).toBe(100);
  });

  test('inner steps inherit `who`, count `at` from their round, and are named in a failure', () => {
    const round = [
      { repeat: 2, at: '1s', after: '1s', ...hit },
      { at: '5s', expect: { 'gauges.health.value': { above: 70 } } },
    ];
    const result = play([{ at: '10s', who: 'bob', repeat: 2, steps: round }], { characters: ['ada', 'bob'] });
    expect(times(result, 'send')).toEqual([11_000, 12_000, 16_000, 17_000]);
    expect(result.failures).toMatchObject([{ step: 1, inner: [2], rounds: [2], who: 'bob', atMs: 20_000 }]);
  });

  test('a veto may be made in every round', () => {
    const steps = [
      { repeat: 2, veto: { gate: 'sleep', reason: 'noise' } },
      { send: { type: 'sleep' }, refused: 'noise' },
    ];
    expect(play(steps).passed).toBe(true);
  });
});

test.each([
  [{ atLeast: 90, atMost: 90 }, { above: 90 }],
  [{ above: 89.9, below: '90.1' }, { below: 90 }],
  [{ atMost: 90 }, { atLeast: 90.001 }],
])('90 is in the range %j and not in %j', (right, wrong) => {
  const health = (value) => ({ expect: { gauges: { health: { value } } } });
  const { failures } = play([{ ...hit, ok: { dealt: { above: 9 } } }, health(right), health(wrong)]);
  expect(failures).toMatchObject([{ step: 3, path: 'gauges.health.value', expected: wrong, actual: 90 }]);
});

test('a range may stand inside a list, and an absent value is in none', () => {
  const effects = [{ remaining: { above: '1s' } }];
  const steps = [{ send: { type: 'apply', effect: 'poison' }, expect: { effects, 'timers.tie': { atMost: '5s' } } }];
  expect(play(steps).failures).toMatchObject([{ path: 'timers.tie', actual: null }]);
});

const endless = { steps: [] };
endless.steps.push(endless);

test.each([
  [{ rejoin: true }, ['rejoin'], /has not left/],
  [{ awayMs: 5 }, ['awayMs'], /needs `rejoin/],
  [{ leave: true, ...hit }, ['send'], /has left/],
  [{ leave: true, repeat: 2 }, ['leave'], /has left/],
  [{ cued: 'dide' }, ['cued', 'type'], /did you mean "died"/],
  [{ cued: { type: 'died', time: 0 } }, ['cued', 'time'], /did you mean "times"/],
  [{ cued: { times: 0 } }, ['cued', 'type'], /expected a cue's type/],
  [{ takes: '1s' }, ['takes'], /needs an `until`/],
  [{ until: {} }, ['until'], /must not be empty/],
  [{ until: { 'states.stamna': 'low' } }, ['until', 'states.stamna'], /did you mean "stamina"/],
  [{ until: exhausted, takes: 'long' }, ['takes'], /expected a duration/],
  [{ until: exhausted, within: '101d' }, ['within'], /limit of 100 days/],
  [{ expect: { age: { min: 1 } } }, ['expect', 'age', 'min'], /a range is written/],
  [{ expect: { age: {} } }, ['expect', 'age'], /a range is written/],
  [{ expect: { age: { above: 2, atMost: 2 } } }, ['expect', 'age'], /no number is in/],
  [{ expect: { age: { above: 2, atLeast: 3 } } }, ['expect', 'age'], /not both/],
  [{ news: { ...begun, activity: 'escrot' } }, ['news', 'activity'], /unknown activity with a target "escrot"/],
  [{ news: { ...begun, target: 'cy' } }, ['news'], /"ada" is neither its actor nor its target/],
  [{ at: 1, after: 1 }, ['after'], /not both/],
  [{ repeat: 0 }, ['repeat'], /at least 1/],
  [{ repeat: 200, after: '1d' }, ['after'], /limit of 100 days/],
  [{ steps: [hit], ...hit }, ['send'], /beside `steps`/],
  [{ steps: [{ at: 2 }, { at: 1 }] }, ['steps', 1, 'at'], /start of the round/],
  [{ repeat: 50_000, steps: [{ repeat: 50_000 }] }, [], /limit of 50000 steps/],
  [endless, [...new Array(8).fill(['steps', 0]).flat(), 'steps'], /nested deeper/],
])('a bad step is refused at its place: %#', (step, path, message) => {
  const attempt = () => play([step]);
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(expect.objectContaining({ code: 'invalidScenario', path: ['steps', 0, ...path] }));
});
