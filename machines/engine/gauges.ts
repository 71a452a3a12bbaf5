/** Reading and changing a character's gauges. Changes of health go through `life/health.ts`. */

import type { Line } from '../types/view.js';
import { bandTests } from './bands.js';
import { crossesAt, exactValueAt, isStill, lineOf, passesLevelAt, valueAt } from './basics/line.js';
import { clamp, round9 } from './basics/numbers.js';
import { compare, type Threshold } from './basics/threshold.js';
import type { GaugeSpec } from './specs.js';
import { perSituation, type State } from './state.js';

export function lineAt(state: State, gauge: number): Line {
  return state.lines[gauge] as Line;
}

export function gaugeValue(state: State, gauge: number): number {
  return valueAt(lineAt(state, gauge), state.age);
}

/** Nothing has touched the gauge since the chart last settled, so it is still in the band that it was in. */
export function isUndisturbed({ lines, step }: State, gauge: number): boolean {
  return step.settledLines.length > 0 && lines[gauge] === step.settledLines[gauge];
}

export function percentOf(state: State, gauge: number): number {
  return round9((gaugeValue(state, gauge) * 100) / lineAt(state, gauge).max);
}

/** A level from the rules as a value. */
export function levelOf(state: State, gauge: number, level: number): number {
  return state.rules.gauges[gauge]?.inPercent ? round9((level * lineAt(state, gauge).max) / 100) : level;
}

export function passes(state: State, gauge: number, { is, level }: Threshold): boolean {
  return compare(gaugeValue(state, gauge), is, levelOf(state, gauge, level));
}

/** The next age at which `passes` can give another answer. */
export function crossing(state: State, gauge: number, { is, level }: Threshold): number {
  return crossesAt(lineAt(state, gauge), state.age, is, levelOf(state, gauge, level));
}

/** The thresholds that decide each gauge's next band, by the gauge's index. */
const testsOf = perSituation(({ rules, situation }) =>
  rules.gauges.map((gauge) => bandTests(gauge.bands, situation.stateOf(gauge.name))),
);

/** The band that a gauge belongs in when it reads `value`, or undefined for none. */
export function bandFor(state: State, gauge: GaugeSpec, value = gaugeValue(state, gauge.index)): string | undefined {
  // A fresh life has entered no band yet, so none holds on.
  const tests = state.step.isNewLife ? bandTests(gauge.bands, undefined) : testsOf(state)[gauge.index];
  for (const { band, is, level } of tests ?? [])
    if (compare(value, is, levelOf(state, gauge.index, level))) return band;
  return undefined;
}

/** The next age at which a gauge can change band. */
export function bandDue(state: State, { index }: GaugeSpec): number {
  const line = lineAt(state, index);
  let due = Infinity;
  if (isStill(line)) return due;
  const value = valueAt(line, state.age);
  const stop = round9(line.stop);
  for (const test of testsOf(state)[index] ?? []) {
    const level = levelOf(state, index, test.level);
    if (compare(value, test.is, level) !== compare(stop, test.is, level))
      due = Math.min(due, passesLevelAt(line, state.age, test.is, level));
  }
  return due;
}

/** A line that stands still at the gauge's starting value. */
export function freshLine(gauge: GaugeSpec, age: number, max = gauge.max): Line {
  const start = Math.min(gauge.start ?? max, max);
  return lineOf(start, age, 0, start, { every: gauge.every, min: gauge.min, max });
}

/** The line stands still until the step ends and every gauge gets its rate. */
export function setValue(state: State, gauge: number, value: number, max = lineAt(state, gauge).max): void {
  const { every, min } = lineAt(state, gauge);
  const within = clamp(value, min, max);
  setLine(state, gauge, lineOf(within, state.age, 0, within, { every, min, max }));
}

export function addValue(state: State, gauge: number, amount: number): void {
  if (amount !== 0) setValue(state, gauge, exactValueAt(lineAt(state, gauge), state.age) + amount);
}

/** Leaves a line alone unless its rate changes, so that a tick in which nothing happens changes nothing. */
export function setRate(state: State, { index }: GaugeSpec, perSecond: number, target?: number): void {
  const line = lineAt(state, index);
  if (perSecond === 0 && line.perSecond === 0) return;
  const stop = target ?? (perSecond > 0 ? line.max : line.min);
  if (perSecond === line.perSecond && stop === line.stop) return;
  const value = exactValueAt(line, state.age);
  setLine(state, index, lineOf(value, state.age, perSecond, perSecond === 0 ? value : stop, line));
}

export function setLine(state: State, gauge: number, line: Line): void {
  const lines = state.lines.slice();
  lines[gauge] = line;
  state.lines = lines;
  if (state.rules.gauges[gauge]?.isPlain) state.needsDue = 0;
}
