/** Modifiers, and the conditions that are formulas. Both are switches in the situation, which follow the character as it settles. */

import { dueOf } from '../../engine/evaluate.js';
import type { State } from '../../engine/state.js';
import { switchGroupsOf } from '../../engine/switches.js';
import type { System } from '../../engine/system.js';
import { activeTraits, steadyFormulasOf } from '../../engine/traits.js';

export const modifiersSystem: System = {
  name: 'modifiers',
  isIdle: ({ formulas, doseFormulas }) => formulas.size + doseFormulas.size === 0,
  due: formulasDue,
};

/** Sets each switch by its condition, and says whether any moved. One may depend on another, so call it until none does. */
export function moveSwitches(state: State): boolean {
  const { rules, situation } = state;
  if (rules.switches.length === 0) return false;
  // A state that is being built has no switches yet.
  let switches = situation.switches || '0'.repeat(rules.switches.length);
  for (const group of switchGroupsOf(rules)) switches = group.set(state, switches);
  if (switches === situation.switches) return false;
  state.situation = rules.situations.of(situation.states, situation.extras, switches);
  return true;
}

/** For a state that is being built, and is about to be read before it settles. */
export function setSwitches(state: State): void {
  for (let left = state.rules.switches.length; left > 0 && moveSwitches(state); ) left--;
}

/** The next age at which time alone can move a switch, or change a trait that is always at work. */
export function formulasDue(state: State): number {
  let due = Infinity;
  for (const group of switchGroupsOf(state.rules)) due = Math.min(due, group.due(state));
  for (const { traits, dose } of activeTraits(state))
    for (const formula of steadyFormulasOf(traits)) due = Math.min(due, dueOf(state, formula, dose));
  for (const { rates } of state.rules.plainGauges)
    for (const { when, perSecond } of rates)
      if (!when || state.situation.meets(when)) due = Math.min(due, dueOf(state, perSecond));
  return due;
}
