import { RESTRAINTS } from '../../engine/basics/tags.js';
import { Field } from '../../engine/field.js';
import { is, type State } from '../../engine/state.js';
import { unlessAllowed } from '../custody/allows.js';

export interface Tie {
  /** The captor, until the knot is tied. */
  by: string | null;
  force: boolean;
  escapable: boolean;
  /** Struggles completed so far. */
  struggles: number;
}

export const tieField = new Field<Tie | null, Tie | null>({
  key: 'tie',
  // The view names a captor only until the knot is tied.
  forPrediction: { pick: (tie, state, mask) => (is(state, 'beingTied') ? tie : mask(tie)) },
  initial: null,
});

/** Movement since the last tick counts. */
export function hasMoved(state: State): boolean {
  return is(state, 'moving') || state.movedUntil >= state.host.ageOf(state);
}

/** Why the character `id` cannot go on tying this one, if it cannot. */
export function captorFault({ host }: State, id: string): string | undefined {
  const captor = host.stateOf(id);
  if (!captor) return (host.standIn(id) ?? { fault: 'captorGone' }).fault;
  if (is(captor, 'down')) return 'captorDown';
  if (captor.situation.meets(unlessAllowed(captor.rules.settings, 'tie', RESTRAINTS))) return 'captorRestrained';
  return hasMoved(captor) ? 'captorMoving' : undefined;
}
