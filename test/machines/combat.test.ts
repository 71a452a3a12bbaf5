import { describe, expect, it } from 'vitest';
import { createActor } from 'xstate';
import { createCharacterMachine, createWorld, resolveRules, viewOf } from '../../src/index.js';
import { Player } from '../support/play.js';

function arena(rules, options = {}) {
  const world = createWorld({ rules: { extends: 'blank', ...rules }, seed: 1, ...options });
  const errors = [];
  world.errors$.subscribe(({ message }) => errors.push(message));
  const [ada, bob, cy] = ['ada', 'bob', 'cy'].map((id) => new Player(world, id));
  return { world, ada, bob, cy, errors };
}
const at = (type, more = {}) => ({ type, to: 'other', ...more });
const act = (action, target) => ({ type: 'act', action, target });
const begin = (activity, target?) => ({ type: 'begin', activity, target });
const apply = (effect, more = {}) => ({ type: 'apply', effect, ...more });
const say = (name, more = {}) => ({ type: 'signal', name, ...more });
const doses = (player) => player.view.effects.map(({ effect, source, stacks }) => `${effect} ${source} ${stacks}`);

describe('the other', () => {
  it('is read as it is now, and as 0 where its rules lack the name', () => {
    const rules = {
      stats: { power: 3 },
      needs: { mana: { rates: [{ perSecond: -1 }] } },
      actions: { peek: { target: {}, do: [say('seen', { amount: 'other.mana + other.power' })] } },
    };
    const { ada, bob } = arena(rules, { profiles: { brute: { needs: { mana: null }, actions: null } } });
    ada.wait(2000).do(act('peek', 'bob'));
    bob.do({ type: 'setProfile', name: 'brute' });
    ada.do(act('peek', 'bob'));
    expect(ada.cues('signal').map(({ amount }) => amount)).toEqual([101, 3]);
  });

  it('is an ally only if it is oneself, or on a team that is not null', () => {
    const { ada, bob } = arena({ actions: { aid: { target: {}, requires: 'other.ally' } } });
    expect([ada.refusals(act('aid', 'ada')), ada.refusals(act('aid', 'bob'))]).toEqual([[], ['unmet']]);
    for (const each of [ada, bob]) each.do({ type: 'team', name: 'red' });
    expect(ada.refusals(act('aid', 'bob'))).toEqual([]);
  });

  it("gives way to a name of the user's", () => {
    const { ada } = arena({
      stats: { other: 7 },
      actions: { peek: { target: {}, do: [say('x', { amount: 'other' })] } },
    });
    expect(ada.do(act('peek', 'bob')).cues('signal')[0].amount).toBe(7);
  });

  it("in an effect's reactions is whoever applied the newest dose", () => {
    const drain = { repeat: { every: '1s', do: [at('signal', { name: 'fed', amount: 'dose.strength' })] } };
    const { ada, bob, cy } = arena({ effects: { drain } });
    ada
      .do(apply('drain', { by: 'bob' }), apply('drain', { by: 'cy' }), apply('drain', { by: 'bob', strength: 4 }))
      .wait(1000);
    expect([bob.cues('signal'), cy.cues('signal')]).toMatchObject([[{ amount: 4, by: 'ada' }], []]);
  });

  it("gets commands after the sender's own, and a target's `do` last", () => {
    const sides = { target: { do: [say('3')] }, do: [at('signal', { name: '2' }), say('1')] };
    const { world, ada } = arena({ actions: { wave: sides }, activities: { bow: { ...sides, duration: 0 } } });
    const names = [];
    world.cues$.subscribe((cue) => cue.type === 'signal' && names.push(cue.name + cue.id));
    ada.do(act('wave', 'bob'), begin('bow', 'bob'));
    expect(names).toEqual(['1ada', '2bob', '3bob', '1ada', '2bob', '3bob']);
  });

  it("meets the receiver's gates, and is skipped if its rules lack what is named", () => {
    const rules = { effects: { hex: {} }, actions: { curse: { target: {}, do: [at('apply', { effect: 'hex' })] } } };
    const { world, ada, bob, cy, errors } = arena(rules, {
      profiles: { golem: { effects: { hex: null }, actions: null } },
    });
    world.use({ name: 'shrine', gates: { apply: ({ id }) => id !== 'bob' } });
    cy.do({ type: 'setProfile', name: 'golem' });
    ada.do(act('curse', 'bob'), act('curse', 'cy'), act('curse', 'ada'));
    expect([doses(ada), doses(bob), doses(cy), errors]).toEqual([['hex ada 1'], [], [], []]);
  });

  it.each([1, 2])('a runaway in which each signal sends %i back is cut off and named', (count) => {
    const { ada, errors } = arena({
      modifiers: { echo: { on: { signal: Array(count).fill(at('signal', { name: 'hi' })) } } },
    });
    ada.do(say('hi', { by: 'bob' }));
    expect(errors).toEqual([expect.stringMatching(/"ada" and "bob" feed each other: modifiers.echo.on.signal/)]);
  });

  it('a runaway within each character does not multiply one between them', () => {
    const signal = [at('signal', { name: 'hi' }), say('hi', { by: 'other' })];
    const { ada, bob } = arena({ modifiers: { echo: { on: { signal } } } });
    ada.do(say('hi', { by: 'bob' }));
    expect(bob.cues('signal').length).toBeGreaterThan(0);
    expect(bob.cues('signal').length).toBeLessThan(100_000);
  });

  it('instant activities that keep beginning each other are cut off for good', () => {
    const pass = { duration: 0, target: { shared: true }, do: [at('begin', { activity: 'pass', target: 'other' })] };
    const { ada, bob, errors } = arena({ activities: { pass } });
    ada.do(begin('pass', 'bob')).wait(1000);
    expect([errors.length, ada.view.activity, bob.view.activity]).toEqual([1, null, null]);
  });

  it('can be the character itself in a machine with no world', () => {
    const mend = { target: { do: [{ type: 'damage', amount: 1 }] }, do: [at('damage', { amount: 10 })] };
    const actor = createActor(createCharacterMachine({ extends: 'blank', actions: { mend } }), {
      input: { id: 'ada' },
    }).start();
    actor.send(act('mend', 'ada'));
    expect(viewOf(actor.getSnapshot()).gauges.health.value).toBe(89);
  });
});

describe('a cast', () => {
  const bolt = {
    duration: '1s',
    costs: { mana: 30 },
    cooldown: '5s',
    target: { shared: true, requires: ['alive'] },
    do: [at('damage', { amount: 60 })],
  };
  const rules = { needs: { mana: { overdraw: false } }, activities: { bolt } };

  it('is paid for when it completes, and not if it is interrupted or the mana has gone', () => {
    const { ada, bob, cy } = arena(rules);
    for (const each of [ada, bob]) each.do(begin('bolt', 'cy'));
    bob.set('mana', 29);
    cy.do(begin('bolt', 'ada')).wait(1000);
    expect([ada, bob, cy].map((it) => [it.value('mana'), it.view.cooldowns.bolt])).toEqual([
      [70, 5000],
      [29, undefined],
      [100, undefined],
    ]);
    expect([bob, cy].map((it) => it.cues('interrupted').find(({ actor }) => actor === it.id)?.reason)).toEqual([
      'lacking',
      'hit',
    ]);
    expect([ada.refusals(begin('bolt', 'cy')), bob.refusals(begin('bolt', 'cy'))]).toEqual([['cooldown'], ['lacking']]);
  });

  it('completes on both sides though it kills', () => {
    const { ada, bob } = arena(rules);
    bob.set('health', 5);
    ada.do(begin('bolt', 'bob')).wait(1000);
    expect([bob.cues('completed').length, bob.cues('interrupted'), ada.cues('killed').length]).toEqual([1, [], 1]);
  });

  it('on oneself fires each cue once', () => {
    const { ada } = arena(rules);
    expect(ada.do(begin('bolt', 'ada')).view.tags).toContain('target.bolt');
    ada.wait(1000);
    expect([ada.cues('begun').length, ada.cues('completed').length, ada.value('health')]).toEqual([1, 1, 40]);
  });

  it('can start a global cooldown, which refuses the next but does not end this one', () => {
    const chant = { duration: 500, refusedWhen: ['recovering'], onEnter: [apply('recovering')] };
    const { ada } = arena({ effects: { recovering: { duration: '1s' } }, activities: { chant } });
    expect(ada.do(begin('chant')).wait(500).cues('completed').length).toBe(1);
    expect([ada.refusals(begin('chant')), ada.wait(500).refusals(begin('chant'))]).toEqual([['recovering'], []]);
  });

  it('with no end is paid for as it starts', () => {
    const { ada } = arena({ ...rules, activities: { channel: { costs: { mana: 10 } } } });
    expect(ada.do(begin('channel')).value('mana')).toBe(90);
  });

  it('checks a `requires` that reads the other only as it starts and completes', () => {
    const { ada, bob } = arena({ activities: { aid: { duration: '1s', requires: 'other.health < 50', target: {} } } });
    bob.set('health', 10);
    ada.do(begin('aid', 'bob'));
    bob.set('health', 90).wait(900);
    expect(ada.view.activity).not.toBeNull();
    expect(ada.wait(100).cues('interrupted')).toMatchObject([{ reason: 'unmet' }]);
  });

  it('can be aimed at one boss by more than a thousand at once', () => {
    const { world, ada, errors } = arena({ ...rules, health: { max: 1e6 } });
    for (let i = 0; i < 1100; i++) world.spawn(`mage${i}`).send(begin('bolt', 'ada'));
    expect([ada.wait(1000).value('health'), errors]).toEqual([1e6 - 66_000, []]);
  });
});

describe('stages', () => {
  it('let a shield take a hit that would kill, which then disturbs nothing', () => {
    const { ada } = arena({
      needs: { shield: { max: 500 } },
      activities: { pray: {} },
      damage: { stages: { shield: { absorb: 'shield' } } },
    });
    expect(ada.do(begin('pray')).hit(120)).toBe(0);
    expect([ada.value('shield'), ada.value('health'), ada.view.activity?.name, ada.cues('damaged')]).toEqual([
      380,
      100,
      'pray',
      [],
    ]);
  });

  it('hold back the recharge of a shield, even an empty one', () => {
    const shield = { start: 0, rates: [{ perSecond: 10, delay: '2s' }] };
    const { ada } = arena({ needs: { shield }, damage: { stages: { shield: { absorb: 'shield' } } } });
    ada.hit(5);
    expect([ada.wait(2000).value('shield'), ada.wait(1000).value('shield')]).toEqual([0, 10]);
  });

  it('spend the dose that ends soonest first, whose strength scales nothing', () => {
    const { ada } = arena({
      stats: { glow: 0 },
      effects: { ward: { add: { glow: 1 } } },
      damage: { stages: { ward: { absorb: 'ward', atMost: 25 } } },
    });
    ada.do(
      apply('ward', { source: 'long', strength: 50 }),
      apply('ward', { source: 'short', strength: 20, duration: '1s' }),
    );
    expect([ada.view.stats.glow, ada.hit(30)]).toEqual([2, 5]);
    expect([ada.view.effects, ada.cues('effectEnded')]).toMatchObject([
      [{ strength: 45 }],
      [{ source: 'short', reason: 'spent' }],
    ]);
  });

  it("leave a shield's `onExit` the strength that it had left", () => {
    const ward = { duration: '1s', onExit: [say('burst', { amount: 'dose.strength' })] };
    const { ada } = arena({ effects: { ward }, damage: { stages: { ward: { absorb: 'ward' } } } });
    for (const amount of [4, 40]) {
      ada.do(apply('ward', { strength: 10 })).hit(amount);
      ada.wait(1000);
    }
    expect(ada.cues('signal').map(({ amount }) => amount)).toEqual([6, 0]);
  });

  it('read the hit and the attacker, for periodic damage too', () => {
    const stages = {
      head: { if: "hit.zone == 'head' and 'bullet' in hit.tags", amount: 'hit.amount * 3' },
      dot: { if: "not hit.direct and hit.source == 'burn'", amount: 'hit.amount + other.power' },
    };
    const { ada, bob } = arena({
      stats: { power: 2 },
      effects: { burn: { damage: { amount: 1 } } },
      damage: { stages },
    });
    expect([ada.hit(2, { zone: 'head' }), ada.hit(2, { zone: 'head', tags: ['bullet'] })]).toEqual([2, 6]);
    ada.do(apply('burn', { by: 'bob' })).wait(1000);
    expect(bob.cues('dealt')).toMatchObject([{ victim: 'ada', amount: 3, direct: false, source: 'burn' }]);
  });

  it('roll once for a hit, and `can` foretells the roll without using it', () => {
    const { ada } = arena({ health: { max: 1000 }, damage: { stages: { luck: { amount: 'random(1, 9)' } } } });
    const foretold = [1, 2, 3].map(() => ada.character.can({ type: 'damage', amount: 1 }).dealt);
    const dealt = [1, 2, 3].map(() => ada.hit(1));
    expect(foretold).toEqual(Array(3).fill(dealt[0]));
    expect(new Set(dealt).size).toBe(3);
    expect(ada.cues('damaged').map(({ amount }) => amount)).toEqual(dealt);
  });

  it('run their `do` first, with the amount that came in', () => {
    const stages = { half: { amount: 'hit.amount / 2', do: [say('stage', { amount: 'hit.amount' })] } };
    const { ada } = arena({
      damage: { stages },
      modifiers: { m: { on: { damaged: [say('on', { amount: 'cue.amount' })] } } },
    });
    ada.hit(8);
    expect(ada.cues('signal').map(({ name, amount }) => [name, amount])).toEqual([
      ['stage', 8],
      ['on', 4],
    ]);
  });
});

describe('no hit echoes', () => {
  it('between two wearers of thorns, though the rest of the reaction runs', () => {
    const { ada, bob } = arena({
      modifiers: { thorns: { on: { damaged: [at('damage', { amount: 5 }), say('ouch')] } } },
    });
    bob.hit(20, { by: 'ada' });
    expect([ada, bob].map((it) => [it.value('health'), it.cues('signal').length])).toEqual([
      [95, 1],
      [80, 1],
    ]);
  });

  it('from a bonus hit', () => {
    const { bob } = arena({ modifiers: { bonus: { on: { dealt: [at('damage', { amount: 1 })] } } } });
    bob.hit(20, { by: 'ada' });
    expect(bob.value('health')).toBe(79);
  });
});

it('lifesteal counts no overkill, and does not rescue the dying', () => {
  const { ada, bob, cy } = arena({
    life: { dying: '9s' },
    modifiers: { leech: { on: { dealt: [{ type: 'heal', amount: 'cue.lost' }] } } },
  });
  ada.set('health', 10);
  bob.set('health', 4).hit(50, { by: 'ada' });
  expect(ada.value('health')).toBe(14);
  ada.set('health', 0);
  cy.hit(50, { by: 'ada' });
  expect(ada.states.life).toBe('dying');
});

describe('doses', () => {
  it('of a shared effect have one limit of stacks, and the latest caster', () => {
    const { ada } = arena({ effects: { crack: { reapply: 'stack', maxStacks: 2, overlap: 'shared' } } });
    expect(doses(ada.do(...['bob', 'cy', 'cy'].map((by) => apply('crack', { by }))))).toEqual(['crack cy 2']);
  });

  it('that are independent keep their own timers, and one too many replaces the soonest to end', () => {
    const { ada } = arena({ effects: { fur: { reapply: 'independent', maxStacks: 2 } } });
    ada.do(...['5s', '2s', '9s'].map((duration) => apply('fur', { duration })));
    expect(ada.view.effects.map(({ remaining }) => remaining)).toEqual([5000, 9000]);
  });

  it.each([
    ['dies', ({ bob }) => bob.do({ type: 'kill' })],
    ['leaves', ({ world }) => world.despawn('bob')],
  ])('end when their caster %s, and none can be applied in its name', (_, end) => {
    const game = arena({ effects: { aura: { endsWithCaster: true } } });
    game.ada.do(apply('aura', { by: 'bob' }), apply('aura', { by: 'cy' }));
    end(game);
    expect(doses(game.ada)).toEqual(['aura cy 1']);
    expect(doses(game.ada.do(apply('aura', { by: 'bob' })))).toEqual(['aura cy 1']);
  });

  it('that end with their caster outlast a retune, but not a relog, which runs their `onExit`', () => {
    const effects = { aura: { endsWithCaster: true, onExit: [{ type: 'damage', amount: 1 }] } };
    const { world, ada } = arena({ effects });
    ada.do(apply('aura', { by: 'bob' }));
    world.retune({ extends: 'blank', effects });
    expect(doses(ada)).toEqual(['aura bob 1']);
    expect(world.spawn('twin', { save: ada.character.save() }).view()).toMatchObject({
      effects: [],
      gauges: { health: { value: 99 } },
    });
  });

  it('pulse first after `first`, and then after each `every`', () => {
    const { ada } = arena({ effects: { rend: { damage: { amount: 1, first: '200ms', every: '1s' } } } });
    expect(
      ada
        .do(apply('rend'))
        .wait(2500)
        .cues('damaged')
        .map(({ age }) => age),
    ).toEqual([200, 1200, 2200]);
  });

  it('are shortened by `durationScale`, whoever gives the duration', () => {
    const { ada } = arena({
      effects: { stun: { duration: '4s', tags: ['control'] } },
      modifiers: { grit: { durationScale: { control: 0.5 } } },
    });
    ada.do(apply('stun'), apply('stun', { source: 'mace', duration: '2s' }));
    expect(ada.view.effects.map(({ remaining }) => remaining)).toEqual([2000, 1000]);
  });

  it('are removed from the latest applied, by count or by stacks', () => {
    const bad = { tags: ['bad'], reapply: 'stack' };
    const { ada } = arena({ effects: { a: bad, b: bad, c: bad } });
    ada.do(...['a', 'b', 'b', 'c', 'a'].map((name) => apply(name)));
    expect(doses(ada.do({ type: 'remove', tag: 'bad', count: 1 }))).toEqual(['b host 2', 'c host 1']);
    expect(doses(ada.do({ type: 'remove', tag: 'bad', stacks: 2 }))).toEqual(['b host 1']);
  });
});

it('a cooldown can be read, shortened and ended, and can run while away', () => {
  const actions = { nuke: { cooldown: '1m' }, ask: { do: [say('left', { amount: 'remaining(nuke)' })] } };
  const { world, ada } = arena({ actions, away: { timers: ['cooldowns'] } });
  ada.do(act('nuke'), { type: 'cooldown', name: 'nuke', add: '-10s' }, act('ask'));
  expect(ada.cues('signal')[0].amount).toBe(50_000);
  expect(world.spawn('twin', { save: ada.character.save(), awayMs: 20_000 }).view().cooldowns).toEqual({
    nuke: 30_000,
  });
  expect(ada.do({ type: 'cooldown', name: 'nuke' }).view.cooldowns).toEqual({});
});

it('a level and gear decide a maximum, through a swap, a relog and a respawn', () => {
  const { world } = arena({
    flags: ['winged'],
    stats: { level: 1, vigour: 0 },
    health: { max: '50 * level + vigour' },
  });
  const dee = world.spawn('dee', { stats: { level: 4 } });
  const health = (it) => [it.view().gauges.health.value, it.view().gauges.health.max];
  const wear = (item) => dee.send({ type: 'wear', slot: 'ring', item });
  expect(health(dee)).toEqual([200, 200]);
  wear({ add: { vigour: 20 } });
  dee.send({ type: 'heal', amount: 99 });
  wear({ add: { vigour: 30 }, flags: ['winged'] });
  const twin = world.spawn('twin', { save: dee.save() });
  expect([health(dee), health(twin), twin.is('winged')]).toEqual([[220, 230], [220, 230], true]);
  expect(dee.explain('vigour').parts).toEqual([{ source: 'worn.ring', add: 30 }]);
  dee.send({ type: 'respawn' });
  expect(health(dee)).toEqual([230, 230]);
});

it('the period of a `repeat` is read as each one starts, and `else` runs if `if` does not hold', () => {
  const beat = { every: 'pace', do: [{ if: 'health > 50', do: [say('strong')], else: [say('weak')] }] };
  const { ada } = arena({ stats: { pace: '1s' }, modifiers: { heart: { repeat: beat } } });
  ada.wait(500).do({ type: 'setStat', stat: 'pace', value: 300 }).wait(500).set('health', 1).wait(600);
  expect(ada.cues('signal').map(({ name, age }) => `${name} ${age}`)).toEqual([
    'strong 1000',
    'weak 1300',
    'weak 1600',
  ]);
});

it.each([
  [{ modifiers: { m: { when: 'other.health > 1' } } }, /modifiers.m.when: there is no other character here/],
  [{ actions: { a: { do: [at('heal', { amount: 1 })] } } }, /actions.a.do.0.to: there is no other/],
  [{ actions: { a: { target: {}, do: [say('x', { to: 'target' })] } } }, /do.0.to: can only be `other`/],
  [{ modifiers: { m: { onEnter: [say('x', { by: 'other' })] } } }, /onEnter.0.by: there is no other/],
  [{ actions: { a: { target: {}, requires: 'other.helth > 1' } } }, /did you mean "health"/],
  [{ damage: { stages: { s: { absorb: 'wall' } } } }, /stages.s.absorb: unknown gauge or effect "wall"/],
  [{ damage: { stages: { s: { absorb: 'health' } } } }, /health cannot be a shield/],
  [
    { effects: { e: {} }, damage: { stages: { s: { absorb: 'e', amount: 1 } } } },
    /stages.s.absorb: does not go with `amount`/,
  ],
  [{ damage: { stages: { s: { if: "hit.kind == 'fier'" } } } }, /did you mean "fire"/],
  [
    { effects: { e: {} }, modifiers: { m: { when: 'remaining(e) > 0' } } },
    /remaining\(\) is allowed only in a formula that is read once/,
  ],
  [{ modifiers: { m: { damage: { amount: 1, first: '1s' } } } }, /m.damage.first: is only for an effect/],
  [{ needs: { mana: {} }, health: { max: '10 + mana' } }, /health.max: this formula may read only stats/],
  [{ stats: { big: 'maxOf(health)' }, health: { max: 'big' } }, /depends on itself/],
  [
    { actions: { cast: {} }, activities: { cast: { cooldown: '1s' } } },
    /activities.cast.cooldown: an action has this name too/,
  ],
  [{ modifiers: { m: { onEnter: [{ do: [], else: [] }] } } }, /else: needs an `if`/],
])('%j is refused on loading', (rules, message) => {
  expect(() => resolveRules(rules)).toThrow(message);
});
