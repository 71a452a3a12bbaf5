/** Commands, cues, views and plugins, with the names of one set of rules in place of `string`. */

import type { Gate, GateInfo } from '../machine/plugins.js';
import type { CharacterReader } from '../machine/reader.js';
import type { RuleNames } from '../schema/rule-names.js';
import type { CheckedCommand, Command, CommandType } from '../types/commands.js';
import type { Cue } from '../types/cues.js';
import type { BUILT_IN_ACTIVITIES, Intent, States } from '../types/systems.js';
import type { GaugeView, Meta, PublicView, View } from '../types/view.js';
import type { BuiltInCooldown, BuiltInTimer } from './built-in.js';

/** `T` with other types for some of its fields. One that is optional stays so. */
export type Retyped<T, Fields> = {
  [Key in keyof T]: Key extends keyof Fields ? (T[Key] extends undefined ? T[Key] : Fields[Key]) : T[Key];
};

/** Each member of a union, retyped by the table's entry for its `type`. An entry that is a union splits it. */
type ByType<Union, Table> = Union extends { type: infer Type extends keyof Table }
  ? Table[Type] extends infer Fields
    ? Fields extends unknown
      ? Retyped<Union, Fields>
      : never
    : never
  : Union;

export type ByName<Name extends string, Value = number> = string extends Name
  ? Readonly<Record<string, Value>>
  : { readonly [Each in Name]?: Value };

export type ByGauge<Names extends RuleNames> = ByName<Names['gauge']>;

/** Grouped once: to search the states for each region takes the compiler seconds in large rules. */
type ByRegion<State extends string> = {
  [Each in State as Each extends `${infer Region}.${string}` ? Region : never]: Each extends `${string}.${infer Name}`
    ? Name
    : never;
};
type StateOf<Names extends RuleNames, Region extends string> = string extends Names['region']
  ? string
  : ByRegion<Names['state']>[Region & keyof ByRegion<Names['state']>];
type Entry<Names extends RuleNames, Region extends string> = Region extends unknown
  ? { region: Region; state: StateOf<Names, Region> }
  : never;
type Change<Names extends RuleNames, Region extends string> = Region extends unknown
  ? { region: Region; from: StateOf<Names, Region>; to: StateOf<Names, Region> }
  : never;

interface CommandFields<Names extends RuleNames, Profile = string> {
  act: { action: Names['action'] };
  begin: { activity: Names['activity'] };
  setProfile: { name: Profile | null };
  damage: { kind: Names['damageKind'] };
  consume: { restores: ByGauge<Names>; effect: Names['effect'] };
  set: { gauge: Names['gauge'] };
  adjust: { gauge: Names['gauge'] };
  setMax: { gauge: Names['gauge'] };
  flag: { name: Names['flag'] };
  apply: { effect: Names['effect'] };
  remove: { effect: Names['effect']; tag: Names['tag'] };
  cooldown: { name: Names['action'] | Names['activity'] };
  setStat: { stat: Names['stat'] };
  enter: Entry<Names, Names['ownRegion']>;
}

interface CueFields<Names extends RuleNames> {
  changed: Change<Names, Names['region']>;
  acted: { action: Names['action'] };
  begun: { activity: Names['activity'] };
  completed: { activity: Names['activity'] };
  interrupted: { activity: Names['activity'] | (typeof BUILT_IN_ACTIVITIES)[number] };
  effectApplied: { effect: Names['effect'] };
  effectPulse: { effect: Names['effect'] };
  effectEnded: { effect: Names['effect'] };
}

/** A command that uses only these names. */
export type StrictCommand<Names extends RuleNames, Profile extends string = string> = ByType<
  Command,
  CommandFields<Names, Profile>
>;

/** An intent that uses only these names. */
export type StrictIntent<Names extends RuleNames> = ByType<Intent, CommandFields<Names>>;

/** A cue with these names. */
export type StrictCue<Names extends RuleNames> = ByType<Cue, CueFields<Names>>;

/** The names of a kind that every profile has. */
type Shared<Names extends RuleNames, Kind extends keyof RuleNames> = keyof (Names extends unknown
  ? Record<Names[Kind], 0>
  : never);
/** The keys that only some profiles have are optional. */
type Sure<Table, Keys> = Partial<Table> & Pick<Table, Keys & keyof Table>;

/** `View` promises stamina under any rules. Where they have none, `never` keeps that promise and cannot be used. */
type Gauges<Names extends RuleNames> = string extends Names['gauge']
  ? View['gauges']
  : Sure<Record<Names['gauge'], GaugeView>, Shared<Names, 'gauge'>> & {
      stamina: 'stamina' extends Names['gauge'] ? GaugeView : never;
    };
export type StatesOf<Names extends RuleNames> = string extends Names['region']
  ? States
  : Sure<{ [Region in Exclude<Names['region'], 'stamina'>]: StateOf<Names, Region> }, Shared<Names, 'region'>> & {
      stamina: Extract<StateOf<Names, 'stamina'>, States['stamina']>;
    };

interface CommonFields<Names extends RuleNames, Of extends View | PublicView> {
  activity: Retyped<NonNullable<Of['activity']>, { name: Names['activity'] }> | null;
  targetOf: Retyped<Of['targetOf'][number], { activity: Names['activity'] }>[];
  tags: Names['tag'][];
  effects: Retyped<Of['effects'][number], { effect: Names['effect'] }>[];
}

/** One that is named like a built-in timer has a prefix. */
type Prefixed<Name extends string, Prefix extends string, BuiltIn extends string> =
  Name | BuiltIn | `${Prefix}:${Name & BuiltIn}`;
type Cooldowns<Names extends RuleNames> = ByName<Prefixed<Names['action' | 'activity'], 'action', BuiltInCooldown>>;

/** A view with these names. */
export type StrictView<Names extends RuleNames> = Retyped<
  View,
  CommonFields<Names, View> & {
    states: StatesOf<Names>;
    gauges: Gauges<Names>;
    stats: string extends Names['stat'] ? View['stats'] : Sure<Record<Names['stat'], number>, Shared<Names, 'stat'>>;
    flags: Names['flag'][];
    timers: ByName<Prefixed<Names['ownRegion'], 'region', BuiltInTimer> | `target:${Names['activity']}`>;
    cooldowns: Cooldowns<Names>;
    cooldownLengths: Cooldowns<Names>;
  }
>;

/** A public view with these names. */
export type StrictPublicView<Names extends RuleNames> = Retyped<
  PublicView,
  CommonFields<Names, PublicView> & {
    states: Sure<StatesOf<Names>, 'life' | 'gait' | 'posture'>;
    gauges: ByName<Names['gauge'], GaugeView | undefined>;
  }
>;

/** `mirror.meta` with these names. */
export type StrictMeta<Names extends RuleNames> = {
  readonly [Kind in keyof Meta]: ByName<
    Names[{ gauges: 'gauge'; effects: 'effect'; actions: 'action'; activities: 'activity' }[Kind]],
    Meta[Kind][string]
  >;
};

/** What the gates and probes of a strict world are given. */
export interface StrictReader<Names extends RuleNames>
  extends Omit<CharacterReader, 'is' | 'stat' | 'view' | 'publicView'> {
  /** Whether a tag is active. One that the world's rules do not have throws. */
  is(tag: Names['tag']): boolean;
  /** The value of one of the rules' stats. */
  stat(name: Names['stat']): number;
  /** Everything about it now, as plain JSON. */
  view(): StrictView<Names>;
  /** What other players may know. */
  publicView(viewer?: { readonly team: string | null }): StrictPublicView<Names>;
}

/** A plugin for a strict world. An ordinary `Plugin` fits there too. */
export interface StrictPlugin<Names extends RuleNames> {
  /** The `source` of its vetoes. */
  readonly name: string;
  readonly gates?: {
    readonly [Type in CommandType]?: (
      character: StrictReader<Names>,
      command: Readonly<ByType<CheckedCommand<Type>, CommandFields<Names>>>,
      info: GateInfo,
    ) => ReturnType<Gate>;
  };
}
