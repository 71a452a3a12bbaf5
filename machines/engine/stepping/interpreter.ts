import type { State } from '../state.js';

/** Takes the chart's transitions, on a draft. There are two, and they must always agree. */
export interface Interpreter {
  /** Whether any transition would take the event. */
  accepts(state: State, event: { readonly type: string }): boolean;
  /** Takes the transitions that the event selects, and says whether there were any. */
  take(state: State, event: { readonly type: string }): boolean;
  /** Takes a `settle` transition of the earliest region that has one, and says whether any had. */
  settleOne(state: State): boolean;
}
