import type { Intent, Outcome, ServerCommand } from './systems.js';

/** Anything that `send` takes. */
export type Command = Intent | ServerCommand;

/** The `type` of any command, which is also the name of its gate. */
export type CommandType = Command['type'];

/** A command as gates see it: validated, with its duration in milliseconds. */
export type CheckedCommand<T extends CommandType = CommandType> = Extract<Intent | ServerCommand<number>, { type: T }>;

/** One objection to a command. */
export interface Veto {
  /** The region, system or plugin that objects. */
  readonly source: string;
  readonly reason: string;
  /** With `unmet`: the part of the `requires` that is false. `request` leaves it out if the source is `target`. */
  readonly requires?: string;
}

/** The answer to a command. A refused command has changed nothing. */
export type Verdict = ({ ok: true } & Outcome) | { ok: false; vetoes: Veto[] };

/** The verdict for a single objection. */
export function refusal(source: string, reason: string): Verdict {
  return { ok: false, vetoes: [{ source, reason }] };
}
