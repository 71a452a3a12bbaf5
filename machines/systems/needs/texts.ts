import { eitherSide } from '../../engine/basics/either-side.js';

export const needsTexts = {
  'hunger.low': 'You are hungry.',
  'hunger.empty': 'You are starving.',
  'thirst.low': 'You are thirsty.',
  'thirst.empty': 'You are dying of thirst.',
  'temperature.cold': 'You are freezing.',
  'temperature.hot': 'You are overheating.',
  'breath.empty': 'You are out of air.',
  'hygiene.dirty': 'You need a wash.',
  'immunity.sick': 'You feel ill.',
  'immunity.empty': 'You are gravely ill.',
};

export const needsVetoes = {
  ...eitherSide({
    'hunger.ok': 'are not hungry',
    'hunger.low': 'are hungry',
    'hunger.empty': 'are starving',
    starving: 'are starving',
    'thirst.ok': 'are not thirsty',
    'thirst.low': 'are thirsty',
    'thirst.empty': 'are dying of thirst',
    dehydrated: 'are dying of thirst',
    'temperature.ok': 'are neither hot nor cold',
    cold: 'are freezing',
    hot: 'are overheating',
    'breath.ok': 'have enough air',
    'breath.empty': 'are out of air',
    suffocating: 'are out of air',
    'hygiene.ok': 'are clean',
    dirty: 'need a wash',
    'immunity.ok': 'are not ill',
    sick: 'are ill',
    'immunity.empty': 'are gravely ill',
  }),
  'needs.full': 'You have had enough.',
  lacking: 'You do not have enough for that.',
};
