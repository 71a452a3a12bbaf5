import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadRules } from '../../../src/files/rules-file.js';
import { checkRules, playScenario } from '../../../src/testing/index.js';

const folder = (name: string) => new URL(`../../fixtures/${name}/`, import.meta.url);
const fixture = (kind: string, name: string) => loadRules(new URL(name, folder(kind)));
const off = { consciousness: null, bonds: null, custody: null, flashlight: null, stress: null, hiding: null };
const bare = { extends: null, ...off };
const commandsOf = ({ scenario: { steps } }) =>
  steps
    .slice(
      0,
      steps.findIndex((step) => step.expect),
    )
    .flatMap(({ send, news }) => send?.type ?? news?.event ?? []);

const spent = ['stamina.exhausted', 'mobility.incapacitated'];
/** The kind, the states, the gauges, and the commands on the way in. */
const TRAPS = {
  'activity-requires.yaml': ['blocked', [], [], ['begin']],
  'activity-way-out.yaml': ['softLock', ['webbed'], [], ['apply']],
  'band-after-hours.yaml': ['softLock', ['rust.seized'], ['rust'], []],
  'blocks-struggle.yaml': ['deadEnd', ['bonds.tied', 'mobility.incapacitated', 'limp'], [], ['tie', 'apply']],
  'blocks-unhide.yaml': ['softLock', ['hiding.hidden', 'door.jammed'], [], ['hide', 'enter']],
  'blocks-wake.yaml': ['softLock', ['consciousness.sleeping', 'torpor.deep'], ['torpor'], ['sleep']],
  'busy-for-ever.yaml': ['blocked', ['activity.onDuty'], [], ['begin']],
  'curved-rate.yaml': ['softLock', ['heat.frozen'], ['heat'], ['set']],
  'done-to-target.yaml': ['softLock', ['stone', 'hexed'], [], ['begun', 'completed']],
  'endless-activity.yaml': ['softLock', ['activity.meditate'], [], ['begin']],
  'endless-effect.yaml': ['deadEnd', [...spent, 'cursed'], ['stamina'], ['move', 'apply']],
  'endless-hold.yaml': ['softLock', ['target.pin'], [], ['begun']],
  'flag-by-reaction.yaml': ['softLock', ['held', 'rooted'], [], ['apply']],
  'flapping-modifier.yaml': ['flapping', ['venting'], [], []],
  'flapping-region.yaml': ['flapping', ['pump.idle', 'pump.on'], [], []],
  'flapping-stamina.yaml': ['flapping', ['stamina.exhausted', 'stamina.low'], ['stamina'], ['move']],
  'flapping-under-flag.yaml': ['flapping', ['heat.hot', 'heat.ok'], ['heat'], ['flag']],
  'flapping.yaml': ['flapping', ['heat.hot', 'heat.ok'], ['heat'], []],
  'formula-threshold.yaml': ['softLock', ['frozen'], ['warmth'], ['set']],
  'injury-and-hunger.yaml': ['deadEnd', [...spent, 'hunger.empty'], ['stamina', 'hunger', 'health'], ['set', 'set']],
  'injury.yaml': ['deadEnd', spent, ['stamina', 'health'], ['set', 'move']],
  'knock-out-by-reaction.yaml': ['softLock', ['consciousness.knockedOut'], [], ['apply']],
  'long-chain.yaml': ['softLock', ['d.high', 'a.high', 'b.high', 'c.high'], ['d', 'a', 'b', 'c'], ['set']],
  'lucky-escape.yaml': ['softLock', ['snared'], [], ['apply']],
  'mana-burnout.yaml': ['blocked', ['mana.burnt'], ['mana'], ['set']],
  'narrow-block.yaml': ['blocked', ['silenced'], [], ['apply']],
  'no-recovery.yaml': ['deadEnd', spent, ['stamina'], ['move']],
  'out-of-ammo.yaml': ['blocked', [], ['rounds'], ['act']],
  'out-of-range.yaml': ['unreachable', ['dose.lethal'], ['dose'], ['set']],
  'own-transitions.yaml': ['softLock', ['mind.faint'], [], ['set']],
  'paused-by-own-tag.yaml': ['softLock', spent, ['stamina'], ['move']],
  'ratchet.yaml': ['softLock', ['dose.collapsed'], ['dose'], ['set']],
  'reaction-loop.yaml': ['error', [], [], ['damage']],
  'region-chain.yaml': ['softLock', ['curse.stone'], [], ['enter']],
  'repeat-holds-down.yaml': ['softLock', ['will.broken'], ['will'], ['set']],
  'requires.yaml': ['blocked', [], ['faith'], ['act']],
  'stacks.yaml': ['softLock', ['tar'], [], ['apply', 'apply']],
  'stat-overload.yaml': ['softLock', ['pinned'], [], ['setStat']],
  'stressor-by-reaction.yaml': ['softLock', ['rooted'], ['stress'], ['apply']],
  'stun-chain.yaml': ['softLock', ['dazed', 'reeling'], [], ['apply']],
  'stun-repeat.yaml': ['softLock', ['fit', 'fever'], [], ['apply']],
  'three-systems.yaml': ['softLock', ['cramp', 'nerves.wired'], [], ['enter', 'apply']],
  'too-weak-to-eat.yaml': ['blocked', ['hunger.empty'], ['hunger'], []],
};

test.each(readdirSync(folder('traps')))('the trap in %s is found once, by a shortest scenario that plays', (name) => {
  const { clean, findings, coverage } = checkRules(fixture('traps', name));
  expect(findings.map((it) => [it.kind, it.states, it.gauges, commandsOf(it)])).toEqual([TRAPS[name]]);
  expect({ clean, cutOff: coverage.cutOff }).toEqual({ clean: false, cutOff: [] });
  const { passed, checks, views } = playScenario(findings[0].scenario);
  // An error of the rules fails any scenario, its own too.
  expect({ passed, life: views[0].states.life }).toEqual({ passed: findings[0].kind !== 'error', life: 'alive' });
  expect(checks).toBeGreaterThan(1);
});

test.each(readdirSync(folder('sound')))('the sound rules in %s raise no alarm', (name) => {
  const { clean, findings, coverage } = checkRules(fixture('sound', name));
  expect({ clean, findings, cutOff: coverage.cutOff }).toEqual({ clean: true, findings: [], cutOff: [] });
  expect(coverage.chartStates.reached).toBe(coverage.chartStates.total);
});

test("a soft-lock's scenario fails once the rules are mended", () => {
  const rules = (stone) => ({ ...bare, effects: { stone } });
  const [{ scenario }] = checkRules(rules({ speed: 0 })).findings;
  expect(playScenario({ ...scenario, rules: rules({ speed: 0, duration: '5s' }) }).passed).toBe(false);
});

test('help that is declared for one band hides no other trap', () => {
  const fuel = { rates: [{ emptyIn: '1m' }], bands: { empty: { atMost: 0, speed: 0, needsHelp: true } } };
  const { findings } = checkRules({ ...bare, needs: { fuel }, effects: { stone: { speed: 0 } } });
  expect(findings.map(({ states }) => states)).toEqual([['stone']]);
});

describe('a blocked command', () => {
  const check = (rules) => checkRules({ extends: 'blank', ...rules }, { together: 2 });
  const lost = (rules) => check(rules).findings.map(({ kind, command }) => `${kind} ${command}`);

  test('is named, and its scenario fails once the rules are mended', () => {
    const [{ command, scenario }] = checkRules(fixture('traps', 'mana-burnout.yaml'), { together: 2 }).findings;
    expect(command).toBe('act');
    expect(playScenario({ ...scenario, rules: fixture('sound', 'mana-burnout.yaml') }).passed).toBe(false);
  });

  test('may be the server’s, and each has a finding', () => {
    const effects = { plague: { duration: '1s' }, cursed: { blocks: ['heal', 'apply.plague', 'setStat'] } };
    expect(lost({ stats: { luck: 1 }, effects })).toEqual(['blocked heal', 'blocked apply.plague', 'blocked setStat']);
  });

  test('may be refused by the action’s own list of tags, unless the action needs help', () => {
    const rules = (needsHelp) => ({
      effects: { gagged: {} },
      actions: { sing: { refusedWhen: ['gagged'], needsHelp } },
    });
    expect([lost(rules(false)), lost(rules(true))]).toEqual([['blocked act.sing'], []]);
  });

  test('is found beside a modifier that needs help from the spawn on', () => {
    const modifiers = { novice: { when: 'level < 2', blocks: ['heal'], needsHelp: true } };
    expect(lost({ stats: { level: 1 }, modifiers, effects: { gagged: { blocks: ['consume'] } } })).toEqual([
      'blocked consume',
    ]);
  });
});

test('reactions that feed each other are found at the spawn, and after a wait that changes nothing else', () => {
  const echo = { on: { signal: [{ if: "cue.name == 'a'", type: 'signal', name: 'a' }] } };
  const call = [{ type: 'signal', name: 'a' }];
  for (const caller of [{ onEnter: call }, { repeat: { every: '5s', do: call } }]) {
    const { findings } = checkRules({ extends: 'blank', modifiers: { echo, caller } }, { together: 1 });
    expect(findings.map((it) => [it.kind, commandsOf(it)])).toEqual([['error', []]]);
  }
});

test('a cycle that is declared excuses no other', () => {
  const rules = { ...fixture('traps', 'flapping-modifier.yaml'), cycles: ['moving'] };
  expect(checkRules(rules, { together: 2 }).findings).toMatchObject([{ kind: 'flapping' }]);
  expect(() => checkRules({ ...rules, cycles: ['ventin'] })).toThrow(/cycles.*venting/);
});

test('what was only sampled, or never happened, is listed, and the rules are still clean', () => {
  const { clean, coverage } = checkRules({
    extends: 'blank',
    stats: { pace: 1 },
    actions: { swim: { requires: ['underwater'] } },
    needs: { a: {}, b: {} },
    modifiers: {
      ahead: { when: 'a > b', speed: 'pace', onEnter: [{ if: 'chance(1)', type: 'signal', name: 'x' }] },
      never: { when: 'a > 200' },
      deaf: { on: { armourBroke: [{ type: 'heal', amount: 1 }] } },
    },
  });
  expect({ clean, notCovered: coverage.notCovered }).toEqual({
    clean: true,
    notCovered: [
      'modifiers.ahead.when: a and b were compared at a few values only.',
      'modifiers.ahead.onEnter.0.if: not every turn of luck was tried.',
      'stats.pace: no other value was set.',
      'modifiers.never: it never held.',
      'modifiers.deaf.on.armourBroke: it never sent a command.',
      'act.swim: a fresh character cannot soon meet its conditions by itself, so its loss was not judged.',
    ],
  });
});

describe('with plugins', () => {
  const sleepers = { ...bare, consciousness: {} };
  const check = (gates, rules = sleepers) => checkRules(rules, { plugins: [{ name: 'mine', gates }] });

  test.each([
    ['stat', (character) => character.stat('power')],
    ['explain', (character) => character.explain('power').value],
  ])('a gate that reads a stat by %s is no trap if the player can raise it', (_, powerOf) => {
    const rules = {
      extends: 'blank',
      stats: { power: 1 },
      effects: { fuel: { duration: '1m', add: { power: 1 } } },
      actions: { charge: { effect: 'fuel' } },
    };
    const move = (character, { gait }) => gait === 'idle' || powerOf(character) > 1;
    expect(check({ move }, rules).findings).toEqual([]);
  });

  test('a veto for ever is a trap, and its scenario needs no plugin', () => {
    const { findings } = check({ recapacitate: () => 'tased' }, bare);
    expect(findings.map(({ kind, states }) => [kind, states])).toEqual([['deadEnd', ['mobility.incapacitated']]]);
    expect(findings[0].scenario.steps).toContainEqual(
      expect.objectContaining({ veto: { gate: 'recapacitate', reason: 'tased' } }),
    );
    expect(playScenario(findings[0].scenario).passed).toBe(true);
  });

  test('a veto that hangs on two endless effects is found by what the gate reads', () => {
    const wake = (character) => !(character.is('drugged') && character.is('cursed') && character.is('sleeping'));
    const { findings } = check({ wake }, { ...sleepers, effects: { drugged: {}, cursed: {} } });
    expect(findings.map(({ kind, states }) => [kind, states])).toEqual([
      ['softLock', ['consciousness.sleeping', 'drugged', 'cursed']],
    ]);
  });

  test('a veto that time or the player can end is no trap', () => {
    const wake = (character) => character.age > 3_000_000;
    const recapacitate = (character) => character.view().gauges.stamina.value > 80 && character.is('crouching');
    expect(check({ wake, recapacitate })).toMatchObject({ clean: true, findings: [] });
  });

  test('a state that a plugin always refuses is unreachable', () => {
    const { findings } = check({ posture: (_, { to }) => to !== 'vaulting' }, bare);
    expect(findings.map(({ kind, states }) => [kind, states])).toEqual([['unreachable', ['posture.vaulting']]]);
  });

  test('a gate that throws is a finding', () => {
    const knockDown = () => {
      throw new Error('no floor');
    };
    const { findings } = check({ knockDown }, bare);
    expect(findings).toMatchObject([{ kind: 'error', message: expect.stringContaining('no floor') }]);
  });

  test('what a real world does not confirm is no finding, and the result is not clean', () => {
    // Only the characters of a real world can be saved.
    const { clean, findings, coverage } = check({ recapacitate: (character) => 'save' in character }, bare);
    expect({ clean, findings }).toEqual({ clean: false, findings: [] });
    expect(coverage.cutOff).toEqual([expect.stringContaining('did not confirm')]);
  });
});

describe('an invariant', () => {
  test('that takes three unrelated systems to break is broken, and one that holds is not', () => {
    const invariants = {
      sober: (it) => !(it.is('drunk') && it.is('vehicle') && it.view().states.posture === 'prone'),
      still: (it) => !it.is('dead') || it.speed() === 0,
    };
    const { findings } = checkRules({ ...bare, effects: { drunk: { duration: '1m' } } }, { invariants });
    expect(findings).toMatchObject([{ kind: 'invariant', invariant: 'sober' }]);
    expect(findings[0].states.toSorted()).toEqual(['drunk', 'knockedDown', 'posture.prone', 'vehicle']);
    expect(commandsOf(findings[0]).toSorted()).toEqual(['apply', 'flag', 'knockDown']);
  });

  test('must be a function that answers true or false', () => {
    expect(() => checkRules(bare, { invariants: { a: 1 } })).toThrow('invariants.a: expected a function');
    expect(() => checkRules(bare, { invariants: { a: () => {} } })).toThrow('"a" failed: it returned undefined');
  });
});

test('an activity that asks something of the other is not covered, rather than unreachable', () => {
  const activities = { treat: { requires: 'other.ally', target: {} }, never: { requires: 'health < 0', target: {} } };
  const { findings, coverage } = checkRules({ extends: 'blank', activities });
  expect(findings.map(({ kind, states }) => [kind, states])).toEqual([['unreachable', ['activity.never']]]);
  expect(coverage.notCovered).toContain('activities.treat.requires: it was read as if there were no other character.');
});

test('a search that is cut off is not clean, and calls no state unreachable', () => {
  const { clean, findings, coverage } = checkRules('roleplay', { maxStates: 20 });
  expect({ clean, findings }).toEqual({ clean: false, findings: [] });
  expect(coverage.cutOff[0]).toMatch(/limit of 20 states was reached with \d+ of \d+ groups left/);
});

test('a way out that takes more states than allowed is undecided, and no finding', () => {
  const web = { start: 0, bands: { stuck: { above: 1, speed: 0 } } };
  const rules = { ...bare, needs: { web }, actions: { tug: { costs: { web: 0.01 } } } };
  const { clean, findings, coverage } = checkRules(rules, { maxStates: 10_000 });
  expect({ clean, findings }).toEqual({ clean: false, findings: [] });
  expect(coverage.cutOff[0]).toBe('The search for a way out of web.stuck met its limit.');
});

test('progress counts up to the groups that the coverage lists', () => {
  const reports = [];
  const { coverage } = checkRules(bare, { onProgress: (progress) => reports.push(progress) });
  const groups = coverage.groups.length;
  expect(reports.map(({ groupsDone }) => groupsDone)).toEqual(coverage.groups.map((_, index) => index + 1));
  expect(reports.at(-1)).toEqual({ groupsDone: groups, groups, states: coverage.states });
  expect(coverage.groups).toContainEqual(['stamina', 'gait', 'posture']);
});

test('bad options are refused', () => {
  expect(() => checkRules(bare, { together: 0 })).toThrow('together: must be at least 1');
  expect(() => checkRules(bare, { invariant: {} } as never)).toThrow('invariants');
});
