import { eitherSide } from '../../engine/basics/either-side.js';

export const hidingTexts = {
  'hiding.hidden': 'You are hidden.',
  'hiding.exposed': 'You are out in the open.',
  absorbed: 'Your hiding place takes the blow.',
  'interrupted.hide': 'You cannot hide there.',
  compromised: 'You have been spotted.',
};

export const hidingVetoes = {
  ...eitherSide({
    exposed: 'are out in the open',
    notHidden: 'are not hidden',
    hiding: 'are in a hiding place',
    hidden: 'are hidden',
    peeking: 'are peeking out',
    holdingBreath: 'are trying not to breathe',
  }),
  'hiding.noSpot': 'There is nowhere to hide.',
  'hiding.occupied': 'There is no room in there.',
  noPeeking: 'You cannot see out from here.',
};
