import { z } from 'zod';
import { Field } from '../core/field.js';
import type { Wish } from '../core/names.js';
import { WISHES } from '../core/names.js';
import type { State } from '../core/state.js';

/** The gait that the player last asked for. It lasts until the next `move`, through death too. */
export const wishField = new Field<Wish, Wish>({
  key: 'wish',
  schema: z.enum(WISHES),
  initial: 'idle',
  load: (saved, { rules }) => (rules.settings.steps && saved === 'jog' ? 'walk' : saved),
});

/** On tiles the wish is only the gait of the last step. Carried over to rules without tiles, it would move the character for ever. */
export function forgetLastStep(state: State, old: State): void {
  if (old.rules.settings.steps && !state.rules.settings.steps) wishField.set(state, 'idle');
}
