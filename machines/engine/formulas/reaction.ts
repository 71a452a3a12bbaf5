import type { CheckedCommand } from '../../types/commands.js';

/** One entry of a reaction, ready to run. `cue` is the one that set it off, under `on`. */
export interface Reaction<S> {
  /** Where it is in the rules. */
  readonly owner: string;
  holds(state: S, cue: object | undefined): boolean;
  /** Undefined for an entry that only has `inner` ones. */
  command(state: S, cue: object | undefined): CheckedCommand | undefined;
  readonly inner: readonly Reaction<S>[];
}
