import type { State } from '../engine/state.js';
import { activeTraits, type amountOf, sourceOf, type TraitPicker } from '../engine/traits.js';

/** The terms of a `sum`, read with `amountOf`, or of a `product`, read with `factorOf`. */
export function bySource(state: State, pick: TraitPicker, read: typeof amountOf): [source: string, value: number][] {
  return activeTraits(state).flatMap((active): [string, number][] => {
    const given = pick(active.traits);
    return given === undefined ? [] : [[sourceOf(active), read(state, active, given)]];
  });
}
