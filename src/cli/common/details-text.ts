/** The lines of a timeline that tell of hits, effects and stats, and how many of them are shown. */
import type { TimelineEntry } from '../../testing/scenario/timeline.js';
import { amountText } from './amount.js';
import { clockText } from './clock.js';

type CueEntry = Extract<TimelineEntry, { type: 'cue' }>;

/** More lines of one kind than this, with no step or change of state among them, are cut to the first and the last. */
const MAX_ALIKE = 4;

/** Undefined for a cue that the text leaves out. */
export function cueLine({ cue, dose }: CueEntry): string | undefined {
  switch (cue.type) {
    case 'interrupted':
      // The change of state does not tell an interruption from a completion.
      return `${cue.activity} interrupted (${cue.reason})`;
    case 'effectApplied': {
      const facts = dose && [
        dose.strength !== 1 && `strength ${amountText(dose.strength)}`,
        dose.stacks > 1 && `${dose.stacks} stacks`,
        dose.remaining !== null && clockText(dose.remaining),
      ];
      const text = facts?.filter(Boolean).join(', ');
      return `${cue.effect} applied${text ? ` (${text})` : ''}`;
    }
    case 'effectEnded':
      return `${cue.effect} ended (${cue.reason})`;
    case 'damaged':
      return `lost ${amountText(cue.lost)} to ${cue.source ?? `${cue.kind} damage`}`;
    case 'healed':
      return `healed ${amountText(cue.amount)}${cue.source && cue.source !== 'heal' ? ` by ${cue.source}` : ''}`;
    case 'shielded':
      return `${cue.shield} took ${amountText(cue.amount)}`;
    default:
      return undefined;
  }
}

/**
 * The hits and heals that are shown with the health that is left. An entry has the health after all that its cause
 * set off, which is true only of the last of them.
 */
export function withFinalHealth(timeline: readonly TimelineEntry[]): Set<TimelineEntry> {
  const last = new Map<string, TimelineEntry>();
  let commands = 0;
  for (const entry of timeline) {
    if (entry.type === 'send' || entry.type === 'request') commands++;
    if (entry.type === 'cue' && (entry.cue.type === 'damaged' || entry.cue.type === 'healed'))
      last.set(JSON.stringify([entry.who, entry.atMs, entry.step, commands]), entry);
  }
  return new Set(last.values());
}

/** The entries to show, each with what to add to its line. Half an hour of starving is two lines. */
export function withoutRepeats(timeline: readonly TimelineEntry[]): Map<TimelineEntry, string> {
  const shown = new Map(timeline.map((entry) => [entry, '']));
  const alike = new Map<string, TimelineEntry[]>();
  let stretch = 0;
  for (const entry of timeline) {
    if (entry.step !== undefined || entry.type === 'changed') stretch++;
    const kind = entry.step === undefined && kindOf(entry);
    if (!kind) continue;
    const key = JSON.stringify([stretch, entry.who, entry.type, ...kind]);
    if (!alike.get(key)?.push(entry)) alike.set(key, [entry]);
  }
  for (const entries of alike.values()) {
    if (entries.length <= MAX_ALIKE) continue;
    for (const entry of entries.slice(1, -1)) shown.delete(entry);
    const [first, last] = [entries[0], entries.at(-1)] as [TimelineEntry, TimelineEntry];
    shown.set(last, ` [the last of ${entries.length} since ${clockText(first.atMs)}]`);
  }
  return shown;
}

function kindOf(entry: TimelineEntry): unknown[] | undefined {
  if (entry.type === 'stat') return [entry.stat];
  if (entry.type === 'reaction') {
    // Its numbers may differ each time.
    const words = Object.values(entry.command as object).filter((value) => typeof value === 'string');
    return [entry.reaction, entry.verdict.ok, ...words];
  }
  if (entry.type !== 'cue') return undefined;
  return Object.values(entry.cue).filter((value) => typeof value === 'string');
}
