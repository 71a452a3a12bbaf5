import { eitherSide } from '../../engine/basics/either-side.js';

export const postureVetoes = {
  ...eitherSide({
    standing: 'are standing',
    crouching: 'are crouching',
    prone: 'are lying down',
    sliding: 'are sliding',
    climbing: 'are climbing',
    vaulting: 'are vaulting',
    knockedDown: 'have been knocked down',
  }),
  'posture.unreachable': 'You cannot do that from this position.',
};
