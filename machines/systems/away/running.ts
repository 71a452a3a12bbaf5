/** What runs while a character is away, and what moves its needs meanwhile. */

import { setRate } from '../../engine/gauges.js';
import { NO_STATE } from '../../engine/situation.js';
import type { GaugeSpec, StateSpec } from '../../engine/specs.js';
import { draftAt, type State } from '../../engine/state.js';
import { setSwitches } from '../../engine/switches.js';
import { ACTION_COOLDOWN, RATE_DELAY, REGION_TIMER, resituate, timerOf } from '../../engine/timers.js';
import { rateNeeds } from '../needs/rates.js';

/** Entries of the rules' `away`. */
export interface Running {
  readonly timers: readonly string[];
  readonly needs: readonly string[];
}

export function timerRuns({ rules }: State, { timers, needs }: Running, name: string): boolean {
  if (name.startsWith(RATE_DELAY)) return needs.includes(name.split('.')[1] as string);
  if (name.startsWith(ACTION_COOLDOWN)) return timers.includes('cooldowns');
  if (name.startsWith(REGION_TIMER)) return timers.includes(name.slice(REGION_TIMER.length));
  return timers.includes(name) && !!rules.timers.get(name)?.mayRunAway;
}

export function runningGauges({ rules }: State, { needs }: Running): GaugeSpec[] {
  return rules.plainGauges.filter(({ name, need }) => need && needs.includes(name));
}

/**
 * A copy with the rates that needs have while it is away. It stands still and does nothing. And whatever would end with
 * time, but has its time stopped, does not count: a potion of 5 s would otherwise feed it for a month.
 */
export function atRest(state: State, running: Running): State {
  const { rules, situation } = state;
  const isStopped = (timer: string | undefined): boolean =>
    !!timer && (timerOf(state, timer)?.until ?? Infinity) < Infinity && !timerRuns(state, running, timer);
  const states = rules.regions.map(({ name, index, kind, initial, states: all }) => {
    const present = situation.states[index] as string;
    const { timer, whileAway } = all.get(present) as StateSpec;
    if (kind === 'activity') return initial;
    return whileAway ?? (isStopped(kind === 'custom' ? REGION_TIMER + name : timer) ? NO_STATE : present);
  });
  const rest = draftAt(state, state.age, 0);
  rest.situation = rules.situations.of(states, situation.extras, situation.switches);
  rest.timers = state.timers.filter(({ name }) => !(rules.timers.get(name)?.tag && isStopped(name)));
  rest.effects = state.effects.filter(
    ({ effect, until }) => running.timers.includes(effect) || (until === Infinity && !rules.agingEffects.has(effect)),
  );
  resituate(rest);
  setSwitches(rest);
  rateNeeds(rest);
  for (const gauge of rules.gauges) if (!gauge.need || !running.needs.includes(gauge.name)) setRate(rest, gauge, 0);
  return rest;
}
