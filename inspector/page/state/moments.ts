import type { Moment } from '../../protocol.js';

/** The moment after all the steps of an age. */
export function endOf(age: number): Moment {
  return { age, step: Infinity };
}

export function isBefore(one: Moment, other: Moment): boolean {
  return one.age === other.age ? one.step < other.step : one.age < other.age;
}

/** The index of the last item that had happened by a moment, or -1. */
export function indexAt(items: readonly Moment[], moment: Moment): number {
  return items.findLastIndex((item) => !isBefore(moment, item));
}
