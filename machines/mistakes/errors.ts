/** Rules that fit the schema, but cannot be meant. A server prints no warnings, so these are refused. */

import { invalid } from '../engine/basics/error.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { placeOf, type Search, type Written } from './doubt.js';
import { idleCosts, needlessStacks } from './idle.js';
import { uncleared } from './names.js';
import { bandsUnderMin, coveredBands, unusedRates } from './needs.js';
import { percentages, subTickDurations } from './units.js';

const SEARCHES: readonly Search[] = [
  subTickDurations,
  percentages,
  unusedRates,
  coveredBands,
  bandsUnderMin,
  needlessStacks,
  idleCosts,
  uncleared,
];

export function refuseMistakes(rules: CompiledRules, written: Written): void {
  for (const search of SEARCHES) {
    const [mistake] = search(rules, written);
    if (mistake) throw invalid('invalidRules', placeOf(mistake, written), mistake.problem);
  }
}
