import { parseDuration } from '../../../machines/engine/basics/duration.js';
import { invalid, type Path, quote } from '../../../machines/engine/basics/error.js';
import { unknownName } from '../../../machines/engine/basics/nearest.js';
import { isRecord, own } from '../../../machines/engine/basics/own.js';
import type { Shape } from '../../../machines/engine/basics/shape.js';
import { BOUNDS, isRange, missedBound, type Range, rangeProblem } from './range.js';
import { readAs } from './schema.js';
import { hasSomeTags, isSomeTags, readSomeTags, SOME_TAGS_HINT } from './some-tags.js';

/** One value that a view or an outcome must hold. */
export interface Expectation {
  keys: string[];
  expected: unknown;
  /** It is a time in milliseconds. */
  isTime?: boolean;
}

/** Flattens `{ 'a.b': 1, c: { d: 2 } }` into single values, refusing any path that `shape` can never have. */
export function expectations(
  given: Record<string, unknown>,
  shape: Shape,
  at: Path,
  above: string[] = [],
): Expectation[] {
  return Object.entries(given).flatMap(([path, value]) => {
    const keys = path.split('.');
    const inner = keys.reduce((outer, key) => descend(outer, key, [...at, path]), shape);
    const known = knownTagsOf(inner);
    if (known && isSomeTags(value))
      return [{ keys: [...above, ...keys], expected: readSomeTags(value, known, [...at, path]) }];
    const isNested = !isNumeric(inner) && isRecord(value) && Object.keys(value).length > 0;
    if (isNested) return expectations(value, inner, [...at, path], [...above, ...keys]);
    return [{ keys: [...above, ...keys], expected: read(value, inner, [...at, path]), isTime: inner === 'duration' }];
  });
}

function knownTagsOf(shape: Shape): ReadonlySet<string> | undefined {
  return typeof shape !== 'string' && 'items' in shape ? shape.knownTags : undefined;
}

/** What to add to an error about a list of tags. */
function hintFor(shape: Shape): string {
  return knownTagsOf(shape) ? `; ${SOME_TAGS_HINT}` : '';
}

function isNumeric(shape: Shape): shape is 'number' | 'duration' {
  return shape === 'number' || shape === 'duration';
}

/** Reads a number, or a range of them. */
export function expectedNumber(value: unknown, shape: 'number' | 'duration', at: Path): number | Range {
  if (!Array.isArray(value) && !isRecord(value)) return single(value, shape, at) as number;
  const stray = Object.keys(value).find((key) => !BOUNDS.some((bound) => bound === key));
  if (stray !== undefined || !isRange(value)) {
    const problem = 'a range is written { atLeast: 1, atMost: 2 }, or with `above` and `below`';
    throw invalid('invalidScenario', stray === undefined ? at : [...at, stray], problem);
  }
  const bounds = Object.entries(value).map(([key, bound]) => [key, single(bound, shape, [...at, key])]);
  const range: Range = Object.fromEntries(bounds);
  const problem = rangeProblem(range);
  if (problem) throw invalid('invalidScenario', at, problem);
  return range;
}

function descend(shape: Shape, key: string, at: Path): Shape {
  const fail = (problem: string): never => {
    throw invalid('invalidScenario', at, problem);
  };
  if (typeof shape === 'string') return fail(`there is no ${quote(key)} inside a single value`);
  if ('anyKey' in shape) return shape.anyKey;
  if ('fields' in shape) return own(shape.fields, key) ?? fail(unknownName('field', key, Object.keys(shape.fields)));
  if (key === 'length') return 'number';
  return /^(0|[1-9]\d*)$/.test(key)
    ? shape.items
    : fail(`a list has \`length\` and items 0, 1, …, not ${quote(key)}${hintFor(shape)}`);
}

/** The expected value in the form that the view has it. */
function read(value: unknown, shape: Shape, at: Path): unknown {
  if (value === null) return null;
  if (isNumeric(shape)) return expectedNumber(value, shape, at);
  if (typeof shape === 'string') return single(value, shape, at);
  const isList = 'items' in shape;
  if (isList && Array.isArray(value)) return value.map((item, index) => read(item, shape.items, [...at, index]));
  if (!isList && isRecord(value)) {
    const readField = (key: string): unknown => read(value[key], descend(shape, key, [...at, key]), [...at, key]);
    return Object.fromEntries(Object.keys(value).map((key) => [key, readField(key)]));
  }
  const problem = `this is a ${isList ? 'list' : 'map'}, so it is never ${quote(value)}${hintFor(shape)}`;
  throw invalid('invalidScenario', at, problem);
}

function single(value: unknown, shape: Extract<Shape, string>, at: Path): unknown {
  const kind = shape === 'duration' ? 'number' : shape;
  const result = shape === 'duration' && typeof value === 'string' ? parseDuration(value) : readAs(kind, value);
  if (typeof result === kind && (kind !== 'number' || Number.isFinite(result))) return result;
  const nouns = { number: 'a number', duration: 'a duration', string: 'text', boolean: 'true or false' };
  throw invalid('invalidScenario', at, `expected ${nouns[shape]}, got ${quote(value)}`);
}

/** Expectations as they could be written, with dotted paths. */
export function byPath(list: readonly Expectation[]): Record<string, unknown> {
  return Object.fromEntries(list.map(({ keys, expected }) => [keys.join('.'), expected]));
}

export function meets(subject: unknown, { keys, expected }: Expectation): boolean {
  return matches(valueAt(subject, keys), expected);
}

export function valueAt(subject: unknown, keys: readonly string[]): unknown {
  return keys.reduce(childOf, subject);
}

function childOf(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? (own(value as Record<string, unknown>, key) ?? null) : null;
}

/** A list must match item for item, a map in the keys it names; `{}` is an empty map. */
function matches(actual: unknown, expected: unknown): boolean {
  if (typeof actual === 'number' && (typeof expected === 'number' || isRange(expected)))
    return !missedBound(actual, expected);
  if (Array.isArray(expected)) {
    const isAsLong = Array.isArray(actual) && actual.length === expected.length;
    return isAsLong && expected.every((item, index) => matches(actual[index], item));
  }
  if (Array.isArray(actual) && isSomeTags(expected)) return hasSomeTags(actual, expected);
  if (!isRecord(expected)) return actual === expected;
  if (!isRecord(actual)) return false;
  const entries = Object.entries(expected);
  if (entries.length === 0) return Object.keys(actual).length === 0;
  return entries.every(([key, item]) => matches(childOf(actual, key), item));
}
