/**
 * A gauge's rate is no plain sum: a scale acts on gains or on drains, and a drain stops stamina's recovery. So this asks the
 * engine for the rate with no scale, and again as each is added.
 */

import { NONE } from '../engine/basics/entries.js';
import { round9 } from '../engine/basics/numbers.js';
import { gaugeAt } from '../engine/basics/view-at.js';
import { numberOf, SIGNED } from '../engine/evaluate.js';
import { type Flows, flowsOf, type Note, rateOf, workOutFlows } from '../engine/flows.js';
import { lineAt } from '../engine/gauges.js';
import type { GaugeSpec } from '../engine/specs.js';
import type { State } from '../engine/state.js';
import { entryIn, factorOf, MAX_PRODUCT } from '../engine/traits.js';
import { driftTarget, needRate } from '../systems/needs/rates.js';
import { staminaGauge, staminaRate } from '../systems/stamina/gauge.js';
import { stressRate } from '../systems/stress/gauge.js';
import { type Explanation, Tally } from './explanation.js';
import { bySource } from './sources.js';

export function explainRate(state: State, gauge: GaugeSpec): Explanation {
  const rate = rateWith(state, gauge, flowsOf(state, gauge));
  state.pendingDrains = NONE;
  const tally = baseOf(state, gauge);
  const unscaled = workOutFlows(state, gauge, 1, 1);
  if (unscaled.isPaused) tally.multiply('paused', 0);
  else {
    for (const { source, perSecond } of unscaled.all) if (source !== 'rate') tally.add(source, perSecond);
    rateWith(state, gauge, unscaled, (source, perSecond) => tally.add(source, perSecond));
    addScales(state, gauge, tally);
  }
  tally.add('restOfTick', rate - rateWith(state, gauge, flowsOf(state, gauge)));
  const { perSecond } = gaugeAt(lineAt(state, gauge.index), state.age);
  if (perSecond === 0 && round9(rate) !== 0) tally.multiply(rate > 0 ? 'full' : 'empty', 0);
  return tally.finish(perSecond);
}

function baseOf(state: State, gauge: GaugeSpec): Tally {
  const { stamina } = state.rules.settings;
  if (stamina && gauge === staminaGauge(state)) return new Tally('recovery', stamina.recovery.perSecond);
  const rate = rateOf(state, gauge);
  if (!rate) return new Tally('none', 0);
  return new Tally(`rates.${gauge.rates.indexOf(rate)}`, numberOf(state, rate.perSecond, SIGNED));
}

function rateWith(state: State, gauge: GaugeSpec, flows: Flows, note?: Note): number {
  if (gauge === staminaGauge(state)) return staminaRate(state, gauge, flows, note);
  if (!gauge.isPlain) return stressRate(state, flows, note);
  const rate = needRate(state, gauge, flows, driftTarget(state, gauge, flows));
  note?.('drift', rate - flows.net);
  return rate;
}

function addScales(state: State, gauge: GaugeSpec, tally: Tally): void {
  const scales = { gainScale: 1, drainScale: 1 };
  const scaledRate = (): number =>
    rateWith(state, gauge, workOutFlows(state, gauge, scales.gainScale, scales.drainScale));
  // Drains first, since one that is scaled to nothing lets stamina recover.
  for (const trait of ['drainScale', 'gainScale'] as const) {
    for (const [source, factor] of bySource(state, entryIn(trait, gauge.name), factorOf)) {
      const before = scaledRate();
      scales[trait] = Math.min(MAX_PRODUCT, scales[trait] * factor);
      const after = scaledRate();
      if (before !== 0 && round9(after - before * factor) === 0) tally.multiply(source, factor);
      else tally.add(source, after - before);
    }
  }
}
