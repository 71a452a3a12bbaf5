/** The links that formulas and reactions make. */

import type { CompiledRules } from '../../../../machines/engine/compiled-rules.js';
import type { ReactionEntry } from '../../../../machines/engine/settings/reactions.js';
import { commandOfType } from '../../../../machines/schema/command-table.js';
import type { CheckedCommand } from '../../../../machines/types/commands.js';
import { isWithin } from './formulas.js';
import type { Links } from './links.js';
import type { Part } from './parts.js';
import { holderOf, type Sent } from './script.js';

/** The built-in parts that fire each cue. */
const FIRED_BY: Readonly<Record<string, readonly string[]>> = {
  damaged: ['health'],
  healed: ['health'],
  lowHealth: ['health'],
  died: ['life'],
  respawned: ['life'],
  winded: ['stamina'],
  confiscate: ['custody'],
  absorbed: ['hiding', 'health'],
  compromised: ['hiding'],
  hallucination: ['stress'],
  interrupted: ['bonds', 'consciousness', 'hiding'],
  sentenceChanged: ['custody'],
};
const OF_ACTIVITIES = ['begun', 'completed', 'interrupted'];
/** For the other cues: the kind of thing that fires it, and the field that names which. */
const NAMED_BY: Readonly<Record<string, string>> = {
  acted: 'action',
  effectApplied: 'effect',
  effectPulse: 'effect',
  effectEnded: 'effect',
  changed: 'region',
};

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
  const kind = NAMED_BY[cue];
  const sides = links.parts.filter(({ name }) => OF_ACTIVITIES.includes(cue) && /^(activity|targetOf) /.test(name));
  if (!kind) return [...links.builtIn(...(FIRED_BY[cue] ?? [])), ...sides];
  const all = links.parts.filter(({ things }) => things.some((it) => it.startsWith(`${kind}:`)));
  const tests = links.script.formulas.filter((it) => isWithin(it.path, path) && it.path.at(-1) === 'if');
  const names = tests.flatMap(({ cueValues }) => cueValues.flatMap(([field, name]) => (field === kind ? name : [])));
  // Among all regions, a reaction is nearly always meant for those that it names. Otherwise any may do.
  return kind === 'region' && names.length > 0 ? links.behind(...names.map((name) => `${kind}:${name}`)) : all;
}

export function partsMovedBy(links: Links, command: ReactionEntry): Part[] {
  const { type, gauge, effect, tag, region, stat, name, action, restores = {} } = command;
  const gauges = links.ofGauges(gauge as string, ...Object.keys(restores as object));
  switch (type) {
    case 'set':
    case 'adjust':
    case 'setMax':
    case 'consume':
      return [...gauges, ...links.named(`effect ${effect}`)];
    case 'apply':
    case 'remove':
      return tag ? links.granting([tag as string]) : links.named(`effect ${effect}`);
    case 'damage':
    case 'heal':
    case 'kill':
      return links.builtIn('health');
    case 'enter':
      return links.behind(`region:${region}`);
    case 'setStat':
      return links.named(`stat ${stat}`);
    case 'flag':
      return links.named(`flag ${name}`);
    case 'act':
      return links.named(`action ${action}`);
    case 'begin':
      return links.named(`activity ${command.activity}`);
    case 'sentence':
      return links.builtIn('custody');
    case 'signal':
      return links.named('cue signal');
    case 'stress':
      return links.builtIn('stress');
    default:
      return links.parts.filter(({ fineMoves }) => fineMoves.some((move) => move.type === type));
  }
}

/** Whether an entry of `blocks`, such as `act` or `apply.control`, refuses a command. */
export function isBlockedBy({ settings }: CompiledRules, given: ReactionEntry, block: string): boolean {
  const command = given as CheckedCommand;
  const subjects = commandOfType(command.type).subjects?.of(command, settings) ?? [];
  return block === command.type || subjects.some((subject) => block === `${command.type}.${subject}`);
}
