/** Chooses step sizes for a long wait on things with no known end: pulses of health, repeats, and formulas of moving gauges. */

import { clamp } from '../../../../machines/engine/basics/numbers.js';
import { gaugeValue, lineAt, setValue } from '../../../../machines/engine/gauges.js';
import { draftAt, type State } from '../../../../machines/engine/state.js';
import { baseOfStat } from '../../../../machines/systems/stats/value.js';
import type { Level } from './levels.js';
import type { Part } from './parts.js';
import { bareName } from './script.js';

/** Steps after which numbers that have found no new high or low count as steady. */
const STEADY_STEPS = 60;
const LONGEST_STRIDE_MS = 3_600_000;
/** A stride is cut when a rate changes by more than this share within it. */
const RATE_TOLERANCE = 0.1;

export class Pace {
  /** The least time for which formulas go unread. It grows while the rates hardly change. */
  strideMs = 0;
  readonly #gauges: readonly number[];
  readonly #numbers: readonly { read(state: State): number; low: number; high: number }[];
  readonly #slowestPulseMs: number;
  #steadySteps = 0;
  #steadyMs = 0;

  constructor(from: State, cone: readonly Part[], levels: readonly Level[]) {
    const gauges = cone.flatMap(({ gauge }) => gauge ?? []);
    this.#gauges = gauges.map(({ index }) => index);
    this.#slowestPulseMs = Math.max(0, ...gauges.map(({ every }) => every));
    const readers = this.#gauges.map((index) => (state: State) => gaugeValue(state, index));
    for (const { of, level } of levels) {
      if (!of.startsWith('stat:') || !cone.some(({ things }) => things.includes(of))) continue;
      // A stat may grow for ever, so only a move toward a threshold counts as a change.
      const base = baseOfStat(from, bareName(of));
      readers.push((state) => clamp(baseOfStat(state, bareName(of)), Math.min(base, level), Math.max(base, level)));
    }
    this.#numbers = readers.map((read) => ({ read, low: read(from), high: read(from) }));
  }

  get isSteady(): boolean {
    return this.#steadySteps >= STEADY_STEPS && this.#steadyMs > this.#slowestPulseMs;
  }

  note(before: State, state: State, wasStride: boolean): void {
    const spanMs = state.age - before.age;
    this.#steadySteps++;
    this.#steadyMs += spanMs;
    for (const number of this.#numbers) {
      const value = number.read(state);
      if (value > number.low - 1e-6 && value < number.high + 1e-6) continue;
      [number.low, number.high] = [Math.min(number.low, value), Math.max(number.high, value)];
      this.#steadySteps = this.#steadyMs = 0;
    }
    const hasTurned = this.#gauges.some((index) => {
      const [old, rate] = [lineAt(before, index).perSecond, lineAt(state, index).perSecond];
      return Math.abs(rate - old) > Math.abs(old) * RATE_TOLERANCE;
    });
    if (hasTurned) this.strideMs = Math.min(this.strideMs, spanMs) / 2;
    else if (wasStride) this.strideMs = Math.min(spanMs * 2, LONGEST_STRIDE_MS);
  }
}

/**
 * The state as it will be in `spanMs` if reactions go on as they have since `from`: the cone's gauges where they are, and
 * whatever has been renewed as far from its end.
 */
export function heldSteady(from: State, state: State, cone: readonly Part[], spanMs: number): State {
  const renewed = <T extends { readonly until: number }>(old: readonly T[], now: readonly T[]): T[] =>
    now.map((it) => (old.some(({ until }) => until === it.until) ? it : { ...it, until: it.until + spanMs }));
  const draft = draftAt(state, state.age, 0);
  draft.timers = renewed(from.timers, state.timers);
  draft.effects = renewed(from.effects, state.effects);
  for (const { gauge } of cone) if (gauge) setValue(draft, gauge.index, gaugeValue(state, gauge.index));
  return draft;
}
