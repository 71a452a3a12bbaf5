import { invalid, quote } from '../../../machines/engine/basics/error.js';
import { unknownName } from '../../../machines/engine/basics/nearest.js';

/** Settings in which anything may be left out. */
export type Overrides<Settings> = {
  [Key in keyof Settings]?: Settings[Key] extends object ? Overrides<Settings[Key]> : Settings[Key];
};

type Path = readonly string[];

function refuse(path: Path, problem: string): never {
  throw invalid('invalidArgument', path, problem);
}

/** Refuses anything but a finite number in range: one NaN would stay in a blend for ever. */
export function checkNumber(value: unknown, path: Path, min = -Infinity, max = Infinity): number {
  if (typeof value !== 'number' || !Number.isFinite(value))
    refuse(path, `must be a finite number, not ${quote(value)}`);
  if (value < min) refuse(path, `must be at least ${min}, not ${value}`);
  if (value > max) refuse(path, `must be at most ${max}, not ${value}`);
  return value;
}

/** Refuses a name that is not one of `names`. */
export function checkName(value: unknown, path: Path, names: readonly string[]): void {
  if (!names.includes(value as string)) refuse(path, unknownName('name', String(value), names));
}

/** Lays overrides over a tree of default numbers, refusing unknown keys and bad numbers by their path. */
export function withDefaults<Settings>(defaults: Settings, overrides: unknown, path: Path): Settings {
  if (overrides === undefined) return defaults;
  if (typeof defaults === 'number') {
    const key = path.at(-1) ?? '';
    const min = /fullAt$|^reach$|^below$/i.test(key) ? 0.001 : key.endsWith('Ms') ? 0 : -Infinity;
    return checkNumber(overrides, path, min) as Settings;
  }
  if (typeof overrides !== 'object' || overrides === null) refuse(path, 'must be an object');
  const known = Object.entries(defaults as object);
  const given = new Map(Object.entries(overrides));
  const keys = known.map(([key]) => key);
  for (const key of given.keys()) checkName(key, path, keys);
  return Object.fromEntries(
    known.map(([key, value]) => [key, withDefaults(value, given.get(key), [...path, key])]),
  ) as Settings;
}
