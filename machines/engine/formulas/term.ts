import type { Path } from '../basics/error.js';
import type { Threshold } from '../basics/threshold.js';

/** A setting that is a number, or a formula that gives one. */
export type Amount = number | string;
/** A setting that is tags, any of which satisfies it, or a formula. */
export type Condition = readonly string[] | string;

export type ValueType = 'number' | 'boolean' | 'string' | 'list';
export type Value = number | boolean | string | readonly string[];

/** Told that a term stays as it is for as long as a gauge stays on its present side of a threshold. */
export type NoteThreshold = (gauge: number, threshold: Threshold) => void;

/** A compiled formula, or a part of one. `locals` are the dose or the scope that it is read for, if any. */
export interface Term<S, T extends Value = Value> {
  readonly type: ValueType;
  read(state: S, locals: object | undefined): T;
  /**
   * The next age at which time alone can change it. Early is harmless; late is a bug.
   * With `note` it tells the thresholds that this follows from, and takes stats to stand still: they are watched apart.
   */
  due(state: S, locals: object | undefined, note?: NoteThreshold): number;
  /** For a value that moves along a line: the next age at which it changes side of a level. */
  crossing?(state: S, locals: object | undefined, threshold: Threshold, note?: NoteThreshold): number;
  /** For text that is always one of some names: what is wrong with a name that is not among them. */
  cannotBe?(name: string): string | false;
  /** For a division: its two sides. */
  readonly quotientOf?: readonly [Term<S>, Term<S>];
}

/** A whole formula of the rules. */
export interface Formula<S> extends Term<S> {
  /** Where it is first written. */
  readonly path: Path;
  /** What it depends on, as `gauge:NAME`, `max:NAME`, `stat:NAME`, `tag:NAME`, `effect:NAME` or `other`. */
  readonly reads: ReadonlySet<string>;
}

/** A term that only a command or a deadline can change. */
export function stillTerm<S>(type: ValueType, read: Term<S>['read']): Term<S> {
  return { type, read, due: () => Infinity };
}
