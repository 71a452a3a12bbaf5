import { eitherSide } from '../../engine/basics/either-side.js';

export const gaitTexts = {
  footstep: 'You step on {surface}.',
  landing: 'You land on {surface}.',
};

export const gaitVetoes = eitherSide({
  moving: 'are moving',
  sprinting: 'are sprinting',
  'gait.idle': 'are standing still',
});
