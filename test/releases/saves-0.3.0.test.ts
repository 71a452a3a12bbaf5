import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createWorld } from '../../src/index.js';

// Each entry has its own rules, and the views of the character as it comes back.
const entries = JSON.parse(readFileSync(new URL('../fixtures/saves-0.3.0.json', import.meta.url), 'utf8'));

function open(name, otherRules?) {
  const { rules, save } = entries.find((it) => it.name === name);
  const world = createWorld({ rules: otherRules ?? rules });
  return { world, ada: world.spawn('ada', { save }) };
}

it.each(entries.map((it) => [it.about, it]))('opens whole: %s', (_, { name, view, tenSecondsOn }) => {
  const { world, ada } = open(name);
  expect(ada.view()).toMatchObject(view);
  world.advance(10_000);
  expect(ada.view()).toMatchObject(tenSecondsOn);
});

it('a step on tiles goes on there, and is no wish under free movement', () => {
  expect([open('stepping').ada.view().wish, open('stepping', 'default').ada.view().wish]).toEqual(['sprint', 'idle']);
});

it('an activity with a target ends with its reactions, and a gauge that is not saved starts afresh', () => {
  expect(open('carried').ada.view()).toMatchObject({ targetOf: [], effects: [], gauges: { rage: { value: 0 } } });
});

it('elapsed counts the time away', () => {
  const { world, ada } = open('aged');
  world.advance(4900);
  expect(ada.view().speed.walk).toBe(75);
  world.advance(100);
  expect(ada.view().speed.walk).toBe(150);
});
