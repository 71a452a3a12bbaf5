/** What the present rules do not know is set aside, and comes back under rules that do. It still dies with the character. */

import { entryOf } from '../basics/entries.js';
import type { CompiledRules } from '../compiled-rules.js';
import type { SaveData } from '../settings/save-format.js';
import { ASIDE, OWN_REGION } from '../specs.js';
import type { State } from '../state.js';
import { REGION_TIMER } from '../timers.js';

/** Forgets what a death, or a respawn, would have ended had the rules known it. */
export function forgetSetAside(state: State, cause: 'death' | 'respawn'): void {
  const { setAside, rules } = state;
  if (!setAside) return;
  const gauges = cause === 'death' ? setAside.gauges : [];
  const isBand = (key: string): boolean =>
    gauges.some(([name]) => key === OWN_REGION + name || (key === name && key === 'stamina'));
  state.setAside = {
    ...setAside,
    states: setAside.states.filter(([key]) => rules.lastingRegions.has(key) || isBand(key)),
    gauges,
    timers: setAside.timers.filter(([name]) => rules.timers.get(name)?.endedBy === 'nothing'),
    effects: [],
  };
}

/** A built-in region that is switched off comes back in its first state. */
export function forgetRegionAside(state: State, region: string): void {
  const { setAside } = state;
  if (setAside) state.setAside = { ...setAside, states: setAside.states.filter(([key]) => key !== region) };
}

/** A region that has moved on does not go back to a state that was set aside. */
export function forgetStateAside(state: State, region: string): void {
  const { setAside } = state;
  if (!setAside) return;
  state.setAside = {
    ...setAside,
    states: setAside.states.filter(([key]) => key !== ASIDE + OWN_REGION + region),
    timers: setAside.timers.filter(([name]) => name !== ASIDE + REGION_TIMER + region),
  };
}

/**
 * The save with each state of a user's region put aside if the rules lack it, or brought back if they have it again.
 * Rules also lack it if they have a need of the region's name.
 */
export function withStatesSorted(save: SaveData, rules: CompiledRules): SaveData {
  let { states, timers } = save;
  for (const region of rules.regions) {
    if (region.kind !== 'custom' && region.kind !== 'need') continue;
    const key = region.savedAs;
    const present = entryOf(states, key);
    const isLacking = present !== undefined && !region.states.has(present);
    // A band follows from its gauge, so none is brought back.
    if (region.kind === 'need' && !isLacking) continue;
    const [aside, timer] = [entryOf(states, ASIDE + key), REGION_TIMER + region.name];
    const comesBack = region.kind === 'custom' && aside !== undefined && region.states.has(aside);
    if (!comesBack && !isLacking) continue;
    const [from, to] = comesBack ? [ASIDE, ''] : ['', ASIDE];
    // Of two states that the rules lack, the one set aside first is the character's own.
    const keepsOld = !comesBack && aside !== undefined;
    states = renamed(states, from + key, keepsOld ? undefined : to + key);
    timers = renamed(timers, from + timer, keepsOld ? undefined : to + timer);
  }
  return states === save.states ? save : { ...save, states, timers };
}

function renamed<T>(entries: [string, T][], from: string, to: string | undefined): [string, T][] {
  const value = entryOf(entries, from);
  const others = entries.filter(([key]) => key !== from && key !== to);
  return value === undefined || to === undefined ? others : [...others, [to, value]];
}
