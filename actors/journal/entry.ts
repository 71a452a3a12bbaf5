/** What a journal keeps: each event that reached a character, with whatever the world around it contributed. */

import type { ActivityNews, Delivery, GatePhase, Spot, StandIn } from '../../machines/engine/host.js';
import type { SaveData } from '../../machines/engine/settings/save-format.js';
import type { CheckedCommand, CommandType, Verdict } from '../../machines/types/commands.js';

/** What the plugins said at one gate. No reasons means no objection. */
export interface Answer {
  readonly gate: CommandType;
  readonly phase: GatePhase;
  readonly reasons: readonly string[];
}

export type Occasion =
  | { readonly type: 'send' | 'request'; readonly command: CheckedCommand }
  | { readonly type: 'tick' }
  | { readonly type: 'spotRemoved'; readonly spot: string }
  | { readonly type: 'news'; readonly news: ActivityNews }
  | { readonly type: 'delivery'; readonly delivery: Delivery };

export interface Entry {
  readonly occasion: Occasion;
  /** The age at the latest tick, and the milliseconds since. */
  readonly age: number;
  readonly offset: number;
  readonly answers: Answer[];
  /** It came after the tick, but before the character's activity completed in it. */
  readonly isWithTick: boolean;
  verdict?: Verdict | undefined;
  /** The spot that a `hide` named, if there was one, and whether others had filled it. */
  spot?: Spot | undefined;
  isOccupied?: boolean;
  /** What each other character contributed. */
  readonly others: StandIn[];
}

/** A save, and what happened after it. */
export interface Segment {
  readonly save: SaveData;
  readonly spot: Spot | null;
  readonly entries: Entry[];
  /** Counted, because a replay's timeline lists every cue and has a limit. */
  cues: number;
}
