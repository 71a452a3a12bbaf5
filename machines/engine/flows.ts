/** What moves each gauge steadily. */

import { NONE } from './basics/entries.js';
import { own } from './basics/own.js';
import { isFalling } from './basics/threshold.js';
import { numberOf, SIGNED } from './evaluate.js';
import type { Amount } from './formulas/term.js';
import { type GaugeSpec, HEALTH, type Rate } from './specs.js';
import { perSituation, type State } from './state.js';
import { isRunning, startTimer } from './timers.js';
import { activeTraits, amountOf, entryIn, product, sourceOf } from './traits.js';

/** The source of the flow that a gait, or a slide, causes. */
export const GAIT = 'gait';

export interface Flow {
  readonly source: string;
  readonly perSecond: number;
  /** A harm that can be switched on and off, and so counts for a whole tick once it has been on. */
  readonly isDrain: boolean;
  /** Who is credited, if it takes health. */
  readonly by?: string | undefined;
}

export interface Flows {
  readonly isPaused: boolean;
  readonly all: readonly Flow[];
  readonly net: number;
  readonly gainScale: number;
  readonly drainScale: number;
}

/** Told of each term of a rate that is not a flow. Only `explain` gives one. */
export type Note = (source: string, perSecond: number) => void;

/** By the gauge's index. A gauge whose flows differ between the characters in the situation has none. */
export const sharedFlows = perSituation((state) =>
  state.rules.gauges.map((gauge) => (isPersonal(state, gauge) ? undefined : workOutFlows(state, gauge))),
);

export function flowsOf(state: State, gauge: GaugeSpec): Flows {
  return sharedFlows(state)[gauge.index] ?? workOutFlows(state, gauge);
}

const personalFlows = perSituation((state) => ({ exist: sharedFlows(state).includes(undefined) }));

export function hasPersonalFlows(state: State): boolean {
  return personalFlows(state).exist;
}

function isPersonal({ situation }: State, { name, rates }: GaugeSpec): boolean {
  const varies = (amount: Amount | undefined, effect?: string): boolean =>
    typeof amount === 'string' || (amount !== undefined && effect !== undefined);
  return (
    rates.some(({ perSecond, delay }) => delay || varies(perSecond)) ||
    situation.influences.some(({ effect, traits }) =>
      [traits?.perSecond, traits?.gainScale, traits?.drainScale].some((map) => map && varies(own(map, name), effect)),
    )
  );
}

/** The first rate that applies, and is not held back. */
export function rateOf(state: State, { rates }: GaugeSpec): Rate | undefined {
  return rates.find(
    ({ when, delay }) => (!when || state.situation.meets(when)) && !(delay && isRunning(state, delay.timer)),
  );
}

/** A command has pushed a gauge: holds back each rate with a `delay` that goes the other way. */
export function delayRates(state: State, gauge: number, push: number): void {
  for (const { delay, perSecond } of state.rules.gauges[gauge]?.rates ?? NONE) {
    if (delay && numberOf(state, perSecond, SIGNED) * push < 0) startTimer(state, delay.timer, delay.ms);
  }
}

/** `explain` gives scales of its own, to see what each does. */
export function workOutFlows(
  state: State,
  gauge: GaugeSpec,
  gainScale = product(state, entryIn('gainScale', gauge.name)),
  drainScale = product(state, entryIn('drainScale', gauge.name)),
): Flows {
  const isPaused = state.situation.isPaused(gauge);
  const rate = rateOf(state, gauge);
  const isSwitchable = gauge.rates.length > 1 || !!rate?.when || typeof rate?.perSecond === 'string';
  const amounts: [source: string, amount: number, by?: string | undefined][] = [
    ['rate', numberOf(state, rate?.perSecond ?? 0, SIGNED)],
    ...state.rules.hooks.flows.flatMap((flows) => flows(state, gauge)),
  ];
  for (const active of activeTraits(state)) {
    const given = active.traits.perSecond && own(active.traits.perSecond, gauge.name);
    if (!given) continue;
    const source = sourceOf(active);
    const by = gauge.index === HEALTH ? active.dose?.by : undefined;
    const same = amounts.find((it) => it[0] === source && it[2] === by);
    if (same) same[1] += amountOf(state, active, given);
    else amounts.push([source, amountOf(state, active, given), by]);
  }
  const all = (isPaused ? [] : amounts)
    .map(([source, amount, by]) => ({
      source,
      perSecond: amount * (amount > 0 ? gainScale : drainScale),
      isDrain: isHarmful(gauge, amount) && (source !== 'rate' || isSwitchable),
      by,
    }))
    .filter(({ perSecond }) => perSecond !== 0);
  return { isPaused, all, net: netOf(all), gainScale, drainScale };
}

/** Whether a rate takes the gauge toward trouble: toward one of its bands or, if it has none, down. */
function isHarmful({ bands }: GaugeSpec, perSecond: number): boolean {
  if (perSecond === 0) return false;
  return bands.length === 0 ? perSecond < 0 : bands.some((band) => isFalling(band.enter) === perSecond < 0);
}

export function netOf(flows: readonly Flow[]): number {
  let net = 0;
  for (const flow of flows) net += flow.perSecond;
  return net;
}

/** The flows, with each pending drain in place of a weaker flow from its source. */
export function withPendingDrains(state: State, gauge: GaugeSpec, flows: readonly Flow[]): readonly Flow[] {
  let merged = flows;
  for (const { gauge: name, source, perSecond } of state.pendingDrains) {
    if (name !== gauge.name) continue;
    const present = merged.find((flow) => flow.source === source);
    if (present?.isDrain && Math.abs(present.perSecond) >= Math.abs(perSecond)) continue;
    merged = [...merged.filter((flow) => flow !== present), { source, perSecond, isDrain: true }];
  }
  return merged;
}
