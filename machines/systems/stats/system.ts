/** Named numbers that do not move with time: a skill, a load, or an output that the game reads. */

import { withEntry } from '../../engine/basics/entries.js';
import type { ErrorCode, Path } from '../../engine/basics/error.js';
import { invalid, quote } from '../../engine/basics/error.js';
import { number, text } from '../../engine/basics/kinds.js';
import { expectName } from '../../engine/basics/nearest.js';
import type { CompiledRules } from '../../engine/compiled-rules.js';
import { SIGNED } from '../../engine/evaluate.js';
import type { State } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { statBasesField, statOf } from './value.js';

export function checkBase({ settings: { stats } }: CompiledRules, stat: string, code: ErrorCode, path: Path): void {
  expectName(code, 'stat', stats, path, stat);
  if (typeof stats[stat] === 'string')
    throw invalid(code, path, `${quote(stat)} is derived by a formula, so it cannot be set`);
}

export function setBase(state: State, stat: string, value: number): void {
  statBasesField.set(state, withEntry(statBasesField.of(state), stat, value + 0));
}

export const statsSystem: System = {
  name: 'stats',
  fields: [statBasesField],
  commands: {
    setStat: {
      from: 'server',
      writes: ({ stat }) => [`stat:${stat}`],
      fields: { stat: text, value: number(...SIGNED) },
      checkNames: (rules, { stat }) => checkBase(rules, stat, 'invalidCommand', ['stat']),
      run: (state, { stat, value }) => setBase(state, stat, value),
    },
  },
  view(state, view) {
    view.stats = {};
    for (const name of Object.keys(state.rules.settings.stats)) view.stats[name] = statOf(state, name);
  },
};
