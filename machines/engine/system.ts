/** The form in which each system is written. `machines/systems/list.ts` lists them, and every central table comes from that. */

import type { CheckedCommand, CommandType } from '../types/commands.js';
import type { Cue } from '../types/cues.js';
import type { Outcome } from '../types/systems.js';
import type { Forecast, View } from '../types/view.js';
import type { Entries } from './basics/entries.js';
import type { KindsOf } from './basics/kinds.js';
import type { Shape } from './basics/shape.js';
import type { CompiledRules } from './compiled-rules.js';
import type { Field } from './field.js';
import type { Flow } from './flows.js';
import type { Condition } from './formulas/term.js';
import type { Notice, StandIn } from './host.js';
import type { RegionChart } from './region-chart.js';
import type { Reactions, Scope } from './scope.js';
import type { KnownNames } from './settings/checks.js';
import type { Traits } from './settings/traits.js';
import type { Extra, Influence } from './situation.js';
import type { GaugeDefinition, GaugeSpec, RegionSpec, Settings, StateSpec, TimerDefinition } from './specs.js';
import type { State } from './state.js';
import type { Objections } from './vetoes.js';

export interface StateDefinition {
  /** The plain tags that it grants, besides `region.state`. */
  readonly tags?: readonly string[];
  /** What its vetoes are called, if not by its name. */
  readonly reason?: string;
  /** The timer without which it would end at once. A save that lacks it is damaged. */
  readonly timer?: string;
  /** The state that it counts as for needs that run while the character is away. One whose timer stands still counts as none. */
  readonly whileAway?: string;
  /** Entering or leaving it is saved at once, unless the other state has the same `reason`. */
  readonly isUrgent?: boolean;
  /** False where the rules can never enter it. */
  isOn?(rules: Settings): boolean;
  traits?(rules: Settings): Traits | undefined;
}

export interface RegionDefinition {
  readonly name: string;
  /** A region that the rules add is a `need`, `custom`, or that of its activities. */
  readonly kind?: RegionSpec['kind'];
  readonly states: Readonly<Record<string, StateDefinition>>;
  /** By default the first state. */
  readonly initial?: string;
  /** Other players may know its state. */
  readonly isPublic?: boolean;
  /** Its state outlasts death and respawn while the rules have it switched off. */
  readonly outlastsRespawn?: boolean;
  isOn?(rules: Settings): boolean;
  chart(rules: Settings, spec: RegionSpec): RegionChart;
}

/** The states of a region that the rules add. */
export function statesWithTraits(states: Readonly<Record<string, Traits>>): RegionDefinition['states'] {
  return Object.fromEntries(Object.entries(states).map(([name, traits]) => [name, { traits: () => traits }]));
}

export interface CommandDefinition<C> {
  /** A player's commands are the intents. The server may send any. */
  readonly from: 'player' | 'server';
  /** It shows that the player is at the controls, though the server sends it. */
  readonly isInput?: boolean;
  /** It is saved at once, even where it changes no state. */
  readonly isUrgent?: boolean;
  /** Hosts send it to a whole crowd in one turn, and it passes nothing between them, so their saves need no group. */
  readonly isSolo?: boolean;
  /** For a player's command of which only some uses may be requested. */
  isIntent?(command: C, rules: Settings): boolean;
  readonly fields?: KindsOf<Omit<C, 'type'>>;
  /** False where the rules refuse it with `disabled`, though its system is on. */
  isOn?(rules: Settings): boolean;
  /** Throws if it names something that the rules lack. */
  checkNames?(rules: CompiledRules, command: C): void;
  /** What `blocks` can name to refuse some uses only, as in `act.jump`: all such names, and those that fit one use. */
  readonly subjects?: { all(rules: Settings): readonly string[]; of(command: C, rules: Settings): readonly string[] };
  /** True for a use that nothing may refuse, plugins included. */
  isAlwaysOk?(command: C): boolean;
  /** Tags that refuse it, whatever its fields. */
  readonly refusedWhile?: readonly string[] | ((rules: Settings) => readonly string[]);
  /** Objections that depend on its fields, or on more than tags. */
  vetoes?(state: State, command: C): Objections;
  /** A second command whose gate it must pass too. */
  implies?(state: State, command: C): CheckedCommand | undefined;
  /** For the checker: what it changes, such as `gauge:hunger`. By default, the parts whose hints list such a command. */
  writes?(command: C): readonly string[];
  /** What it reports back when accepted. Changes nothing. */
  outcome?(state: State, command: C): Outcome;
  /** What it does to numbers and lists. What it does to states is in the regions' charts. */
  run?(state: State, command: C): void;
}

export interface CueDefinition<C> {
  /** For formulas and scenarios to read. */
  readonly fields: { readonly [Key in Exclude<keyof C, 'type' | 'id' | 'age'>]: ShapeOf<NonNullable<C[Key]>> };
  /** For the checker: the built-in parts that fire it, and the kinds of the rules' own, such as `effect`. */
  readonly firedBy: readonly string[];
}

type ShapeOf<T> = T extends number ? 'number' : T extends boolean ? 'boolean' : T extends string ? 'string' : 'list';

/** What the checker needs to know of a system, or of one part of it that is searched by itself. */
export interface CheckerHints {
  readonly regions?: readonly string[];
  readonly gauge?: string;
  /** By gauge, the levels under which something changes, besides its bands. */
  readonly minimums?: Readonly<Record<string, readonly number[]>>;
  readonly timers?: readonly string[];
  /** Tags that it grants, besides those of its regions. */
  readonly tags?: readonly string[];
  /** What the player can do to it, and what the host can. */
  readonly intents?: readonly CheckedCommand[];
  readonly commands?: readonly CheckedCommand[];
  /** The parts, or roles, that act on it under any rules. Death acts on all. */
  readonly dependsOn?: readonly string[];
  /** The conditions of the rules that it reads, and the parts that act on it only under some rules. */
  readonly reads?: readonly (Condition | undefined)[];
  readonly follows?: readonly string[];
  /** The gauges of other parts that it moves. */
  readonly moves?: readonly string[];
  /** It can make a character `helpless`, or keep one `still`. */
  readonly roles?: readonly ('helpless' | 'still')[];
  /** True for a command that adds little to the others, and is left out of large groups. */
  isDetail?(command: CheckedCommand): boolean;
  /** Whatever else tells two of its states apart. */
  memory?(state: State): unknown;
  /** An age at which it changes with no timer ending. */
  changesAt?(state: State): number;
  /** True when neither time nor the player can change it any more. */
  isFrozen?(state: State): boolean;
}

/** Lets the chart catch up in the middle of a tick. */
export interface Settler {
  settle(state: State): void;
}

/**
 * What a system may hear, or add to, while it is on. Systems are called in the order of their list.
 * One that others join, as they join a hit, adds hooks of its own to this interface.
 */
export interface Hooks {
  /** What leaving the world and coming back does. */
  onRelog(state: State): void;
  /** Runs once a loaded state can be read, before it settles. `states` are those in the save. */
  afterLoad(state: State, states: Entries<string>): void;
  /** Hears each accepted command that came from the player. */
  onInput(state: State): void;
  /** Hears every change of any region. */
  onChange(state: State, from: StateSpec, to: StateSpec): void;
  /** The first phase of a tick, for periodic damage. */
  pulse(state: State, chart: Settler): void;
  /** The second phase, for healing and all else. */
  onTick(state: State, chart: Settler): void;
  /** The third phase. Ends what is past its deadline, before the timers do, and says whether the chart must settle. */
  expire(state: State): boolean;
  /** The last phase. */
  afterTick(state: State): void;
  /** Runs when no region wants to move, and says whether it changed anything that they must look at. */
  settle(state: State): boolean;
  /** Runs once the chart has settled, before the gauges get their rates. */
  afterStep(state: State, before: State): void;
  /** What it adds to a gauge each second, by source. It may read only the situation and the rules. */
  flows(state: State, gauge: GaugeSpec): readonly [source: string, perSecond: number][];
  /** All the flows of a gauge that it moves by code of its own, if their drains must count for whole ticks. */
  ownFlows(state: State, gauge: GaugeSpec): readonly Flow[] | undefined;
  /** Gives its gauges their rates. */
  rate(state: State): void;
  /** The next age at which a tick can change it. Timers are due by themselves. Early is harmless; late is a bug. */
  due(state: State): number;
  /** The inputs of formulas, such as `stat:might`, that differ between two versions of a character's fields. */
  changedInputs(before: State['fields'], after: State['fields']): readonly string[];
  /** What it has active beside the chart's states. */
  extras(state: State): readonly Extra[];
  /** What the reactions of something that is active can read, if that thing is its own. */
  scopeOf(state: State, influence: Influence): Scope | undefined;
  /** The reactions that a finished command, tick or notice sets off. */
  setOff(
    state: State,
    cause: CheckedCommand | Notice | { type: 'tick' | 'load' },
    cues: readonly Cue[],
  ): readonly Reactions[];
  /** Its time is up, and it waits for the notice `activityDue`. */
  isReadyToComplete(state: State): boolean;
  /** The other character that this event depends on, and what that one contributes now. */
  partner(state: State, event: CheckedCommand | { type: 'tick' }): StandIn | undefined;
}

export interface System extends Partial<Hooks> {
  readonly name: string;
  /** Rules switch it off with null under its name, or by giving that name to a need or region of their own. */
  readonly isOptional?: boolean;
  /** For a system that is on only where the rules use it. */
  isOn?(rules: Settings): boolean;
  readonly regions?: readonly RegionDefinition[];
  readonly commands?: { readonly [T in CommandType]?: CommandDefinition<CheckedCommand<T>> };
  readonly cues?: { readonly [T in Cue['type']]?: CueDefinition<Extract<Cue, { type: T }>> };
  readonly fields?: readonly Field<unknown>[];
  readonly timers?: Readonly<Record<string, TimerDefinition>>;
  /** The paths that its part of the view can have, so that a scenario's mistyped one is an error. */
  readonly viewShape?: { readonly [Key in keyof View]?: Shape };
  /** The gauges that rules may name even while it is off. */
  readonly gaugeNames?: readonly string[];

  // These are called whether it is on or off.
  /** Writes its part of the view. Merging objects would cost several times as much. */
  view?(state: State, view: Forecast): void;
  /** Makes a state that was loaded, or retuned, fit the rules. The chart settles afterwards. */
  onLoad?(state: State): void;
  /** Hears what the world has to tell the character. */
  onNotice?(state: State, notice: Notice): void;

  // These are called only while it is on.
  /** Refuses settings that contradict each other, or that name something unknown. */
  checkRules?(rules: Settings, known: KnownNames): void;
  gauges?(rules: Settings): GaugeDefinition[];
  /** The regions that the rules' own entries become. */
  addedRegions?(rules: Settings): RegionDefinition[];
  checkerHints?(rules: Settings): Record<string, CheckerHints>;
}

/** A command's definition, with what gives a checked copy of such a command, or throws. */
export type CommandEntry = CommandDefinition<CheckedCommand> & { readonly parse: (input: object) => CheckedCommand };

// These are declared here because they take a state, and a state holds its rules.
declare module './compiled-rules.js' {
  interface CompiledRules {
    /** All the systems, on or off, with their fields and their commands. */
    readonly systems: readonly System[];
    readonly fields: readonly Field<unknown>[];
    readonly commands: ReadonlyMap<string, CommandEntry>;
    /** Of the systems that are on. */
    readonly hooks: { readonly [Name in keyof Hooks]: readonly Hooks[Name][] };
    /** By the region's index. */
    readonly regionDefinitions: readonly RegionDefinition[];
  }
}

export function definitionOf({ rules }: State, { type }: CheckedCommand): CommandEntry {
  return rules.commands.get(type) as CommandEntry;
}

/** What a command reports back. It is worked out once, from the state before the command, for all the guards that ask. */
export function outcomeOf(state: State, command: CheckedCommand): Outcome | undefined {
  const { decision } = state.step;
  const { outcome } = definitionOf(state, command);
  if (decision?.command !== command) return outcome?.(state, command);
  decision.outcome ??= outcome?.(state, command);
  return decision.outcome;
}
