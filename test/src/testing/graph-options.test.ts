import { expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { createTestModel, getShortestPaths } from 'xstate/graph';
import { createCharacterMachine, createWorld, presetNames, viewOf } from '../../../src/index.js';
import { graphOptions } from '../../../src/testing/index.js';

const wait = { type: 'tick', ms: 5000 };

it.each(presetNames)(
  'createTestModel ends with no error, and its paths play the same in a world, under %s',
  (preset) => {
    const rules = { extends: preset, effects: { dazed: { duration: '2s' } } };
    const errors = [];
    const machine = createCharacterMachine(rules, { onError: (error) => errors.push(error) });
    const events = [{ type: 'apply', effect: 'dazed' }, { type: 'kill' }, { type: 'revive' }, { type: 'arrest' }, wait];
    const paths = createTestModel(machine, graphOptions(machine, events)).getShortestPaths();
    expect(errors).toEqual([]);
    expect(paths.some(({ steps }) => steps.some(({ state }) => state.hasTag('dazed')))).toBe(true);
    for (const { steps } of paths) {
      const world = createWorld({ rules });
      const character = world.spawn('character');
      for (const { event, state } of steps.slice(1)) {
        expect(events).toContain(event);
        if (event.type === 'tick') world.advance(event.ms);
        else character.send(event);
        expect(character.view().tags).toEqual(viewOf(state).tags);
      }
    }
  },
);

it('time passes in every state, and a running cooldown is a state of its own', () => {
  const machine = createCharacterMachine({
    extends: 'blank',
    actions: { light: { cooldown: '1m', do: [{ type: 'enter', region: 'fuse', state: 'lit' }] } },
    regions: { fuse: { initial: 'new', states: { new: {}, lit: { duration: '3s', next: 'spent' }, spent: {} } } },
  });
  const options = graphOptions(machine, [{ type: 'act', action: 'light' }, wait, { type: 'tick', ms: 60_000 }]);
  const paths = createTestModel(machine, options).getShortestPaths({ allowDuplicatePaths: true });
  expect(paths.map(({ state }) => [state.value.fuse, ...Object.keys(viewOf(state).cooldowns)])).toEqual([
    ['new'],
    ['lit', 'light'],
    ['spent', 'light'],
    ['spent'],
  ]);
});

it("a key of the user's tells apart states that differ only in a number", () => {
  const machine = createCharacterMachine('blank');
  const hitsToKill = (keyOf) =>
    getShortestPaths(machine, graphOptions(machine, [{ type: 'damage', amount: 30 }], keyOf)).find(({ state }) =>
      state.hasTag('dead'),
    )?.weight;
  expect([hitsToKill(), hitsToKill((view) => view.gauges.health.value)]).toEqual([undefined, 4]);
});

it.each([
  [[[{ type: 'arest' }]], /unknown command "arest"/],
  [[[{ type: 'apply', effect: 'poisn' }]], /effect.*"poisn"/],
  [[[{ type: 'tick' }]], /: ms: /],
  [[[null]], /expected an object/],
  [[[]], /: events: /],
  [[], /: events: /],
  [[[wait], 'health'], /: keyOf: /],
])('%j is refused by name', (args, message) => {
  expect(() => graphOptions(createCharacterMachine(), ...args)).toThrow(message);
});

it("a machine that is not a character's is refused", () => {
  expect(() => graphOptions(createMachine({}), [wait])).toThrow(/machine: expected one from createCharacterMachine/);
});
