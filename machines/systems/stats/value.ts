/** A stat is its base, plus every `add`, times every `multiply`. It is worked out when asked for, and never stored. */

import { type Entries, entryOf, NONE } from '../../engine/basics/entries.js';
import { bounded, round9 } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { perObject } from '../../engine/basics/per-object.js';
import { dueOf, numberOf, SIGNED } from '../../engine/evaluate.js';
import { Field } from '../../engine/field.js';
import type { Amount } from '../../engine/formulas/term.js';
import type { State } from '../../engine/state.js';
import { activeTraits, entryIn, product, sum } from '../../engine/traits.js';

declare module '../../engine/system.js' {
  interface Hooks {
    /** What it adds to a stat besides traits, by source. It may follow only the fields that `changedInputs` compares. */
    addsToStat(state: State, stat: string): readonly [source: string, amount: number][];
  }
}

/** The bases that the host has set. Those of stats that the rules lack are kept too. */
export const statBasesField = new Field<Entries<number>>({
  key: 'stats',
  forPrediction: 'all',
  isOptional: true,
  initial: NONE,
});

/** The stats last worked out, and from what. Without this, stats that each name the one before twice would take for ever. */
const lastByRules = new WeakMap<
  object,
  { readonly inputs: readonly unknown[]; readonly answers: Map<string, number> }
>();

/** Each host must hear of a NaN for itself. A token stands for it, so that the rules keep no world alive. */
const tokenOf = perObject((_host: object) => ({}));

function remembered(state: State, key: string, workOut: () => number): number {
  const inputs = [state.age, state.situation, state.lines, state.effects, state.fields, tokenOf(state.host)];
  let last = lastByRules.get(state.rules);
  if (!last?.inputs.every((input, index) => input === inputs[index])) {
    last = { inputs, answers: new Map() };
    lastByRules.set(state.rules, last);
  }
  const { answers } = last;
  const answer = answers.get(key) ?? workOut();
  answers.set(key, answer);
  return answer;
}

export function baseOfStat(state: State, name: string): number {
  const given = state.rules.settings.stats[name] as Amount;
  return typeof given === 'number'
    ? (entryOf(statBasesField.of(state), name) ?? given)
    : numberOf(state, given, SIGNED);
}

export function statOf(state: State, name: string): number {
  return remembered(state, name, () => {
    let added = baseOfStat(state, name) + sum(state, entryIn('add', name));
    for (const addsToStat of state.rules.hooks.addsToStat)
      for (const [, amount] of addsToStat(state, name)) added += amount;
    return round9(bounded(added * product(state, entryIn('multiply', name))));
  });
}

export function statDue(state: State, name: string): number {
  return remembered(state, `due ${name}`, () => {
    let due = dueOf(state, state.rules.settings.stats[name]);
    for (const {
      traits: { add = {}, multiply = {} },
      dose,
    } of activeTraits(state))
      due = Math.min(due, dueOf(state, own(add, name), dose), dueOf(state, own(multiply, name), dose));
    return due;
  });
}
