/** Every formula of the rules, with where it stands and what it compares. */

import type { Path } from '../../../../machines/engine/basics/error.js';
import type { CompiledRules } from '../../../../machines/engine/compiled-rules.js';
import { compileFormula, isComparison } from '../../../../machines/engine/formulas/compile.js';
import { type Node, nodesOf, parseFormula } from '../../../../machines/engine/formulas/parse.js';
import type { Formula, Term } from '../../../../machines/engine/formulas/term.js';
import type { State } from '../../../../machines/engine/state.js';
import { knownNames } from '../../../../machines/mistakes/references.js';
import { compileFormulas, formulaCompiler } from '../../../../machines/rules/compile-formulas.js';
import { compileReaction, type FormulaCompiler } from '../../../../machines/rules/compile-reactions.js';
import type { Place } from '../../../../machines/rules/places.js';
import { resolveSettings } from '../../../../machines/rules/resolve.js';
import { vocabularyAt } from '../../../../machines/rules/vocabulary.js';
import { sitesOf } from '../../../../machines/schema/sites.js';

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
  compileFormulas(rules.settings, sitesOf(rules.settings), note);
  for (const site of sitesOf(rules.settings).reaction) compileReaction(rules, note, site);
  return all;
}

function cueValue(field: Node, value: Node): PlacedFormula['cueValues'] {
  const isOfCue = field.type === 'name' && field.name.startsWith('cue.');
  return isOfCue && value.type === 'value' ? [[field.name.slice(4), value.value]] : [];
}

export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((key, index) => path[index] === key);
}
