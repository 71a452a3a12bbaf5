/** Rules that load, but hardly mean what their author did. Nothing here ever refuses them. */

import { type Path, pathText } from '../engine/basics/error.js';
import { valueAtPath } from '../engine/basics/own.js';
import { costlyFormulas } from '../mistakes/costly-formulas.js';
import { placeOf, type Search, type Written } from '../mistakes/doubt.js';
import { idleTraits } from '../mistakes/idle.js';
import { builtInNames, nearKinds } from '../mistakes/names.js';
import { bandsOverMax, spawnsInBand } from '../mistakes/needs.js';
import { largeResistances, shortDurations } from '../mistakes/units.js';
import { compileRules, type RulesInput, resolveSettings } from './resolve.js';

/** A setting that is valid, but probably a mistake. */
export interface RulesWarning {
  readonly path: Path;
  /** The path, what is doubtful, and what to write instead. */
  readonly message: string;
}

const SEARCHES: readonly Search[] = [
  shortDurations,
  spawnsInBand,
  bandsOverMax,
  builtInNames,
  nearKinds,
  largeResistances,
  idleTraits,
  costlyFormulas,
];

/**
 * The likely mistakes in rules that load. Rules that do not load throw, as in `resolveRules`.
 *
 * @example
 * for (const { message } of warningsOf({ effects: { stun: { duration: 5 } } })) console.warn(message);
 */
export function warningsOf(rules: RulesInput): RulesWarning[] {
  return warningsAsWritten(rules, (path) => valueAtPath(rules, path));
}

/** For rules that were resolved from something else, such as files. */
export function warningsAsWritten(input: RulesInput, written: Written): RulesWarning[] {
  const rules = compileRules(resolveSettings(input));
  return SEARCHES.flatMap((search) => search(rules, written)).map((doubt) => {
    const at = placeOf(doubt, written);
    return { path: [...at], message: `${pathText(at)}: ${doubt.problem}` };
  });
}
