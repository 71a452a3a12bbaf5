/** Data that callers key is kept as pairs, because in an object `__proto__` would be special. */
export type Entries<T> = readonly (readonly [string, T])[];

/** Not frozen: a frozen array slows every loop that meets it. */
export const NONE: readonly never[] = [];

export function entryOf<T>(entries: Entries<T>, key: string): T | undefined {
  for (const entry of entries) if (entry[0] === key) return entry[1];
  return undefined;
}

/** The entries with one set, in its old place if it had one; or removed, for undefined. */
export function withEntry<T>(entries: Entries<T>, key: string, value: T | undefined): Entries<T> {
  const index = entries.findIndex((entry) => entry[0] === key);
  if (value === undefined) return index < 0 ? entries : entries.toSpliced(index, 1);
  return index < 0 ? [...entries, [key, value]] : entries.with(index, [key, value]);
}

/** The items of either list that are not at the same place in the other. */
export function differences<T>(a: readonly T[], b: readonly T[]): readonly T[] {
  return a === b ? NONE : [...a.filter((item, at) => item !== b[at]), ...b.filter((item, at) => item !== a[at])];
}
