import { own } from '../../engine/basics/own.js';
import { Field } from '../../engine/field.js';
import type { Spot } from '../../engine/host.js';
import type { Settings } from '../../engine/specs.js';
import { is, type State } from '../../engine/state.js';
import type { PeekDirection } from '../../types/names.js';
import type { SpotKind } from './settings.js';

type HidingRules = NonNullable<Settings['hiding']>;

/** A hider whose spot is gone or full comes back with none, and so is exposed. */
export const spotField: Field<Spot | null> = new Field<Spot | null, string | null>({
  key: 'spot',
  forPrediction: 'all',
  initial: null,
  save: (spot) => spot?.id ?? null,
  load(id, state) {
    const spot = id === null || is(state, 'hiding.exposed') ? undefined : findSpot(state, id);
    return spot && state.host.hasRoom(spot) ? spot : null;
  },
});

export const peekField = new Field<PeekDirection | null>({
  key: 'peek',
  forPrediction: 'all',
  initial: null,
});

/** The last answer of the host's `seen` probe. */
export const seenField = new Field({ key: 'seen', forPrediction: 'all', initial: false });

export function hidingRules(state: State): HidingRules {
  return state.rules.settings.hiding as HidingRules;
}

/** Undefined for no spot, and for a kind that this character's rules lack. */
export function kindOf(state: State, spot: Spot | null | undefined = spotField.of(state)): SpotKind | undefined {
  return spot ? own(state.rules.settings.hiding?.spots ?? {}, spot.kind) : undefined;
}

/** The spot of this id, if it exists and the character's rules know its kind. */
export function findSpot(state: State, id: string): Spot | undefined {
  const spot = state.host.spot(id);
  return spot && kindOf(state, spot) ? spot : undefined;
}

/** Hidden or peeking: all the way in. */
export function isConcealed(state: State): boolean {
  return spotField.of(state) !== null && (is(state, 'hidden') || is(state, 'peeking'));
}

export function isInFixedSpot(state: State): boolean {
  return spotField.of(state) !== null && !!kindOf(state)?.fixed;
}

/** Someone who might notice a character. */
export interface Watcher {
  distance: number;
  /** How far the watcher sees someone who has no concealment. */
  range: number;
  /** True by default. */
  lineOfSight?: boolean;
}

export function isDetectable(state: State, { distance, range, lineOfSight = true }: Watcher): boolean {
  const spot = spotField.of(state);
  if (!spot) return true;
  const full = spot.concealment ?? kindOf(state)?.concealment ?? 0;
  const kept = is(state, 'hidden') ? 1 : is(state, 'peeking') ? 1 - hidingRules(state).peek.exposure : 0;
  const radius = range * (1 - full * kept);
  return lineOfSight && radius > 0 && distance <= radius + 1e-9;
}
