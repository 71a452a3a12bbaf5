/** Deadlines. A timer exists only while it runs: the last phase of a tick removes those that have run out. */
import { LIMITS } from './basics/limits.js';
import { wholeTicks } from './basics/numbers.js';
import type { Extra } from './situation.js';
import type { State, Timer } from './state.js';

/** Prefixes keep the user's names apart from the built-in timers, which have none. */
export const COOLDOWN = 'cooldown.';
export const ACTION_COOLDOWN = 'action.';
export const REGION_TIMER = 'region.';
/** Then the need's name, a dot, and the place of the rate that is held back. */
export const RATE_DELAY = 'delay.';

/** The age at which something that starts now ends. null means no end. */
export function deadline(state: State, durationMs: number | null): number {
  return durationMs === null
    ? Infinity
    : state.age + wholeTicks(Math.min(durationMs, LIMITS.durationMs), state.rules.tick);
}

/** A deadline moved later. */
export function extended(state: State, until: number, durationMs: number | null): number {
  return until === Infinity || durationMs === null ? Infinity : deadline(state, until - state.age + durationMs);
}

export function timerOf(state: State, name: string): Timer | undefined {
  for (const timer of state.timers) if (timer.name === name) return timer;
  return undefined;
}

export function isRunning(state: State, name: string): boolean {
  return timerOf(state, name) !== undefined;
}

export function startTimer(state: State, name: string, durationMs: number | null): void {
  setTimer(state, name, deadline(state, durationMs));
}

/** Starts a timer, unless it is running with a later deadline. */
export function prolongTimer(state: State, name: string, durationMs: number | null): void {
  const until = deadline(state, durationMs);
  if (until > (timerOf(state, name)?.until ?? 0)) setTimer(state, name, until);
}

/** The same, for a timer that no command ends: an endless one gives way to any other, or nothing could stop it. */
export function renewTimer(state: State, name: string, durationMs: number | null): void {
  if (timerOf(state, name)?.until === Infinity) startTimer(state, name, durationMs);
  else prolongTimer(state, name, durationMs);
}

export function startCooldown(state: State, name: string, durationMs: number): void {
  if (durationMs > 0 && !state.step.isNewLife) startTimer(state, COOLDOWN + name, durationMs);
}

export function setTimer(state: State, name: string, until: number, length = until - state.age): void {
  const others = state.timers.filter((timer) => timer.name !== name);
  if (until > state.age) others.push({ name, until, length });
  state.timers = others;
  if (state.rules.timers.get(name)?.tag) resituate(state);
}

/** Moves a running timer's end, and its length with it. null makes it endless, and with no time left it stops. */
export function extendTimer(state: State, name: string, addMs: number | null): void {
  const timer = timerOf(state, name);
  if (!timer) return;
  const { until, length } = timer;
  const later = extended(state, until, addMs);
  setTimer(state, name, later, later === Infinity ? Infinity : length + later - until);
}

export function stopTimer(state: State, name: string): void {
  if (isRunning(state, name)) setTimer(state, name, state.age);
}

/** Removes the timers that have run out, and says whether there were any. */
export function expireTimers(state: State): boolean {
  const { timers, age } = state;
  for (const { name, until } of timers) if (until <= age) stopTimer(state, name);
  return state.timers !== timers;
}

/** Brings the situation up to date after a change of flags, effects, activities or timers that grant a tag. */
export function resituate(state: State): void {
  const extras: Extra[] = [];
  const add = (kind: Extra['kind'], name: string): void => {
    if (!extras.some((it) => it.kind === kind && it.name === name)) extras.push({ kind, name });
  };
  for (const name of state.flags.map(([flag]) => flag).sort()) add('flag', name);
  if (state.timers.length > 0)
    for (const [timer, { tag }] of state.rules.timers) if (tag && isRunning(state, timer)) add('timer', tag);
  for (const { effect } of state.effects) add('effect', effect);
  for (const extrasOf of state.rules.hooks.extras) for (const { kind, name } of extrasOf(state)) add(kind, name);
  const { states, switches, extras: old } = state.situation;
  const isSame = (extra: Extra, index: number): boolean =>
    extra.kind === old[index]?.kind && extra.name === old[index].name;
  if (extras.length !== old.length || !extras.every(isSame))
    state.situation = state.rules.situations.of(states, extras, switches);
}
