/** Modifiers, and the conditions that are formulas. Both are switches in the situation, which follow the character as it settles. */

import { dueOf } from '../../engine/evaluate.js';
import type { State } from '../../engine/state.js';
import { switchGroupsOf } from '../../engine/switches.js';
import type { System } from '../../engine/system.js';
import { activeTraits, steadyFormulasOf } from '../../engine/traits.js';

export const modifiersSystem: System = {
  name: 'modifiers',
  due: formulasDue,
};

/** The next age at which time alone can move a switch, or change a trait that is always at work. */
export function formulasDue(state: State): number {
  let due = Infinity;
  if (state.rules.formulas.size + state.rules.doseFormulas.size === 0) return due;
  for (const group of switchGroupsOf(state.rules)) due = Math.min(due, group.due(state));
  for (const { traits, dose } of activeTraits(state))
    for (const formula of steadyFormulasOf(traits)) due = Math.min(due, dueOf(state, formula, dose));
  for (const { rates } of state.rules.plainGauges)
    for (const { when, perSecond } of rates)
      if (!when || state.situation.meets(when)) due = Math.min(due, dueOf(state, perSecond));
  return due;
}
