/** Commands that the rules themselves send: as something starts or ends, on a rhythm, or on a cue. */

import { z } from 'zod';
import { text } from '../../engine/basics/validate.js';
import { cue } from '../../engine/state.js';
import { keepRhythms, repeatsDue, rhythmsField } from '../../engine/stepping/triggers.js';
import type { System } from '../../engine/system.js';

export const reactionsSystem: System = {
  name: 'reactions',
  fields: [rhythmsField],
  cues: {
    signal: { fields: { name: 'string', amount: 'number' }, firedBy: [] },
  },
  commands: {
    signal: {
      from: 'server',
      writes: () => ['cue:signal'],
      schema: { name: text, amount: z.number().optional() },
      run: (state, { name, amount = 1 }) => cue(state, { type: 'signal', name, amount }),
    },
  },
  // Not a rate, but this is the moment at which every step and every load has settled.
  rate: keepRhythms,
  due: repeatsDue,
};
