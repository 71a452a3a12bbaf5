import type { Path } from '../engine/basics/error.js';
import { valueAtPath } from '../engine/basics/own.js';
import type { CompiledRules } from '../engine/compiled-rules.js';

/** A setting as its author wrote it, or undefined where it comes from a preset. */
export type Written = (path: Path) => unknown;

export interface Doubt {
  readonly path: Path;
  /** Other settings that have a part in it. The warning points at the first that the author wrote. */
  readonly or?: readonly Path[];
  readonly problem: string;
}

/** The first of its settings that the author wrote. */
export function placeOf({ path, or = [] }: Doubt, written: Written): Path {
  return [path, ...or].find((each) => written(each) !== undefined) ?? path;
}

/** Whether a section has every key of the resolved one, as a printed copy has. Its author may have meant none of them. */
export function isSpeltOut({ settings }: CompiledRules, written: Written, path: Path): boolean {
  return Object.keys(valueAtPath(settings, path) as object).every((key) => written([...path, key]) !== undefined);
}

/** Finds one kind of likely mistake. */
export type Search = (rules: CompiledRules, written: Written) => Doubt[];
