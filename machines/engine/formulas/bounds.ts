/** The values that each gauge can take while some formulas go on giving the same answers. */

import type { Line } from '../../types/view.js';
import { crossesAt, valueAt } from '../basics/line.js';
import { compare, isFalling, type Threshold } from '../basics/threshold.js';

/** A gauge's value passes both. */
export interface Bounds {
  readonly lower: Threshold;
  readonly upper: Threshold;
}

export const UNBOUNDED: Bounds = {
  lower: { is: 'atLeast', level: -Infinity },
  upper: { is: 'atMost', level: Infinity },
};

const OPPOSITE = { below: 'atLeast', atLeast: 'below', above: 'atMost', atMost: 'above' } as const;

export function isWithin(bounds: Bounds, line: Line, age: number): boolean {
  if (bounds === UNBOUNDED) return true;
  const { lower, upper } = bounds;
  const value = valueAt(line, age);
  return compare(value, lower.is, lower.level) && compare(value, upper.is, upper.level);
}

/** The next age at which a line leaves its bounds. */
export function leavesAt(bounds: Bounds, line: Line, age: number): number {
  if (bounds === UNBOUNDED) return Infinity;
  const { is, level } = line.stop > line.value ? bounds.upper : bounds.lower;
  return crossesAt(line, age, is, level);
}

/** The part of the bounds that is on the same side of a threshold as `value`. */
export function narrowed(bounds: Bounds, value: number, { is, level }: Threshold): Bounds {
  const side = { is: compare(value, is, level) ? is : OPPOSITE[is], level };
  const old = isFalling(side) ? bounds.upper : bounds.lower;
  if (compare(old.level, side.is, level) || (old.level === level && old.is === side.is)) return bounds;
  return isFalling(side) ? { lower: bounds.lower, upper: side } : { lower: side, upper: bounds.upper };
}
