/** Every formula of the rules, with where it stands and what it compares. */

import type { CompiledRules } from '../../../machines/core/compiled-rules.js';
import type { Path } from '../../../machines/core/error.js';
import { compileFormula, isComparison } from '../../../machines/core/formulas/compile.js';
import { type Node, nodesOf, parseFormula } from '../../../machines/core/formulas/parse.js';
import type { Formula, Term } from '../../../machines/core/formulas/term.js';
import { type Place, vocabularyAt } from '../../../machines/core/formulas/vocabulary.js';
import { knownNames } from '../../../machines/core/rules/check-references.js';
import { compileFormulas, formulaCompiler } from '../../../machines/core/rules/compile-formulas.js';
import { resolveSettings } from '../../../machines/core/rules/resolve.js';
import { sitesOf } from '../../../machines/core/rules/sites.js';
import type { State } from '../../../machines/core/state.js';
import { compileReaction, type FormulaCompiler } from '../../../machines/reactions/compile.js';

export interface Comparison {
  /** Each changes its answer at one side of a level. `==` has two. */
  readonly tests: readonly Term<State>[];
  readonly reads: ReadonlySet<string>;
}

export interface PlacedFormula extends Place {
  readonly formula: Formula<State>;
  readonly comparisons: readonly Comparison[];
  /** What it compares the fields of a cue with: `cue.kind == 'fire'` gives `['kind', 'fire']`. */
  readonly cueValues: readonly (readonly [field: string, value: unknown])[];
  /** Every name in it, those of functions included. */
  readonly words: ReadonlySet<string>;
}

export function formulasOf(rules: CompiledRules): PlacedFormula[] {
  const known = knownNames(rules.settings, resolveSettings());
  const compile = formulaCompiler(rules, known);
  const all: PlacedFormula[] = [];
  const note: FormulaCompiler = (text, type, place) => {
    const formula = compile(text, type, place);
    const nodes = nodesOf(parseFormula(text));
    const compared = nodes.flatMap((node) => (node.type === 'binary' && isComparison(node.operator) ? node : []));
    const comparisons = compared.map((node) => {
      const reads = new Set<string>();
      const vocabulary = vocabularyAt(place, rules, known, reads);
      const isEquality = node.operator === '==' || node.operator === '!=';
      const isOfNumbers = compileFormula(node.left, undefined, vocabulary).type === 'number';
      const operators = !isOfNumbers ? [] : isEquality ? ['<', '<='] : [node.operator];
      const tests = operators.map((operator) => compileFormula({ ...node, operator }, 'boolean', vocabulary));
      return { tests, reads };
    });
    const cueValues = compared.flatMap(({ left, right }) => [...cueValue(left, right), ...cueValue(right, left)]);
    all.push({
      ...place,
      formula,
      comparisons,
      cueValues,
      words: new Set(nodes.flatMap((it) => ('name' in it ? it.name : []))),
    });
    return formula;
  };
  compileFormulas(rules.settings, note);
  for (const site of sitesOf(rules.settings).reaction) compileReaction(rules, known, note, site);
  return all;
}

function cueValue(field: Node, value: Node): PlacedFormula['cueValues'] {
  const isOfCue = field.type === 'name' && field.name.startsWith('cue.');
  return isOfCue && value.type === 'value' ? [[field.name.slice(4), value.value]] : [];
}

export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((key, index) => path[index] === key);
}
