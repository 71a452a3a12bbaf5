import type { Line } from '../../types/view.js';
import { nextPulse, pulsesBetween, round9 } from './numbers.js';
import { compare, type Threshold } from './threshold.js';

/** It has no rate, or starts where it stops, as a full gauge that recovers does. */
export function isStill(line: Line): boolean {
  return line.perSecond === 0 || line.value === line.stop;
}

/** Unrounded, so that starting a new line from it loses nothing. */
export function exactValueAt(line: Line, age: number): number {
  if (isStill(line)) return line.value;
  const moved = line.value + (pulsesBetween(line.since, age, line.every) * line.perSecond * line.every) / 1000;
  return line.perSecond > 0 ? Math.min(moved, line.stop) : Math.max(moved, line.stop);
}

export function valueAt(line: Line, age: number): number {
  return round9(exactValueAt(line, age));
}

/** Builds every line, so that they all share one shape in the engine. */
export function lineOf(
  value: number,
  since: number,
  perSecond: number,
  stop: number,
  like: Pick<Line, 'every' | 'min' | 'max'>,
): Line {
  return {
    value: value + 0,
    since,
    perSecond: perSecond + 0,
    every: like.every,
    stop: stop + 0,
    min: like.min,
    max: like.max,
  };
}

/** A line that stands still at the value that this one has. */
export function stopped(line: Line, age: number): Line {
  const value = exactValueAt(line, age);
  return line.perSecond === 0 ? line : lineOf(value, age, 0, value, line);
}

export function copyOfLine(line: Line): Line {
  return lineOf(line.value, line.since, line.perSecond, line.stop, line);
}

/** The age after `age` at which the line changes side of `level`. Never late; a pulse early at worst. */
export function crossesAt(line: Line, age: number, is: Threshold['is'], level: number): number {
  if (isStill(line)) return Infinity;
  const side = compare(valueAt(line, age), is, level);
  return compare(round9(line.stop), is, level) === side ? Infinity : passesLevelAt(line, age, is, level);
}

/** The same, for a line that is known to stop on the other side. */
export function passesLevelAt(line: Line, age: number, is: Threshold['is'], level: number): number {
  const perPulse = (line.perSecond * line.every) / 1000;
  // Values are rounded before they are compared, so aim just short of the level.
  const pulses = Math.ceil((level - Math.sign(perPulse) * 1e-9 - line.value) / perPulse - 1e-6);
  const earliest = Math.max(nextPulse(line.since, line.every) + (pulses - 1) * line.every, nextPulse(age, line.every));
  const hasPassed = compare(valueAt(line, earliest), is, level) === compare(round9(line.stop), is, level);
  return hasPassed ? earliest : earliest + line.every;
}
