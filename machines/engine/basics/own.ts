// Apart from validate.ts, so that a client's bundle can use it without taking in zod.

/** A map's own entry. Plain indexing would also find `constructor`. */
export function own<T>(map: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}
