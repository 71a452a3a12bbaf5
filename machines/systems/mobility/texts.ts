import { eitherSide } from '../../engine/basics/either-side.js';

export const mobilityTexts = {
  'mobility.able': 'You can move freely again.',
  'mobility.incapacitated': 'You can barely move.',
};

export const mobilityVetoes = eitherSide({
  incapacitated: 'can barely move',
  'mobility.able': 'can move freely',
});
