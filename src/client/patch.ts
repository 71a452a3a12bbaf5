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

/** The patch that turns `before` into `after`, or undefined if they are equal. The order of keys counts. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (after === undefined) return [];
  if (!isContainer(after)) return after;
  if (!isContainer(before) || Array.isArray(before) !== Array.isArray(after)) return [after];
  return Array.isArray(before) ? diffLists(before, after as unknown as unknown[]) : diffObjects(before, after);
}

function diffLists(before: readonly unknown[], after: readonly unknown[]): Patch | undefined {
  let patch: Record<number, Patch> | undefined;
  for (let index = 0; index < before.length || index < after.length; index++) {
    const change = diff(before[index], after[index]);
    if (change === undefined) continue;
    patch ??= {};
    patch[index] = change;
  }
  // An item put in near the front of a list shifts all the rest, and then the whole list is shorter.
  return patch && JSON.stringify(after).length + 2 < JSON.stringify(patch).length ? [after] : patch;
}

function diffObjects(before: Record<string, unknown>, after: Record<string, unknown>): Patch | undefined {
  const [held, keys] = [Object.keys(before), Object.keys(after)];
  // The usual case, in which no key has come, gone or moved.
  let isAlike = held.length === keys.length;
  for (let index = 0; isAlike && index < keys.length; index++) isAlike = held[index] === keys[index];
  if (!isAlike && !keepsOrder(before, after)) return [after];
  const changes: [string, Patch][] = [];
  for (const key in after) {
    const old = isAlike ? before[key] : own(before, key);
    const change = old === after[key] ? undefined : diff(old, after[key]);
    if (change === undefined) continue;
    if (old === undefined && isAlike && !keepsOrder(before, after)) return [after];
    changes.push([key, change]);
  }
  if (!isAlike)
    for (const key of held) if (!Object.hasOwn(after, key) && before[key] !== undefined) changes.push([key, []]);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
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
