/** Gives each plain gauge its rate. Most steps leave them alone, so they are passed over until `state.needsDue`. */

import { clamp, round9 } from '../../engine/basics/numbers.js';
import { Field } from '../../engine/field.js';
import { type Flows, flowsOf, netOf, sharedFlows, withPendingDrains } from '../../engine/flows.js';
import { bandDue, crossing, gaugeValue, lineAt, setRate } from '../../engine/gauges.js';
import type { GaugeSpec } from '../../engine/specs.js';
import { perSituation, type State } from '../../engine/state.js';
import { wornField } from '../damage/worn.js';
import type { NeedRules } from './settings.js';

declare module '../../engine/specs.js' {
  interface GaugeSpec {
    readonly need: NeedRules | undefined;
  }
}

export const ambientField = new Field<number, number>({
  key: 'ambient',
  forPrediction: 'all',
  initial: ({ ambient }) => ambient.start,
  movesNeeds: true,
  load: withinAmbientRange,
});

export function withinAmbientRange(temperature: number, { rules }: State): number {
  return clamp(temperature, rules.settings.ambient.min, rules.settings.ambient.max) + 0;
}

export function areNeedsQuiet(state: State): boolean {
  return state.age < state.needsDue;
}

const flowsToken = perSituation((state) => {
  const flows = state.rules.plainGauges.map(({ index }) => sharedFlows(state)[index]);
  return { token: flows.includes(undefined) ? undefined : state.rules.situations.token(JSON.stringify(flows)) };
});

export function movesNeedsAlike(state: State, other: State): boolean {
  const { token } = flowsToken(state);
  return token !== undefined && token === flowsToken(other).token;
}

export function rateNeeds(state: State): void {
  for (const gauge of state.rules.plainGauges) {
    const flows = flowsOf(state, gauge);
    const target = driftTarget(state, gauge, flows);
    const rate = needRate(state, gauge, flows, target);
    const isArriving = target !== undefined && Math.sign(rate) === Math.sign(target - gaugeValue(state, gauge.index));
    setRate(state, gauge, rate, isArriving ? target : undefined);
  }
}

/** Undefined for a gauge that does not drift just now. */
export function driftTarget(state: State, { index, need }: GaugeSpec, { isPaused }: Flows): number | undefined {
  const drift = need?.drift;
  if (!drift || isPaused) return undefined;
  const { min, max } = lineAt(state, index);
  let target = drift.toward + (ambientField.of(state) - state.rules.settings.ambient.start) * drift.perAmbient;
  for (const [, { warmth = 0 }] of wornField.of(state)) target += warmth * drift.perWarmth;
  return clamp(round9(target), min, max);
}

export function needRate(state: State, gauge: GaugeSpec, flows: Flows, target: number | undefined): number {
  const net = state.pendingDrains.length > 0 ? netOf(withPendingDrains(state, gauge, flows.all)) : flows.net;
  if (target === undefined || !gauge.need?.drift) return net;
  const gap = Math.sign(target - gaugeValue(state, gauge.index));
  // At the target, the drift pulls against whatever else moves the gauge, and may hold it there.
  const direction = gap === 0 ? -Math.sign(net) : gap;
  const rate = net + direction * gauge.need.drift.perSecond * (direction > 0 ? flows.gainScale : flows.drainScale);
  return gap !== 0 || Math.sign(rate) === Math.sign(net) ? rate : 0;
}

/** The next age at which a need changes band, or its drift arrives. */
export function needDue(state: State, gauge: GaugeSpec): number {
  const { perSecond, stop } = lineAt(state, gauge.index);
  if (perSecond === 0 || !gauge.need?.drift) return bandDue(state, gauge);
  const arrival = crossing(state, gauge.index, { is: perSecond > 0 ? 'atLeast' : 'atMost', level: round9(stop) });
  return Math.min(arrival, bandDue(state, gauge));
}

export function needsDue(state: State): number {
  if (areNeedsQuiet(state)) return state.needsDue;
  let due = Infinity;
  for (const gauge of state.rules.plainGauges) due = Math.min(due, needDue(state, gauge));
  state.needsDue = due;
  return due;
}
