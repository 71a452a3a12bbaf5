import { expect, test } from 'vitest';
import type { Item, RulesInput } from '../../src/index.js';
import { createWorld } from '../../src/index.js';
import { alone, play } from '../support/play.js';

const rules: RulesInput = {
  damage: { kinds: { frost: {} }, armour: { kevlar: { physical: 0.9, bullet: 0.25, poison: 0.1 } } },
  effects: {
    rage: { outgoing: { all: 2 } },
    ward: { resistances: { all: 0.5 } },
    fireproof: { resistances: { fire: 0.2 } },
    immune: { resistances: { all: 0 } },
  },
};
const apply = (effect: string) => ({ type: 'apply', effect }) as const;
const wear = (item: Item | null, slot = 'torso') => ({ type: 'wear', slot, item }) as const;

test('a hit reports what it dealt, overkill included', () => {
  const ada = alone();
  expect([ada.hit(30), ada.value('health'), ada.hit(200), ada.value('health')]).toEqual([30, 70, 200, 0]);
  expect(ada.cues('damaged')[0]).toMatchObject({ amount: 30, kind: 'physical', direct: true, target: 'character' });
});

test('a negative hit is no hit, and no healing', () => {
  const ada = alone().set('health', 50);
  expect([ada.hit(-20), ada.value('health'), ada.cues('damaged')]).toEqual([0, 50, []]);
});

test.each(['physical', 'arcane', 'fire', 'poison', 'fear', 'environmental', 'true', 'frost'])(
  '%s is a kind',
  (kind) => {
    expect(alone(rules).hit(10, { kind })).toBe(10);
  },
);

test('an unknown kind, or an unknown key, is a mistake', () => {
  const ada = alone();
  expect(() => ada.hit(10, { kind: 'frost' })).toThrow(/frost/);
  expect(() => ada.hit(10, { critical: true } as never)).toThrow(/critical/);
  expect(ada.value('health')).toBe(100);
});

test('resistances multiply, each for its own kinds', () => {
  const ada = alone(rules).do(apply('ward'), apply('fireproof'));
  expect([ada.hit(10), ada.hit(10, { kind: 'fire' })]).toEqual([5, 1]);
});

test("the attacker's multipliers come first, then resistances, then armour", () => {
  const { ada, bob } = play(rules);
  bob.do(apply('rage'));
  ada.do(apply('ward'), wear({ armour: 'heavy', durability: 100 }));
  expect([ada.hit(30, { by: 'bob' }), ada.view.worn[0].durability]).toEqual([12, 82]);
});

test('armour guards its own zones, by class and by kind or tag', () => {
  const ada = alone(rules).do(wear({ armour: 'kevlar' }), wear({ armour: 'medium', zones: ['head', 'neck'] }, 'hat'));
  expect([ada.hit(10), ada.hit(10, { tags: ['bullet'] }), ada.hit(10, { kind: 'fire' })]).toEqual([9, 2.5, 10]);
  expect([ada.hit(10, { zone: 'neck' }), ada.hit(10, { zone: 'legs' })]).toEqual([6, 10]);
  expect(ada.do(wear(null)).hit(10)).toBe(10);
});

test('armour stops no more than its durability, and then breaks', () => {
  const ada = alone().do(wear({ armour: 'heavy', durability: 8 }));
  expect([ada.hit(10), ada.hit(10), ada.hit(10)]).toEqual([4, 8, 10]);
  expect(ada.cues('armourBroke')).toMatchObject([{ slot: 'torso' }]);
});

test('true damage skips resistance and armour', () => {
  const ada = alone({ ...rules, damage: { armour: { plate: { all: 0.1 } } } }).do(
    apply('ward'),
    wear({ armour: 'plate' }),
  );
  expect([ada.hit(20), ada.hit(20, { kind: 'true' })]).toEqual([1, 20]);
});

test('periodic damage skips armour but not resistance', () => {
  const ada = alone(rules).do(wear({ armour: 'kevlar' }), apply('poison'));
  expect([ada.wait(2000).value('health'), ada.do(apply('ward')).wait(2000).value('health')]).toEqual([98, 97]);
});

test('invincibility makes any damage 0', () => {
  const ada = alone().set('hunger', 0).do(apply('poison'), apply('invincible'));
  expect([ada.hit(50), ada.hit(50, { kind: 'true' }), ada.wait(2900).value('health')]).toEqual([0, 0, 100]);
});

test('a hit that is resisted entirely is not a direct hit', () => {
  const ada = alone(rules).become('struggling').do(apply('immune'));
  expect([ada.hit(50), ada.states.bonds, ada.value('stress')]).toEqual([0, 'struggling', 0]);
});

test('a hit that a reaction credits to its own victim has the outgoing multipliers of that moment', () => {
  const world = createWorld({
    rules: {
      extends: 'blank',
      effects: { rage: { duration: '1s', outgoing: { all: 2 } } },
      activities: { drill: { target: { shared: true, on: { effectEnded: [{ type: 'damage', amount: 10 }] } } } },
    },
  });
  const ada = world.spawn('ada');
  ada.send({ type: 'apply', effect: 'rage' });
  ada.send({ type: 'begin', activity: 'drill', target: 'ada' });
  world.advance(1000);
  expect(ada.view().gauges.health.value).toBe(90);
});
