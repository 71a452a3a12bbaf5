/** Which changes a crash must not undo, as the systems' definitions have them. */

import { BUILT_IN_REGIONS } from '../systems/list.js';
import type { Command, CommandType } from '../types/commands.js';
import type { Cue } from '../types/cues.js';
import { COMMANDS } from './command-table.js';

/** The `reason` of each urgent state, by `region.state`. */
const URGENT_STATES: ReadonlyMap<string, string> = new Map(
  BUILT_IN_REGIONS.flatMap(({ name, states }) =>
    Object.entries(states).flatMap(([state, it]) => (it.isUrgent ? [[`${name}.${state}`, it.reason ?? state]] : [])),
  ),
);

/**
 * Whether a cue, or an accepted command, is a change to save at once, such as a death or a longer sentence.
 * A keeper does this by itself.
 */
export function isUrgent(event: Cue | Command): boolean {
  if (event.type !== 'changed') return !!COMMANDS.get(event.type as CommandType)?.isUrgent;
  const [from, to] = [event.from, event.to].map((state) => URGENT_STATES.get(`${event.region}.${state}`));
  return from !== to;
}

export function isInUrgentState(character: { is(tag: string): boolean }): boolean {
  return [...URGENT_STATES.keys()].some((tag) => character.is(tag));
}
