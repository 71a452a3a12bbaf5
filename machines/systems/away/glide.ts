/** A rate that is a formula of moving needs changes at every pulse. This passes many pulses at once. */

import { exactValueAt, isStill } from '../../engine/basics/line.js';
import { pulsesBetween } from '../../engine/basics/numbers.js';
import { gaugeValue, lineAt, setValue } from '../../engine/gauges.js';
import { markOf } from '../../engine/step.js';
import type { Engine } from '../../engine/stepping/engine.js';
import { arrive, type Moment, passed } from './moment.js';
import { atRest, runningGauges } from './running.js';

/** A formula can be true in a window of a gauge's values, which a longer move might clear unnoticed. */
export const LONGEST_MOVE = 1 / 32;

/** The sum of so many terms, of which the first is 1 and each is `1 + growth` times the one before. */
export function seriesOf(terms: number, growth: number): number {
  return growth === 0 ? terms : Math.expm1(terms * Math.log1p(growth)) / growth;
}

/**
 * The moment after a span, taking each rate to be a straight function of its own need, as `(50 - rest) / 1000` is.
 * Undefined if anything else happens meanwhile, or if the rates at the end show an error of more than `tolerance`.
 */
export function glide(engine: Engine, from: Moment, span: number, tolerance: number): Moment | undefined {
  const { state, running, clock } = from;
  const draft = passed(from, span);
  const probe = atRest(draft, running);
  const guesses = runningGauges(state, running).map((gauge) => {
    const [line, probed] = [lineAt(from.rest, gauge.index), lineAt(probe, gauge.index)];
    const [start, seconds] = [exactValueAt(line, state.age), gauge.every / 1000];
    const slope = (probed.perSecond - line.perSecond) / (exactValueAt(probed, state.age) - start);
    const growth = Math.abs(slope * seconds) < 1 ? slope * seconds : 0;
    const pulses = pulsesBetween(clock, clock + span, gauge.every);
    if (growth !== 0) setValue(draft, gauge.index, start + line.perSecond * seconds * seriesOf(pulses, growth));
    const move = Math.abs(gaugeValue(draft, gauge.index) - start) / (line.max - line.min);
    const isTooFar = move > LONGEST_MOVE && state.rules.gaugesInFormulas.has(gauge);
    // An error fades in a need that pulls toward a level.
    const weight = seconds * seriesOf(pulses, Math.min(0, growth));
    return { gauge, isTooFar, weight, perSecond: line.perSecond * (1 + growth) ** pulses };
  });
  if (guesses.some(({ isTooFar }) => isTooFar)) return undefined;
  const forget = markOf(state.step);
  const next = arrive(engine, from, draft, clock + span);
  const isClose = guesses.every(({ gauge: { index }, weight, perSecond }) => {
    const line = lineAt(next.rest, index);
    const isStuck = isStill(line) && isStill(lineAt(from.rest, index));
    return isStuck || Math.abs(line.perSecond - perSecond) * weight <= tolerance;
  });
  if (isClose && next.events === from.events) return next;
  forget();
  return undefined;
}
