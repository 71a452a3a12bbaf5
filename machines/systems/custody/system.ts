/** Arrest. It lasts a sentence, makes a character helpless, and by default runs on through death and respawn. */

import { NONE } from '../../engine/basics/entries.js';
import { optionalDuration, optionalToggle, signedDuration } from '../../engine/basics/kinds.js';
import { DEAD } from '../../engine/basics/tags.js';
import { forgetRegionAside } from '../../engine/saves/set-aside.js';
import { cue, is } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { veto, whileAny } from '../../engine/vetoes.js';
import { changeSentence, custodyChart } from './chart.js';

export const custodySystem: System = {
  name: 'custody',
  isOptional: true,
  regions: [
    {
      name: 'custody',
      isPublic: true,
      outlastsRespawn: true,
      states: { free: {}, arrested: { tags: ['arrested', 'restrained'], timer: 'arrest', isUrgent: true } },
      chart: custodyChart,
    },
  ],
  timers: { arrest: { shown: 'withBar', mayRunAway: true, endedBy: 'nothing' } },
  cues: {
    confiscate: { fields: {}, firedBy: ['custody'] },
    sentenceChanged: { fields: { add: 'number' }, firedBy: ['custody'] },
  },
  commands: {
    arrest: {
      from: 'server',
      isUrgent: true,
      fields: { duration: optionalDuration, extend: optionalToggle },
      refusedWhile: DEAD,
      vetoes: (state, { extend }) => (extend ? NONE : whileAny(state, ['arrested'])),
      run: (state) => forgetRegionAside(state, 'bonds'),
    },
    release: { from: 'server' },
    sentence: {
      from: 'server',
      writes: () => ['region:custody'],
      isUrgent: true,
      fields: { add: signedDuration },
      vetoes: (state) => [!is(state, 'custody.arrested') && veto('custody', 'notArrested')],
      run(state, { add }) {
        changeSentence(state, add);
        cue(state, { type: 'sentenceChanged', add });
      },
    },
  },
  checkerHints: () => ({
    custody: {
      regions: ['custody'],
      timers: ['arrest'],
      commands: [{ type: 'arrest' }, { type: 'release' }],
      roles: ['helpless'],
      isFrozen: (state) => !is(state, 'custody.arrested'),
    },
  }),
};
