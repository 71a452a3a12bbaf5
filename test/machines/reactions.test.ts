import { describe, expect, it } from 'vitest';
import { createActor } from 'xstate';
import { createCharacterMachine, createWorld, resolveRules, startJournal } from '../../src/index.js';
import { playScenario } from '../../src/testing/index.js';
import { alone, mortal } from '../support/play.js';

const say = (name, more) => ({ type: 'signal', name, ...more });
const said = (ada) => ada.cues('signal').map(({ name }) => name);
const apply = (effect, more) => ({ type: 'apply', effect, ...more });
const talker = (name, more) => ({ onEnter: [say(`enter ${name}`)], onExit: [say(`exit ${name}`)], ...more });

describe('the order of reactions', () => {
  it("is on, then onExit, onEnter and the action's do, with what each causes at the end", () => {
    const ada = alone({
      actions: { swing: { cost: 60, do: [say('do')] } },
      modifiers: {
        tired: { when: 'stamina < 50', onEnter: [say('enter'), { if: 'tired', do: [say('inner')] }, say('after')] },
        fresh: { when: 'stamina >= 50', onExit: [say('exit')], on: { acted: [say('on')] } },
        echo: { on: { signal: [say('echo', { if: "cue.name == 'on'" })] } },
      },
    });
    expect(said(ada.do({ type: 'act', action: 'swing' }))).toEqual([
      'on',
      'exit',
      'enter',
      'inner',
      'after',
      'do',
      'echo',
    ]);
  });

  it('puts repeat after on and before onExit, in the tick in which it ends', () => {
    const dot = talker('dot', {
      duration: '2s',
      repeat: { every: '1s', do: [say('repeat')] },
      on: { effectEnded: [say('on')] },
    });
    expect(said(alone({ effects: { dot } }).wait(300).do(apply('dot')).wait(5000))).toEqual([
      'enter dot',
      'repeat',
      'on',
      'repeat',
      'exit dot',
    ]);
  });

  it('reads each `if` and formula when its turn comes, before any listener is called', () => {
    const hit = { type: 'damage', amount: 'health / 2', if: 'health > 30' };
    const ada = alone({ actions: { hurt: { do: [hit, hit, hit] } } });
    const seen = [];
    ada.character.cues$.subscribe(() => seen.push(ada.value('health')));
    ada.do({ type: 'act', action: 'hurt' });
    expect(new Set(seen)).toEqual(new Set([25]));
  });
});

describe('onEnter and onExit', () => {
  const rules = {
    effects: { hex: talker('hex', { duration: '5s' }) },
    modifiers: { well: talker('well', { when: 'health > 50' }) },
  };

  it('follow the first dose and the last, and only the net change', () => {
    const ada = alone(rules).do(
      apply('hex', { duration: 0 }),
      apply('hex'),
      apply('hex', { source: 'b', duration: '9s' }),
    );
    expect([said(ada.wait(8900)), said(ada.wait(100))]).toEqual([['enter hex'], ['enter hex', 'exit hex']]);
  });

  it('run at a first spawn, but not at a relog or a retune, and no onExit at death or respawn', () => {
    const world = createWorld({ rules });
    const heard = [];
    world.cues$.subscribe((cue) => cue.type === 'signal' && heard.push(cue.name));
    const save = world.spawn('ada').save();
    const bob = world.spawn('bob', { save });
    world.retune('default');
    world.retune(rules);
    for (const command of [apply('hex'), { type: 'kill' }, { type: 'respawn' }, apply('hex'), { type: 'respawn' }])
      bob.send(command);
    expect(heard).toEqual(['enter well', 'enter hex', 'enter well', 'enter hex']);
  });

  it('run the onExit of what ran out while away', () => {
    const ada = alone({ ...rules, away: { timers: ['hex'] } }).do(apply('hex'));
    const save = ada.character.save();
    ada.world.despawn('ada');
    ada.world.spawn('ada', { save, awayMs: 60_000 });
    expect(said(ada)).toEqual(['enter hex', 'exit hex']);
  });
});

it('repeat keeps its rhythm over a relog, restarts on entering again, and rests while dying', () => {
  const ada = alone({ ...mortal, modifiers: { m: { when: 'dirt', repeat: { every: '2s', do: [say('beat')] } } } });
  ada.wait(500).flag('dirt').wait(1000).relog().wait(2000).flag('dirt', false).flag('dirt').wait(2000);
  ada.become('dying').wait(3000).do({ type: 'revive' }).wait(1000);
  expect(ada.cues('signal').map(({ age }) => age)).toEqual([2500, 5500, 9500]);
});

it('a reaction meets vetoes and gates, shows in commands$, and is no sign of a player', () => {
  const repeat = { every: '1s', do: [{ type: 'untie' }, { type: 'revive' }, { type: 'move', gait: 'walk' }] };
  const ada = alone({ idle: '1.5s', modifiers: { m: { repeat } } });
  const records = [];
  ada.character.commands$.subscribe(({ origin, reaction, verdict }) =>
    records.push([origin, reaction, verdict.vetoes?.[0].reason]),
  );
  ada.veto('untie', 'knotted');
  ada.wait(1500);
  expect(records).toEqual(['knotted', 'alive', undefined].map((reason) => ['rules', 'modifiers.m.repeat', reason]));
  expect([ada.states.gait, ada.cues('idle').length]).toEqual(['walk', 1]);
});

it('chance comes from the saved generator', () => {
  const rules = { modifiers: { m: { repeat: { every: 100, do: [say('lucky', { if: 'chance(0.3)' })] } } } };
  const ages = (ada) => ada.cues('signal').map(({ age }) => age);
  const plain = ages(alone(rules).wait(100_000));
  expect(ages(alone(rules).wait(40_050).relog().wait(59_950))).toEqual(plain);
  expect(Math.abs(plain.length - 300)).toBeLessThan(45);
});

it('reactions that feed each other are cut off after 200 commands, and named', () => {
  const answer = (heard, reply) => ({ on: { signal: [say(reply, { if: `cue.name == '${heard}'` })] } });
  const ada = alone({ modifiers: { a: answer('ping', 'pong'), b: answer('pong', 'ping') } });
  const errors = [];
  ada.world.errors$.subscribe(({ message }) => errors.push(message));
  expect(said(ada.do(say('ping')))).toHaveLength(201);
  expect(errors).toEqual([expect.stringMatching(/feed each other: modifiers.a.on.signal and modifiers.b.on.signal/)]);
});

it("a command's formulas are clamped to its fields, durations and nested numbers included", () => {
  const commands = [
    { type: 'heal', amount: '0 - 5' },
    apply('slow', { duration: 'hunger * 20ms' }),
    { type: 'knockDown', duration: '1 min' },
    { type: 'consume', restores: { health: '-hunger / 4' } },
  ];
  const ada = alone({ actions: { go: { do: commands } } }).do({ type: 'act', action: 'go' });
  expect([ada.view.effects[0].remaining, ada.timers.knockDown, ada.value('health')]).toEqual([2000, 60_000, 75]);
});

it.each([
  [{ onEnter: [{ type: 'hael', amount: 1 }] }, /m.onEnter.0.type: unknown command "hael"; did you mean "heal"/],
  [{ onEnter: [{ type: 'heal' }] }, /m.onEnter.0.amount: is required/],
  [{ onExit: [apply('poisn')] }, /m.onExit.0.effect: unknown effect "poisn"/],
  [{ onEnter: [{ if: ['ded'], do: [] }] }, /m.onEnter.0.if.0: unknown tag "ded"/],
  [
    { onEnter: [{ if: 'dirt', do: [{ type: 'heal', amount: 'helth' }] }] },
    /m.onEnter.0.do.0.amount: unknown name "helth"/,
  ],
  [{ onEnter: [{ if: 'dying', do: null }] }, /m.onEnter.0.do: expected a list, got null/],
  [{ onEnter: [{ type: 'kill', do: [] }] }, /does not go with `do`/],
  [{ speed: 'chance(1) ? 1 : 2' }, /only in a reaction or a stage/],
  [{ on: { damage: [] } }, /unknown cue "damage"; did you mean "damaged"/],
  [{ on: { healed: [say('a', { if: "cue.kind == 'fire'" })] } }, /unknown name "cue.kind"/],
])('a wrong reaction is refused on loading: %j', (m, message) => {
  expect(() => resolveRules({ modifiers: { m } })).toThrow(message);
});

it("leaves the caller's own objects unfrozen", () => {
  const entry = { type: 'consume', restores: { hunger: 1 } };
  resolveRules({ modifiers: { m: { onEnter: [entry] } } });
  expect([entry, entry.restores].map(Object.isFrozen)).toEqual([false, false]);
});

it('runs in a machine with no world', () => {
  const actor = createActor(
    createCharacterMachine({ extends: 'blank', modifiers: { m: { repeat: { every: '1s', do: [say('beat')] } } } }),
  );
  const ages = [];
  actor.on('signal', ({ age }) => ages.push(age));
  actor.start().send({ type: 'tick', ms: 3500 });
  expect(ages).toEqual([1000, 2000, 3000]);
});

it('a journal replays reactions, with the vetoes that they met', () => {
  const ada = alone({
    stats: { luck: 0.5 },
    modifiers: { m: { repeat: { every: '1s', do: [{ type: 'damage', amount: 'luck * 4', if: 'chance(luck)' }] } } },
  });
  const journal = startJournal(ada.wait(1500).character);
  const { lift } = ada.wait(3000).veto('damage', 'warded');
  ada.wait(5000).do({ type: 'setStat', stat: 'luck', value: 0.9 });
  lift();
  expect(ada.wait(5000).value('health')).toBeLessThan(95);
  expect(playScenario(journal.scenario()).failures).toEqual([]);
});

describe("a cue's text in a command", () => {
  const hexed = (command, cue = 'damaged') => ({
    effects: { hex: { damage: { amount: 500, every: '1s' } } },
    modifiers: { m: { on: { [cue]: [command] } } },
  });

  it.each(['bob', undefined])('passes on the credit for a hit by %s', (by) => {
    const ada = alone(hexed(apply('hex', { by: 'cue.by' }))).do({ type: 'damage', amount: 1, by });
    expect(ada.wait(1000).cues('died')).toMatchObject([{ by: by ?? null }]);
  });

  it('is checked on loading', () => {
    expect(() => resolveRules(hexed(apply('hex', { by: 'cue.bye' })))).toThrow(/0\.by: .*did you mean "cue.by"/);
    expect(() => resolveRules(hexed(apply('hex', { by: 'cue.amount' })))).toThrow(/expected text, got a number/);
    expect(() => resolveRules(hexed(apply('hex', { by: 'cue.by' }), 'acted'))).toThrow(/unknown name "cue.by"/);
  });
});
