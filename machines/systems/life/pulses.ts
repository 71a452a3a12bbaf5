/** Changes of health that fall on multiples of age. An effect's own pulses count from when it was applied. */

import { nextPulse, pulsesBetween } from '../../engine/basics/numbers.js';
import { AMOUNT, numberOf, periodOf } from '../../engine/evaluate.js';
import { flowsOf, sharedFlows } from '../../engine/flows.js';
import { gaugeValue, lineAt } from '../../engine/gauges.js';
import { type GaugeSpec, HEALTH } from '../../engine/specs.js';
import { is, perSituation, type State } from '../../engine/state.js';
import type { Settler } from '../../engine/system.js';
import { DEFAULT_PULSE_MS, type Harm, harmOf, heal, suffer } from './health.js';

export interface Healing {
  readonly source: string;
  readonly amount: number;
  readonly every: number;
  /** The age up to which it is held back. */
  waitsUntil?(state: State): number;
}

declare module '../../engine/system.js' {
  interface Hooks {
    /** Passive healing. It may read only the situation and the rules. */
    healing(state: State): Healing | null | undefined;
  }
}

export interface Pulses {
  readonly harms: readonly Harm[];
  readonly healings: readonly Healing[];
}

/** Missing where they differ between the characters in the situation. */
const sharedPulses = perSituation((state) => {
  const hasFormula = state.situation.influences.some(({ effect, traits: { damage, heal } = {} }) => {
    const parts = [
      damage?.amount,
      damage?.every,
      heal?.amount,
      heal?.every,
      ...(damage?.multipliers ?? []).flatMap(Object.values),
    ];
    return !effect && parts.some((part) => typeof part === 'string');
  });
  if (hasFormula || !sharedFlows(state)[HEALTH]) return {};
  const { harms, healings } = workOutPulses(state);
  return {
    pulses: { harms: harms.filter(({ amount }) => amount > 0), healings: healings.filter(({ amount }) => amount > 0) },
  };
});

export function pulsesOf(state: State): Pulses {
  return sharedPulses(state).pulses ?? workOutPulses(state);
}

function workOutPulses(state: State): Pulses {
  const { situation, rules } = state;
  const harms: Harm[] = [];
  const healings: Healing[] = [];
  if (!is(state, 'life.alive')) return { harms, healings };
  const { all, gainScale } = flowsOf(state, rules.gauges[HEALTH] as GaugeSpec);
  for (const { region, traits, effect, veto } of situation.influences) {
    if (effect || !traits) continue;
    const [source, every] = [region?.name ?? veto.reason, region?.gauge?.need?.every ?? DEFAULT_PULSE_MS];
    const { damage, heal } = traits;
    if (damage) harms.push(harmOf(state, source, damage, every));
    if (heal)
      healings.push({
        source,
        amount: numberOf(state, heal.amount, AMOUNT) * gainScale,
        every: periodOf(state, heal.every ?? every),
      });
  }
  // Health moves by events, never along a line, so that every loss meets resistances and makes a cue.
  for (const flow of all) {
    const pulse = { source: flow.source, amount: (Math.abs(flow.perSecond) * rules.tick) / 1000, every: rules.tick };
    if (flow.perSecond > 0) healings.push(pulse);
    else harms.push({ ...pulse, kind: 'environmental', lethal: true, by: flow.by });
  }
  // Backwards, so that regeneration, which belongs to the first system, comes last.
  for (const healing of rules.hooks.healing.toReversed()) {
    const passive = healing(state);
    if (passive) healings.push({ ...passive, amount: passive.amount * gainScale });
  }
  return { harms, healings };
}

export function pulseHarms(state: State, chart: Settler): void {
  for (const harm of pulsesOf(state).harms) {
    const times = pulsesBetween(state.age - state.rules.tick, state.age, harm.every);
    if (times === 0 || !is(state, 'life.alive')) continue;
    suffer(state, harm, times);
    chart.settle(state);
  }
}

export function pulseHealings(state: State, chart: Settler): void {
  for (const { amount, every, source, waitsUntil } of pulsesOf(state).healings) {
    const times = pulsesBetween(state.age - state.rules.tick, state.age, every);
    if (times === 0 || !isWounded(state) || state.age <= (waitsUntil?.(state) ?? 0)) continue;
    heal(state, amount * times, source);
    chart.settle(state);
  }
}

export function isWounded(state: State): boolean {
  return gaugeValue(state, HEALTH) < lineAt(state, HEALTH).max;
}

export function pulsesDue(state: State): number {
  const { harms, healings } = pulsesOf(state);
  let due = Infinity;
  for (const { every } of harms) due = Math.min(due, nextPulse(state.age, every));
  for (const { every, waitsUntil } of healings) {
    if (isWounded(state)) due = Math.min(due, nextPulse(Math.max(state.age, waitsUntil?.(state) ?? 0), every));
  }
  return due;
}
