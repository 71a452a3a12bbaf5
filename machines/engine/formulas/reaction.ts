import type { CheckedCommand } from '../../types/commands.js';

/** One entry of a reaction, ready to run. `scope` is what its formulas read besides the character. */
export interface Reaction<S> {
  /** Where it is in the rules. */
  readonly owner: string;
  /** Of its command, unless it only has `inner` entries. */
  readonly type?: string;
  /** Its command goes to the other character. */
  readonly isForOther?: boolean;
  holds(state: S, scope: object): boolean;
  /** Undefined if there is none to send. */
  command(state: S, scope: object): CheckedCommand | undefined;
  readonly inner: readonly Reaction<S>[];
  /** The entries that run if it does not hold. */
  readonly otherwise: readonly Reaction<S>[];
}

/** The fields of a command that may pass on a text of the cue. */
export const TAKES_CUE_TEXT = ['by', 'source', 'cause', 'name'];

export function isCueField(value: unknown): value is string {
  return typeof value === 'string' && /^\s*cue\.\w+\s*$/.test(value);
}
