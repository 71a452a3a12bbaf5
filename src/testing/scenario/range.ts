import { isRecord } from '../../../machines/engine/basics/own.js';
import type { Bounds } from '../../../machines/scenario.js';

/** The bounds of an expected number, in the words that bands use. */
export type Range = Bounds<number>;

export const BOUNDS = ['atLeast', 'above', 'atMost', 'below'] as const;

/** Numbers this close are equal, so that a file can round a third. */
const TOLERANCE = 1e-6;

export function isRange(value: unknown): value is Range {
  const keys = isRecord(value) ? Object.keys(value) : [];
  return keys.length > 0 && keys.every((key) => BOUNDS.some((bound) => bound === key));
}

/** The bound that `actual` is on the wrong side of, if there is one. A single number is a range of its own. */
export function missedBound(
  actual: number,
  expected: number | Range,
): { side: 'low' | 'high'; bound: number } | undefined {
  const range = typeof expected === 'number' ? { atLeast: expected, atMost: expected } : expected;
  const { atLeast = -Infinity, above = -Infinity, atMost = Infinity, below = Infinity }: Range = range;
  if (atLeast - actual >= TOLERANCE) return { side: 'low', bound: atLeast };
  if (actual - above < TOLERANCE) return { side: 'low', bound: above };
  if (actual - atMost >= TOLERANCE) return { side: 'high', bound: atMost };
  return below - actual < TOLERANCE ? { side: 'high', bound: below } : undefined;
}

/** Why no number can be in the range, or why it says a thing twice. */
export function rangeProblem({ atLeast, above, atMost, below }: Range): string | undefined {
  if (atLeast !== undefined && above !== undefined) return 'a range has `atLeast` or `above`, not both';
  if (atMost !== undefined && below !== undefined) return 'a range has `atMost` or `below`, not both';
  const [low, high] = [atLeast ?? above ?? -Infinity, atMost ?? below ?? Infinity];
  const isEmpty = low > high || (low === high && (above ?? below) !== undefined);
  return isEmpty ? `no number is in this range, from ${low} to ${high}` : undefined;
}
