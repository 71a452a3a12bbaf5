import type { ActivityNews, Delivery, GatePhase, Spot, StandIn } from './engine/host.js';
import type { Save } from './engine/settings/save-format.js';
import type { RulesInput } from './rules/resolve.js';
import type { Command, CommandType } from './types/commands.js';
import type { Duration, Outcome } from './types/systems.js';

/** A script of commands and checks, in game time. It is what a scenario file holds. */
export interface Scenario {
  /** Free text. */
  about?: string;
  /** By default the `default` preset. */
  rules?: RulesInput;
  /** By default 1. */
  seed?: number | string;
  /** Other rules for some characters, as for `createWorld`. */
  profiles?: Readonly<Record<string, RulesInput>>;
  /** Hiding spots that are there before anyone spawns. */
  spots?: readonly Spot[];
  /** Spawned at time 0, in this order. By default one, `ada`. */
  characters?: readonly (string | ScenarioCharacter)[];
  steps: readonly ScenarioStep[];
}

/** A character's id with its options for `spawn`. */
export interface ScenarioCharacter {
  id: string;
  save?: Save;
  /** Carries on from the save as if it had never left: a relog would finish a knot that a captor is making. */
  resume?: boolean;
  profile?: string | null;
  team?: string | null;
  max?: Readonly<Record<string, number>>;
  stats?: Readonly<Record<string, number>>;
}

/** Time passes until `at`; then the other keys act, in the order in which they are listed here. */
export interface ScenarioStep {
  /** Free text. */
  about?: string;
  /** Game time since the start, or inside `steps` since the start of that round. By default no time passes. */
  at?: Duration;
  /** In place of `at`: game time since the step before. With `repeat`, it passes before each round that has no `at`. */
  after?: Duration;
  /** Plays the step this many times. */
  repeat?: number;
  /** Steps to play in place of this one's own keys, which inherit `who`. With `until`, they are played again and again until it holds. */
  steps?: readonly ScenarioStep[];
  /** The character that the step concerns. By default the first. */
  who?: string;
  /** Spawns from the save that `leave` made. */
  rejoin?: boolean;
  /** With `rejoin`: how long it was away, as for `spawn`. By default 0. */
  awayMs?: Duration;
  /** Saves, despawns, and spawns from the save. */
  relog?: boolean;
  /** Saves and despawns. */
  leave?: boolean;
  addSpot?: Spot;
  removeSpot?: string;
  /** Objects at a gate as a plugin would, for one character or for all, until it is lifted. */
  veto?: { gate: CommandType; reason: string; who?: string; phase?: GatePhase };
  /** Ends every veto at a gate, or only those that name `who`. */
  lift?: CommandType | { gate: CommandType; who?: string };
  /** Plays a captor or an attacker who is not among the characters, until another has the same id. */
  standIn?: StandIn;
  /** Credits the character with damage dealt to someone who is not among the characters. */
  dealt?: number;
  /** Plays the other side of an activity, when that is not among the characters. */
  news?: ActivityNews;
  /** Plays what the rules of someone who is not among the characters do to this one. */
  delivery?: Delivery;
  /** The `news` or the `delivery` arrives in the next tick, before activities complete. */
  withTick?: boolean;
  send?: Command;
  /** Anything at all, as if it came from a player's client. */
  request?: unknown;
  /** The command must be accepted, with these values in its outcome. */
  ok?: true | { [Key in keyof Outcome]: number extends Outcome[Key] ? number | Bounds<number> : Outcome[Key] };
  /** The command must be refused, with this among the reasons. `true` takes any reason. */
  refused?: string | true;
  /** Passes time until the view holds these values, given as for `expect`. If it never does, play ends. */
  until?: Readonly<Record<string, unknown>>;
  /** `until` ends when it holds for any of these characters. By default it looks only at `who`. */
  anyOf?: readonly string[];
  /** The longest that `until` waits. By default, an hour more than `takes`. */
  within?: Duration;
  /** How long `until` must have waited. */
  takes?: Duration | Bounds<Duration>;
  /** Values that the view must hold, by dotted path. `null` expects absence, and a number may be a range. */
  expect?: Readonly<Record<string, unknown>>;
  /** The character's cues so far with these fields must number `times`, or at least one. */
  cued?: string | { type: string; times?: number | Bounds<number>; [field: string]: unknown };
}

/** A range that an expected number must lie in. */
export interface Bounds<T> {
  atLeast?: T;
  above?: T;
  atMost?: T;
  below?: T;
}
