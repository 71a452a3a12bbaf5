import { describe, expect, it } from 'vitest';
import { parseDuration } from '../../machines/engine/basics/duration.js';
import { createWorld, defineRules, presetNames, resolveRules } from '../../src/index.js';
import { awkwardRules } from '../support/random-play.js';

const need = (settings) => ({ needs: { heat: settings } });
const regionsOf = (rules) => Object.keys(createWorld({ rules }).spawn('ada').view().states);

describe('durations', () => {
  it.each([
    ['28.3s', 28_300],
    ['5 min', 300_000],
    ['1m30s', 90_000],
    ['1.5 S', 1500],
    ['1h 2 minutes', 3_720_000],
    ['250', 250],
    ['.5d', 43_200_000],
  ])('%s is %i ms', (text, ms) => expect(parseDuration(text)).toBe(ms));
  it.each(['', 's', '1,5s', '-1s', '5 parsecs', '1s1m', '1m30', '1e999', 'Infinity'])('%j is none', (text) => {
    expect(parseDuration(text)).toBeUndefined();
  });
});

describe('extending a preset', () => {
  it('merges maps, replaces lists and removes on null', () => {
    const rules = resolveRules({
      needs: { thirst: null, hunger: { pausedWhen: ['vehicle'], bands: { low: null } } },
      custody: null,
    });
    expect(rules.needs.thirst).toBeUndefined();
    expect(rules.needs.hunger).toMatchObject({ every: 1000, pausedWhen: ['vehicle'] });
    expect([Object.keys(rules.needs.hunger.bands), rules.custody]).toEqual([['empty'], null]);
  });

  it("puts a new band last, unless all of a need's bands are named in another order", () => {
    const order = (bands) => Object.keys(resolveRules({ needs: { hunger: { bands } } }).needs.hunger.bands);
    expect(order({ stuffed: { atLeast: 90 }, low: {} })).toEqual(['low', 'empty', 'stuffed']);
    expect(order({ peckish: { atMost: 50 }, low: {}, empty: {} })).toEqual(['peckish', 'low', 'empty']);
  });

  it('switches a system back on with its usual settings', () => {
    expect(resolveRules({ extends: 'roleplay', hiding: { enter: '2s' } }).hiding).toEqual({
      ...resolveRules().hiding,
      enter: 2000,
    });
  });

  it('reads quoted numbers and booleans', () => {
    expect(resolveRules({ tick: '50', stamina: { max: ' 80.5', saved: 'false' } })).toEqual(
      resolveRules({ tick: 50, stamina: { max: 80.5, saved: false } }),
    );
  });

  it.each([...presetNames, awkwardRules])('resolved rules resolve to themselves', (input) => {
    const rules = resolveRules(input);
    expect(resolveRules(JSON.parse(JSON.stringify(rules)))).toEqual(rules);
  });

  it("lets a user's need or region replace a built-in one of that name", () => {
    const world = createWorld({
      rules: { needs: { stress: { start: 5 } }, regions: { hunger: { initial: 'fed', states: { fed: {} } } } },
    });
    const ada = world.spawn('ada');
    expect(ada.view()).toMatchObject({ states: { stress: 'ok', hunger: 'fed' }, gauges: { stress: { value: 5 } } });
    expect(ada.send({ type: 'panic', duration: 100 }).vetoes[0].reason).toBe('disabled');
  });

  it('takes names that Object.prototype also has', () => {
    const states = { valueOf: {}, toString: { duration: 100 } };
    const rules = {
      needs: { constructor: { bands: { toString: { atMost: 100 } } } },
      regions: { hasOwnProperty: { initial: 'valueOf', states } },
    };
    const ada = createWorld({ rules }).spawn('ada');
    expect(ada.send({ type: 'enter', region: 'hasOwnProperty', state: 'toString' }).ok).toBe(true);
    expect(ada.view().tags).toEqual(expect.arrayContaining(['constructor.toString', 'hasOwnProperty.toString']));
    expect(regionsOf(rules)).toContain('constructor');
  });

  it('neither keeps nor freezes the object that it was given', () => {
    const input = defineRules({ flags: ['a'] });
    const rules = resolveRules(input);
    input.flags.push('b');
    expect([rules.flags, Object.isFrozen(rules.flags)]).toEqual([['a'], true]);
  });
});

const circular = { needs: {} };
circular.needs.self = circular;

it.each([
  ['rolplay', 'unknown preset "rolplay"; did you mean "roleplay"?'],
  ['rules.yaml', '"rules.yaml" is not a preset; to read a file, use loadRules from vitalchart/server'],
  [{ extends: 'horor' }, 'extends: unknown preset "horor"; did you mean "horror"?'],
  [{ stamnia: {} }, 'stamnia: unknown key "stamnia"; did you mean "stamina"?'],
  [
    { stamina: { recovery: { perSecnd: 1 } } },
    'stamina.recovery.perSecnd: unknown key "perSecnd"; did you mean "perSecond"?',
  ],
  [{ stamina: { max: Number.NaN } }, 'stamina.max: expected a finite number, got NaN'],
  [{ stamina: { max: '1,5' } }, 'a comma is ambiguous'],
  [
    { stamina: { exhausted: { leaveAbove: 0.5 } } },
    'stamina.exhausted.leaveAbove: the band would be left (at 0.5) before it is entered',
  ],
  [{ stamina: { exhausted: { atMost: 40 } } }, "stamina.exhausted.atMost: must be under low's 30"],
  [{ stress: { tiers: { panicked: { atLeast: 30 } } } }, 'stress.tiers.panicked.atLeast: must be above 40'],
  [{ stress: { catatonia: { dropsTo: 99 } } }, 'catatonia never ends'],
  [{ flags: ['hot zone'] }, 'flags.0: a name is letters, digits and _'],
  [{ needs: { '1st': {} } }, 'needs.1st: a name is letters, digits and _'],
  [JSON.parse('{"needs":{"__proto__":{}}}'), 'needs.__proto__: a name must start with a letter'],
  [{ needs: { stamina: {} } }, 'needs.stamina: every character has a stamina of its own'],
  [need({ every: 0 }), 'needs.heat.every: must be above 0'],
  [need({ min: 5, max: 5 }), 'needs.heat.max: must be above min'],
  [need({ start: 101 }), 'needs.heat.start: must be between'],
  [
    need({ rates: [{ when: ['underwatr'], perSecond: 1 }] }),
    'needs.heat.rates.0.when.0: unknown tag "underwatr"; did you mean "underwater"?',
  ],
  [need({ rates: [{}] }), 'needs.heat.rates.0: needs exactly one of perSecond'],
  [need({ bands: { hot: { atLeast: 50, leaveBelow: 60 } } }), 'left (at 60) before it is entered'],
  [need({ bands: { hot: { atLeast: 50, leaveAbove: 60 } } }), 'does not go with atLeast; use leaveBelow'],
  [need({ bands: { hot: {} } }), 'needs.heat.bands.hot: needs exactly one of atMost'],
  [{ effects: { drunk: { blocks: ['slep'] } } }, 'effects.drunk.blocks.0: unknown value "slep"; did you mean "sleep"?'],
  [{ effects: { drunk: { perSecond: { hungr: 1 } } } }, 'did you mean "hunger"?'],
  [{ actions: { cast: { effect: 'slo' } } }, 'actions.cast.effect: unknown effect "slo"'],
  [{ regions: { escort: { initial: 'alon', states: { alone: {} } } } }, 'regions.escort.initial: unknown state "alon"'],
  [{ regions: { escort: { initial: 'a', states: { a: { duration: 5 } } } } }, 'leads back to this same state'],
  [{ away: { timers: ['struggle'] } }, 'away.timers.0: unknown timer "struggle"'],
  [circular, 'nested deeper than the limit'],
])('bad rules are refused with their path and cause (%#)', (rules, message) => {
  expect(() => createWorld({ rules })).toThrow(message);
});
