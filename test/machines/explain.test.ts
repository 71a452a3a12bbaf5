import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld } from '../../src/index.js';
import { awkwardRules, playFor, SPOTS } from '../support/random-play.js';

/** Every trait that can change a number that is explained. */
const rich = {
  ...awkwardRules,
  stats: { might: 10, power: 'might * 2 + radiation / 10' },
  stamina: { ...awkwardRules.stamina, recovery: { ...awkwardRules.stamina.recovery, exhaustedScale: 0.5 } },
  effects: {
    ...awkwardRules.effects,
    brew: {
      reapply: 'stack',
      speed: 1.2,
      add: { might: 3 },
      multiply: { power: 1.5 },
      addMax: { health: 20, stamina: 'might' },
      perSecond: { stamina: 2, hunger: 0.3, stress: -1 },
      gainScale: { stamina: 1.5, hunger: 2, stress: 0.7, temperature: 3 },
      drainScale: { hunger: 0.5, stress: 2, temperature: 0.5, battery: 2 },
    },
    zen: { overlap: 'strongest', drainScale: { stamina: 0 }, speed: 'curve(elapsed, 0, 0.5, 5s, 1)' },
  },
  modifiers: { hurt: { when: 'health < 70', speed: 0.9, multiply: { might: 0.5 }, gainScale: { radiation: 2 } } },
};

const fold = ({ base, parts }) =>
  parts.reduce((total, { add, multiply }) => (add === undefined ? total * multiply : total + add), base);

function shownNumbers(character): [string, number][] {
  const { speed, stats, gauges } = character.view();
  const ofGauges = Object.entries(gauges).flatMap(([name, { max, perSecond }]) => [
    [`${name}.max`, max],
    ...(name === 'health' ? [] : [[`${name}.rate`, perSecond]]),
  ]);
  return [['speed', speed.now], ...Object.entries(stats), ...ofGauges];
}

test('in random play, the parts give the number that the view shows, and asking changes nothing', {
  tags: 'slow',
}, () => {
  const sources = new Set();
  for (const [rules, numRuns] of [
    [rich, 40],
    ['tiles', 5],
    ['blank', 2],
  ]) {
    const property = fc.property(playFor(rules), (steps) => {
      const world = createWorld({ rules, seed: 1 });
      const ada = world.spawn('ada');
      if (ada.rules.hiding) for (const kind of SPOTS) world.spots.add({ id: kind, kind });
      const check = () => {
        const before = JSON.stringify(ada.save());
        for (const [name, shown] of shownNumbers(ada)) {
          const explanation = ada.explain(name);
          if (explanation.value !== shown || !(Math.abs(fold(explanation) - shown) < 1e-5))
            expect.fail(`${name} is ${shown}: ${JSON.stringify(explanation)}`);
          for (const { source } of explanation.parts) sources.add(source);
        }
        expect(JSON.stringify(ada.save())).toBe(before);
      };
      for (const { wait, command } of steps) {
        world.advance(wait);
        check();
        ada.send(command);
        check();
      }
    });
    fc.assert(property, { seed: 17, numRuns, endOnFailure: true });
  }
  // `limit` is a remainder, so it could hide a missing part.
  expect(sources).not.toContain('limit');
  const expected = `stamina incapacitated gait injury drift draining recovery.delay recovery.exhaustedScale stressor.a relief
    decay hurtScale restOfTick paused full empty effect.brew effect.zen modifier.hurt radiation.sick`;
  expect([...sources]).toEqual(expect.arrayContaining(expected.split(/\s+/)));
});

function spawn(rules, ...commands) {
  const world = createWorld({ rules });
  const ada = world.spawn('ada');
  for (const command of commands) expect(ada.send(command).ok).toBe(true);
  return { world, ada };
}

test('a stat names where its base comes from, then what adds, then what multiplies', () => {
  const { ada } = spawn(
    rich,
    { type: 'setStat', stat: 'might', value: 12 },
    { type: 'set', gauge: 'health', value: 50 },
    { type: 'apply', effect: 'brew', strength: 2 },
  );
  expect(ada.explain('might')).toEqual({
    base: 12,
    baseSource: 'setStat',
    parts: [
      { source: 'effect.brew', add: 6 },
      { source: 'modifier.hurt', multiply: 0.5 },
    ],
    value: 9,
  });
  expect(ada.explain('power')).toMatchObject({ base: 18, baseSource: 'formula', value: 36 });
});

test('a wounded sprinter drains more, and recovers nothing', () => {
  const { ada } = spawn('roleplay', { type: 'set', gauge: 'health', value: 40 }, { type: 'move', gait: 'sprint' });
  const { drain } = ada.rules.gaits.sprint;
  expect(ada.explain('stamina.rate')).toEqual({
    base: 1.5,
    baseSource: 'recovery',
    parts: [
      { source: 'gait', add: -drain },
      { source: 'injury', add: -5 },
      { source: 'draining', add: -1.5 },
    ],
    value: -drain - 5,
  });
});

test('a maximum that would fall under the minimum names the limit', () => {
  const { ada } = spawn({ modifiers: { cursed: { addMax: { hunger: -500 } } } });
  expect(ada.explain('hunger.max').parts.map(({ source }) => source)).toEqual(['modifier.cursed', 'limit']);
  expect(fold(ada.explain('hunger.max'))).toBeCloseTo(ada.view().gauges.hunger.max, 8);
});

test("health's rate is what its pulses come to", () => {
  const rules = {
    health: { regeneration: { amount: 1, every: '5s' } },
    effects: { salve: { heal: { amount: 1, every: '2s' }, perSecond: { health: 0.25 } } },
    modifiers: { tough: { resistances: { poison: 0.5 }, healScale: 2, damage: { amount: 3, every: '2s' } } },
  };
  const { world, ada } = spawn(
    rules,
    { type: 'set', gauge: 'health', value: 50 },
    { type: 'apply', effect: 'poison', strength: 3 },
    { type: 'apply', effect: 'salve', strength: 2 },
  );
  const explanation = ada.explain('health.rate');
  expect(new Set(explanation.parts.map(({ source }) => source))).toEqual(
    new Set(['modifier.tough', 'effect.salve', 'regeneration', 'effect.poison']),
  );
  world.advance(10_000);
  expect(ada.view().gauges.health.value).toBeCloseTo(50 + 10 * explanation.value, 6);
  expect(fold(explanation)).toBeCloseTo(explanation.value, 6);
});

test('a stat named speed wins, and an unknown name is an error that helps', () => {
  const { ada } = spawn({ extends: 'blank', stats: { speed: 7, might: 1 } }, { type: 'move', gait: 'walk' });
  expect([ada.explain('speed').value, ada.explain('speed.now').value]).toEqual([7, ada.speed()]);
  expect(() => ada.explain('mihgt')).toThrow(/"mihgt".*might/);
  expect(() => ada.explain('health')).toThrow('health.rate or health.max');
  for (const name of ['stamina.rate', '__proto__', undefined]) expect(() => ada.explain(name)).toThrow('unknown');
});
