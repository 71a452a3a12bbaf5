import { describe, expect, test } from 'vitest';
import { createWorld, presetNames, resolveRules, warningsOf } from '../../src/index.js';

const pathsOf = (rules) => warningsOf(rules).map(({ path }) => path.join('.'));
const need = (settings) => ({ needs: { mana: settings } });
const effect = (settings) => ({ stats: { might: 1 }, flags: ['lit'], effects: { hex: settings } });
const when = (cue, formula) => effect({ on: { [cue]: [{ if: formula, type: 'kill' }] } });
const flag = (on) => ({ type: 'flag', name: 'lit', on });
const setStat = (value) => ({ type: 'setStat', stat: 'might', value });

test.each(presetNames)('the preset %s gives no warning', (name) => {
  expect([warningsOf(name), warningsOf({ extends: name }), warningsOf(resolveRules(name))]).toEqual([[], [], []]);
});

test.each([
  [effect({ duration: 5 }), 'effects.hex.duration', '5 is 5 ms; write 5s'],
  [effect({ duration: '1.5' }), 'effects.hex.duration', '1.5 is 1.5 ms'],
  [effect({ damage: { amount: 1, every: 2 } }), 'effects.hex.damage.every', '2 is 2 ms'],
  [effect({ onEnter: [{ do: [{ type: 'knockOut', duration: 3 }] }] }), 'effects.hex.onEnter.0.do.0.duration', '3 ms'],
  [{ activities: { eat: { duration: 3 } } }, 'activities.eat.duration', '3 is 3 ms'],
  [effect({ onEnter: [{ type: 'sentence', add: -2 }] }), 'effects.hex.onEnter.0.add', '-2 is -2 ms'],
  [need({ rates: [{ perSecond: 1 }, { when: ['moving'], perSecond: -1 }] }), 'needs.mana.rates.1', 'never used'],
  [effect({ until: { gauge: 'health', above: 150 } }), 'effects.hex.until.above', 'percentage of health'],
  [need({ respawnPenalty: { start: { stamina: 120 } } }), 'needs.mana.respawnPenalty.start.stamina', '120 is over'],
  [{ needs: { hunger: { bands: { peckish: { atMost: 50 } } } } }, 'needs.hunger.bands.peckish', '"low" and "empty"'],
  [{ needs: { hunger: { bands: { low: { atMost: 0 } } } } }, 'needs.hunger.bands.low', '"empty" comes later'],
  [need({ start: 0, bands: { a: { above: 80 }, b: { atLeast: 80 } } }), 'needs.mana.bands.b', 'covers "a"'],
  [effect({ onEnter: [flag(true)], onExit: [{ do: [flag(false)] }] }), 'effects.hex.onEnter.0', 'trait `tags`'],
  [effect({ onEnter: [setStat(2)], onExit: [setStat(1)] }), 'effects.hex.onEnter.0', 'trait `add`'],
  [{ tick: 1000, ...effect({ duration: 500 }) }, 'effects.hex.duration', '500ms if you mean it'],
  [effect({ duration: '10 * 100 / (100 + might)' }), 'effects.hex.duration', 'write (10 * 100 / (100 + might)) * 1s'],
  [{ stats: { a: 2, b: 'a * 3' }, actions: { zap: { cooldown: 'b' } } }, 'actions.zap.cooldown', 'comes to 6 ms'],
  [effect({ onEnter: [{ type: 'knockOut', duration: 'might * 3' }] }), 'effects.hex.onEnter.0.duration', '3 ms'],
  [
    need({
      rates: [
        { when: ['moving', 'tied'], perSecond: 1 },
        { when: ['tied'], perSecond: 2 },
      ],
    }),
    'needs.mana.rates.1',
    'never used',
  ],
  [need({ bands: { gone: { below: 0 } } }), 'needs.mana.bands.gone', 'never below 0'],
  [effect({ onEnter: [{ if: 'chance(30)', type: 'kill' }] }), 'effects.hex.onEnter.0.if', 'write 30% or 0.3'],
  [effect({ onEnter: [{ if: 'chance(150%)', type: 'kill' }] }), 'effects.hex.onEnter.0.if', 'at most 1'],
  [effect({ addMax: { health: '10%' } }), 'effects.hex.addMax.health', '10% * maxOf(health)'],
  [effect({ onEnter: [{ type: 'heal', amount: '50%' }] }), 'effects.hex.onEnter.0.amount', 'of what'],
  [effect({ maxStacks: 5 }), 'effects.hex.maxStacks', '`reapply: stack`'],
  [effect({ duration: '5s', reapply: 'extend', maxStacks: 3 }), 'effects.hex.maxStacks', 'does not stack'],
  [{ extends: 'blank', actions: { dig: { costs: { hunger: 5 } } } }, 'actions.dig.costs.hunger', 'no hunger'],
  [{ extends: 'blank', actions: { dig: { cost: 5 } } }, 'actions.dig.cost', '`stamina: {}`'],
  [{ extends: 'roleplay', gaits: { jog: { drains: { thirst: 1 } } } }, 'gaits.jog.drains.thirst', 'no thirst'],
  [when('damaged', "cue.kind == 'fier'"), 'effects.hex.on.damaged.0.if', 'did you mean "fire"'],
  [when('effectEnded', "'posion' != cue.effect"), 'effects.hex.on.effectEnded.0.if', 'did you mean "poison"'],
  [when('effectEnded', "cue.reason == 'expird'"), 'effects.hex.on.effectEnded.0.if', 'did you mean "expired"'],
  [when('acted', "cue.action == 'jmup'"), 'effects.hex.on.acted.0.if', 'did you mean "jump"'],
  [when('changed', "cue.to == 'arested'"), 'effects.hex.on.changed.0.if', 'did you mean "arrested"'],
  [when('damaged', 'cue.kind == fire'), 'effects.hex.on.damaged.0.if', "write 'fire' in quotes"],
  [when('damaged', 'poison == cue.kind'), 'effects.hex.on.damaged.0.if', "write 'poison' in quotes"],
  [
    {
      activities: { hug: { target: {} } },
      ...effect({ on: { damaged: [{ type: 'begin', activity: 'hug', target: 'cue.by' }] } }),
    },
    'effects.hex.on.damaged.0.target',
    'read as plain text',
  ],
])('%j cannot be meant, and is refused at %s', (rules, path, words) => {
  expect(() => resolveRules(rules)).toThrow(`${path}: `);
  expect(() => resolveRules(rules)).toThrow(words);
});

test('an error offers only names that these rules have', () => {
  const blank = (settings) => () => resolveRules({ extends: 'blank', effects: { hex: settings } });
  expect(blank({ perSecond: { hungr: 1 } })).toThrow(/"hungr"; expected one of health$/);
  expect(blank({ until: { when: ['arested'] } })).toThrow(/unknown tag "arested"(?!.*arrested)/);
  expect(blank({ until: { when: 'starvng' } })).toThrow(/unknown name "starvng"(?!.*starving)/);
  const ada = createWorld({ rules: 'blank' }).spawn('ada');
  expect(() => ada.send({ type: 'set', gauge: 'stamna', value: 1 })).toThrow(/expected one of health$/);
});

test('resolved rules load again from JSON, though their durations have lost their units', () => {
  const rules = resolveRules({ extends: 'survival', needs: { thirst: null }, effects: { blink: { duration: '5ms' } } });
  expect(resolveRules(JSON.parse(JSON.stringify(rules)))).toEqual(rules);
});

test.each([
  [{ extends: 'tiles', custody: { sentence: 30 } }, 'custody.sentence', '30 is 30 ms'],
  [{ needs: { hunger: { max: 20 } } }, 'needs.hunger.max', 'spawn in it'],
  [need({ bands: { low: { atMost: 100 } } }), 'needs.mana.bands.low', 'spawn in it'],
  [{ effects: { hidden: {} } }, 'effects.hidden', 'built-in tag'],
  [{ modifiers: { carrying: {} } }, 'modifiers.carrying', 'built-in tag'],
  [{ flags: ['vehicle', 'tied'] }, 'flags.1', 'built-in tag'],
  [{ stats: { moving: 1 } }, 'stats.moving', 'reads this number'],
  [effect({ resistances: { fire: 75 } }), 'effects.hex.resistances.fire', 'write 0.25'],
  [{ damage: { armour: { plate: { physical: 40 } } } }, 'damage.armour.plate.physical', '40 times the damage'],
  [effect({ resistances: { fier: 0.5 } }), 'effects.hex.resistances.fier', 'did you mean "fire"'],
  [effect({ outgoing: { physicl: 2 } }), 'effects.hex.outgoing.physicl', 'did you mean "physical"'],
  [need({ max: 20, start: 0, bands: { high: { atLeast: 80 } } }), 'needs.mana.bands.high', 'never atLeast 80'],
  [{ extends: 'blank', ...effect({ perSecond: { hunger: 1 } }) }, 'effects.hex.perSecond.hunger', 'does nothing'],
])('%j loads, with a warning at %s', (rules, path, words) => {
  expect(pathsOf(rules)).toEqual([path]);
  expect(warningsOf(rules)[0].message).toMatch(`${path}: `);
  expect(warningsOf(rules)[0].message).toMatch(words);
  expect(createWorld({ rules }).spawn('ada').is('alive')).toBe(true);
});

test.each([
  effect({ duration: '5ms' }),
  effect({ duration: 0, cueEvery: 250 }),
  { extends: 'tiles', steps: { run: 80 } },
  { tick: 1000 },
  effect({ duration: '50ms / might', resistances: { fire: 2, bullet: '25%' } }),
  effect({ duration: 'might * 1000', reapply: 'stack', maxStacks: 3 }),
  { extends: 'survival', needs: { thirst: null }, stamina: null },
  when('damaged', "cue.kind == 'environmental' or cue.by == '' or cue.by == cue.id or chance(100%)"),
  need({ rates: [{ perSecond: 1, delay: '2s' }, { perSecond: -1 }] }),
  need({ start: 0, bands: { empty: { atMost: 0 } } }),
  need({ bands: { brimming: { atLeast: 90 } } }),
  need({ start: 0, bands: { a: { atLeast: 80 }, b: { above: 80 } } }),
  { needs: { hunger: { bands: { peckish: { atMost: 50 }, low: {}, empty: {} } } } },
  { ...need({ max: 500 }), ...effect({ until: { gauge: 'mana', above: 150 } }) },
  effect({ tags: ['incapacitated'] }),
  effect({ onEnter: [flag(true)], onExit: [setStat(1)] }),
])('%j gives no warning', (rules) => expect(warningsOf(rules)).toEqual([]));

test('rules that do not load throw', () => {
  expect(() => warningsOf({ stamina: { mx: 1 } })).toThrow('stamina.mx');
});

describe('a formula is called costly just when the world then steps in every tick', () => {
  const falling = { rates: [{ perSecond: -1 }] };
  const needs = { mana: falling, fuel: { ...falling, start: 50 }, slow: { ...falling, every: '1s' }, still: {} };
  const when = (formula) => ({ modifiers: { odd: { when: formula } } });
  const hex = (settings) => ({ effects: { hex: { duration: '1m', ...settings } } });
  const states = (formula) => ({ a: { transitions: [{ when: formula, to: 'b' }] }, b: {} });

  test.each([
    [false, when('mana < 20')],
    [false, when('not (maxOf(mana) * 0.3 >= (mana)) and fuel != 5')],
    [false, when('mana < slow / 2')],
    [false, when('health / 2 + still > slow / 3')],
    [true, when('mana / 2 < 20')],
    [true, when('mana < fuel')],
    [true, when('slow < mana + 1')],
    [false, hex({ speed: 'elapsed < 30s ? 0.5 : 1' })],
    [false, hex({ speed: 'slow / 100', healScale: 'mana / 100', damage: { amount: 'mana / 100' } })],
    [false, hex({ duration: 'mana * 1s', until: { when: 'remaining < 1s' } })],
    [true, hex({ speed: 'curve(elapsed, 0, 0.5, 30s, 1)' })],
    [true, hex({ speed: 'mana / 100', healScale: 'mana / 100' })],
    [true, hex({ until: { when: 'mana + 1 < 5' } })],
    [true, { stats: { power: 0 }, ...hex({ add: { power: 'mana' } }) }],
    [true, { stats: { power: 'mana * 2' } }],
    [false, { stats: { power: 'mana > 20 ? 2 : 1' } }],
    [false, { actions: { cast: { requires: 'mana / 2 > 5', costs: { mana: 'mana / 2' } } } }],
    [true, { regions: { mood: { initial: 'a', states: states('-mana > 0') } } }],
    [true, { needs: { ...needs, still: { rates: [{ perSecond: '-mana / 100' }] } } }],
  ])('%s: %j', (isCostly, changes) => {
    const rules = { extends: 'blank', needs, effects: { hex: {} }, ...changes };
    const world = createWorld({ rules });
    world.spawn('ada').send({ type: 'apply', effect: 'hex' });
    world.advance(5000);
    expect(world.stats().totalDue >= 50).toBe(isCostly);
    expect(warningsOf(rules).map(({ message }) => message)).toEqual(
      isCostly ? [expect.stringContaining('a step in every tick')] : [],
    );
  });
});
