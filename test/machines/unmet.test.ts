import { expect, test } from 'vitest';
import { conjunctsOf } from '../../machines/engine/formulas/conditions.js';
import { createWorld, vetoText } from '../../src/index.js';

test.each([
  ['a and not b && c > 1', ['a', 'not b', 'c > 1']],
  ['(a or b) and min(c, d) > 1', ['(a or b)', 'min(c, d) > 1']],
  ["band and has('x and y')", ['band', "has('x and y')"]],
  ['a and b or c', ['a and b or c']],
  ['a and b ? c : d', ['a and b ? c : d']],
])('the parts of %j are %j', (formula, parts) => expect(conjunctsOf(formula)).toEqual(parts));

function setUp(group) {
  const smite = {
    intent: true,
    requires: 'other.health < 50 and mage and other.health > 10',
    target: { requires: ['cursed', 'dead'] },
  };
  const world = createWorld({ rules: { extends: 'blank', flags: ['mage', 'cursed'], [group]: { smite } } });
  const named = group === 'actions' ? { type: 'act', action: 'smite' } : { type: 'begin', activity: 'smite' };
  return { ada: world.spawn('ada'), bob: world.spawn('bob'), command: { ...named, target: 'bob' } };
}

const unmet = (source, requires) => ({ source, reason: 'unmet', requires });

test.each(['actions', 'activities'])("`unmet` names the part that is false, the actor's own first (%s)", (group) => {
  const { ada, bob, command } = setUp(group);
  expect(ada.can(command).vetoes).toEqual([unmet(group, 'mage'), unmet('target', 'cursed or dead')]);
  ada.send({ type: 'flag', name: 'mage', on: true });
  bob.send({ type: 'flag', name: 'cursed', on: true });
  expect(ada.send(command).vetoes).toEqual([unmet('target', 'other.health < 50')]);
  bob.send({ type: 'set', gauge: 'health', value: 5 });
  expect(ada.send(command).vetoes).toEqual([unmet('target', 'other.health > 10')]);
});

test.each(['actions', 'activities'])('a player learns its own false part, and none of the target (%s)', (group) => {
  const { ada, bob, command } = setUp(group);
  const blind = { source: 'target', reason: 'unmet' };
  expect(ada.request(command).vetoes).toStrictEqual([unmet(group, 'mage'), blind]);
  ada.send({ type: 'flag', name: 'mage', on: true });
  for (const [value, on] of [
    [100, false],
    [100, true],
    [30, false],
    [5, true],
  ]) {
    bob.send({ type: 'set', gauge: 'health', value });
    bob.send({ type: 'flag', name: 'cursed', on });
    expect(ada.request(command).vetoes).toStrictEqual([blind]);
  }
});

test('a catalogue may have a text for one requirement', () => {
  const catalogue = { 'refused.unmet.mage': 'Only a mage can.' };
  expect(['mage', 'knight'].map((part) => vetoText(unmet('actions', part), catalogue))).toEqual([
    'Only a mage can.',
    'You do not meet the conditions for that.',
  ]);
});
