import type { Observable, SchedulerLike, Subscription } from 'rxjs';
import type { Implementations } from '../machines/character.js';
import type { VitalchartError } from '../machines/engine/basics/error.js';
import type { Save } from '../machines/engine/settings/save-format.js';
import type { Plugin } from '../machines/machine/plugins.js';
import type { RulesInput } from '../machines/rules/resolve.js';
import type { Rules } from '../machines/schema/schema.js';
import type { Cue } from '../machines/types/cues.js';
import type { Character } from './character.js';
import type { Probes } from './probes.js';
import type { Spots } from './spots.js';
import type { WorldStats } from './world-stats.js';

/** The options of `createWorld`. */
export interface WorldOptions {
  /** A preset's name, or `{ extends: 'roleplay', ...overrides }`. By default, `default`. */
  rules?: RulesInput;
  /** Other rules for some characters, by name. One with no `extends` changes the world's rules. All run on the world's tick. */
  profiles?: Readonly<Record<string, RulesInput>>;
  /** Types every name from the rules, and makes `is` throw for a tag that neither they nor a profile has. */
  strict?: boolean;
  /** With a character's id, seeds its random numbers. */
  seed?: number | string;
  plugins?: readonly Plugin[];
  probes?: Probes;
  /** `everyTick` sends every tick to every actor. It gives the same results, slowly, as a reference for tests. */
  delivery?: 'due' | 'everyTick';
  /** What takes the chart's transitions. `xstate` is XState's own interpreter: the same results as `table`, more slowly. */
  interpreter?: 'table' | 'xstate';
  /** Guards and actions to use in place of the chart's own, in every profile, as for XState's `machine.provide`. */
  provide?: Implementations;
}

/** The options of `world.spawn`. With a save, those that are given override it. */
export interface SpawnOptions {
  save?: Save;
  /** One of the world's `profiles`; null for the world's own rules. */
  profile?: string | null;
  team?: string | null;
  /** Maximums by gauge, such as `{ stamina: 80 }`. */
  max?: Readonly<Record<string, number>>;
  /** Bases by stat, as for `setStat`. They are set before the gauges are filled. */
  stats?: Readonly<Record<string, number>>;
  /** How long ago the save was made. Only what the rules list under `away` runs in that time. */
  awayMs?: number;
}

/** All the characters of one server or room, on one clock. */
export interface World {
  /** The resolved rules. */
  readonly rules: Rules;
  /** Milliseconds of game time, as of the latest tick. */
  readonly now: number;
  /** In the order in which they spawned. */
  readonly characters: readonly Character[];
  readonly spots: Spots;
  /** Game time for each unit of real time under `run()`. 0 pauses. */
  timeScale: number;
  /** Whether `run()` is driving it. */
  readonly isRunning: boolean;

  /** Adds a character, fresh or from a save. An id in use, or a damaged save, throws. */
  spawn(id: string, options?: SpawnOptions): Character;
  /** Takes a character out, and frees its hiding spot. Returns false if there is none. */
  despawn(id: string): boolean;
  get(id: string): Character | undefined;
  /** Adds a plugin. Returns a function that removes it. */
  use(plugin: Plugin): () => void;
  /**
   * Puts the live characters under new rules, losing no state. Bad rules throw and leave the old ones running.
   * Unless profiles are given, the old ones stay, and those that extend the world's rules follow the new ones.
   */
  retune(rules: RulesInput, options?: Pick<WorldOptions, 'profiles'>): void;

  /** Moves game time on by any span of milliseconds. However a span is sliced, the result is the same. */
  advance(ms: number): void;
  /** Advances by itself, on RxJS intervals, until unsubscribed. After a stall it catches up at most 5 s. */
  run(scheduler?: SchedulerLike): Subscription;
  /** The milliseconds that `advance` needs to reach the next tick in which anything happens, or Infinity. */
  nextDue(): number;
  /** How busy it is: tick time, characters due, commands and refusals. */
  stats(): WorldStats;
  /** Stops the loop, despawns everyone and completes every stream. */
  dispose(): void;

  /** The cues of every character, each once its step has settled. A listener may send, spawn and despawn. */
  readonly cues$: Observable<Cue>;
  /** Failing gates, probes and listeners, and stalls. With no subscriber they go to `console.error`. */
  readonly errors$: Observable<VitalchartError>;
  /** `now`, after each tick. */
  readonly ticks$: Observable<number>;
  /** `now`, after each second of game time. */
  readonly seconds$: Observable<number>;
  readonly spawns$: Observable<Character>;
  readonly despawns$: Observable<Character>;
  /** The new rules, after each `retune`. */
  readonly retunes$: Observable<Rules>;
}
