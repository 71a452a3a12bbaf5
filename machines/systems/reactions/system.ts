/** Commands that the rules themselves send: as something starts or ends, on a rhythm, or on a cue. */

import { number, optional, optionalText, text } from '../../engine/basics/kinds.js';
import { cue } from '../../engine/state.js';
import { keepRhythms, periodsField, repeatsDue, rhythmsField } from '../../engine/stepping/rhythms.js';
import type { System } from '../../engine/system.js';

export const reactionsSystem: System = {
  name: 'reactions',
  fields: [rhythmsField, periodsField],
  cues: {
    signal: { fields: { name: 'string', amount: 'number', by: 'string' }, firedBy: [] },
  },
  commands: {
    signal: {
      from: 'server',
      writes: () => ['cue:signal'],
      fields: { name: text, amount: optional(number()), by: optionalText },
      run: (state, { name, amount = 1, by = null }) => cue(state, { type: 'signal', name, amount, by }),
    },
  },
  // Not a rate, but this is the moment at which every step and every load has settled.
  rate: keepRhythms,
  due: repeatsDue,
};
