import { isDeepStrictEqual } from 'node:util';
import { isRecord, own } from '../../../machines/engine/basics/own.js';

/** A setting that two rules do not share. `from` or `to` is absent where it is. */
export interface Difference {
  path: string;
  from?: unknown;
  to?: unknown;
  /** The entries of this map come in another order; `from` and `to` list their names. */
  order?: true;
}

/** The maps in which the order of entries changes what happens. */
const ORDERED = /^(needs\.\w+\.bands|modifiers)$/;

/** What differs, by the paths that `--set` takes. */
export function differences(from: unknown, to: unknown, keys: string[] = []): Difference[] {
  const path = keys.join('.');
  if (isRecord(from) && isRecord(to)) {
    const inside = Object.keys({ ...from, ...to }).flatMap((key) =>
      differences(own(from, key), own(to, key), [...keys, key]),
    );
    const isReordered = ORDERED.test(path) && !isDeepStrictEqual(sharedKeys(from, to), sharedKeys(to, from));
    return isReordered ? [{ path, order: true, from: Object.keys(from), to: Object.keys(to) }, ...inside] : inside;
  }
  if (isListOfMaps(from) && isListOfMaps(to) && from.length === to.length) {
    return from.flatMap((item, index) => differences(item, to[index], [...keys, String(index)]));
  }
  return JSON.stringify(from) === JSON.stringify(to) ? [] : [{ path, from, to }];
}

function sharedKeys(map: object, other: object): string[] {
  return Object.keys(map).filter((key) => Object.hasOwn(other, key));
}

function isListOfMaps(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.every(isRecord);
}

/** `gaits.sprint.drain: 3.5 → 8.25`. A map that only one side has is cut short; `--json` has all of it. */
export function differenceText({ path, from, to, order }: Difference): string {
  return `${path}: ${order ? 'order ' : ''}${valueText(from)} → ${valueText(to)}`;
}

function valueText(value: unknown): string {
  const text = JSON.stringify(value) ?? 'unset';
  return isRecord(value) && text.length > 80 ? `${text.slice(0, 78)}…}` : text;
}
