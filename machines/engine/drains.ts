/** A drain that was on for any time counts for the whole tick, so tapping sprint between ticks gains nothing. */

import { NONE } from './basics/entries.js';
import { nextPulse, pulsesBetween } from './basics/numbers.js';
import { type Flow, flowsOf, GAIT, sharedFlows } from './flows.js';
import type { GaugeSpec } from './specs.js';
import { is, isDead, type PendingDrain, perSituation, type State } from './state.js';

function ownFlowsOf(state: State, gauge: GaugeSpec): readonly Flow[] | undefined {
  for (const ownFlows of state.rules.hooks.ownFlows) {
    const flows = ownFlows(state, gauge);
    if (flows) return flows;
  }
  return undefined;
}

/** Those that may have a drain, for some character in the situation. */
const drainedGauges = perSituation((state) =>
  state.rules.gauges.filter((gauge) =>
    gauge.isPlain
      ? (sharedFlows(state)[gauge.index]?.all.some(({ isDrain }) => isDrain) ?? true)
      : ownFlowsOf(state, gauge),
  ),
);

/** Call when the flows of `past` end, at the time of `state`. Notes its drains and its movement, if it lasted at all. */
export function keepDrains(past: State, state: State): void {
  const { age, offset, rules } = state;
  const lasted = age + offset > past.situatedAt;
  state.situatedAt = age + offset;
  if (!lasted || state.step.isNewLife) return;
  const tickEnd = offset > 0 ? age + rules.tick : age;
  if (is(past, 'moving')) state.movedUntil = tickEnd;
  for (const gauge of drainedGauges(past)) {
    for (const { source, perSecond, isDrain } of ownFlowsOf(past, gauge) ?? flowsOf(past, gauge).all) {
      if (!isDrain) continue;
      // A player times the gait, and could otherwise sprint between the pulses of a slow gauge for free.
      const isBetweenPulses = source === GAIT && pulsesBetween(tickEnd - rules.tick, tickEnd, gauge.every) === 0;
      const until = isBetweenPulses ? nextPulse(tickEnd, gauge.every) : tickEnd;
      if (pulsesBetween(age, until, gauge.every) > 0) keep(state, { gauge: gauge.name, source, perSecond, until });
    }
  }
}

/** Of two drains from one source the stronger counts, whichever way each one pushes. */
function keep(state: State, drain: PendingDrain): void {
  const old = state.pendingDrains.find((it) => it.gauge === drain.gauge && it.source === drain.source);
  if (old && old.until > state.age && Math.abs(old.perSecond) >= Math.abs(drain.perSecond)) return;
  setPendingDrains(state, [...state.pendingDrains.filter((other) => other !== old), drain]);
}

export function dropPastDrains(state: State): void {
  const lasts = ({ until }: PendingDrain): boolean => until > state.age && !isDead(state);
  if (!state.pendingDrains.every(lasts)) setPendingDrains(state, state.pendingDrains.filter(lasts));
}

export function setPendingDrains(state: State, drains: readonly PendingDrain[]): void {
  const isOfNeed = ({ gauge }: PendingDrain): boolean => !!state.rules.gaugeNamed.get(gauge)?.isPlain;
  if (drains.some(isOfNeed) || state.pendingDrains.some(isOfNeed)) state.needsDue = 0;
  state.pendingDrains = drains.length > 0 ? drains : NONE;
}
