/** A single value, a map with known keys, or a list. */
export type Shape =
  | 'number'
  | 'duration'
  | 'string'
  | 'boolean'
  | { fields: Record<string, Shape> }
  | { anyKey: Shape }
  | { items: Shape; knownTags?: ReadonlySet<string> };

/** The compiler checks that these are all the fields of `T`. */
export function fieldsOf<T>(fields: Record<keyof T, Shape>): Shape {
  return { fields };
}

export function named(names: Iterable<string>, shape: Shape): Shape {
  return { fields: Object.fromEntries([...names].map((name) => [name, shape])) };
}
