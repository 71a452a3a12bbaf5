import { invalid, quote, type VitalchartError } from '../../../machines/engine/basics/error.js';
import { unknownName } from '../../../machines/engine/basics/nearest.js';

/** Node fires a longer timer at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Refuses an unknown option: a misspelt limit would otherwise be no limit. */
export function checkKeys(options: object, keys: readonly string[], path: string[] = []): void {
  const key = Object.keys(options).find((each) => !keys.includes(each));
  if (key !== undefined) throw invalid('invalidArgument', [...path, key], unknownName('option', key, keys));
}

/** Gives `value` if it can serve as a count or a timer's delay. */
export function checkPositive(value: number, ...path: string[]): number {
  if (typeof value === 'number' && value >= 1 && value <= MAX_TIMER_MS) return value;
  throw invalid('invalidArgument', path, `must be a number from 1 to ${MAX_TIMER_MS}, not ${quote(value)}`);
}

/** Checks an option that is on or off: `'false'` must not count as on. */
export function checkToggle(value: unknown, option: string): void {
  if (typeof value === 'boolean') return;
  throw invalid('invalidArgument', [option], `must be true or false, not ${quote(value)}`);
}

/** Checks the option `create`. */
export function checkCreate(create: unknown = true): void {
  checkToggle(create, 'create');
}

/** The error for an id that has no save, under `create: false`. */
export function noCharacter(id: string): VitalchartError {
  return invalid('invalidArgument', ['id'], `there is no character ${quote(id)}, and create is false`);
}

/** Throws, saying what the option `key` must be, unless `isGiven`. */
export function need(isGiven: boolean, key: string, what: string): void {
  if (!isGiven) throw invalid('invalidArgument', [key], `must be ${what}`);
}

/** Checks the option `limits`, and fills in its defaults. */
export function checkLimits<Limits extends object>(given: Partial<Limits> = {}, defaults: Limits): Limits {
  need(typeof given === 'object' && given !== null, 'limits', 'an object');
  checkKeys(given, Object.keys(defaults), ['limits']);
  const checked = Object.entries(defaults).map(([key, usual]) => [
    key,
    checkPositive(given[key as keyof Limits] ?? usual, 'limits', key),
  ]);
  return Object.fromEntries(checked);
}
