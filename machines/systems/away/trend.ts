/** How a character's numbers change from one period of time away to the next, and where that leads. */

import { exactValueAt } from '../../engine/basics/line.js';
import { lineAt, setValue } from '../../engine/gauges.js';
import { draftAt, type State, type Timer } from '../../engine/state.js';
import { LONGEST_MOVE, seriesOf } from './glide.js';
import type { Moment } from './moment.js';

/** All of a state that time away can change. */
export interface Numbers extends Pick<State, 'timers' | 'effects' | 'fields' | 'ownMaxima' | 'flags'> {
  /** By the gauge's index. */
  readonly levels: readonly number[];
}

/** Whether a period holds whole pulses of each need that has moved from `a` to `c`. */
export function fitsPulses(a: Moment, c: Moment, period: number): boolean {
  return c.state.rules.gauges.every(
    ({ index, every }) => period % every === 0 || (c.movedAt[index] as number) < a.clock,
  );
}

export function numbersOf({ state: { lines, age, timers, effects, fields, ownMaxima, flags } }: Moment): Numbers {
  return { levels: lines.map((line) => exactValueAt(line, age)), timers, effects, fields, ownMaxima, flags };
}

/** A draft of the moment's state with these numbers. */
export function draftWith({ state }: Moment, { levels, ...lists }: Numbers): State {
  const draft = Object.assign(draftAt(state, state.age, state.offset, state.step), lists);
  for (const [index, value] of levels.entries())
    if (value !== exactValueAt(lineAt(state, index), state.age)) setValue(draft, index, value);
  return draft;
}

/** Makes one of three, number by number. Undefined if they differ in anything but their numbers. */
export function combine<T>(a: T, b: T, c: T, merge: (a: number, b: number, c: number) => unknown): T | undefined {
  let isAlike = true;
  const visit = (x: unknown, y: unknown, z: unknown): unknown => {
    if (x === y && y === z) return z;
    const all = [x, y, z];
    if (all.every(Number.isFinite)) return merge(x as number, y as number, z as number);
    const keys = Object.keys(z ?? 0);
    isAlike &&= all.every((it) => typeof it === 'object' && it !== null && Object.keys(it).length === keys.length);
    if (!isAlike) return z;
    const parts = keys.map((key) => visit(...(all.map((it) => (it as Record<string, unknown>)[key]) as [0, 0, 0])));
    return Array.isArray(z) ? parts : Object.fromEntries(keys.map((key, index) => [key, parts[index]]));
  };
  const combined = visit(a, b, c) as T;
  return isAlike ? combined : undefined;
}

/** What rounding alone can do to a number. */
export function noiseIn(value: number): number {
  return Math.abs(value) * 1e-14;
}

/** Whether a number moves by the same amount twice, but for rounding. */
export function isEven(a: number, b: number, c: number): boolean {
  return Math.abs(c - b - (b - a)) <= Math.max(noiseIn(a), noiseIn(c));
}

/** Where a number is so many periods after `c`, if each change is the same multiple of the one before. */
export function project(a: number, b: number, c: number, periods: number): number {
  const growth = (c - b) / (b - a) - 1;
  return (
    c + (c - b) * (isEven(a, b, c) || !(Math.abs(growth) < 1) ? periods : (1 + growth) * seriesOf(periods, growth))
  );
}

/** For how many periods the change from `b` to `c` can go on before a deadline comes, or a gauge has moved far. */
export function periodsLeft({ state }: Moment, b: Numbers, c: Numbers, period: number, isRough: boolean): number {
  // A timer of another rhythm only seems to drift.
  const drifts = ({ until, length }: Timer, index: number): boolean => {
    const earlier = b.timers[index];
    return earlier?.length === length && earlier.until !== until && earlier.until !== until + period;
  };
  let periods = !isRough && c.timers.some(drifts) ? 0 : Infinity;
  for (const list of ['timers', 'effects'] as const) {
    for (const [index, { until }] of c[list].entries()) {
      const nearer = (b[list][index]?.until ?? until) - until;
      if (nearer > 0) periods = Math.min(periods, (until - state.age - 1) / nearer - 1);
    }
  }
  for (const { index } of isRough ? [] : state.rules.gaugesInFormulas) {
    const { min, max } = lineAt(state, index);
    const change = Math.abs((c.levels[index] as number) - (b.levels[index] as number));
    periods = Math.min(periods, ((max - min) * LONGEST_MOVE) / change);
  }
  return Math.floor(periods);
}
