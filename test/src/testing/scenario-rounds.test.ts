import { expect, test } from 'vitest';
import { playScenario } from '../../../src/testing/index.js';

const rules = { extends: 'blank', effects: { burn: { damage: { amount: 30, every: '0.3s' } } } };
const play = (...steps) => playScenario({ rules, characters: ['ada', 'bob'], steps });
const hit = (who, amount) => ({ who, send: { type: 'damage', amount } });
const fight = (steps, more = {}) => ({ until: { 'states.life': 'dead' }, anyOf: ['ada', 'bob'], steps, ...more });
const waits = ({ timeline }) => timeline.filter(({ type }) => type === 'until');
const healthOf = ({ views }) => views.map(({ gauges }) => gauges.health.value);

test('rounds stop at the step that ends the wait, and the next step follows at once', () => {
  const result = play(fight([hit('bob', 40), hit('ada', 10), { after: '1s' }], { takes: '2s' }), hit('ada', 1));
  expect(result).toMatchObject({ passed: true, durationMs: 2000 });
  expect(waits(result)).toMatchObject([{ who: 'bob', metBy: ['bob'], tookMs: 2000, step: 1 }]);
  expect(healthOf(result)).toEqual([79, 0]);
});

test('rounds stop in the tick that ends the wait, even inside another wait', () => {
  const burn = { who: 'bob', send: { type: 'apply', effect: 'burn' } };
  for (const pause of [{ after: '1m' }, { until: { 'gauges.health.value': 1 } }]) {
    const result = play(fight([burn, pause, hit('ada', 1)]));
    expect(result).toMatchObject({ passed: true, durationMs: 1200 });
    expect(healthOf(result)).toEqual([100, 0]);
  }
});

test('a wait for any of several names all for whom it holds', () => {
  const burns = ['ada', 'bob'].map((who) => ({ who, send: { type: 'apply', effect: 'burn' } }));
  expect(waits(play(...burns, fight(undefined)))).toMatchObject([{ metBy: ['ada', 'bob'], tookMs: 1200 }]);
});

test('a round that takes no time is followed by a tick, and `at` counts from the start of each round', () => {
  expect(play(fight([hit('ada', 25)])).durationMs).toBe(300);
  expect(play({ at: '5s' }, fight([{ at: '2s', ...hit('ada', 50) }])).durationMs).toBe(9000);
});

test('`within` includes the steps at its last moment, and ends play after that', () => {
  const steps = [{ after: '1s', ...hit('ada', 25) }];
  expect(play(fight(steps, { within: '4s' })).passed).toBe(true);
  const late = play(fight(steps, { within: '3.5s' }), hit('bob', 1));
  expect(late.failures).toMatchObject(['ada', 'bob'].map((who) => ({ who, check: 'until', atMs: 3500 })));
  expect(healthOf(late)).toEqual([25, 100]);
});

test('a failure names its round at each level', () => {
  const inner = { repeat: 2, after: '1s', ...hit('ada', 20), expect: { 'gauges.health.value': { above: 20 } } };
  expect(play(fight([inner])).failures.map(({ rounds }) => rounds)).toEqual([
    [2, 2],
    [3, 1],
  ]);
});

test.each([
  [fight([{ leave: true }]), /steps\.0\.steps\.0\.leave: cannot be among the `steps` of an `until`/],
  [fight(undefined, { anyOf: ['ada', 'bbo'] }), /anyOf\.1: .*did you mean "bob"/],
  [fight(undefined, { anyOf: ['ada', 'ada'] }), /listed twice/],
  [fight(undefined, { who: 'bob', leave: true }), /"bob" has left/],
  [{ anyOf: ['ada'] }, /needs an `until`/],
])('%j is refused', (step, message) => expect(() => play(step)).toThrow(message));
