/** Faults of stats, reactions, activities and combat, in the form of faults.mjs. */
const STAGES = 'machines/systems/damage/stages.ts';
const STATS = 'machines/systems/stats/value.ts';
const DOSES = 'machines/systems/effects/doses.ts';
const TRIGGERS = 'machines/engine/stepping/triggers.ts';
const PROGRESS = 'machines/systems/activities/progress.ts';

export const combatFaults = {
  'machines/combat-model': [
    ['a stat is not multiplied', STATS, "added * product(state, entryIn('multiply', name))", 'added'],
    ['a stat goes stale as a dose changes', STATS, 'state.lines, state.effects,', 'state.lines,'],
    [
      'a period that is a formula is read only once',
      'machines/engine/stepping/rhythms.ts',
      'goesOn ? old : periodOf(',
      'old ? old : periodOf(',
    ],
    ['a hit of 0 goes on through the stages', STAGES, 'if (round9(amount) <= 0) break;', ''],
    ['a stage does not know the attacker', STAGES, 'other: blow.by,', 'other: null,'],
    ['a shield that pays does not delay its recharge', STAGES, 'delayRates(state, gauge.index, -1);', ''],
    ['a hit that is all absorbed is not dealt', STAGES, 'dealt + shielded > 0', 'dealt > 0'],
    ['a secondary hit earns a bonus hit', STAGES, '{ secondary: true }', '{}'],
    [
      'a hit that only gives credit is multiplied again',
      'machines/systems/damage/hit.ts',
      ' || step.decision?.isCreditOnly',
      '',
    ],
    ['sources do not share a shared dose', DOSES, "overlap === 'shared' || ", ''],
    ['there is one independent dose too many', DOSES, 'own.length < maxStacks', 'own.length <= maxStacks'],
    ['the dose that ends last goes first', DOSES, 'a.until - b.until', 'b.until - a.until'],
    ['a first pulse waits a whole period', 'machines/systems/effects/pulses.ts', 'first === undefined ? 0', 'true ? 0'],
    ['a dose outlives its caster', 'actors/mail.ts', "type === 'died'", 'false'],
    ['death runs onExit', TRIGGERS, "type === 'died' || ", ''],
    [
      'a reaction has its own other, and not that of the cue',
      TRIGGERS,
      '{ ...scope, cue, other }',
      '{ ...scope, cue }',
    ],
    ['an activity is free', PROGRESS, 'if (!ending) payFor(', 'if (false) payFor('],
    [
      "a target's do overtakes the actor's deliveries",
      'actors/mail.ts',
      'letters.length > 1 ? withDoLast(letters) : letters',
      'letters',
    ],
  ],
  'machines/activities': [
    [
      'the latest actor is the other',
      'machines/systems/activities/links.ts',
      'linksAsTarget(state).find(',
      'linksAsTarget(state).findLast(',
    ],
  ],
};
