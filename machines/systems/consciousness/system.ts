/** Sleep, which heals, and knock-outs. Both leave a character down. */

import { optionalDuration } from '../../engine/basics/kinds.js';
import { DEAD, DYING, HELPLESS } from '../../engine/basics/tags.js';
import { is } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { isRunning } from '../../engine/timers.js';
import { veto } from '../../engine/vetoes.js';
import { unlessAllowed } from '../custody/allows.js';
import { consciousnessChart } from './chart.js';

export const consciousnessSystem: System = {
  name: 'consciousness',
  isOptional: true,
  regions: [
    {
      name: 'consciousness',
      isPublic: true,
      states: {
        awake: {},
        dozing: { tags: ['dozing'], timer: 'sleep' },
        sleeping: { tags: ['sleeping', 'down'] },
        knockedOut: { tags: ['knockedOut', 'down'], isUrgent: true },
      },
      chart: consciousnessChart,
    },
  ],
  timers: { sleep: { shown: 'withBar' }, knockOut: { shown: 'withBar', mayRunAway: true } },
  commands: {
    sleep: {
      from: 'player',
      refusedWhile: (rules) => unlessAllowed(rules, 'sleep', [...HELPLESS, 'hiding', 'moving']),
    },
    wake: {
      from: 'player',
      refusedWhile: [DYING, ...DEAD],
      vetoes: (state) => [isRunning(state, 'knockOut') && veto('consciousness', 'knockedOut')],
    },
    knockOut: { from: 'server', isUrgent: true, fields: { duration: optionalDuration }, refusedWhile: DEAD },
    rouse: { from: 'server' },
  },
  healing(state) {
    const pulse = state.rules.settings.consciousness?.sleepHealing;
    return pulse && is(state, 'sleeping') ? { ...pulse, source: 'sleep' } : undefined;
  },
  checkerHints: () => ({
    consciousness: {
      regions: ['consciousness'],
      timers: ['sleep', 'knockOut'],
      intents: [{ type: 'sleep' }, { type: 'wake' }],
      commands: [{ type: 'knockOut' }, { type: 'rouse' }],
      dependsOn: ['gait', 'helpless', 'hiding'],
      roles: ['helpless', 'still'],
    },
  }),
};
