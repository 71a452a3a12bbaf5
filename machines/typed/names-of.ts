/** Works out the names of rules from their type, as `rules/resolve.ts` and `rule-names.ts` do from their value. */

import type { PresetName } from '../schema/preset-names.js';
import type { RuleNames, WithNames } from '../schema/rule-names.js';
import type { BUILT_IN_FLAGS } from '../types/names.js';
import type { BuiltInParts, OptionalSystem, PresetOutlines } from './built-in.js';

type At<T, Key> = T extends object ? (Key extends keyof T ? T[Key] : undefined) : undefined;
type KeysOf<T> = T extends object ? keyof T : never;
type Items<List> = List extends readonly (infer Item extends string)[] ? Item : never;

/** Maps merge and lists replace. Nulls are kept. */
type Merge<Base, Changes> = Changes extends undefined
  ? Base
  : Changes extends readonly unknown[]
    ? Changes
    : Changes extends object
      ? { [Key in KeysOf<Base> | keyof Changes]: Merge<At<Base, Key>, At<Changes, Key>> }
      : Changes;

/** The keys of a map that null has not removed. */
type Entries<Map> = Map extends object
  ? keyof { [Key in keyof Map as Map[Key] extends null | undefined ? never : Key]: 0 } & string
  : never;

/** `NAME.STATE` for each entry of a map, and each state under its key `List`. */
type StatesIn<Map, List, Always extends string = never> = {
  [Name in Entries<Map>]: `${Name}.${Entries<At<At<Map, Name>, List>> | Always}`;
}[Entries<Map>];

/** Every `tags` at any depth. Those of a reaction's commands are inside lists, and so are passed over. */
type Granted<T> = T extends readonly unknown[]
  ? never
  : T extends object
    ? Items<At<T, 'tags'>> | { [Key in keyof T]-?: Granted<T[Key]> }[keyof T]
    : never;

/** The region of the activities exists only in rules that have one. */
type ActivityStates<Name extends string> = Name extends unknown ? `activity.${Name | 'idle'}` : never;
type TargetTags<Activities> = {
  [Name in Entries<Activities>]: At<At<Activities, Name>, 'target'> extends null | undefined ? never : `target.${Name}`;
}[Entries<Activities>];

type Without<Map, Keys> = Map extends object ? { [Key in keyof Map as Exclude<Key, Keys>]: Map[Key] } : Map;

/** A need or region named like a built-in one replaces it. */
type Taken<R> = Entries<At<R, 'needs'>> | Entries<At<R, 'regions'>>;
type SystemsOff<R> = {
  [Name in OptionalSystem]: At<R, Name> extends null ? Name : string extends Taken<R> ? never : Name & Taken<R>;
}[OptionalSystem];
type PartsOff<R> =
  | SystemsOff<R>
  | ('stress' extends SystemsOff<R> ? 'perception' : never)
  | (At<At<R, 'stress'>, 'hallucinations'> extends null ? 'perception' : Extract<Taken<R>, 'perception'>);

type OfMerged<
  R,
  Parts extends BuiltInParts[keyof BuiltInParts] = BuiltInParts[Exclude<keyof BuiltInParts, PartsOff<R>>],
  Needs = Without<At<R, 'needs'>, Entries<At<R, 'regions'>>>,
  Flag = (typeof BUILT_IN_FLAGS)[number] | Items<At<R, 'flags'>>,
  Activity extends string = Entries<At<R, 'activities'>>,
  State =
    | Parts['state']
    | ActivityStates<Activity>
    | StatesIn<Needs, 'bands', 'ok'>
    | StatesIn<At<R, 'regions'>, 'states'>,
> = {
  tag:
    | Parts['tag']
    | State
    | Flag
    | Entries<At<R, 'effects'> | At<R, 'modifiers'>>
    | TargetTags<At<R, 'activities'>>
    | Granted<Needs | Without<R, 'needs' | SystemsOff<R>>>;
  gauge: Parts['gauge'] | Entries<Needs>;
  stat: Entries<At<R, 'stats'>>;
  effect: Entries<At<R, 'effects'>>;
  flag: Flag;
  action: Entries<At<R, 'actions'>>;
  activity: Activity;
  damageKind: 'physical' | Entries<At<At<R, 'damage'>, 'kinds'>>;
  region: Parts['region'] | Taken<R> | (Activity extends unknown ? 'activity' : never);
  ownRegion: Entries<At<R, 'regions'>>;
  state: State;
};

type OutlineOf<Parent> = PresetOutlines[Parent extends PresetName ? Parent : Parent extends null ? 'none' : 'default'];

/** Copied, so that an editor shows the names and not how they were worked out. */
type Spelt<Names> = Names extends infer Each ? { [Kind in keyof RuleNames]: Extract<At<Each, Kind>, string> } : never;

/** A type whose maps take any key, such as `Rules`, tells nothing of its names. */
type IsVague<Input> = string extends KeysOf<At<Input, 'effects'>> & KeysOf<At<Input, 'needs'>> ? true : false;

type OfInput<Input> = Input extends PresetName
  ? Spelt<OfMerged<PresetOutlines[Input]>>
  : IsVague<Input> extends true
    ? RuleNames
    : At<Input, 'extends'> extends object
      ? Over<NamesOf<At<Input, 'extends'>>, Input>
      : Spelt<OfMerged<Merge<OutlineOf<At<Input, 'extends'>>, Input>>>;

type Nulls<Map> = Map extends object ? keyof { [Key in keyof Map as Map[Key] extends null ? Key : never]: 0 } : never;

/** The names under a key of the rules that changes take away: those set to null, or for null in its place, `All`. */
type Removed<Changes, Key, All = string> = At<Changes, Key> extends null ? All : Nulls<At<Changes, Key>>;

/** The names of rules of which only the names are known, after changes. A tag that the changes remove stays among them. */
type Over<
  Base extends RuleNames,
  Changes,
  Added = OfMerged<Merge<PresetOutlines['blank'], Changes>>,
  Off = BuiltInParts[PartsOff<Changes>],
  Needs = Removed<Changes, 'needs', Exclude<Base['gauge'], BuiltInParts[keyof BuiltInParts]['gauge']>>,
  Regions = Removed<Changes, 'regions', Base['ownRegion']>,
  Gone = {
    gauge: Needs | At<Off, 'gauge'>;
    region: Needs | Regions | At<Off, 'region'>;
    ownRegion: Regions;
    stat: Removed<Changes, 'stats'>;
    effect: Removed<Changes, 'effects'>;
    action: Removed<Changes, 'actions'>;
    activity: Removed<Changes, 'activities'>;
  },
> = Spelt<{ [Kind in keyof RuleNames]: Exclude<Base[Kind], At<Gone, Kind>> | At<Added, Kind> }>;

type OfProfile<Base extends RuleNames, Profile> = Profile extends object
  ? 'extends' extends keyof Profile
    ? NamesOf<Profile>
    : Over<Base, Profile>
  : NamesOf<Profile>;

/** The names of a world's rules and of each of its profiles. */
export type WorldNames<Input, Profiles> = NamesOf<Input> | OfProfile<NamesOf<Input>, Profiles[keyof Profiles]>;

/**
 * The names of a preset or of rules, such as `NamesOf<typeof rules>['tag']`. A union of rules gives the names of all.
 *
 * @example
 * type Hero = StrictCharacter<NamesOf<typeof rules | typeof guardRules>>;
 */
export type NamesOf<Input> =
  Input extends WithNames<unknown, infer Names>
    ? unknown extends Names
      ? OfInput<Input>
      : Names & {}
    : OfInput<Input>;

/** The same rules, but `never` at each key that `Shape` lacks: a generic argument is not checked for those. */
export type Exact<Input, Shape> = unknown extends Shape
  ? Input
  : Input extends readonly unknown[]
    ? { [Index in keyof Input]: Exact<Input[Index], Extract<Shape, readonly unknown[]>[number]> }
    : Input extends object
      ? { [Key in keyof Input]: Key extends KeysOf<Shape> ? Exact<Input[Key], At<Shape, Key>> : never }
      : Input;
