/** Tags that come from elsewhere than they seem to, or stay on longer. */

import { quote } from '../engine/basics/error.js';
import { editDistance } from '../engine/basics/nearest.js';
import { commandsIn, type ReactionEntry } from '../engine/settings/reactions.js';
import { labelTables, sitesOf } from '../schema/sites.js';
import { damageKinds } from '../systems/damage/kinds.js';
import { BUILT_IN_FLAGS } from '../types/names.js';
import type { Doubt, Search } from './doubt.js';
import { BUILT_IN_TAGS } from './references.js';

/** One that is listed under `tags` is taken as meant. */
export const builtInNames: Search = ({ settings }) => {
  const doubts: Doubt[] = [];
  const check = (name: string, path: Doubt['path'], outcome: string): void => {
    if (BUILT_IN_TAGS.has(name)) doubts.push({ path, problem: `${quote(name)} is also a built-in tag, so ${outcome}` });
  };
  const counts = 'this counts wherever that does; rename it';
  for (const [index, name] of settings.flags.entries())
    if (!BUILT_IN_FLAGS.some((flag) => flag === name)) check(name, ['flags', index], counts);
  for (const group of ['effects', 'modifiers'] as const)
    for (const name of Object.keys(settings[group]))
      check(name, [group, name], `${counts}, and if you mean that, give it \`tags: [${name}]\``);
  for (const group of ['needs', 'stats'] as const)
    for (const name of Object.keys(settings[group]))
      check(name, [group, name], 'a formula reads this number in its place; rename it');
  return doubts;
};

/** Any label is valid, since a hit may have any tag. */
export const nearKinds: Search = ({ settings }) => {
  const kinds = [...damageKinds(settings)];
  return labelTables(settings).flatMap(({ path, value }) =>
    Object.keys(value).flatMap((label) => {
      const kind =
        label !== 'all' &&
        !kinds.includes(label) &&
        kinds.find((it) => editDistance(label.toLowerCase(), it.toLowerCase()) <= 1);
      const problem = `${quote(label)} is no kind of damage, so it counts only as the tag of a hit; did you mean ${quote(kind)}?`;
      return kind ? { path: [...path, label], problem } : [];
    }),
  );
};

function whatIsSet({ type, name, stat }: ReactionEntry): string | undefined {
  if (type === 'flag') return `the flag ${quote(name)}`;
  return type === 'setStat' ? `the stat ${quote(stat)}` : undefined;
}

export const uncleared: Search = ({ settings }) =>
  sitesOf(settings).traits.flatMap(({ path: owner, value }) => {
    if ('survivesDeath' in value && value.survivesDeath) return [];
    const cleared = commandsIn(value.onExit ?? [], []).map(({ command }) => whatIsSet(command));
    return commandsIn(value.onEnter ?? [], [...owner, 'onEnter']).flatMap(({ path, command }) => {
      const what = whatIsSet(command);
      if (!what || !cleared.includes(what)) return [];
      const trait = command.type === 'flag' ? 'tags' : 'add';
      return {
        path,
        problem: `this sets ${what} for onExit to clear, but death and respawn run no onExit; use the trait \`${trait}\`, which ends by itself`,
      };
    });
  });
