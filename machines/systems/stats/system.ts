/** Named numbers that do not move with time: a skill, a load, or an output that the game reads. */

import { z } from 'zod';
import { withEntry } from '../../engine/basics/entries.js';
import { invalid, quote } from '../../engine/basics/error.js';
import { expectName } from '../../engine/basics/nearest.js';
import { text } from '../../engine/basics/validate.js';
import { SIGNED } from '../../engine/evaluate.js';
import type { System } from '../../engine/system.js';
import { statBasesField, statDue, statOf } from './value.js';

export const statsSystem: System = {
  name: 'stats',
  fields: [statBasesField],
  commands: {
    setStat: {
      from: 'server',
      writes: ({ stat }) => [`stat:${stat}`],
      schema: { stat: text, value: z.number().min(SIGNED[0]).max(SIGNED[1]) },
      checkNames({ settings: { stats } }, { stat }) {
        expectName('invalidCommand', 'stat', stats, ['stat'], stat);
        if (typeof stats[stat] === 'string')
          throw invalid('invalidCommand', ['stat'], `${quote(stat)} is derived by a formula, so it cannot be set`);
      },
      run: (state, { stat, value }) => statBasesField.set(state, withEntry(statBasesField.of(state), stat, value + 0)),
    },
  },
  // The view shows every stat, so one that reads a moving gauge is due with it.
  due: (state) => Math.min(...Object.keys(state.rules.settings.stats).map((name) => statDue(state, name))),
  view(state) {
    const stats: Record<string, number> = {};
    for (const name of Object.keys(state.rules.settings.stats)) stats[name] = statOf(state, name);
    return { stats };
  },
};
