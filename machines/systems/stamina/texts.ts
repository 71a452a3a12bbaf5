import { eitherSide } from '../../engine/basics/either-side.js';

export const staminaTexts = {
  'stamina.normal': 'You have caught your breath.',
  'stamina.low': 'You are short of breath.',
  'stamina.exhausted': 'You are exhausted.',
  winded: 'You are too tired to run.',
};

export const staminaVetoes = {
  ...eitherSide({
    exhausted: 'are exhausted',
    'stamina.low': 'are short of breath',
    'stamina.normal': 'are not tired',
  }),
  tired: 'You are too tired.',
};
