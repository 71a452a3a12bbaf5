import { finiteOrNull, wholeTicks } from '../../engine/basics/numbers.js';
import { pastMoment } from '../../engine/field.js';
import { type Flow, type Flows, flowsOf, GAIT, type Note, withPendingDrains } from '../../engine/flows.js';
import { addValue, lineAt, percentOf, setRate } from '../../engine/gauges.js';
import { type GaugeSpec, HEALTH } from '../../engine/specs.js';
import { cue, is, type State } from '../../engine/state.js';
import type { StaminaRules } from './settings.js';

declare module '../../engine/system.js' {
  interface Hooks {
    /** It is in the middle of something that has been paid for, so stamina does not recover. */
    spendsStamina(state: State): boolean;
  }
}

/** The last drain or cost. */
export const drainedAtField = pastMoment('drainedAt', {
  clearedBy: 'respawn',
  save: (drainedAt, state) => (hasDrainedUpTo(state, state.age) ? state.age : finiteOrNull(drainedAt)),
});
/** The last `winded` cue. */
export const windedAtField = pastMoment('windedAt');

/** Its system comes straight after that of health. */
const STAMINA = HEALTH + 1;

/** Undefined where the rules have none, even if they have a need of that name. */
export function staminaGauge({ rules }: State): GaugeSpec | undefined {
  return rules.settings.stamina ? rules.gauges[STAMINA] : undefined;
}

function staminaRules(state: State): StaminaRules {
  return state.rules.settings.stamina as StaminaRules;
}

export function hasDrainedUpTo(state: State, age: number): boolean {
  const gauge = staminaGauge(state);
  const line = gauge && lineAt(state, gauge.index);
  return !!line && line.perSecond < 0 && line.since < age;
}

/** Points of health under the injury threshold. */
function injury(state: State): number {
  const settings = staminaRules(state).injury;
  return settings ? Math.max(0, settings.below - percentOf(state, HEALTH)) : 0;
}

/** The gauge's flows, with what injury adds to a sprint. */
export function staminaFlows(state: State, gauge: GaugeSpec, flows = flowsOf(state, gauge)): readonly Flow[] {
  const { situation } = state;
  const { all, drainScale, isPaused } = flows;
  const isSprinting = situation.gait === 'sprint' || situation.posture === 'sliding';
  if (isPaused || !isSprinting || state.rules.settings.steps) return all;
  const extra = injury(state) * (staminaRules(state).injury?.drain ?? 0) * drainScale;
  if (extra === 0) return all;
  const sprint = all.find(({ source }) => source === GAIT)?.perSecond ?? 0;
  return [...all.filter(({ source }) => source !== GAIT), { source: GAIT, perSecond: sprint - extra, isDrain: true }];
}

/** The age from which stamina may recover again. */
export function recoversFrom(state: State): number {
  const { delay, exhaustedDelay = delay } = staminaRules(state).recovery;
  const wait = is(state, 'exhausted') ? exhaustedDelay : delay;
  return drainedAtField.of(state) + (wait === 0 ? 0 : wholeTicks(wait, state.rules.tick));
}

export function rateStamina(state: State): void {
  const gauge = staminaGauge(state) as GaugeSpec;
  setRate(state, gauge, staminaRate(state, gauge, flowsOf(state, gauge)));
}

/** Nothing recovers while anything drains. The notes start from the rules' recovery. */
export function staminaRate(state: State, gauge: GaugeSpec, flows: Flows, note?: Note): number {
  let drain = 0;
  let gain = 0;
  for (const { perSecond } of withPendingDrains(state, gauge, staminaFlows(state, gauge, flows))) {
    if (perSecond < 0) drain += perSecond;
    else gain += perSecond;
  }
  note?.('injury', drain + gain - flows.net);
  if (drain === 0) return gain + recovery(state, flows, note);
  note?.('draining', -gain - staminaRules(state).recovery.perSecond);
  return drain;
}

function recovery(state: State, { isPaused, gainScale }: Flows, note?: Note): number {
  const stamina = staminaRules(state);
  const { perSecond, exhaustedScale, pausedWhen } = stamina.recovery;
  const isWaiting = state.age < recoversFrom(state);
  const isSpending = state.rules.hooks.spendsStamina.some((spends) => spends(state));
  if (isPaused || isWaiting || isSpending || state.situation.meets(pausedWhen)) {
    note?.(isWaiting ? 'recovery.delay' : isSpending ? 'draining' : 'recovery.pausedWhen', -perSecond);
    return 0;
  }
  const rate = Math.max(0, perSecond - injury(state) * (stamina.injury?.recovery ?? 0));
  const scale = is(state, 'exhausted') ? exhaustedScale : 1;
  note?.('injury', rate - perSecond);
  note?.('recovery.exhaustedScale', rate * scale - rate);
  return rate * gainScale * scale;
}

export function isStaminaPaused(state: State): boolean {
  const gauge = staminaGauge(state);
  return !!gauge && state.situation.isPaused(gauge);
}

export function spendStamina(state: State, amount: number): void {
  const gauge = staminaGauge(state);
  if (!gauge || amount === 0 || isStaminaPaused(state)) return;
  addValue(state, gauge.index, -amount);
  drainedAtField.set(state, state.age);
}

export function isTooTired(state: State, minimumPercent: number): boolean {
  const gauge = minimumPercent > 0 && staminaGauge(state);
  return !!gauge && percentOf(state, gauge.index) < minimumPercent;
}

export function cueWinded(state: State): void {
  const { stamina } = state.rules.settings;
  if (!stamina || state.age < windedAtField.of(state) + stamina.windedEvery) return;
  windedAtField.set(state, state.age);
  cue(state, { type: 'winded' });
}
