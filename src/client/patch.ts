import { own } from '../../machines/engine/basics/own.js';

/**
 * The difference between two JSON values. An object patches an object, or an array by index, key by key. `[]` deletes
 * a key, `[value]` puts an array or object in its place, and anything else is the new value itself.
 */
export type Patch = unknown;

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** A patch leaves old keys in place and appends new ones. Gives whether that puts them in the order of `after`. */
function keepsOrder(before: Record<string, unknown>, after: Record<string, unknown>): boolean {
  const wanted = Object.keys(after).filter((key) => after[key] !== undefined);
  const kept = Object.keys(before).filter((key) => before[key] !== undefined && own(after, key) !== undefined);
  return kept.every((key, index) => key === wanted[index]);
}

/** The usual case, in which no key has come, gone or moved. */
function hasKeys(container: Record<string, unknown>, keys: readonly string[]): boolean {
  const held = Object.keys(container);
  return held.length === keys.length && held.every((key, index) => key === keys[index] && container[key] !== undefined);
}

/** The patch that turns `before` into `after`, or undefined if they are equal. The order of keys counts. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (after === undefined) return [];
  if (!isContainer(after)) return after;
  if (!isContainer(before) || Array.isArray(before) !== Array.isArray(after)) return [after];
  const keys = Object.keys(after);
  const isAlike = hasKeys(before, keys);
  if (!isAlike && !Array.isArray(after) && !keepsOrder(before, after)) return [after];
  const changes: [string, Patch][] = [];
  for (const key of keys) {
    const change = diff(isAlike ? before[key] : own(before, key), after[key]);
    if (change !== undefined) changes.push([key, change]);
  }
  for (const key of isAlike ? [] : Object.keys(before)) {
    if (!Object.hasOwn(after, key) && before[key] !== undefined) changes.push([key, []]);
  }
  if (changes.length === 0) return undefined;
  const patch = Object.fromEntries(changes);
  // An item put in near the front of a list shifts all the rest, and then the whole list is shorter.
  const isWholeShorter = Array.isArray(after) && JSON.stringify(after).length + 2 < JSON.stringify(patch).length;
  return isWholeShorter ? [after] : patch;
}

/** Applies a patch, leaving `before` as it was. Throws if the patch was made for another value. */
export function applyPatch(before: unknown, patch: Patch): unknown {
  if (Array.isArray(patch)) return patch[0];
  if (!isContainer(patch)) return patch;
  if (!isContainer(before)) throw new TypeError('the patch names a part that is not there');
  // A map, so that a key such as `__proto__` is only a key.
  const entries = new Map(Object.entries(before));
  for (const [key, change] of Object.entries(patch)) {
    const value = applyPatch(entries.get(key), change);
    if (value === undefined) entries.delete(key);
    else entries.set(key, value);
  }
  return Array.isArray(before) ? [...entries.values()] : Object.fromEntries(entries);
}
