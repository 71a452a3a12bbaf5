import { invalid } from '../engine/basics/error.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { compileFormula } from '../engine/formulas/compile.js';
import { conjunctsOf } from '../engine/formulas/conditions.js';
import { FormulaFault, type Node } from '../engine/formulas/parse.js';
import type { Formula, ValueType } from '../engine/formulas/term.js';
import type { KnownNames } from '../engine/settings/checks.js';
import type { Settings, Specs } from '../engine/specs.js';
import type { State } from '../engine/state.js';
import type { SitesToCompile } from '../schema/sites.js';
import type { FormulaCompiler } from './compile-reactions.js';
import { type Place, settingPlace } from './places.js';
import { vocabularyAt } from './vocabulary.js';

/** It also takes a part of a formula that has been parsed. */
export type PartCompiler = (formula: string | Node, type: ValueType, place: Place) => Formula<State>;

export function formulaCompiler(specs: Specs, known: KnownNames): PartCompiler {
  return (formula, type, place) => {
    const reads = new Set<string>();
    try {
      const { read, due } = compileFormula(formula, type, vocabularyAt(place, specs, known, reads));
      return { type, read, due, path: place.path, reads };
    } catch (error) {
      if (!(error instanceof FormulaFault)) throw error;
      const where = error.at > 0 ? ` (at character ${error.at + 1} of the formula)` : '';
      throw Object.assign(invalid('invalidRules', place.path, error.message + where), { offset: error.at });
    }
  };
}

/** Every formula but those of reactions. */
export function compileFormulas(
  settings: Settings,
  { amount, condition, conditionOnDemand }: SitesToCompile,
  formulaAt: FormulaCompiler,
): Pick<CompiledRules, 'formulas' | 'doseFormulas'> {
  const [formulas, doseFormulas] = [new Map<string, Formula<State>>(), new Map<string, Formula<State>>()];
  for (const [type, sites] of [
    ['number', amount],
    ['boolean', [...condition, ...conditionOnDemand]],
  ] as const) {
    for (const { path, value } of sites) {
      if (typeof value !== 'string') continue;
      const place = settingPlace(settings, path);
      const [formula, all] = [formulaAt(value, type, place), place.isForDose ? doseFormulas : formulas];
      if (!all.has(value)) all.set(value, formula);
    }
  }
  // So that a refusal can name the part of a `requires` that is false.
  for (const { path, value } of conditionOnDemand)
    for (const part of typeof value === 'string' && path.at(-1) === 'requires' ? conjunctsOf(value) : [])
      if (!formulas.has(part)) formulas.set(part, formulaAt(part, 'boolean', settingPlace(settings, path)));
  return { formulas, doseFormulas };
}
