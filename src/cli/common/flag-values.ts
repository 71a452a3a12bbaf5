import { quote } from '../../../machines/engine/basics/error.js';
import { UsageError } from './failure.js';

/** Keeps every value of a flag that is given more than once, where commander would keep only the last. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The value of a flag that takes a count. */
export function wholeNumber(flag: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UsageError(`${flag} takes a whole number from ${min} to ${max}; got ${quote(text)}`);
}

/** The value of a flag that takes a port. 0 asks for any free one. */
export function portOf(flag: string, text: string): number {
  return wholeNumber(flag, text, 0, 65_535);
}
