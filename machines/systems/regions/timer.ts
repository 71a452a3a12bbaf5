import { numberOf, PERIOD } from '../../engine/evaluate.js';
import type { State } from '../../engine/state.js';
import { isRunning, REGION_TIMER, startTimer, stopTimer } from '../../engine/timers.js';

/** Starts the timer of a user's region, if its present state has a duration. */
export function startRegionTimer(state: State, region: string): void {
  const duration = state.rules.settings.regions[region]?.states[state.situation.stateOf(region) as string]?.duration;
  if (duration === undefined) stopTimer(state, REGION_TIMER + region);
  else if (!isRunning(state, REGION_TIMER + region))
    startTimer(state, REGION_TIMER + region, numberOf(state, duration, PERIOD));
}

/** For the states that a character is in without having entered them: at spawn, and after respawn. */
export function startRegionTimers(state: State): void {
  for (const region of Object.keys(state.rules.settings.regions)) startRegionTimer(state, region);
}
