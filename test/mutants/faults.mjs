import { combatFaults } from './combat-faults.mjs';
import { engineFaults } from './engine-faults.mjs';
import { indexFaults } from './index-faults.mjs';

/**
 * Faults to plant, under the test file that is most likely to catch them. Each is a description, a source file,
 * text that occurs once in it, and what that text becomes.
 */
const ruleFaults = {
  'machines/stamina': [
    [
      'a threshold excludes its own level',
      'machines/engine/basics/threshold.ts',
      'return value <= level',
      'return value < level',
    ],
    [
      'an action needs more than its minimum',
      'machines/systems/stamina/gauge.ts',
      'index) < minimumPercent',
      'index) <= minimumPercent',
    ],
    ['carrying does not refuse actions', 'machines/systems/actions/system.ts', "'carrying', 'hiding'", "'hiding'"],
    [
      'stamina recovers while it drains',
      'machines/systems/stamina/gauge.ts',
      'return drain;',
      'return drain + recovery(state, flows);',
    ],
    [
      'a gauge is due a pulse late',
      'machines/engine/basics/line.ts',
      '(pulses - 1) * line.every',
      'pulses * line.every',
    ],
    [
      'recovery is due a tick late',
      'machines/systems/stamina/system.ts',
      'isWaiting ? recovery :',
      'isWaiting ? recovery + 1 :',
    ],
    [
      'winded is throttled a tick too long',
      'machines/systems/stamina/gauge.ts',
      'state.age < windedAtField',
      'state.age <= windedAtField',
    ],
    [
      'a band forgets the one around it',
      'machines/engine/bands.ts',
      'inner.level <= enter.level',
      'inner.level === enter.level',
    ],
  ],
  'machines/mobility': [
    [
      'the gate is retried a second later, off the beat',
      'machines/systems/mobility/chart.ts',
      'nextPulse(state.age, 1000)',
      'state.age + 1000',
    ],
    ['a shorter hold replaces a longer one', 'machines/systems/mobility/system.ts', 'entryOf(holds, source) ?? 0', '0'],
    [
      'one source drops a flag for all',
      'machines/systems/flags/system.ts',
      'flag !== name || holder !== source',
      'flag !== name',
    ],
    [
      'a hold is due a tick late',
      'machines/systems/mobility/system.ts',
      'due: firstHoldEnds',
      'due: (state) => firstHoldEnds(state) + 1',
    ],
  ],
  'machines/gait': [
    ['the catatonic can walk', 'machines/systems/gait/effective-gait.ts', " || is(state, 'catatonic')", ''],
    ['the exhausted can run', 'machines/systems/gait/effective-gait.ts', 'meets(TOO_WEAK)', "meets(['incapacitated'])"],
    [
      'penalties spare the incapacitated',
      'machines/systems/gait/speed.ts',
      'speed.incapacitated * scale',
      'speed.incapacitated',
    ],
  ],
  'machines/posture': [
    [
      'prone is reached from standing',
      'machines/systems/posture/system.ts',
      "standing: ['crouching',",
      "standing: ['prone', 'crouching',",
    ],
    [
      'coming round ignores a ceiling',
      'machines/systems/posture/chart.ts',
      "pluginsAllow(state, { type: 'posture', to: 'standing' }, 'start')",
      'true',
    ],
    [
      'the catatonic stand up on coming round',
      'machines/systems/posture/chart.ts',
      "!isRefused(state, 'standing')",
      'true',
    ],
  ],
  'machines/consciousness': [
    [
      'arrest does not wake',
      'machines/systems/consciousness/chart.ts',
      "!rules.custody?.allows.includes('sleep')",
      'false',
    ],
    [
      'a second knock-out shortens the first',
      'machines/engine/timers.ts',
      'until > (timerOf(state, name)?.until ?? 0)',
      'true',
    ],
    [
      'a doze survives respawn',
      'machines/systems/consciousness/chart.ts',
      'on: endsSleep,\n        respawned,',
      'on: endsSleep,',
    ],
  ],
  'machines/bonds': [
    ['a victim may twitch between ticks', 'machines/systems/bonds/tie.ts', 'state.movedUntil >=', 'state.movedUntil >'],
    ['an arrested captor goes on tying', 'machines/systems/bonds/tie.ts', "'tie', RESTRAINTS)", "'tie', ['tied'])"],
    ['one struggle too many', 'machines/systems/bonds/chart.ts', '+ 1 >= struggles', '+ 1 > struggles'],
    [
      'a victim sees its captor a tick late',
      'actors/world-runtime.ts',
      'member.machine.engine.partnerOf(member.state, TICK)',
      'false',
    ],
  ],
  'machines/custody': [
    ['respawn ends a sentence', 'machines/systems/custody/system.ts', "endedBy: 'nothing'", "endedBy: 'respawn'"],
    [
      'an extension replaces the sentence',
      'machines/engine/timers.ts',
      'extended(state, until, addMs)',
      'extended(state, state.age, addMs)',
    ],
    [
      'a timer is due a tick late',
      'machines/engine/stepping/engine.ts',
      'state.timers) due = Math.min(due, until)',
      'state.timers) due = Math.min(due, until + 1)',
    ],
  ],
  'machines/life': [
    [
      'a new team does not forgive suicide',
      'machines/systems/life/death.ts',
      'teamField.of(state) !== spawnTeamField.of(state)',
      'false',
    ],
    ['death leaves stressors', 'machines/systems/stress/gauge.ts', "  clearedBy: 'death',", "  clearedBy: 'respawn',"],
    [
      'a panic fades on after death',
      'machines/systems/stress/gauge.ts',
      "{ clearedBy: 'death' }",
      "{ clearedBy: 'respawn' }",
    ],
    ['low health is cued under 25 only', 'machines/systems/life/health.ts', 'after <= low', 'after < low'],
    ['regeneration starts a tick early', 'machines/systems/life/pulses.ts', 'age <= (waitsUntil', 'age < (waitsUntil'],
    ['the wait for stamina survives respawn', 'machines/systems/stamina/gauge.ts', "clearedBy: 'respawn',", ''],
  ],
  'machines/damage': [
    [
      'armour stops more than its durability',
      'machines/systems/damage/hit.ts',
      'item.durability ?? Infinity',
      'Infinity',
    ],
    [
      'true damage is resisted',
      'machines/systems/life/health.ts',
      'isUnstoppable(state, labels[0] as string)',
      'false',
    ],
    [
      'a hit of 0 counts as direct',
      'machines/systems/life/health.ts',
      'dealtBy(state, hit) > 0',
      'dealtBy(state, hit) >= 0',
    ],
  ],
  'machines/needs': [
    ['full starts at 75', 'machines/systems/needs/system.ts', 'value > (need?.fullAbove', 'value >= (need?.fullAbove'],
    ['a paused need does harm', 'machines/engine/situation.ts', 'need && this.isPaused(need)', 'false'],
    ['non-lethal damage kills', 'machines/systems/damage/stages.ts', 'HEALTH) - 1', 'HEALTH)'],
    [
      'need damage is due a tick late',
      'machines/systems/life/pulses.ts',
      'nextPulse(state.age, every))',
      'nextPulse(state.age, every) + 1)',
    ],
  ],
  'machines/flashlight': [
    ['the light needs more than 10', 'machines/systems/flashlight/system.ts', 'charge < (state', 'charge <= (state'],
  ],
  'machines/effects': [
    [
      'applying again restarts the pulse',
      'machines/systems/effects/doses.ts',
      'goesOn ? old.since : state.age',
      'state.age',
    ],
    [
      'stacks have no cap',
      'machines/systems/effects/doses.ts',
      'Math.min(old.stacks + 1, maxStacks)',
      'old.stacks + 1',
    ],
    ['an effect ends a tick late', 'machines/systems/effects/system.ts', 'until <= state.age', 'until < state.age'],
    [
      'strength does not scale healing',
      'machines/systems/effects/pulses.ts',
      'count(healing) * power',
      'count(healing)',
    ],
  ],
  'machines/stress': [
    ['half health counts as hurt', 'machines/systems/stress/gauge.ts', 'HEALTH) < hurtBelow', 'HEALTH) <= hurtBelow'],
    ['the catatonic gain stress', 'machines/systems/stress/gauge.ts', "amount > 0 && is(state, 'catatonic')", 'false'],
    ['stress eases beside a stressor', 'machines/systems/stress/gauge.ts', '!pressing && ', ''],
    [
      'a stressor weakens a tick late',
      'machines/systems/stress/system.ts',
      'Math.min(due, weakensAt)',
      'Math.min(due, weakensAt + 1)',
    ],
  ],
  'machines/hiding': [
    [
      'cover absorbs hits while peeking',
      'machines/systems/hiding/system.ts',
      "isInFixedSpot(state) && is(state, 'hidden')",
      'isInFixedSpot(state)',
    ],
    ['a hider can sprint in shadow', 'machines/systems/gait/effective-gait.ts', ' && spotField.of(state) === null', ''],
    ['a breath stays held outside the spot', 'machines/systems/hiding/chart.ts', "stopTimer(state, 'holdBreath');", ''],
  ],
  'machines/steps': [
    [
      'a step costs the cheaper terrain',
      'machines/systems/gait/effective-gait.ts',
      'Math.max(from, into)',
      'Math.min(from, into)',
    ],
    [
      'a walk step skips recovery too',
      'machines/systems/gait/system.ts',
      "steps && wishField.of(state) === 'sprint'",
      'steps',
    ],
    ['a step is no sign of life', 'machines/systems/gait/system.ts', 'isInput: true,', ''],
  ],
  'actors/probes': [
    ['being seen survives leaving the spot', 'machines/systems/hiding/chart.ts', 'seenField.set(state, false);', ''],
  ],
  'machines/metrics': [
    [
      'accuracy is upside down',
      'machines/systems/metrics/metrics.ts',
      "count('hits') / count('shots')",
      "count('shots') / count('hits')",
    ],
  ],
  'machines/bars': [
    ['an extended sentence overfills its bar', 'machines/engine/timers.ts', 'length + later - until', 'length'],
  ],
  'actors/faults': [
    ['tapping sprint is free', 'machines/engine/drains.ts', 'offset > 0 ? age + rules.tick : age', 'age'],
    [
      'a relog slips a half-tied knot',
      'machines/systems/bonds/system.ts',
      "skipTo(state, 'tied', { ...tie, by: null })",
      "skipTo(state, 'free', null)",
    ],
  ],
};

export const faults = [ruleFaults, engineFaults, combatFaults, indexFaults]
  .flatMap(Object.entries)
  .flatMap(([group, list]) =>
    list.map(([about, file, text, replacement]) => ({ group, about, file, text, replacement })),
  );
