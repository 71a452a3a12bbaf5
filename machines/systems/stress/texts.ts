import { eitherSide } from '../../engine/basics/either-side.js';

export const stressTexts = {
  'stress.calm': 'You feel calm.',
  'stress.uneasy': 'You feel uneasy.',
  'stress.distressed': 'You are distressed.',
  'stress.panicked': 'You are panicking.',
  'stress.terrified': 'You are terrified.',
  'stress.catatonic': 'You freeze in terror.',
  hallucination: 'Something is not right.',
  'hallucination.visual': 'Something moves at the edge of your sight.',
  'hallucination.audio': 'You hear steps behind you.',
  'hallucination.dialogue': 'A voice whispers your name.',
};

export const stressVetoes = eitherSide({
  calm: 'are calm',
  uneasy: 'are uneasy',
  distressed: 'are distressed',
  panicked: 'are panicking',
  panicking: 'are panicking',
  terrified: 'are terrified',
  catatonic: 'are frozen in terror',
  'perception.clear': 'are seeing clearly',
  hallucinating: 'are seeing things',
});
