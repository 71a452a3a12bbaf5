/** Indexes the conditions and stats of the rules by what they read. `engine/switches.ts` uses the index. */

import { perObject } from '../engine/basics/per-object.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { isComparison } from '../engine/formulas/compile.js';
import { type Node, parseFormula } from '../engine/formulas/parse.js';
import type { Amount, Condition, Formula } from '../engine/formulas/term.js';
import type { Watched, Watcher, Watchers } from '../engine/formulas/watcher.js';
import type { Traits } from '../engine/settings/traits.js';
import type { Specs } from '../engine/specs.js';
import type { State } from '../engine/state.js';
import type { PartCompiler } from './compile-formulas.js';
import { settingPlace } from './places.js';

const FIXED: Watched<State> = { read: () => true, due: () => Infinity, reads: new Set() };

export function watchersOf(
  { switches, settings, gauges }: Specs,
  { formulas, doseFormulas }: Pick<CompiledRules, 'formulas' | 'doseFormulas'>,
  compileAt: PartCompiler,
): Watchers<State> {
  const watched = (setting: Amount | Condition | undefined, among = formulas): Watched<State> => {
    if (typeof setting === 'string') return marked(among.get(setting) as Formula<State>, parseFormula(setting));
    if (typeof setting !== 'object') return FIXED;
    const reads = new Set(setting.map((tag) => `tag:${tag}`));
    return { read: ({ situation }) => situation.meets(setting), due: FIXED.due, reads };
  };
  const conditions = switches.map(({ when }) => watched(when));
  const readerCounts = new Map<string, number>();
  for (const { reads } of conditions)
    for (const input of reads) readerCounts.set(input, (readerCounts.get(input) ?? 0) + 1);
  const mostReaders = ({ reads }: Watched<State>): number =>
    Math.max(0, ...[...reads].map((input) => readerCounts.get(input) ?? 0));

  function gateOf(when: Condition | undefined): Watched<State> | undefined {
    const sides = typeof when === 'string' ? sidesOf(parseFormula(when)) : [];
    if (sides.length < 2) return undefined;
    const place = settingPlace(settings, (formulas.get(when as string) as Formula<State>).path);
    // An earlier side may be there to keep a later one from giving NaN.
    const safe = sides.filter((side, index) => index === 0 || !mayGiveNaN(side));
    const gates = safe.map((side) => marked(compileAt(side, 'boolean', place), side));
    return gates.reduce((best, gate) => (mostReaders(gate) < mostReaders(best) ? gate : best));
  }

  const all: Watcher<State>[] = [
    ...conditions.map((formula, index) => ({ decides: index, formula, gate: gateOf(switches[index]?.when) })),
    ...Object.entries(settings.stats).flatMap(([name, given]) =>
      typeof given === 'string' ? { decides: `stat:${name}`, formula: watched(given), gate: undefined } : [],
    ),
  ];
  const byInput = new Map<string, Watcher<State>[]>();
  for (const watcher of all)
    for (const input of (watcher.gate ?? watcher.formula).reads)
      if (!byInput.get(input)?.push(watcher)) byInput.set(input, [watcher]);

  const partsOfStats = (among: typeof formulas) =>
    perObject(({ add = {}, multiply = {} }: Traits): Watcher<State>[] =>
      [...Object.entries(add), ...Object.entries(multiply)].map(([stat, amount]) => ({
        decides: `stat:${stat}`,
        formula: watched(amount, among),
        readsClock: among === doseFormulas && /\b(elapsed|remaining)\b/.test(String(amount)),
      })),
    );
  const [ofEffect, ofOther] = [partsOfStats(doseFormulas), partsOfStats(formulas)];
  const inputs = new Set(
    [...conditions, ...formulas.values(), ...doseFormulas.values()].flatMap(({ reads }) => [...reads]),
  );

  return {
    all,
    byInput,
    inputs,
    gauges: gauges.filter(({ name }) => inputs.has(`gauge:${name}`) || inputs.has(`max:${name}`)),
    ofTraits: (traits, effect) => (effect ? ofEffect(traits).map((it) => ({ ...it, effect })) : ofOther(traits)),
  };
}

/** Sets `readsValues`, if that is so. */
function marked(formula: Formula<State>, tree: Node): Watched<State> {
  const isGauge = (node: Node): boolean => node.type === 'name' && formula.reads.has(`gauge:${node.name}`);
  const usesValue = (node: Node): boolean => {
    if (node.type === 'call' && node.name === 'maxOf') return false;
    const compares = node.type === 'binary' && isComparison(node.operator) && !partsOf(node).every(isGauge);
    return isGauge(node) || partsOf(node).some((part) => !(compares && isGauge(part)) && usesValue(part));
  };
  if (!usesValue(tree)) return formula;
  const reads = new Set([...formula.reads].map((input) => input.replace(/^gauge:/, 'value:')));
  return { read: formula.read, due: formula.due, reads, readsValues: true };
}

function partsOf(node: Node): readonly Node[] {
  if (node.type === 'unary') return [node.argument];
  if (node.type === 'binary') return [node.left, node.right];
  if (node.type === 'choice') return [node.test, node.yes, node.no];
  return node.type === 'call' ? node.arguments : [];
}

/** The parts that `and` joins. */
function sidesOf(node: Node): Node[] {
  return node.type === 'binary' && node.operator === '&&' ? partsOf(node).flatMap(sidesOf) : [node];
}

function mayGiveNaN(node: Node): boolean {
  const operation = node.type === 'binary' ? node.operator : node.type === 'call' ? node.name : '';
  return ['/', '%', 'sqrt', 'pow', 'curve'].includes(operation) || partsOf(node).some(mayGiveNaN);
}
