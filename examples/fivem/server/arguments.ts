/**
 * Undoes what FiveM's msgpack does to values from other scripts: `undefined` arrives as null, an empty Lua table as a
 * list, and a vector as bytes.
 */
import type { Command } from 'vitalchart';

const ID_KEYS = ['by', 'target', 'source', 'spot'];
const OBJECT_KEYS = ['max', 'stats', 'restores', 'item'];
/** These are never left out, so a null there is meant. */
const NULLABLE_KEYS = ['name', 'item'];
/** By msgpack's extension type. */
const AXES = new Map<unknown, string>([
  [20, 'xy'],
  [21, 'xyz'],
  [22, 'xyzw'],
]);

const isTable = (value: unknown): value is object => Object.prototype.toString.call(value) === '[object Object]';
const withoutNulls = (table: object): object =>
  Object.fromEntries(Object.entries(table).filter(([, value]) => value !== null));

/** Some frameworks number their characters. */
export const idOf = (id: string | number): string => (typeof id === 'number' ? String(id) : id);

function fieldOf(key: string, value: unknown): unknown {
  if (ID_KEYS.includes(key)) return idOf(value as string);
  if (!OBJECT_KEYS.includes(key)) return value;
  if (Array.isArray(value) && value.length === 0) return {};
  return isTable(value) ? withoutNulls(value) : value;
}

/** A command, an intent or options, as its sender wrote it. Anything but a table is left for vitalchart to refuse. */
export function tableOf<T>(given: T, keepsNulls = false): T {
  if (!isTable(given)) return given;
  const fields = Object.entries(given).filter(([key, it]) => it !== null || keepsNulls || NULLABLE_KEYS.includes(key));
  return Object.fromEntries(fields.map(([key, value]) => [key, fieldOf(key, value)])) as T;
}

/** Only JSON text can tell a `duration` of null, which never ends, from one that was left out. */
export function commandOf(given: Command | string): Command {
  return typeof given === 'string' ? tableOf(JSON.parse(given), true) : tableOf(given);
}

/** The host's data, with each vector as `{ x, y, z }`. */
export function dataOf(given: unknown): unknown {
  if (Array.isArray(given)) return given.map(dataOf);
  if (!isTable(given)) return given ?? null;
  const { type, buffer } = given as Record<string, unknown>;
  const axes = AXES.get(type);
  if (!axes || !ArrayBuffer.isView(buffer))
    return Object.fromEntries(Object.entries(given).map(([key, value]) => [key, dataOf(value)]));
  const floats = new DataView(buffer.buffer, buffer.byteOffset, buffer.byteLength);
  return Object.fromEntries([...axes].map((axis, index) => [axis, floats.getFloat32(4 * index, true)]));
}
