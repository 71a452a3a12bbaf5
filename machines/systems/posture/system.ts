/** Standing, crouching and lying down, and the three moves: a slide, a climb and a vault. */

import { oneOf, optionalDuration } from '../../engine/basics/kinds.js';
import { DEAD, TOO_WEAK } from '../../engine/basics/tags.js';
import type { System } from '../../engine/system.js';
import { renewTimer } from '../../engine/timers.js';
import { veto, whileAny, whileCoolingDown } from '../../engine/vetoes.js';
import { POSTURES, type Posture } from '../../types/names.js';
import { isTooTired } from '../stamina/gauge.js';
import { flooredField, postureChart } from './chart.js';

/** The postures that a player can ask for from each one. A slide also needs a sprint. */
const REACHABLE: Readonly<Record<Posture, readonly Posture[]>> = {
  standing: ['crouching', 'sliding', 'climbing', 'vaulting'],
  crouching: ['standing', 'prone'],
  prone: ['crouching'],
  sliding: [],
  climbing: ['standing'],
  vaulting: [],
};

export const postureSystem: System = {
  name: 'posture',
  regions: [
    {
      name: 'posture',
      isPublic: true,
      states: {
        standing: {},
        crouching: { tags: ['crouching'] },
        prone: { tags: ['prone'] },
        sliding: { tags: ['sliding'], timer: 'posture', whileAway: 'standing' },
        climbing: { tags: ['climbing'], whileAway: 'standing' },
        vaulting: { tags: ['vaulting'], timer: 'posture', whileAway: 'standing' },
      },
      chart: postureChart,
    },
  ],
  fields: [flooredField],
  timers: { posture: {}, knockDown: { tag: 'knockedDown' }, 'cooldown.posture': {}, 'cooldown.climb': {} },
  commands: {
    posture: {
      from: 'player',
      fields: { to: oneOf(POSTURES) },
      subjects: { all: () => POSTURES, of: ({ to }) => [to] },
      refusedWhile: ['down', 'hiding', 'catatonic', 'knockedDown'],
      vetoes(state, { to }) {
        const { posture, gait } = state.situation;
        const weakness = to === 'sliding' || to === 'climbing' || to === 'vaulting' ? whileAny(state, TOO_WEAK) : [];
        if (to === posture) return weakness;
        const isReachable = REACHABLE[posture].includes(to) && (to !== 'sliding' || gait === 'sprint');
        const { minimum } = state.rules.settings.posture.climbing;
        return [
          ...weakness,
          !isReachable && veto('posture', 'unreachable'),
          whileCoolingDown(state, 'posture', 'posture'),
          to === 'climbing' && whileCoolingDown(state, 'posture', 'climb'),
          to === 'climbing' && isTooTired(state, minimum) && veto('stamina', 'tired'),
        ];
      },
    },
    knockDown: {
      from: 'server',
      fields: { duration: optionalDuration },
      refusedWhile: DEAD,
      run: (state, { duration = state.rules.settings.posture.knockDown }) => renewTimer(state, 'knockDown', duration),
    },
  },
  checkerHints: () => ({
    posture: {
      regions: ['posture'],
      timers: ['posture', 'knockDown', 'cooldown.posture', 'cooldown.climb'],
      tags: ['knockedDown'],
      intents: POSTURES.map((to) => ({ type: 'posture', to })),
      commands: [{ type: 'knockDown' }],
      dependsOn: ['still', 'gait'],
    },
  }),
};
