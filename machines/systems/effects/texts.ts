import { eitherSide } from '../../engine/basics/either-side.js';

export const effectsTexts = {
  effectApplied: 'You are affected by {effect}.',
  'effectApplied.poison': 'You have been poisoned.',
  'effectApplied.bleeding': 'You are bleeding.',
  'effectApplied.slow': 'You are slowed.',
  'effectApplied.invincible': 'Nothing can hurt you.',
  'effectApplied.breathless': 'You cannot catch your breath.',
  'effectApplied.infected': 'You have an infection.',
  'effectApplied.painkiller': 'The pain fades.',
  effectPulse: 'You feel the {effect}.',
  effectEnded: 'An effect wears off: {effect}.',
};

export const effectsVetoes = {
  ...eitherSide({
    poison: 'are poisoned',
    bleeding: 'are bleeding',
    slow: 'are slowed',
    invincible: 'cannot be hurt',
    breathless: 'are out of breath',
    infected: 'have an infection',
    painkiller: 'have taken a painkiller',
  }),
  'effect.*': 'You are affected by {reason}.',
};
