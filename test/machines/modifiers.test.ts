import { describe, expect, it } from 'vitest';
import { createWorld, resolveRules } from '../../src/index.js';
import { alone, play } from '../support/play.js';

const blank = (rules) => alone({ extends: 'blank', ...rules });
const always = (traits, rules = {}) => alone({ ...rules, modifiers: { m: traits } });
const apply = (effect, more) => ({ type: 'apply', effect, ...more });

describe('stats', () => {
  const rules = {
    stats: { might: 10, carry: 'might * 2' },
    effects: { potion: { add: { might: 5 }, multiply: { might: 2 } } },
  };

  it('are (base + adds) × multipliers, which strength scales', () => {
    expect(blank(rules).do(apply('potion', { strength: 2 })).view.stats).toEqual({ might: 60, carry: 120 });
  });

  it('keep their base through death, respawn, a relog and rules that lack them', () => {
    const ada = blank(rules).become('dead').do({ type: 'setStat', stat: 'might', value: 3 }, { type: 'respawn' });
    ada.world.retune('blank');
    ada.relog().world.retune({ extends: 'blank', ...rules });
    expect(ada.character.stat('carry')).toBe(6);
  });

  it('refuse a derived or unknown name', () => {
    const { character } = blank(rules);
    expect(() => character.send({ type: 'setStat', stat: 'carry', value: 1 })).toThrow(/derived by a formula/);
    expect(() => character.stat('mihgt')).toThrow(/did you mean "might"/);
  });
});

describe('a modifier', () => {
  it('is a tag and a reason, holds beside others, and may depend on them', () => {
    const modifiers = {
      frail: { when: 'hurt and health < 20', blocks: ['act'] },
      hurt: { when: 'health < 50', speed: 0.5 },
    };
    const ada = alone({ modifiers }).move('walk').set('health', 10);
    expect([ada.character.is('hurt'), ada.character.speed()]).toEqual([true, 75]);
    expect(ada.character.can({ type: 'act', action: 'jump' }).vetoes).toEqual([
      { source: 'modifier', reason: 'frail' },
    ]);
    expect(ada.set('health', 50).view.tags).not.toContain('frail');
  });

  it('does periodic damage by age, under its own name', () => {
    const ada = always({ when: ['dirt'], damage: { amount: 'health / 10', every: '2s' } })
      .wait(1500)
      .flag('dirt')
      .wait(2500);
    expect(ada.cues('damaged').map(({ age, amount, source }) => [age, amount, source])).toEqual([
      [2000, 10, 'm'],
      [4000, 9, 'm'],
    ]);
  });

  it.each([
    [{ m: { when: 'sprinting', fastest: 'walk' } }, /modifiers.m.when: its own traits decide it: m → sprinting → m/],
    [{ m: { when: ['moving'], blocks: ['move'] } }, /its own traits decide it/],
    [{ a: { when: 'not b' }, b: { when: 'a' } }, /a → b → a/],
    [{ m: { when: 'might < 20', add: { might: 15 } } }, /m → might → m/],
    [{ m: { when: 'health < maxOf(health)', addMax: { health: -5 } } }, /m → maxOf\(health\) → m/],
    [{ m: { when: 'sprinting', tags: ['carrying'] } }, /m → carrying → incapacitated → sprinting → m/],
    [{ m: { add: { might: 'might / 2' } } }, /stats.might: it depends on itself/],
    [{ m: { addMax: { health: '-health' } } }, /its maximum depends on itself/],
  ])('that decides itself is refused: %j', (modifiers, message) => {
    expect(() => resolveRules({ stats: { might: 10 }, modifiers })).toThrow(message);
  });

  it('may read what its traits change only as time passes', () => {
    const ada = always({ when: 'moving and stamina > 50', fastest: 'walk', perSecond: { stamina: -10 } }).move(
      'sprint',
    );
    expect([ada.wait(4900).states.gait, ada.wait(100).states.gait]).toEqual(['walk', 'sprint']);
  });
});

it('a formula stands for any condition', () => {
  const ada = alone({
    needs: {
      hunger: { pausedWhen: 'health < 50', rates: [{ when: 'stamina < 10', perSecond: -2 }, { perSecond: -1 }] },
    },
    damage: { invincibleWhen: 'hunger < 95' },
    effects: { ward: { until: { when: 'hunger < 97 and elapsed > 1s' } } },
  }).do(apply('ward'));
  expect(ada.set('health', 40).wait(3000).value('hunger')).toBe(100);
  expect(ada.set('health', 100).set('stamina', 0).wait(2000).value('hunger')).toBe(96);
  expect([ada.cues('effectEnded')[0], ada.hit(1), ada.wait(1000).hit(1)]).toMatchObject([
    { age: 5000, reason: 'until' },
    1,
    0,
  ]);
  expect(() => resolveRules({ mobility: { causes: 'tied' } })).toThrow(/expected a list/);
});

describe('traits', () => {
  it('addMax goes on top of setMax, is filled at spawn and respawn, and cuts when it ends', () => {
    const ada = always({ when: 'not dirt', addMax: { health: 50 } });
    expect(ada.view.gauges.health).toMatchObject({ value: 150, max: 150 });
    ada.do({ type: 'setMax', gauge: 'health', max: 200 }, { type: 'respawn' });
    expect(ada.view.gauges.health).toMatchObject({ value: 250, max: 250 });
    ada.set('health', 250).relog().world.retune(ada.world.rules);
    expect([ada.value('health'), ada.flag('dirt').view.gauges.health]).toMatchObject([250, { value: 200, max: 200 }]);
  });

  it('healScale scales all healing, but not set, adjust or revive', () => {
    const ada = always({ healScale: 0.5, heal: { amount: 2 } }).set('health', 10);
    ada.do(
      { type: 'heal', amount: 10 },
      { type: 'consume', restores: { health: 10 } },
      { type: 'adjust', gauge: 'health', amount: 10 },
    );
    expect([ada.wait(1000).value('health'), ada.become('dead').do({ type: 'revive' }).value('health')]).toEqual([
      31, 25,
    ]);
  });

  it('costScale scales stamina too', () => {
    expect(
      always({ costScale: { stamina: 0.5 } })
        .do({ type: 'act', action: 'attack' })
        .value('stamina'),
    ).toBe(90);
  });

  it('fastest limits the gait and keeps the wish, on tiles too', () => {
    const ada = always({ when: 'dirt', fastest: 'sneak' }).flag('dirt').move('sprint');
    expect([
      ada.states.gait,
      ada.pose('crouching').states.gait,
      ada.pose('standing').flag('dirt', false).states.gait,
    ]).toEqual(['sneak', 'sneak', 'sprint']);
    const step = (fastest) => always({ fastest }, { extends: 'tiles' }).character.send({ type: 'step', run: true });
    expect([step('jog').gait, step('idle').vetoes[0].reason]).toEqual(['walk', 'm']);
  });

  it('blocks may name one use of a command', () => {
    const regions = Object.fromEntries(['a', 'b'].map((name) => [name, { initial: 'x', states: { x: {}, y: {} } }]));
    const ada = always(
      { when: 'dirt', blocks: ['act.jump', 'posture.climbing', 'enter.a', 'apply.poison'] },
      { regions },
    );
    expect(ada.pose('climbing').flag('dirt').states.posture).toBe('standing');
    const refused = [
      { type: 'act', action: 'jump' },
      { type: 'posture', to: 'climbing' },
      { type: 'enter', region: 'a', state: 'y' },
      apply('poison'),
    ];
    expect(refused.map((command) => ada.refusals(command))).toEqual(Array(4).fill(['m']));
    ada
      .do({ type: 'act', action: 'attack' }, { type: 'enter', region: 'b', state: 'y' }, apply('slow'))
      .pose('crouching');
    ada.set('hunger', 10).do({ type: 'consume', restores: { hunger: 5 }, effect: 'poison' });
    expect([ada.value('hunger'), ada.character.is('poison')]).toEqual([15, false]);
    expect(() => always({ blocks: ['act.jmup'] })).toThrow(/did you mean "act.jump"/);
    expect(() => always({ blocks: ['sprint'] })).toThrow(/use `fastest`/);
  });
});

describe('effects', () => {
  it('with overlap: strongest, only the strongest dose harms', () => {
    const ada = alone({ effects: { poison: { overlap: 'strongest' } } });
    ada.do(apply('poison', { source: 'a' }), apply('poison', { source: 'b', strength: 3, duration: '2s' }));
    expect(
      ada
        .wait(4000)
        .cues('damaged')
        .map(({ amount }) => amount),
    ).toEqual([6, 2]);
  });

  it('with keepStronger, an equal dose keeps the later end and a stronger one replaces', () => {
    const ada = alone({ effects: { slow: { reapply: 'keepStronger' } } });
    const after = (strength, duration) =>
      ada.do(apply('slow', { strength, duration })).view.effects.map((it) => [it.strength, it.remaining])[0];
    expect([after(1, 5000), after(1, 2000), after(1, 6000), after(0.5, null), after(1.5, 1000)]).toEqual([
      [1, 5000],
      [1, 5000],
      [1, 6000],
      [1, 6000],
      [1.5, 1000],
    ]);
  });

  it('end with a reason, and one that survives death runs down through it', () => {
    const ada = alone({
      effects: { curse: { duration: '3s', survivesDeath: true }, slow: { tags: ['hex'] }, infected: { tags: ['hex'] } },
    });
    ada.do(
      apply('curse'),
      apply('slow'),
      apply('infected'),
      apply('poison'),
      { type: 'remove', tag: 'hex' },
      { type: 'kill' },
    );
    ada.wait(1000).do({ type: 'revive' }, apply('slow'), { type: 'respawn' }).wait(2000);
    expect(ada.cues('effectEnded').map(({ effect, reason }) => `${effect} ${reason}`)).toEqual([
      'slow removed',
      'infected removed',
      'poison died',
      'slow respawned',
      'curse expired',
    ]);
    expect(() => ada.do({ type: 'remove' })).toThrow(/effect: is required, or else `tag`/);
  });

  it.each([[{ damage: { amount: 60 } }], [{ perSecond: { health: -60 } }]])(
    'credit their damage, unscaled, to whoever applied them: %j',
    (venom) => {
      const { ada, bob } = play({ effects: { venom, rage: { outgoing: { all: 2 } } } });
      bob.do(apply('rage'));
      ada
        .do(apply('venom', { by: 'bob' }))
        .wait(1000)
        .relog()
        .wait(1000);
      expect(ada.cues('died')).toMatchObject([{ by: 'bob' }]);
      expect(bob.character.metrics().damageDealt).toBe(ada.character.metrics().damageTaken);
      expect(ada.cues('damaged')[0].amount).toBe(venom.damage ? 60 : 6);
    },
  );
});

describe('needs and actions', () => {
  it('a delayed rate waits after a push against it, even at the end of the range, while the next rate applies', () => {
    const ada = blank({ needs: { poise: { start: 0, rates: [{ perSecond: 10, delay: '1s' }, { perSecond: 1 }] } } });
    ada.do({ type: 'adjust', gauge: 'poise', amount: -5 }).wait(500).relog();
    expect([ada.timers, ada.wait(500).value('poise'), ada.wait(100).value('poise')]).toEqual([{}, 1, 2]);
    expect(ada.do({ type: 'adjust', gauge: 'poise', amount: 5 }).wait(100).value('poise')).toBe(8);
  });

  it('what cannot be overdrawn is charged while stamina is paused, and formulas are read before paying', () => {
    const actions = { cast: { cost: 10, costs: { mana: 'mana / 2 + 20', hunger: 5 }, cooldown: 'mana * 10ms' } };
    const ada = alone({ needs: { mana: { overdraw: false } }, actions })
      .become('noclip')
      .do({ type: 'act', action: 'cast' });
    expect([ada.value('mana'), ada.value('hunger'), ada.view.cooldowns]).toEqual([30, 100, { cast: 1000 }]);
    expect(ada.wait(1000).character.can({ type: 'act', action: 'cast' }).vetoes).toEqual([
      { source: 'mana', reason: 'lacking' },
    ]);
  });
});

describe("a region's own transitions", () => {
  const states = { calm: { transitions: [{ when: 'hunger < 99.9 or dirt', to: 'cross' }] }, cross: {} };
  const rules = { regions: { mood: { initial: 'calm', states } } };

  it('are due from the line, and are guarded by their formula', () => {
    const ada = alone(rules);
    expect(ada.timeIn('mood')).toBe(2000);
    expect(ada.character.actor.logic.root.states.mood.states.calm.transitions.get('settle.mood')[0].guard).toBe(
      'when hunger < 99.9 or dirt',
    );
  });

  it('wait while dead, and are taken again straight after a respawn', () => {
    const ada = alone(rules).flag('dirt').become('dead');
    expect([ada.states.mood, ada.do({ type: 'respawn' }).states.mood, ada.do({ type: 'respawn' }).states.mood]).toEqual(
      ['calm', 'cross', 'cross'],
    );
  });
});

it('other players see the public tags that are active, unless the character is hidden', () => {
  const ada = alone({ public: ['slow', 'poison'] }).do(apply('slow'), apply('bleeding'));
  expect([ada.character.publicView().tags, ada.hideIn('locker').character.publicView().tags]).toEqual([['slow'], []]);
});

describe('starting from nothing', () => {
  it('blank has only what every character has', () => {
    const { view } = blank({}).move('sprint').wait(60_000).relog();
    expect([Object.keys(view.states), Object.keys(view.gauges), view.speed.now]).toEqual([
      ['life', 'mobility', 'gait', 'posture'],
      ['health'],
      275,
    ]);
  });

  it('with no stamina its costs are nothing, its name is free, and a retune brings it back', () => {
    const ada = alone().set('stamina', 20);
    ada.world.retune({ stamina: null });
    ada
      .do({ type: 'act', action: 'dodge' })
      .relog()
      .become('dead')
      .relog()
      .do({ type: 'revive' })
      .world.retune('default');
    expect([ada.value('stamina'), ada.states.stamina]).toEqual([20, 'low']);
    const own = blank({ needs: { stamina: { min: -50 } }, actions: { roll: { costs: { stamina: 120 } } } });
    expect(own.do({ type: 'act', action: 'roll' }).move('sprint').wait(1000).relog().view).toMatchObject({
      gauges: { stamina: { value: -20 } },
      speed: { now: 275 },
    });
  });

  it('null on what cannot be removed is an error, unless it undoes what the preset changed', () => {
    for (const rules of [{ health: null }, { posture: null }, { gaits: { sprint: null } }, { stamina: { low: null } }])
      expect(() => createWorld({ rules })).toThrow(/cannot be removed/);
    expect(resolveRules({ extends: 'horror', life: null }).life.dying).toBe(0);
  });
});

it('modifiers on one gauge follow each character of a crowd, and its own maximum', () => {
  const modifiers = {
    low: { when: 'food < 50' },
    half: { when: 'food < maxOf(food) / 2' },
    both: { when: 'low and half' },
  };
  const world = createWorld({
    rules: { extends: 'blank', needs: { food: { start: 60, rates: [{ perSecond: -1 }] } }, modifiers },
  });
  const crowd = [100, 200, 100, 80].map((food, index) => world.spawn(`c${index}`, { max: { food } }));
  const holding = () =>
    crowd.map((it) =>
      Object.keys(modifiers)
        .filter((name) => it.is(name))
        .join(),
    );
  expect(holding()).toEqual(['', 'half', '', '']);
  world.advance(10_100);
  expect(holding()).toEqual(['low,half,both', 'low,half,both', 'low,half,both', 'low']);
  crowd[0].send({ type: 'setMax', gauge: 'food', max: 60 });
  world.advance(10_000);
  expect(holding()).toEqual(['low', 'low,half,both', 'low,half,both', 'low,half,both']);
});
