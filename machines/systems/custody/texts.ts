import { eitherSide } from '../../engine/basics/either-side.js';

export const custodyTexts = {
  'custody.free': 'You have been released.',
  'custody.arrested': 'You are under arrest.',
  sentenceChanged: 'Your sentence has changed.',
  confiscate: 'Your weapons have been confiscated.',
};

export const custodyVetoes = eitherSide({
  'custody.free': 'are not under arrest',
  notArrested: 'are not under arrest',
  arrested: 'are under arrest',
});
