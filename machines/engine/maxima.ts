/** A gauge's maximum is its base, from the rules or from `setMax`, plus every `addMax`. */

import { entryOf, withEntry } from './basics/entries.js';
import { type ErrorCode, invalid, type Path } from './basics/error.js';
import { exactValueAt } from './basics/line.js';
import { expectName } from './basics/nearest.js';
import { bounded, round9 } from './basics/numbers.js';
import type { CompiledRules } from './compiled-rules.js';
import { numberOf, SIGNED } from './evaluate.js';
import { freshLine, lineAt, setValue } from './gauges.js';
import type { GaugeSpec } from './specs.js';
import type { State } from './state.js';
import { entryIn, sum } from './traits.js';

export function baseMaxOf(state: State, gauge: GaugeSpec): number {
  const { name, min, max, maxFormula } = gauge;
  const base = entryOf(state.ownMaxima, name) ?? (maxFormula ? round9(numberOf(state, maxFormula, SIGNED)) : max);
  return base > min ? base : min + 1;
}

function maxOf(state: State, gauge: GaugeSpec): number {
  const added = sum(state, entryIn('addMax', gauge.name));
  const base = baseMaxOf(state, gauge);
  // Traits leave one point, or a hundredth of a gauge that has no more than that.
  const least = gauge.min + (base - gauge.min > 1 ? 1 : (base - gauge.min) / 100);
  return added === 0 ? base : Math.max(round9(bounded(base + added)), least);
}

/** Gives each line its maximum, and says whether any changed. It comes last in settling, so that only a lasting fall cuts a value. */
export function fitMaxima(state: State): boolean {
  const { lines } = state;
  for (const gauge of state.rules.stretchedGauges) {
    const [line, max] = [lineAt(state, gauge.index), maxOf(state, gauge)];
    if (max === line.max) continue;
    // A new life starts at its share of the maximum that it comes to have.
    const startsAsShare = gauge.inPercent || (gauge.start === undefined && line.value === line.max);
    resize(state, gauge, max, state.step.isNewLife && startsAsShare);
  }
  return state.lines !== lines;
}

/** Checks a new maximum for a gauge, which may be one that is switched off. */
export function checkMax(rules: CompiledRules, gauge: string, max: number, code: ErrorCode, path: Path): void {
  expectName(code, 'gauge', rules.knownGauges, code === 'invalidCommand' ? ['gauge'] : path, gauge);
  const min = rules.gaugeNamed.get(gauge)?.min ?? -Infinity;
  if (max - min < 1e-6) throw invalid(code, path, `must be above the gauge's minimum of ${min}, got ${max}`);
}

export function setMax(state: State, gauge: GaugeSpec, base: number, keepRatio: boolean): void {
  state.ownMaxima = withEntry(state.ownMaxima, gauge.name, base);
  resize(state, gauge, maxOf(state, gauge), keepRatio);
}

/** For a first spawn. What traits add comes as it settles. */
export function startWithMax(state: State, gauge: GaugeSpec, base: number): void {
  state.ownMaxima = withEntry(state.ownMaxima, gauge.name, base);
  state.lines = state.lines.with(gauge.index, freshLine(gauge, 0, base));
}

function resize(state: State, gauge: GaugeSpec, max: number, keepRatio: boolean): void {
  const line = lineAt(state, gauge.index);
  const value = exactValueAt(line, state.age);
  const scaled = line.min + ((value - line.min) / (line.max - line.min)) * (max - line.min);
  setValue(state, gauge.index, keepRatio ? scaled : value, max);
}
