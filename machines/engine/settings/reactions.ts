import * as z from 'zod';
import type { Path } from '../basics/error.js';
import { isRecord } from '../basics/own.js';
import * as f from './fields.js';

/** A command with an optional `if`, or `{ if, do, else }`. `compile.ts` checks it once the rules are whole. */
export type ReactionEntry = Readonly<Record<string, unknown>>;

/** The commands of a checked list, those inside a `do` or an `else` included. */
export function commandsIn(entries: readonly ReactionEntry[], at: Path): { path: Path; command: ReactionEntry }[] {
  return entries.flatMap((command, index) =>
    Array.isArray(command.do)
      ? ['do', 'else'].flatMap((key) => commandsIn((command[key] ?? []) as ReactionEntry[], [...at, index, key]))
      : { path: [...at, index], command },
  );
}

/** Resolved rules are frozen, which must not reach the caller's own objects. */
function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  if (!isRecord(value)) return value;
  const given = Object.entries(value).filter(([, child]) => child !== undefined);
  return Object.fromEntries(given.map(([key, child]) => [key, copyOf(child)]));
}

const entry: z.ZodType<ReactionEntry> = z
  .preprocess(copyOf, z.record(z.string(), z.unknown()))
  .meta({ format: 'reaction' });

/** A list of commands that the character is sent. */
export const reactionList = f.list(entry).meta({ role: 'reaction' });

export const reactionSettings = {
  onEnter: f.optional(reactionList, 'Commands that run when this becomes active.'),
  onExit: f.optional(reactionList, 'Commands that run when this ends, unless a death or a respawn ends it.'),
  repeat: f.optional(
    f.section({
      every: f
        .orFormula(f.period)
        .describe(
          'The time between runs, counted from when this became active. A formula is read as each period starts.',
        ),
      do: reactionList.describe('The commands.'),
    }),
    'Commands that run again and again while this is active.',
  ),
  on: f.optional(
    f.map(reactionList),
    'For each type of cue, the commands that run whenever the character has that cue while this is active.',
  ),
};
