/** Formulas that make a character due in every tick. This foretells from the rules alone what a term's `due` says in play. */

import { perObject } from '../engine/basics/per-object.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { isComparison } from '../engine/formulas/compile.js';
import { type Node, parseFormula } from '../engine/formulas/parse.js';
import type { Amount } from '../engine/formulas/term.js';
import { isReadForDose } from '../engine/scope.js';
import type { Traits } from '../engine/settings/traits.js';
import { type GaugeSpec, HEALTH, type Settings } from '../engine/specs.js';
import { steadyFormulasOf } from '../engine/traits.js';
import { type Site, sitesOf } from '../schema/sites.js';
import type { Search } from './doubt.js';

const CLOCKS = ['elapsed', 'remaining'];
/** Their argument is a name, and not a value. */
const BY_NAME = ['has', 'maxOf', 'stacks', 'count'];

export const costlyFormulas: Search = (rules) =>
  watchedFormulas(rules).flatMap(({ path, value }) => {
    const name = moverOf(parseFormula(value), rules, isReadForDose(path) ? CLOCKS : []);
    if (name === undefined) return [];
    const advice = rules.gaugeNamed.get(name)?.need || name === 'stamina' ? `, or give ${name} \`every: 1s\`` : '';
    return {
      path,
      problem: `this formula costs a step in every tick while ${name} moves; compare ${name} alone with something that stands still${advice}`,
    };
  });

/** The formulas whose changes the engine must not miss. The others are read only when they are needed. */
function watchedFormulas({ settings }: CompiledRules): Site<string>[] {
  const { amount, condition, conditionOnDemand, traits } = sitesOf(settings);
  const owners = new Set(traits.map(({ path }) => path.join('/')));
  const isWatched = ({ path }: Site<Amount>): boolean => {
    if (path[0] === 'stats' || (path[0] === 'needs' && path[2] === 'rates')) return true;
    const depth = path.findLastIndex((_, end) => owners.has(path.slice(0, end).join('/')));
    if (depth < 0) return false;
    // This setting alone, since another of the same traits may have the same text.
    const alone = path.slice(depth).reduceRight<unknown>((inner, key) => ({ [key]: inner }), '') as Traits;
    return 'add' in alone || 'multiply' in alone || steadyFormulasOf(alone).length > 0;
  };
  const isFormula = (site: Site<unknown>): site is Site<string> => typeof site.value === 'string';
  return [
    ...condition.filter(isFormula),
    ...conditionOnDemand
      .filter(isFormula)
      .filter(({ path }) => path[0] !== 'actions' && path[1] !== 'stages' && path.at(-3) !== 'multipliers'),
    ...amount.filter(isFormula).filter(isWatched),
  ];
}

/** The name of something that changes a value in every tick, if anything does. A stat answers for its own formula. */
function moverOf(node: Node, rules: CompiledRules, clocks: readonly string[]): string | undefined {
  const inAny = (...nodes: Node[]): string | undefined => nodes.map((it) => moverOf(it, rules, clocks)).find(Boolean);
  const isLine = (side: Node): boolean =>
    side.type === 'name' && (clocks.includes(side.name) || rules.gaugeNamed.has(side.name));
  switch (node.type) {
    case 'name': {
      const gauge = rules.gaugeNamed.get(node.name);
      return clocks.includes(node.name) || (gauge && movesEachTick(gauge, rules)) ? node.name : undefined;
    }
    case 'unary':
      return inAny(node.argument);
    case 'choice':
      return inAny(node.test, node.yes, node.no);
    case 'call': {
      const [name, first] = [node.name, node.arguments[0] as Node];
      if (name === 'floor' || name === 'ceil') {
        if (isLine(first)) return undefined;
        if (first.type === 'binary' && first.operator === '/' && isLine(first.left)) return inAny(first.right);
      }
      return BY_NAME.includes(name) ? undefined : inAny(...node.arguments);
    }
    case 'binary': {
      const [left, right] = [inAny(node.left), inAny(node.right)];
      const isScheduled = (isLine(node.left) && !right) || (isLine(node.right) && !left);
      return isComparison(node.operator) && isScheduled ? undefined : (left ?? right);
    }
    default:
      return undefined;
  }
}

/** Health changes by events, each of which is a step anyway. */
function movesEachTick({ name, index, every, need }: GaugeSpec, { settings, tick }: CompiledRules): boolean {
  if (index === HEALTH || every > tick) return false;
  if (!need || need.drift || need.rates.some(({ perSecond }) => perSecond !== 0)) return true;
  return gaugesMovedByTraits(settings).has(name);
}

const gaugesMovedByTraits = perObject((settings: Settings) => {
  const tables: Readonly<Record<string, Amount>>[] = [
    ...sitesOf(settings).traits.map(({ value }) => value.perSecond ?? {}),
    ...Object.values(settings.gaits).map(({ drains }) => drains),
  ];
  return new Set(tables.flatMap((table) => Object.keys(table).filter((name) => table[name])));
});
