/** Totals over a character's whole life. It only listens: nothing in the rules depends on it. */

import { entryOf, withEntry } from '../../engine/basics/entries.js';
import { number, optional, text } from '../../engine/basics/kinds.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { bounded } from '../../engine/basics/numbers.js';
import type { System } from '../../engine/system.js';
import { overLimit } from '../../engine/vetoes.js';
import { addToTotal, clickStopwatch, totalsField } from './totals.js';

export const metricsSystem: System = {
  name: 'metrics',
  fields: [totalsField],
  commands: {
    record: {
      from: 'server',
      fields: { metric: text, amount: optional(number()) },
      vetoes: (state, { metric }) => [overLimit(totalsField.of(state).recorded, metric, LIMITS.metrics)],
      run(state, { metric, amount = 1 }) {
        const totals = totalsField.of(state);
        const total = bounded((entryOf(totals.recorded, metric) ?? 0) + amount);
        totalsField.set(state, { ...totals, recorded: withEntry(totals.recorded, metric, total) });
      },
    },
  },
  onNotice(state, notice) {
    const cue = notice.type === 'delivery' ? notice.delivery.cue : undefined;
    if (cue?.type === 'dealt') addToTotal(state, 'damageDealt', cue.amount);
  },
  onChange(state, from, to) {
    clickStopwatch(state, from.tags[0], 1);
    clickStopwatch(state, to.tags[0], -1);
  },
};
