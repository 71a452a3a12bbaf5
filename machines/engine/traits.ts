/** The traits that act on one character now, with the strength of each. */

import { own } from './basics/own.js';
import { perObject } from './basics/per-object.js';
import { MULTIPLIER, numberOf, SIGNED } from './evaluate.js';
import type { Amount } from './formulas/term.js';
import type { Traits } from './settings/traits.js';
import type { Influence } from './situation.js';
import { type Dose, perSituation, type State } from './state.js';

export interface ActiveTraits {
  readonly influence: Influence;
  readonly traits: Traits;
  /** 1, or that of an effect's dose times its stacks. */
  readonly strength: number;
  readonly dose: Dose | undefined;
}

const atFullStrength = perSituation(({ situation }) =>
  situation.influences.flatMap((influence): ActiveTraits[] =>
    influence.traits && !influence.effect
      ? [{ influence, traits: influence.traits, strength: 1, dose: undefined }]
      : [],
  ),
);

/** False for a dose that a stronger one of its effect overlaps. Of equals, the first counts. */
export function doseCounts({ rules, effects }: State, dose: Dose): boolean {
  if (rules.traits.effect[dose.effect]?.overlap !== 'strongest') return true;
  const power = (it: Dose): number => (it.effect === dose.effect ? it.strength * it.stacks : -1);
  return dose === effects.reduce((best, it) => (power(it) > power(best) ? it : best));
}

/** What a dose multiplies its effect's traits by. */
export function powerOf({ rules }: State, { effect, strength, stacks }: Dose): number {
  return rules.shields.has(effect) ? 1 : strength * stacks;
}

/** An effect is in the list once for each dose that counts. */
export function activeTraits(state: State): readonly ActiveTraits[] {
  if (state.effects.length === 0) return atFullStrength(state);
  const all = atFullStrength(state).slice();
  for (const dose of state.effects) {
    if (!doseCounts(state, dose)) continue;
    const influence = state.situation.influences.findLast((it) => it.effect === dose.effect) as Influence;
    all.push({ influence, traits: influence.traits as Traits, strength: powerOf(state, dose), dose });
  }
  return all;
}

export type TraitPicker = (traits: Traits) => Amount | undefined;

/** Picks the entry for one gauge or stat from a trait that is a table. */
export function entryIn(trait: 'gainScale' | 'drainScale' | 'addMax' | 'add' | 'multiply', name: string): TraitPicker {
  return (traits) => traits[trait] && own(traits[trait], name);
}

/** Such as `effect.poison` or `hunger.empty`. */
export function sourceOf({ influence: { veto } }: ActiveTraits): string {
  return `${veto.source}.${veto.reason}`;
}

/** Strength scales a multiplier's distance from 1. */
function scaled(factor: number, strength: number): number {
  return strength === 1 ? factor : Math.max(0, 1 + (factor - 1) * strength);
}

export function factorOf(state: State, { strength, dose }: ActiveTraits, factor: Amount): number {
  return scaled(numberOf(state, factor, MULTIPLIER, dose), strength);
}

export function amountOf(state: State, { strength, dose }: ActiveTraits, amount: Amount): number {
  return numberOf(state, amount, SIGNED, dose) * strength;
}

export const MAX_PRODUCT = 1e9;

/** The product of one multiplier over all active traits. */
export function product(state: State, pick: TraitPicker): number {
  let total = 1;
  for (const active of activeTraits(state)) {
    const factor = pick(active.traits);
    if (factor !== undefined) total = Math.min(MAX_PRODUCT, total * factorOf(state, active, factor));
  }
  return total;
}

export function sum(state: State, pick: TraitPicker): number {
  let total = 0;
  for (const active of activeTraits(state)) {
    const amount = pick(active.traits);
    if (amount !== undefined) total += amountOf(state, active, amount);
  }
  return total;
}

/** The product of every entry of a table, such as `resistances`, that matches one of the labels. */
export function productByLabel(
  state: State,
  key: 'resistances' | 'outgoing' | 'durationScale',
  labels: readonly string[],
): number {
  let total = 1;
  for (const { traits, strength, dose } of activeTraits(state)) {
    const table = traits[key];
    if (!table) continue;
    let factor = 1;
    for (const label of new Set(labels)) factor *= numberOf(state, own(table, label) ?? 1, MULTIPLIER, dose);
    total = Math.min(MAX_PRODUCT, total * scaled(Math.min(factor, 1e9), strength));
  }
  return total;
}

/** The formulas among traits that are at work all the time, and not only at a hit, a pulse or an action. */
export const steadyFormulasOf = perObject((traits: Traits): readonly string[] => {
  const { speed, damage, heal, perSecond, gainScale, drainScale, addMax, resistances } = traits;
  // Resistances scale stressors too.
  const tables = [perSecond, gainScale, drainScale, addMax, resistances].flatMap((table) => Object.values(table ?? {}));
  return [speed, damage?.every, heal?.every, ...tables].filter((it) => typeof it === 'string');
});
