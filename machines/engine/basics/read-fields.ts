/**
 * The little that a predicting client must check for itself: a player's intent, the values that formulas put into a
 * reaction's command, and a gate's arguments. Those are all single values. A test holds this to the schemas' answers.
 */

import { parseDuration, parseSignedDuration } from './duration.js';
import { type ErrorCode, expected, invalid, notADuration, type Path, quote } from './error.js';
import type { Kind, Kinds } from './kinds.js';
import { LIMITS } from './limits.js';
import { unknownName } from './nearest.js';
import { isRecord } from './own.js';

/** A copy with durations in milliseconds. Throws a VitalchartError that names the first field at fault. */
export function readFields<T>(fields: Kinds, input: unknown, code: ErrorCode, at: Path = []): T {
  if (!isRecord(input)) throw invalid(code, at, expected('an object', input));
  for (const key in input)
    if (!Object.hasOwn(fields, key)) throw invalid(code, [...at, key], unknownName('key', key, Object.keys(fields)));
  const copy: Record<string, unknown> = {};
  for (const key in fields) {
    const kind = fields[key] as Kind;
    if (key in input || !kind.isOptional) copy[key] = readValue(kind, input[key], code, [...at, key]);
  }
  return copy as T;
}

/** A list, a map or an object is passed as it is. Only the rules send one here, and the server has checked those. */
export function readValue(kind: Kind, given: unknown, code: ErrorCode, at: Path): unknown {
  if (given === undefined ? kind.isOptional : given === null && kind.isNullable) return given;
  let value = given;
  if (kind.is === 'text' && kind.takesTrue && given === true) value = 'true';
  if (kind.is === 'duration' && typeof given === 'string')
    value = (kind.min < 0 ? parseSignedDuration : parseDuration)(given) ?? given;
  const problem = problemWith(kind, value);
  if (problem) throw invalid(code, at, problem);
  return value;
}

function problemWith(kind: Kind, value: unknown): string | false {
  switch (kind.is) {
    case 'boolean':
      return typeof value !== 'boolean' && expected('true or false', value);
    case 'text':
      if (typeof value !== 'string') return expected('text', value);
      return value ? value.length > LIMITS.text && `is longer than the limit of ${LIMITS.text}` : 'must not be empty';
    case 'choice':
      if (typeof value !== 'string') return `expected one of ${kind.values.join(', ')}, got ${quote(value)}`;
      return !kind.values.includes(value) && unknownName('value', value, kind.values);
    case 'duration':
    case 'number':
      if (kind.is === 'duration' && typeof value === 'string') return notADuration(value);
      if (typeof value !== 'number' || !Number.isFinite(value)) return expected('a finite number', value);
      if (value < kind.min) return `must be at least ${kind.min}, got ${value}`;
      if (value > kind.max) return `must be at most ${kind.max}, got ${value}`;
      return !!kind.isPositive && value === 0 && 'must be above 0, got 0';
    default:
      return false;
  }
}
