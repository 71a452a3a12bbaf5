/** Being incapacitated, by a cause or by the host's hold, and the `recapacitate` gate that is the way back. */

import { entryOf, NONE, withEntry } from '../../engine/basics/entries.js';
import { optionalDuration, optionalText } from '../../engine/basics/kinds.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { DEAD } from '../../engine/basics/tags.js';
import type { State } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { deadline } from '../../engine/timers.js';
import { overLimit } from '../../engine/vetoes.js';
import { DEFAULT_SOURCE } from '../../types/names.js';
import { holdsField, isRecoveryVetoedField, mobilityChart, RETRY } from './chart.js';

export const mobilitySystem: System = {
  name: 'mobility',
  regions: [
    { name: 'mobility', states: { able: {}, incapacitated: { tags: ['incapacitated'] } }, chart: mobilityChart },
  ],
  fields: [holdsField, isRecoveryVetoedField],
  timers: { [RETRY]: { shown: 'never' } },
  commands: {
    incapacitate: {
      from: 'server',
      fields: { source: optionalText, duration: optionalDuration },
      refusedWhile: DEAD,
      vetoes: (state, { source = DEFAULT_SOURCE }) => [overLimit(holdsField.of(state), source, LIMITS.holds)],
      run(state, { source = DEFAULT_SOURCE, duration = null }) {
        const holds = holdsField.of(state);
        const until = Math.max(deadline(state, duration), entryOf(holds, source) ?? 0);
        if (until > state.age) holdsField.set(state, withEntry(holds, source, until));
      },
    },
    recapacitate: {
      from: 'server',
      fields: { source: optionalText },
      // Dropping one's own hold is not a request to get up.
      isAlwaysOk: ({ source }) => source !== undefined,
      refusedWhile: ({ mobility }) => mobility.causes,
      run: (state, { source }) =>
        holdsField.set(state, source === undefined ? NONE : withEntry(holdsField.of(state), source, undefined)),
    },
  },
  expire(state) {
    if (firstHoldEnds(state) > state.age) return false;
    holdsField.set(
      state,
      holdsField.of(state).filter(([, until]) => until > state.age),
    );
    return true;
  },
  due: firstHoldEnds,
  viewShape: { holds: { items: 'string' } },
  view(state, view) {
    view.holds = holdsField.of(state).map(([source]) => source);
  },
  checkerHints: ({ mobility }) => ({
    mobility: {
      regions: ['mobility'],
      commands: [{ type: 'incapacitate', duration: 5000 }, { type: 'recapacitate' }],
      reads: [mobility.causes],
      roles: ['still'],
      memory: (state) => holdsField.of(state).length,
      changesAt: firstHoldEnds,
    },
  }),
};

function firstHoldEnds(state: State): number {
  let first = Infinity;
  for (const [, until] of holdsField.of(state)) first = Math.min(first, until);
  return first;
}
