/** What the host says of a character, such as that it is in a vehicle. A flag is a tag while any source holds it. */

import { optionalText, text, toggle } from '../../engine/basics/kinds.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { expectName } from '../../engine/basics/nearest.js';
import type { State } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { resituate } from '../../engine/timers.js';
import { OVER_LIMIT } from '../../engine/vetoes.js';
import { DEFAULT_SOURCE } from '../../types/names.js';

function isHeldBy(state: State, name: string, source: string): boolean {
  return state.flags.some(([flag, holder]) => flag === name && holder === source);
}

export const flagsSystem: System = {
  name: 'flags',
  commands: {
    flag: {
      from: 'server',
      writes: ({ name }) => [`flag:${name}`],
      fields: { name: text, on: toggle, source: optionalText },
      checkNames: ({ flags }, { name }) => expectName('invalidCommand', 'flag', flags, ['name'], name),
      vetoes: (state, { name, on, source = DEFAULT_SOURCE }) => [
        on && !isHeldBy(state, name, source) && state.flags.length >= LIMITS.flags && OVER_LIMIT,
      ],
      run(state, { name, on, source = DEFAULT_SOURCE }) {
        if (on === isHeldBy(state, name, source)) return;
        const others = state.flags.filter(([flag, holder]) => flag !== name || holder !== source);
        state.flags = on ? [...others, [name, source]] : others;
        resituate(state);
      },
    },
  },
  viewShape: { flags: { items: 'string' } },
  view(state, view) {
    view.flags = state.situation.extras.filter(({ kind }) => kind === 'flag').map(({ name }) => name);
  },
};
