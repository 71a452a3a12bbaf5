import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { and, assign, createActor, emit, enqueueActions, not, or, raise, sendTo, spawnChild, stateIn } from 'xstate';
import { COMMAND_TYPES } from '../../machines/schema/command-table.js';
import { createCharacterMachine, createWorld, viewOf } from '../../src/index.js';
import { commandsFor } from '../support/random-play.js';

const mayOf = (type) => `may${type[0].toUpperCase()}${type.slice(1)}`;

function inWorld(interpreter, provide, rules) {
  const world = createWorld({ rules, interpreter, provide });
  const errors = [];
  world.errors$.subscribe((error) => errors.push(error.message));
  return { actor: world.spawn('ada').actor, errors };
}

function byItself(provide, rules) {
  const errors = [];
  const machine = createCharacterMachine(rules, { onError: (error) => errors.push(error.message) }).provide(provide);
  return { actor: createActor(machine, { input: { id: 'ada' } }).start(), errors };
}

describe.each([
  ['alone', byItself],
  ["in a world on XState's interpreter", (provide, rules) => inWorld('xstate', provide, rules)],
  ['in a world on the table', (provide, rules) => inWorld('table', provide, rules)],
])('provide, %s', (_, make) => {
  const statesAfter = (provide, ...commands) => {
    const { actor, errors } = make(provide);
    for (const command of commands) actor.send(command);
    expect(errors).toEqual([]);
    return viewOf(actor.getSnapshot()).states;
  };

  it('refuses the whole command when its guard says no', () => {
    const { actor } = make({ guards: { mayRevive: () => false } });
    actor.send({ type: 'kill' });
    const before = actor.getSnapshot();
    expect(before.can({ type: 'revive' })).toBe(false);
    actor.send({ type: 'revive' });
    expect(actor.getSnapshot()).toBe(before);
    expect(viewOf(before).gauges.health.value).toBe(0);
  });

  it('has the vetoes in the guard, so that replacing it lifts them', () => {
    const commands = [{ type: 'move', gait: 'walk' }, { type: 'tie' }];
    expect(statesAfter({}, ...commands).bonds).toBe('free');
    expect(statesAfter({ guards: { mayTie: () => true } }, ...commands).bonds).toBe('beingTied');
  });

  it("takes XState's guard creators", () => {
    const arrests = (mayArrest) =>
      statesAfter({ guards: { mayArrest, isAda: ({ context }) => context.id === 'ada' } }, { type: 'arrest' }).custody;
    expect(arrests(and([() => true, 'isAda']))).toBe('arrested');
    expect(arrests(not('isAda'))).toBe('free');
    expect(arrests(or([not('isAda'), stateIn({ life: 'alive' })]))).toBe('arrested');
    expect(arrests(and(['isAda', stateIn('#character.life.dead')]))).toBe('free');
  });

  it('reaches a guard that is part of another', () => {
    expect(statesAfter({ guards: { isPermanent: () => true } }, { type: 'kill' }).life).toBe('permadead');
    expect(statesAfter({ guards: { mayKill: () => false } }, { type: 'kill', permanent: true }).life).toBe('alive');
  });

  it('sends a raised command once the first has settled, through its vetoes', () => {
    const confiscate = enqueueActions(({ enqueue }) => {
      enqueue.raise({ type: 'knockOut' });
      enqueue.raise({ type: 'tie', duration: 0 });
    });
    expect(statesAfter({ actions: { confiscate } }, { type: 'arrest' })).toMatchObject({
      consciousness: 'knockedOut',
      posture: 'prone',
      bonds: 'free',
    });
  });

  it('reports a malformed raised command, and applies nothing', () => {
    const { actor, errors } = make({ actions: { confiscate: raise({ type: 'heal', amount: 'lots' }) } });
    actor.send({ type: 'arrest' });
    expect([actor.getSnapshot().value.custody, errors]).toEqual(['free', [expect.stringMatching(/amount: expected/)]]);
  });

  it('emits, sends and calls once the step is over, and outlives an action that throws', () => {
    const heard = [];
    const other = createWorld().spawn('bob');
    const { actor, errors } = make({
      actions: {
        confiscate: emit({ type: 'searched' }),
        startSentence: sendTo(other.actor, { type: 'kill' }),
        endSentence: ({ self }) => heard.push(self.getSnapshot().value.custody) && JSON.parse('{'),
      },
    });
    actor.on('searched', ({ type }) => heard.push(type));
    // With no sentence started, it has served its time at once.
    actor.send({ type: 'arrest' });
    expect([heard, other.is('dead')]).toEqual([['searched', 'free'], true]);
    expect(errors).toEqual([expect.stringMatching(/A provided action failed/)]);
    expect(actor.getSnapshot().status).toBe('active');
  });

  it('keeps what `assign` adds to the context, for guards to read', () => {
    const { actor } = make({
      actions: { confiscate: assign({ arrests: ({ context }) => (context.arrests ?? 0) + 1 }) },
      guards: { mayRelease: ({ context }) => context.arrests < 2 },
    });
    for (const type of ['arrest', 'release', 'arrest', 'release']) actor.send({ type });
    expect(actor.getSnapshot()).toMatchObject({ context: { arrests: 2 }, value: { custody: 'arrested' } });
    expect(actor.getPersistedSnapshot().assigned).toEqual({ arrests: 2 });
  });

  it.each([
    [{ guards: { mayRevve: () => false } }, /unknown guard "mayRevve"; did you mean "mayRevive"/],
    [{ actions: { confiscat() {} } }, /unknown action "confiscat"/],
    [{ guards: { mayRevive: not('isDed') } }, /unknown guard "isDed"/],
    [{ guards: { mayRevive: and(['mayRevive', () => true]) } }, /refers to itself/],
    [{ guards: { mayRevive: false } }, /expected a function/],
    [{ actions: { confiscate: spawnChild('x') } }, /no child actors/],
    [{ actors: { x: createCharacterMachine() } }, /no child actors/],
    [{ actions: { 'vitalchart.arrive'() {} } }, /cannot be replaced/],
  ])('throws on what it cannot support: %#', (provide, message) => {
    expect(() => make(provide)).toThrow(message);
  });

  it('allows the names of a system that is off', () => {
    expect(
      make({ guards: { mayHide: () => true } }, 'roleplay')
        .actor.getSnapshot()
        .can({ type: 'hide', spot: 'a' }),
    ).toBe(false);
  });
});

it("refuses any command whose guard says no, with the guard's name, for send and can alike", () => {
  const guards = Object.fromEntries(COMMAND_TYPES.map((type) => [mayOf(type), () => false]));
  for (const rules of ['default', 'tiles']) {
    const ada = createWorld({ rules, provide: { guards } }).spawn('ada');
    const before = ada.save();
    for (const command of fc.sample(commandsFor(rules), { seed: 1, numRuns: 600 })) {
      const verdict = ada.send(command);
      expect(verdict).toEqual(ada.can(command));
      expect(['disabled', mayOf(command.type)]).toContain(verdict.vetoes[0].reason);
    }
    expect(ada.save()).toEqual(before);
  }
});

it('keeps `config`, and takes back its own implementations, as `useMachine` needs', () => {
  const machine = createCharacterMachine('roleplay');
  const provided = machine.provide(machine.implementations).provide({ guards: { mayHeal: () => false } });
  expect(provided.config).toBe(machine.config);
  expect(createActor(provided).getSnapshot().can({ type: 'heal', amount: 1 })).toBe(false);
  expect(createActor(machine).getSnapshot().can({ type: 'heal', amount: 1 })).toBe(true);
});

it('holds in every profile of a world, and after a retune', () => {
  const world = createWorld({ profiles: { npc: 'horror' }, provide: { guards: { mayKill: () => false } } });
  const characters = [world.spawn('ada'), world.spawn('bob', { profile: 'npc' })];
  world.retune('roleplay');
  expect(characters.map((it) => it.send({ type: 'kill' }).vetoes)).toEqual(
    Array(2).fill([{ source: 'guard', reason: 'mayKill' }]),
  );
});
