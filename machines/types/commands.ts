import type { PeekDirection, Posture, Wish } from './names.js';

/** Milliseconds, or text such as `250ms`, `28.3s`, `5 min` or `1h30m`. */
export type Duration = number | string;

/** What a player's client may ask for. */
export type Intent =
  | { type: 'move'; gait: Wish }
  | { type: 'act'; action: string }
  | { type: 'posture'; to: Posture }
  | { type: 'sleep' }
  | { type: 'wake' }
  | { type: 'struggle' }
  | { type: 'hide'; spot: string }
  | { type: 'unhide' }
  | { type: 'peek'; direction: PeekDirection }
  | { type: 'unpeek' }
  | { type: 'holdBreath' }
  | { type: 'flashlight'; on: boolean }
  | { type: 'begin'; activity: string; target?: string; duration?: undefined }
  | { type: 'cancel' };

/** Something worn in a slot. */
export interface Item {
  /** The host's own name for it, passed on in the view. */
  name?: string;
  /** Degrees added to the temperature that the body drifts toward. */
  warmth?: number;
  /** A class from the rules' `damage.armour`. */
  armour?: string;
  /** The zones that the armour covers. By default, the one named like the slot, and any hit that names no zone. */
  zones?: readonly string[];
  /** How much damage it can absorb before it breaks. By default it never does. */
  durability?: number;
}

/** What only the server may do. A `duration` of null means no end. */
export type ServerCommand<D = Duration> =
  | {
      type: 'damage';
      amount: number;
      kind?: string;
      by?: string;
      zone?: string;
      penetrating?: boolean;
      tags?: readonly string[];
    }
  | { type: 'heal'; amount: number }
  | { type: 'kill'; cause?: string; permanent?: boolean }
  | { type: 'revive'; health?: number }
  | { type: 'respawn' }
  | { type: 'team'; name: string | null }
  | { type: 'consume'; restores?: Readonly<Record<string, number>>; effect?: string; assisted?: boolean }
  | { type: 'set'; gauge: string; value: number }
  | { type: 'adjust'; gauge: string; amount: number }
  | { type: 'setMax'; gauge: string; max: number; keepRatio?: boolean }
  | { type: 'flag'; name: string; on: boolean; source?: string }
  | { type: 'incapacitate'; source?: string; duration?: D | null }
  | { type: 'recapacitate'; source?: string }
  | { type: 'tie'; by?: string; duration?: D | null; force?: boolean; escapable?: boolean }
  | { type: 'untie' }
  | { type: 'arrest'; duration?: D | null; extend?: boolean }
  | { type: 'release' }
  | { type: 'sentence'; add: D }
  | { type: 'begin'; activity: string; target?: string; duration?: D | null }
  | { type: 'setProfile'; name: string | null }
  | { type: 'knockOut'; duration?: D | null }
  | { type: 'rouse' }
  | { type: 'knockDown'; duration?: D | null }
  | { type: 'apply'; effect: string; source?: string; duration?: D | null; strength?: number; by?: string }
  | { type: 'remove'; effect: string; tag?: undefined; source?: string }
  | { type: 'remove'; effect?: undefined; tag: string; source?: string }
  | { type: 'setStat'; stat: string; value: number }
  | { type: 'signal'; name: string; amount?: number }
  | { type: 'enter'; region: string; state: string }
  | { type: 'stress'; amount: number }
  | { type: 'stressor'; source: string; perSecond: number; decay?: number; tags?: readonly string[] }
  | { type: 'panic'; duration: D | null }
  | { type: 'spotted'; eject?: boolean }
  | { type: 'animationDone' }
  | { type: 'step'; run: boolean; from?: number; into?: number }
  | { type: 'footfall'; surface: string; landing?: boolean }
  | { type: 'ambient'; temperature: number }
  | { type: 'wear'; slot: string; item: Item | null }
  | { type: 'record'; metric: string; amount?: number }
  | { type: 'sense'; seen?: boolean; stuck?: boolean };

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
}

/** What an accepted command reports back. */
export interface Outcome {
  /** From `damage`: the health that the hit took, overkill included. */
  dealt?: number;
  /** From `step`: how the step is taken. */
  gait?: 'sprint' | 'walk';
  /** From `step`: the milliseconds until the next one. */
  cooldown?: number;
}

/** The answer to a command. A refused command has changed nothing. */
export type Verdict = ({ ok: true } & Outcome) | { ok: false; vetoes: Veto[] };

/** The verdict for a single objection. */
export function refusal(source: string, reason: string): Verdict {
  return { ok: false, vetoes: [{ source, reason }] };
}
