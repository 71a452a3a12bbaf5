import { eitherSide } from '../../engine/basics/either-side.js';

export const flashlightVetoes = {
  ...eitherSide({
    'flashlight.on': 'have a light on',
    'flashlight.off': 'have no light on',
  }),
  'flashlight.drained': 'The battery is flat.',
};
