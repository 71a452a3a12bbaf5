import { Field } from '../../engine/field.js';
import type { Wish } from '../../types/names.js';

/** The gait that the player last asked for. It lasts until the next `move`, through death too. */
export const wishField = new Field<Wish, Wish>({
  key: 'wish',
  forPrediction: 'all',
  initial: 'idle',
  load: (saved, { rules }) => (rules.settings.steps && saved === 'jog' ? 'walk' : saved),
});

/** The wish is only the gait of the last step on tiles. Under free movement it would move the character for ever. */
export const isSteppingField = new Field<boolean>({
  key: 'stepping',
  forPrediction: 'nothing',
  isOptional: true,
  initial: false,
});
