import { eitherSide } from '../../engine/basics/either-side.js';

export const bondsTexts = {
  'bonds.free': 'Your hands are free.',
  'bonds.beingTied': 'Someone is tying you up.',
  'bonds.tied': 'You are tied up.',
  'bonds.struggling': 'You strain against your bonds.',
  'interrupted.tie': 'The knot was not finished.',
};

export const bondsVetoes = {
  ...eitherSide({
    'bonds.free': 'are not tied up',
    notTied: 'are not tied up',
    beingTied: 'are being tied up',
    tied: 'are tied up',
    struggling: 'are struggling',
    restrained: 'are restrained',
  }),
  inescapable: 'These bonds will not give.',
};
