import fc from 'fast-check';
import { interval, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { createActor, createMachine, StateMachine, sendTo, transition } from 'xstate';
import { COMMAND_TYPES } from '../../machines/schema/command-table.js';
import { createCharacterMachine, createWorld, presetNames, saveOf, viewOf } from '../../src/index.js';
import { awkwardRules, moodyPlugin, playFor, SPOTS } from '../support/random-play.js';

const sprint = { type: 'move', gait: 'sprint' };
const start = (machine, input = { id: 'ada' }) => createActor(machine, { input }).start();

describe('the chart', () => {
  it.each([...presetNames.map((name) => [name, name]), ['awkward rules', awkwardRules]])(
    "under %s, the table takes the transitions that XState's own interpreter takes, and rests where it would",
    { tags: 'slow' },
    (_, rules) => {
      let compared = 0;
      const observe = (steps, interpreter) => {
        const world = createWorld({ rules, interpreter, plugins: [moodyPlugin] });
        for (const kind of SPOTS) world.spots.add({ id: kind, kind });
        const ada = world.spawn('ada');
        const machine = ada.actor.logic;
        const seen = [];
        ada.cues$.subscribe((cue) => seen.push(cue));
        ada.actor.system.inspect((event) => {
          if (event.type !== '@xstate.microstep') return;
          seen.push(event._transitions.map(({ source, eventType, guard }) => [source.id, eventType, guard]));
          compared += event._transitions.length;
        });
        for (const { wait, command } of steps) {
          world.advance(wait);
          seen.push(ada.can(command), ada.actor.getSnapshot().can(command), ada.send(command), ada.view(), ada.save());
          const snapshot = ada.actor.getSnapshot();
          expect(snapshot.value).toEqual(ada.view().states);
          const restless = Object.keys(snapshot.value).filter(
            (region) => machine.getTransitionData(snapshot, { type: `settle.${region}` }).length > 0,
          );
          expect(restless).toEqual([]);
        }
        return seen;
      };
      const check = (steps) => void expect(observe(steps, 'table')).toEqual(observe(steps, 'xstate'));
      fc.assert(fc.property(playFor(rules), check), { seed: 3, numRuns: 10 });
      expect(compared).toBeGreaterThan(50);
    },
  );

  it("gives the same next state when XState's own interpreter runs a command's actions", () => {
    const machine = createCharacterMachine('roleplay');
    const stock = new StateMachine(machine.config, machine.implementations);
    const { value, context } = start(machine).getSnapshot();
    const [tying] = transition(stock, stock.resolveState({ value, context }), { type: 'tie' });
    expect(tying.value.bonds).toBe('beingTied');
    expect(tying.context.timers).toEqual([{ name: 'tie', until: 5000, length: 5000 }]);
    expect(context.timers).toEqual([]);
  });

  it('has its vetoes in its guards', () => {
    const machine = createCharacterMachine('roleplay');
    const actor = start(machine);
    expect(machine.getTransitionData(actor.getSnapshot(), { type: 'sleep' })).toHaveLength(1);
    actor.send(sprint);
    expect(machine.getTransitionData(actor.getSnapshot(), { type: 'sleep' })).toHaveLength(0);
  });

  it.each(['default', 'tiles'])('under %s, has every command as an event, with a guard of its own', (rules) => {
    const machine = createCharacterMachine(rules);
    const off =
      rules === 'default'
        ? ['step', 'begin', 'cancel']
        : COMMAND_TYPES.filter((type) => !machine.events.includes(type));
    expect(off).toContain(rules === 'default' ? 'step' : 'move');
    for (const type of COMMAND_TYPES) {
      expect(machine.events.includes(type), type).toBe(!off.includes(type));
      expect(`may${type[0].toUpperCase()}${type.slice(1)}` in machine.implementations.guards).toBe(!off.includes(type));
    }
  });

  it("is run by XState's own interpreter when alone or when a world asks, and otherwise by the table", () => {
    const calls = vi.spyOn(StateMachine.prototype, 'transition');
    createWorld().spawn('ada').actor.send({ type: 'arrest' });
    expect(calls).not.toHaveBeenCalled();
    for (const actor of [start(createCharacterMachine()), createWorld({ interpreter: 'xstate' }).spawn('ada').actor]) {
      calls.mockClear();
      actor.send({ type: 'arrest' });
      expect(calls.mock.calls.map(([, event]) => event.type)).toEqual(
        expect.arrayContaining(['arrest', 'settle.mobility']),
      );
    }
  });

  it('reports rules that never settle, and changes nothing', () => {
    const errors = [];
    const actor = start(
      createCharacterMachine({ mobility: { causes: ['sprinting'] } }, { onError: (error) => errors.push(error) }),
    );
    actor.send(sprint);
    expect(errors[0].message).toMatch(/never settle: (gait and mobility|mobility and gait)/);
    expect(viewOf(actor.getSnapshot()).wish).toBe('idle');
  });
});

describe('a machine with no world', () => {
  it('tires on ticks from an RxJS interval, and emits its cues', () => {
    const actor = start(createCharacterMachine('roleplay'));
    const cues = [];
    actor.on('changed', (cue) => cues.push(`${cue.age} ${cue.to}`));
    const scheduler = new VirtualTimeScheduler(undefined, 28_300);
    interval(100, scheduler).subscribe(() => actor.send({ type: 'tick', ms: 100 }));
    actor.send(sprint);
    scheduler.flush();
    expect(viewOf(actor.getSnapshot()).gauges.stamina.value).toBe(0.95);
    expect(cues).toEqual(['0 sprint', '20000 low', '28300 exhausted', '28300 incapacitated', '28300 walk']);
    expect(actor.getSnapshot().matches({ stamina: 'exhausted' })).toBe(true);
    expect(actor.getSnapshot().hasTag('incapacitated')).toBe(true);
    expect(actor.getSnapshot().can({ type: 'act', action: 'jump' })).toBe(false);
    expect(actor.getSnapshot().can({ type: 'heal', amount: 1 })).toBe(true);
  });

  it('gives the same views as a world, across saves in the middle of a tick', { tags: 'slow' }, () => {
    const check = (steps) => {
      const world = createWorld({ rules: awkwardRules, seed: 5 });
      const ada = world.spawn('ada');
      const machine = createCharacterMachine(awkwardRules);
      let actor = start(machine, { id: 'ada', seed: 5 });
      for (const { wait, command } of steps.filter((step) => !step.command.by)) {
        world.advance(wait);
        actor.send({ type: 'tick', ms: wait });
        actor = start(machine, { save: JSON.parse(JSON.stringify(saveOf(actor.getSnapshot()))) });
        ada.send(command);
        actor.send(command);
        expect(viewOf(actor.getSnapshot())).toEqual(ada.view());
      }
    };
    fc.assert(fc.property(playFor(awkwardRules), check), { seed: 4, numRuns: 10 });
  });

  it("runs inside a user's own actor, and through that actor's persisted snapshot", () => {
    const player = createMachine({
      invoke: { id: 'body', src: 'body', input: { id: 'ada' } },
      on: { arrest: { actions: sendTo('body', { type: 'arrest' }) } },
    }).provide({ actors: { body: createCharacterMachine('roleplay') } });
    const actor = createActor(player).start();
    actor.send({ type: 'arrest' });
    const restored = createActor(player, {
      snapshot: JSON.parse(JSON.stringify(actor.getPersistedSnapshot())),
    }).start();
    const { body } = restored.getSnapshot().children;
    expect(viewOf(body.getSnapshot()).timers).toEqual({ arrest: 300_000 });
    restored.stop();
    expect(body.getSnapshot().status).toBe('stopped');
  });

  it("is spawned by a user's own actor, which hears of its snapshots", () => {
    const body = createCharacterMachine('roleplay');
    const player = createMachine({
      context: ({ spawn }) => ({ body: spawn(body, { id: 'body', syncSnapshot: true }) }),
      initial: 'free',
      states: { free: {}, jailed: {} },
      on: {
        arrest: { actions: sendTo('body', { type: 'arrest' }) },
        'xstate.snapshot.body': { guard: ({ event }) => event.snapshot.hasTag('arrested'), target: '.jailed' },
      },
    });
    const actor = createActor(player).start();
    actor.send({ type: 'arrest' });
    expect(actor.getSnapshot().value).toBe('jailed');
  });

  it('comes back from a persisted snapshot exactly, which a relog does not promise', () => {
    const machine = createCharacterMachine({ extends: 'roleplay', needs: { hunger: { saved: false } } });
    const actor = start(machine);
    for (const event of [
      { type: 'tie', by: 'bob' },
      { type: 'tick', ms: 2050 },
    ])
      actor.send(event);
    const restored = createActor(machine, {
      snapshot: JSON.parse(JSON.stringify(actor.getPersistedSnapshot())),
    }).start();
    expect(viewOf(restored.getSnapshot())).toMatchObject({ states: { bonds: 'beingTied' }, captor: 'bob' });
    for (const ms of [0, 2950]) {
      for (const each of [actor, restored]) each.send({ type: 'tick', ms });
      expect(viewOf(restored.getSnapshot())).toEqual(viewOf(actor.getSnapshot()));
    }
  });

  it('asks its plugins, and survives malformed events and failing gates', () => {
    const errors = [];
    const gates = { arrest: (character) => character.id !== 'ada', kill: () => JSON.parse('{') };
    const actor = start(
      createCharacterMachine('roleplay', {
        plugins: [{ name: 'p', gates }],
        onError: (error) => errors.push(error.code),
      }),
    );
    const before = actor.getSnapshot();
    for (const event of [
      { type: 'arrest' },
      { type: 'kill' },
      { type: 'tick', ms: Number.NaN },
      { type: 'spotRemoved' },
    ])
      actor.send(event);
    expect(actor.getSnapshot()).toBe(before);
    expect(errors).toEqual(['plugin', 'invalidCommand', 'invalidCommand']);
  });

  it('keeps its wrapper through provide()', () => {
    const actor = start(createCharacterMachine('roleplay').provide({ guards: { isTiring: () => false } }));
    actor.send(sprint);
    actor.send({ type: 'tick', ms: 25_000 });
    expect(viewOf(actor.getSnapshot()).states.stamina).toBe('normal');
    actor.send({ type: 'tick', ms: 3300 });
    expect(viewOf(actor.getSnapshot()).states.stamina).toBe('exhausted');
  });

  it('leaves old snapshots as they were', () => {
    const actor = start(createCharacterMachine());
    const old = actor.getSnapshot();
    const view = viewOf(old);
    for (const event of [sprint, { type: 'apply', effect: 'poison' }, { type: 'tick', ms: 60_000 }, { type: 'kill' }])
      actor.send(event);
    expect(viewOf(old)).toEqual(view);
  });
});

describe("a world's actor", () => {
  it('is no way round vetoes or scheduling', () => {
    const world = createWorld({ rules: 'roleplay', plugins: [{ name: 'p', gates: { kill: () => false } }] });
    const errors = [];
    world.errors$.subscribe((error) => errors.push(error.code));
    const ada = world.spawn('ada');
    for (const event of [{ type: 'kill' }, { type: 'tick', ms: 5000 }, { type: 'settle.life' }]) ada.actor.send(event);
    createActor(createMachine({ entry: sendTo(ada.actor, { type: 'arrest', duration: '1s' }) })).start();
    expect([ada.age, ada.is('dead'), ada.is('arrested'), errors]).toEqual([
      0,
      false,
      true,
      ['invalidCommand', 'invalidCommand'],
    ]);
    world.advance(1000);
    expect(ada.is('arrested')).toBe(false);
    expect(viewOf(ada.actor.getSnapshot())).toEqual(ada.view());
  });

  it('shows inspectors every transition, and outlives observers that throw', () => {
    const world = createWorld({ rules: 'roleplay' });
    const errors = [];
    world.errors$.subscribe((error) => errors.push(error.code));
    const ada = world.spawn('ada');
    const taken = [];
    ada.actor.system.inspect((event) => {
      if (event.type !== '@xstate.microstep') return;
      taken.push(...event._transitions.map(({ target }) => target[0].id));
      throw new Error('inspector');
    });
    ada.actor.subscribe(() => JSON.parse('{'));
    ada.send({ type: 'arrest' });
    expect(taken).toEqual(['character.custody.arrested', 'character.mobility.incapacitated']);
    expect(errors).toEqual(['listener', 'listener']);
    expect(ada.send({ type: 'release' })).toEqual({ ok: true });
    expect(JSON.stringify(ada.actor.getSnapshot()).length).toBeLessThan(5000);
  });

  it('keeps a snapshot as it was once someone could hold it', () => {
    const ada = createWorld().spawn('ada');
    ada.send(sprint);
    const held = ada.actor.getSnapshot();
    ada.send({ type: 'knockOut' });
    expect([held.value.gait, held.hasTag('down'), viewOf(held).timers]).toEqual(['sprint', false, {}]);
    expect(ada.actor.getSnapshot().value.gait).toBe('idle');
  });

  it('is right when a gate is the first to ask for it', () => {
    const world = createWorld({ plugins: [{ name: 'p', gates: { arrest: () => void world.get('ada').actor } }] });
    const ada = world.spawn('ada');
    expect(ada.send({ type: 'arrest' })).toEqual({ ok: true });
    expect(ada.actor.getSnapshot().value.custody).toBe('arrested');
    ada.send({ type: 'release' });
    expect(viewOf(ada.actor.getSnapshot())).toEqual(ada.view());
  });

  it('is stopped when first asked for after despawn', () => {
    const world = createWorld();
    const ada = world.spawn('ada');
    world.despawn('ada');
    expect(ada.actor.getSnapshot().status).toBe('stopped');
  });

  it('despawns its character when stopped', () => {
    const world = createWorld();
    const { actor } = world.spawn('ada');
    actor.stop();
    expect([world.get('ada'), actor.getSnapshot().status]).toEqual([undefined, 'stopped']);
  });
});
