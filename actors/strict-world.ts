/** The types of `createWorld({ strict: true })`. Each fits wherever the plain one of the same name is asked for. */

import type { Observable } from 'rxjs';
import type { RulesInput } from '../machines/rules/resolve.js';
import type { RuleNames } from '../machines/schema/rule-names.js';
import type { Exact, WorldNames } from '../machines/typed/names-of.js';
import type {
  ByGauge,
  ByName,
  Retyped,
  StrictCommand,
  StrictCue,
  StrictPlugin,
  StrictReader,
  StrictView,
} from '../machines/typed/strict.js';
import type { StrictActor } from '../machines/typed/strict-actor.js';
import type { Verdict } from '../machines/types/commands.js';
import type { View } from '../machines/types/view.js';
import type { Character } from './character.js';
import type { Probes } from './probes.js';
import type { SpawnOptions, World, WorldOptions } from './world.js';

/** A character of a strict world. */
export interface StrictCharacter<Names extends RuleNames, Profile extends string = string>
  extends StrictReader<Names>,
    Omit<Character, keyof StrictReader<Names> | 'send' | 'can' | 'actor' | 'changes$' | 'cues$'> {
  readonly actor: StrictActor<Names, Profile>;
  /** Applies any command, for code that you trust. A malformed one throws a VitalchartError. */
  send(command: StrictCommand<Names, Profile>): Verdict;
  /** The verdict that `send` would give. Changes nothing. */
  can(command: StrictCommand<Names, Profile>): Verdict;
  /** The view on subscribing, then again whenever a state or a line changes. */
  readonly changes$: Observable<StrictView<Names>>;
  /** Its cues, each once its step has settled. */
  readonly cues$: Observable<StrictCue<Names>>;
}

/** A world whose tags, gauges and other names are typed from its rules and profiles. */
export interface StrictWorld<Names extends RuleNames, Profile extends string = string>
  extends Omit<World, 'characters' | 'spawn' | 'get' | 'use' | 'cues$' | 'spawns$' | 'despawns$'> {
  /** In the order in which they spawned. */
  readonly characters: readonly StrictCharacter<Names, Profile>[];
  /** Adds a character, fresh or from a save. An id in use, or a damaged save, throws. */
  spawn(
    id: string,
    options?: Retyped<SpawnOptions, { profile: Profile | null; max: ByGauge<Names>; stats: ByName<Names['stat']> }>,
  ): StrictCharacter<Names, Profile>;
  get(id: string): StrictCharacter<Names, Profile> | undefined;
  /** Adds a plugin. Returns a function that removes it. */
  use(plugin: StrictPlugin<Names>): () => void;
  /** The cues of every character, each once its step has settled. A listener may send, spawn and despawn. */
  readonly cues$: Observable<StrictCue<Names>>;
  readonly spawns$: Observable<StrictCharacter<Names, Profile>>;
  readonly despawns$: Observable<StrictCharacter<Names, Profile>>;
}

/** `WorldOptions`, with gates and probes that know the names in `rules` and `profiles`. */
export interface StrictOptions<Input, Profiles, Names extends RuleNames = WorldNames<Input, Profiles>>
  extends Omit<WorldOptions, 'rules' | 'profiles' | 'plugins' | 'probes'> {
  strict: true;
  rules?: Exact<Input, RulesInput>;
  profiles?: Exact<Profiles, Record<string, RulesInput>>;
  plugins?: readonly StrictPlugin<Names>[];
  probes?: { [Sense in keyof Probes]: (character: StrictReader<Names>) => boolean };
}

/** The type of a world's characters, which is strict if the world is. */
export type CharacterOf<W extends World> = W['characters'][number];

/** Rules that can be seen to have no stamina, not even as a need. */
export type RulesWithoutStamina =
  | 'blank'
  | (({ stamina: null } | { extends: 'blank'; stamina?: undefined }) & {
      needs?: { stamina?: undefined; [name: string]: unknown };
    });

interface CharacterWithoutStamina extends Character {
  view(): View & { gauges: { stamina: never } };
}

/** A plain world, but for that one gauge. */
export interface WorldWithoutStamina extends World {
  readonly characters: readonly CharacterWithoutStamina[];
  spawn(id: string, options?: SpawnOptions): CharacterWithoutStamina;
  get(id: string): CharacterWithoutStamina | undefined;
}
