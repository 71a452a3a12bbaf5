/** What a formula that is read once may know besides its own character. */

import type { Cue } from '../types/cues.js';
import type { Path } from './basics/error.js';
import { own } from './basics/own.js';
import type { Value } from './formulas/term.js';
import type { ReactionEntry } from './settings/reactions.js';
import type { Dose } from './state.js';
import { draftNow, type State } from './state.js';

/** A hit as it comes into a stage. Periodic damage has a `source`, and no `zone`. */
export interface Blow {
  readonly amount: number;
  readonly kind: string;
  readonly zone: string | null;
  readonly tags: readonly string[];
  readonly source: string | null;
  readonly by: string | null;
}

export interface Scope {
  /** The id of the second character that the rule concerns. */
  readonly other?: string | null | undefined;
  /** Who is credited with the commands that the character is sent. */
  readonly by?: string | undefined;
  readonly cue?: Cue;
  readonly dose?: Dose;
  readonly hit?: Blow;
}

export const NO_SCOPE: Scope = {};

/** A list of reactions that has been set off. */
export type Reactions = readonly [list: readonly ReactionEntry[] | undefined, scope: Scope];

/**
 * Reads something of another character, as it is now. `key` names the question, so that a journal can keep the answer
 * and a stand-in can give it again.
 */
export function readOther<T extends Value>(
  state: State,
  id: string | null | undefined,
  key: string,
  read: (other: State) => T,
  ifAbsent: T,
): T {
  if (id === null || id === undefined) return ifAbsent;
  if (id === state.id) return read(state);
  const { host } = state;
  const other = host.stateOf(id);
  const value = other ? read(draftNow(other)) : ((own(host.standIn(id)?.values ?? {}, key) as T) ?? ifAbsent);
  host.noteRead?.(id, key, value);
  return value;
}

export function isPresent(state: State, id: string | null | undefined): boolean {
  return readOther<boolean>(state, id, 'other', () => true, false);
}

/** In an effect, all but its `duration` is read for one dose. */
export function isReadForDose(path: Path): boolean {
  return path[0] === 'effects' && path[2] !== 'duration';
}

export function isInStage(path: Path): boolean {
  return path[0] === 'damage' && path[1] === 'stages';
}

/** The type of cue that the reaction at a path answers, if it answers one. */
export function cueAt(path: Path): Cue['type'] | undefined {
  return !isInStage(path) && path.at(-2) === 'on' && path.length > 3 ? (path.at(-1) as Cue['type']) : undefined;
}
