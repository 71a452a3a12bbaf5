/** A drain that was on for any time counts for the whole tick, so tapping sprint between ticks gains nothing. */

import { GAIT } from '../systems/gait/exertion.js';
import { staminaFlows, staminaGauge } from '../systems/stamina/gauge.js';
import { NONE } from './basics/entries.js';
import { nextPulse, pulsesBetween } from './basics/numbers.js';
import { flowsOf, sharedFlows } from './flows.js';
import type { GaugeSpec } from './specs.js';
import type { PendingDrain } from './state.js';
import { is, isDead, perSituation, type State } from './state.js';

/** Injury alone can make a sprint a drain, so stamina is always among these. */
const drainedGauges = perSituation((state) =>
  state.rules.gauges.filter(({ index, isPlain }) => {
    const flows = sharedFlows(state)[index];
    return index === staminaGauge(state)?.index || (isPlain && (!flows || flows.all.some(({ isDrain }) => isDrain)));
  }),
);

/** Call when the flows of `past` end, at the time of `state`. Notes its drains and its movement, if it lasted at all. */
export function keepDrains(past: State, state: State): void {
  const { age, offset, rules } = state;
  const lasted = age + offset > past.situatedAt;
  state.situatedAt = age + offset;
  if (!lasted || state.step.wasRespawned) return;
  const tickEnd = offset > 0 ? age + rules.tick : age;
  if (is(past, 'moving')) state.movedUntil = tickEnd;
  for (const gauge of drainedGauges(past)) {
    for (const { source, perSecond, isDrain } of gauge.isPlain ? flowsOf(past, gauge).all : staminaFlows(past, gauge)) {
      if (!isDrain) continue;
      // A player times the gait, and could otherwise sprint between the pulses of a slow gauge for free.
      const isBetweenPulses = source === GAIT && pulsesBetween(tickEnd - rules.tick, tickEnd, gauge.every) === 0;
      const until = isBetweenPulses ? nextPulse(tickEnd, gauge.every) : tickEnd;
      if (pulsesBetween(age, until, gauge.every) > 0)
        keep(state, gauge, { gauge: gauge.name, source, perSecond, until });
    }
  }
}

/** Of two drains from one source the stronger counts, whichever way each one pushes. */
function keep(state: State, gauge: GaugeSpec, drain: PendingDrain): void {
  const old = state.pendingDrains.find((it) => it.gauge === drain.gauge && it.source === drain.source);
  if (old && old.until > state.age && Math.abs(old.perSecond) >= Math.abs(drain.perSecond)) return;
  state.pendingDrains = [...state.pendingDrains.filter((other) => other !== old), drain];
  if (gauge.isPlain) state.needsDue = 0;
}

export function dropPastDrains(state: State): void {
  if (state.pendingDrains.length === 0) return;
  const lasts = ({ until }: PendingDrain): boolean => until > state.age && !isDead(state);
  for (const drain of state.pendingDrains)
    if (!lasts(drain) && state.rules.gaugeNamed.get(drain.gauge)?.isPlain) state.needsDue = 0;
  state.pendingDrains = state.pendingDrains.some(lasts) ? state.pendingDrains.filter(lasts) : NONE;
}
