import type { Command, CommandType, Duration, RulesInput, Save, Spot } from '../actors/index.js';
import type { Outcome } from '../src/commands.js';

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
  /** Spawned at time 0, in this order. By default one, `ada`. */
  characters?: readonly (string | ScenarioCharacter)[];
  steps: readonly ScenarioStep[];
}

/** A character's id with its options for `spawn`. */
export interface ScenarioCharacter {
  id: string;
  save?: Save;
  profile?: string | null;
  team?: string | null;
  max?: Readonly<Record<string, number>>;
}

/** Time passes until `at`; then the other keys act, in the order in which they are listed here. */
export interface ScenarioStep {
  /** Free text. */
  about?: string;
  /** Game time since the start. By default, that of the step before. */
  at?: Duration;
  /** The character that `relog`, `send`, `request` and `expect` concern. By default the first. */
  who?: string;
  /** Saves, despawns, and spawns from the save. */
  relog?: boolean;
  addSpot?: Spot;
  removeSpot?: string;
  /** Objects at a gate as a plugin would, for one character or for all, until it is lifted. */
  veto?: { gate: CommandType; reason: string; who?: string };
  /** Ends every veto at a gate, or only those that name `who`. */
  lift?: CommandType | { gate: CommandType; who?: string };
  send?: Command;
  /** Anything at all, as if it came from a player's client. */
  request?: unknown;
  /** The command must be accepted, with these values in its outcome. */
  ok?: true | Outcome;
  /** The command must be refused, with this among the reasons. `true` takes any reason. */
  refused?: string | true;
  /** Values that the view must hold, by dotted path. `null` expects absence. */
  expect?: Readonly<Record<string, unknown>>;
}
