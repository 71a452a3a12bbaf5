import { describe, expect, it } from 'vitest';
import { createWorld, resolveRules } from '../../src/index.js';
import { alone, play } from '../support/play.js';

const blank = (more) => ({ extends: 'blank', ...more });
const apply = (effect, more = {}) => ({ type: 'apply', effect, ...more });
const act = (action) => ({ type: 'act', action });

describe('a maximum', () => {
  const levelled = {
    stats: { level: 2 },
    modifiers: { hardy: { addMax: { health: '50 * level', mana: 20, rage: 20 } } },
  };
  const rules = { ...levelled, needs: { mana: {}, rage: { start: 10 } } };
  const values = ({ gauges }) => [gauges.health.value, gauges.mana.value, gauges.rage.value];

  it('is filled at a first spawn, unless the need has a start', () => {
    expect(values(alone(rules).view)).toEqual([200, 120, 10]);
    expect(
      values(
        createWorld({ rules })
          .spawn('ada', { max: { health: 300 } })
          .view(),
      ),
    ).toEqual([400, 120, 10]);
  });

  it('is filled at a respawn, or to the share that a penalty gives', () => {
    const ada = alone(rules).do({ type: 'setStat', stat: 'level', value: 4 });
    expect(values(ada.view)).toEqual([200, 120, 10]);
    expect(values(ada.do({ type: 'respawn' }).view)).toEqual([300, 120, 10]);
    expect(ada.do({ type: 'kill', cause: 'suicide' }, { type: 'respawn' }).value('health')).toBe(150);
  });

  it('that traits take away keeps one point, or a hundredth of a gauge that has only one', () => {
    const effects = { wither: { addMax: { health: -500, debt: -500, focus: -0.5, luck: -1 } } };
    const { gauges } = alone(blank({ effects, needs: { debt: { min: -20 }, focus: { max: 1 }, luck: { max: 1 } } })).do(
      apply('wither'),
    ).view;
    expect(Object.values(gauges).map(({ value }) => value)).toEqual([1, -19, 0.5, 0.01]);
  });
});

describe('credit', () => {
  const effects = { rot: { duration: '10s', damage: { amount: 2 } }, rage: { outgoing: { all: 2 } } };

  it("each caster has its own dose, in an activity's do too", () => {
    const { ada, bob } = play(blank({ effects, activities: { hex: { duration: 0, target: { do: [apply('rot')] } } } }));
    bob.do({ type: 'begin', activity: 'hex', target: 'ada' });
    ada.do(apply('rot', { by: 'cy' }), apply('rot', { by: 'cy', source: 'trap' }), apply('rot'));
    expect(ada.view.effects.map(({ source }) => source)).toEqual(['bob', 'cy', 'trap', 'host']);
  });

  it("a reaction's `by` applies no multiplier again, but an activity's blow applies the actor's", () => {
    const bleed = { if: "cue.kind == 'physical'", type: 'damage', amount: 10, kind: 'poison', by: 'cue.by' };
    const punch = { duration: 0, target: { do: [{ type: 'damage', amount: 5 }] } };
    const { ada, bob } = play(
      blank({ effects, activities: { punch }, modifiers: { raw: { on: { damaged: [bleed] } } } }),
    );
    bob.do(apply('rage'), { type: 'begin', activity: 'punch', target: 'ada' });
    expect(ada.cues('damaged')).toMatchObject([
      { amount: 10, by: 'bob' },
      { amount: 10, by: 'bob' },
    ]);
  });
});

it("an action's cooldown runs on through death and respawn", () => {
  const ada = alone(blank({ actions: { meteor: { cooldown: '1m' } } })).do(act('meteor'), { type: 'kill' });
  expect(ada.wait(5000).do({ type: 'respawn' }).relog().view.cooldowns).toEqual({ meteor: 55_000 });
});

it('a lone percentage is a share, or the number itself for a setting that is one', () => {
  const { health, damage, effects } = resolveRules({
    health: { low: '30%' },
    damage: { armour: { light: { all: '80 %' } } },
    effects: { slow: { speed: '25%' } },
  });
  expect([health.low, damage.armour.light.all, effects.slow.speed]).toEqual([30, 0.8, 0.25]);
});

it('armour that names no zones covers its slot, and a hit that names none', () => {
  const ada = alone('roleplay').do({ type: 'wear', slot: 'chest', item: { armour: 'heavy' } });
  expect([ada.hit(10), ada.hit(10, { zone: 'chest' }), ada.hit(10, { zone: 'head' })]).toEqual([4, 4, 10]);
  ada.do({ type: 'wear', slot: 'chest', item: { armour: 'heavy', zones: ['legs'] } });
  expect(ada.hit(10)).toBe(10);
});

describe('a formula of a command', () => {
  const rules = (formula) =>
    blank({
      stats: { skill: 0 },
      needs: { mana: { overdraw: false } },
      effects: { stun: { duration: `1s * ${formula}` } },
      actions: {
        pay: { costs: { mana: formula } },
        wait: { cooldown: `1s * ${formula}` },
        daze: { effect: 'stun' },
        mend: {
          do: [
            { type: 'set', gauge: 'health', value: formula },
            { type: 'signal', name: 'done' },
          ],
        },
      },
      activities: { pick: { duration: `1s * ${formula}` } },
      regions: { job: { initial: 'off', states: { off: {}, on: { duration: `1s * ${formula}` } } } },
    });
  const [begin, enter] = [
    { type: 'begin', activity: 'pick' },
    { type: 'enter', region: 'job', state: 'on' },
  ];

  it('that is infinite is the most that the setting can be', () => {
    const ada = alone(rules('60 / skill')).do(act('wait'), begin, enter, apply('stun')).wait(86_400_000);
    expect(ada.view).toMatchObject({ states: { activity: 'pick', job: 'on' }, effects: [{ effect: 'stun' }] });
    expect([ada.refusals(act('pay')), ada.refusals(act('wait'))]).toEqual([['lacking'], ['cooldown']]);
  });

  it('that gives NaN refuses it, and is reported', () => {
    const ada = alone(rules('skill / skill'));
    const errors = [];
    ada.world.errors$.subscribe(({ path }) => errors.push(path.join('.')));
    const before = ada.view;
    for (const command of [
      act('pay'),
      act('wait'),
      act('daze'),
      apply('stun'),
      { type: 'consume', effect: 'stun' },
      begin,
      enter,
    ])
      expect(ada.refusals(command), command.type).toEqual(['error']);
    expect(ada.do(act('mend')).view).toEqual(before);
    expect([errors.length, errors.at(-1), ada.cues('signal').length]).toEqual([3, 'actions.mend.do.0.value', 1]);
    ada.do(apply('stun', { duration: '1s' }));
  });
});

describe('a save made on tiles stands still under free movement', () => {
  const stepped = () => alone('tiles').do({ type: 'step', run: true });
  const loaded = (save) => createWorld().spawn('ada', { save });

  it('in a step, after it, and while down', () => {
    for (const ada of [stepped(), stepped().wait(1000), stepped().wait(1000).become('knockedOut')])
      expect(loaded(ada.character.save()).view()).toMatchObject({ wish: 'idle', states: { gait: 'idle' } });
  });

  it('also where the save is too old to say so', () => {
    for (const ada of [stepped(), stepped().wait(1000)])
      expect(loaded({ ...ada.character.save(), stepping: undefined }).view().wish).toBe('idle');
  });
});

describe('leaving skips no reaction', () => {
  const shield = {
    onEnter: [apply('invincible', { duration: null })],
    onExit: [
      { type: 'remove', effect: 'invincible' },
      { type: 'signal', name: 'left' },
    ],
  };
  const carry = { ...shield, interruptedBy: [], target: shield };
  const carrying = (more = {}) => {
    const { ada, ...rest } = play({ activities: { carry: { ...carry, ...more } } });
    return { ada: ada.do({ type: 'begin', activity: 'carry', target: 'bob' }), ...rest };
  };

  it.each(['ada', 'bob'])('when %s despawns in the middle of an activity, or is saved in it', (id) => {
    const both = carrying();
    const leaver = both[id].character;
    const earlier = leaver.save();
    expect(leaver.is('invincible')).toBe(true);
    both.world.despawn(id);
    for (const save of [earlier, leaver.save()]) {
      expect(both.world.spawn(id, { save }).view()).toMatchObject({ effects: [], activity: null, targetOf: [] });
      both.world.despawn(id);
    }
    for (const each of [both.ada, both.bob])
      expect([each.view.effects, each.cues('signal').length, each.cues('interrupted').length]).toEqual([[], 1, 1]);
  });

  it('and whoever leaves takes no new target', () => {
    const { world, bob } = carrying({ onExit: [{ type: 'begin', activity: 'carry', target: 'bob' }] });
    world.despawn('ada');
    expect(bob.view.targetOf).toEqual([]);
  });

  it("the server's cancel frees a target, and a player's does not", () => {
    const { ada, bob } = carrying();
    bob.character.request({ type: 'cancel' });
    expect(bob.view.targetOf).toHaveLength(1);
    expect([bob.do({ type: 'cancel' }).view.targetOf, ada.view.activity]).toEqual([[], null]);
  });

  it('when a hiding spot has gone, or a gauge is not saved', () => {
    const hider = alone({ modifiers: { safe: { when: 'hidden', ...shield } } }).hideIn('locker');
    const { rules } = hider.world;
    expect(createWorld({ rules }).spawn('ada', { save: hider.character.save() }).is('invincible')).toBe(false);
    const berserk = alone({ needs: { rage: { start: 0, saved: false, bands: { full: { atLeast: 90, ...shield } } } } });
    expect(berserk.set('rage', 100).character.is('invincible')).toBe(true);
    expect([berserk.relog().value('rage'), berserk.view.effects]).toEqual([0, []]);
  });
});

describe('large rules', () => {
  const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}`, make(n)]));

  it('may have 10,000 entries in a map, and no more', () => {
    const ada = alone(blank({ effects: many(10_000, () => ({ duration: '1s' })) })).do(apply('n9999'));
    expect(ada.relog().character.is('n9999')).toBe(true);
    expect(() => resolveRules(blank({ effects: many(10_001, () => ({})) }))).toThrow('limit of 10000');
  });

  it('run every reaction of one cause, and each that hears them', () => {
    const modifiers = many(600, () => ({ onEnter: [{ type: 'signal', name: 'on' }] }));
    modifiers.counter = { on: { signal: [{ type: 'setStat', stat: 'heard', value: 'heard + 1' }] } };
    expect(alone(blank({ stats: { heard: 0 }, modifiers })).character.stat('heard')).toBe(600);
  });

  it('cut off only the chain that runs away, even one that multiplies', () => {
    const twice = {
      if: "cue.name == 'echo'",
      do: [
        { type: 'signal', name: 'echo' },
        { type: 'signal', name: 'echo' },
      ],
    };
    const ada = alone(
      blank({
        modifiers: { cave: { on: { signal: [twice] } } },
        actions: { shout: { do: [{ type: 'signal', name: 'echo' }, { type: 'kill' }] } },
      }),
    );
    const errors = [];
    ada.world.errors$.subscribe(({ message }) => errors.push(message));
    expect(ada.do(act('shout')).cues('signal').length).toBeLessThan(220);
    expect([ada.states.life, errors]).toEqual(['dead', [expect.stringContaining('modifiers.cave.on.signal')]]);
  });
});
