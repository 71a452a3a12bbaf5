import { eitherSide } from '../../engine/basics/either-side.js';

export const consciousnessTexts = {
  'consciousness.awake': 'You are awake.',
  'consciousness.dozing': 'You start to doze.',
  'consciousness.sleeping': 'You fall asleep.',
  'consciousness.knockedOut': 'You are knocked out.',
  'interrupted.sleep': 'You cannot get to sleep.',
};

export const consciousnessVetoes = eitherSide({
  awake: 'are awake',
  dozing: 'are dozing',
  sleeping: 'are asleep',
  knockedOut: 'are knocked out',
});
