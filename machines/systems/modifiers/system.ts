/** Modifiers, and the conditions that are formulas. Both are switches in the situation, which follow the character as it settles. */

import { differences, type Entries, NONE } from '../../engine/basics/entries.js';
import { dueOf } from '../../engine/evaluate.js';
import type { Field } from '../../engine/field.js';
import type { Traits } from '../../engine/settings/traits.js';
import { perSituation, type State } from '../../engine/state.js';
import { watchersDue } from '../../engine/switches.js';
import type { System } from '../../engine/system.js';
import { doseCounts, steadyFormulasOf } from '../../engine/traits.js';
import { wornField } from '../damage/worn.js';
import { statBasesField } from '../stats/value.js';

export const modifiersSystem: System = {
  name: 'modifiers',
  changedInputs(before, after) {
    const [bases, worn] = [changedEntries(statBasesField, before, after), changedEntries(wornField, before, after)];
    if (bases.length + worn.length === 0) return NONE;
    const stats = [...bases.map(([stat]) => stat), ...worn.flatMap(([, { add = {} }]) => Object.keys(add))];
    return stats.map((stat) => `stat:${stat}`);
  },
  // The view shows every stat, so one that reads a moving gauge is due with it.
  due(state) {
    const { formulas, doseFormulas } = state.rules;
    return formulas.size + doseFormulas.size === 0 ? Infinity : Math.min(watchersDue(state), steadyDue(state));
  },
};

function changedEntries<T>({ index }: Field<Entries<T>>, before: State['fields'], after: State['fields']): Entries<T> {
  return differences(before[index] as Entries<T>, after[index] as Entries<T>);
}

/** For time away, in which nobody sees a stat: the next age at which a switch can move, or a steady trait change. */
export function formulasDue(state: State): number {
  let due = steadyDue(state);
  for (const { when } of state.rules.switches) due = Math.min(due, dueOf(state, when));
  return due;
}

/** The formulas of the rates and the traits that are at work all the time. Those of effects are read for each dose instead. */
const steadyFormulas = perSituation(({ rules, situation }): string[] => [
  ...situation.influences.flatMap(({ traits, effect }) => (traits && !effect ? steadyFormulasOf(traits) : NONE)),
  ...rules.plainGauges
    .flatMap(({ rates }) => rates)
    .flatMap(({ when, perSecond }) =>
      typeof perSecond === 'string' && (!when || situation.meets(when)) ? perSecond : [],
    ),
]);

/** The next age at which time alone can change a rate, or a trait that is always at work. */
function steadyDue(state: State): number {
  let due = Infinity;
  for (const formula of steadyFormulas(state)) due = Math.min(due, dueOf(state, formula));
  for (const dose of state.effects)
    for (const formula of steadyFormulasOf(state.rules.traits.effect[dose.effect] as Traits))
      if (doseCounts(state, dose)) due = Math.min(due, dueOf(state, formula, dose));
  return due;
}
