/** The links that formulas and reactions make. */

import type { CompiledRules } from '../../../../machines/engine/compiled-rules.js';
import type { ReactionEntry } from '../../../../machines/engine/settings/reactions.js';
import { commandOfType } from '../../../../machines/schema/command-table.js';
import { CUES } from '../../../../machines/systems/list.js';
import type { CheckedCommand, CommandType } from '../../../../machines/types/commands.js';
import { isWithin } from './formulas.js';
import type { Links } from './links.js';
import type { Part } from './parts.js';
import { holderOf, type Sent } from './script.js';

export function linkScript(links: Links, { settings }: CompiledRules): void {
  const { script } = links;
  for (const written of script.standing) {
    const holders = links.behind(holderOf(written.path));
    const read = links.behind(...written.formula.reads);
    // The parts behind a modifier or a stat do not act on each other by being read together.
    if (written.path[0] !== 'modifiers' && written.path[0] !== 'stats') links.addScripted(read, holders);
    for (const { index } of new Set(holders)) links.formulas[index]?.push(written);
  }
  for (const name of Object.keys(settings.modifiers)) {
    const read = new Set(links.behind(`modifier:${name}`));
    if (read.size > 1) links.watched.set(`modifier:${name}`, read);
  }
  for (const sent of script.sent) {
    const { command, list, reads } = sent;
    const moved = partsMovedBy(links, command);
    links.addScripted([...links.behind(...reads), ...firersOf(links, sent)], moved);
    links.movedBy.set(list, [...(links.movedBy.get(list) ?? []), ...moved]);
    if (command.duration === null)
      for (const timer of moved.flatMap((it) => it.timers ?? [])) links.endlessTimers.add(timer);
  }
}

/** The parts that fire the cue which a reaction hears. */
function firersOf(links: Links, { path, reads }: Sent): Part[] {
  const cue = reads.find((it) => it.startsWith('cue:'))?.slice(4) ?? '';
  const tests = links.script.formulas.filter((it) => isWithin(it.path, path) && it.path.at(-1) === 'if');
  const regions = tests.flatMap(({ cueValues }) =>
    cueValues.flatMap(([field, name]) => (field === 'region' ? name : [])),
  );
  // Among all regions, a reaction is nearly always meant for those that it names.
  if (regions.length > 0) return links.behind(...regions.map((name) => `region:${name}`));
  const firedBy = CUES[cue]?.firedBy ?? [];
  const isOfKind = (thing: string): boolean => firedBy.some((kind) => thing.startsWith(`${kind}:`));
  return [...links.builtIn(...firedBy), ...links.parts.filter(({ things }) => things.some(isOfKind))];
}

export function partsMovedBy(links: Links, command: ReactionEntry): Part[] {
  const written = commandOfType(command.type as CommandType).writes?.(command as CheckedCommand);
  if (written) return links.behind(...written);
  return links.parts.filter(({ fineMoves }) => fineMoves.some(({ type }) => type === command.type));
}

/** Whether an entry of `blocks`, such as `act` or `apply.control`, refuses a command. */
export function isBlockedBy({ settings }: CompiledRules, given: ReactionEntry, block: string): boolean {
  const command = given as CheckedCommand;
  const subjects = commandOfType(command.type).subjects?.of(command, settings) ?? [];
  return block === command.type || subjects.some((subject) => block === `${command.type}.${subject}`);
}
