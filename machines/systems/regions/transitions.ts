import { NONE } from '../../engine/basics/entries.js';
import { dueOf } from '../../engine/evaluate.js';
import type { State } from '../../engine/state.js';

/** The next age at which time alone can make a transition of one of the designer's regions apply. */
export function transitionsDue(state: State): number {
  let due = Infinity;
  for (const [name, { states }] of Object.entries(state.rules.settings.regions)) {
    for (const { when } of states[state.situation.stateOf(name) as string]?.transitions ?? NONE)
      due = Math.min(due, dueOf(state, when));
  }
  return due;
}
