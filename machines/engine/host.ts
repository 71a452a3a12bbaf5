import type { CheckedCommand, Verdict, Veto } from '../types/commands.js';
import type { Cue, CueBody } from '../types/cues.js';
import type { Path, VitalchartError } from './basics/error.js';
import type { HostData } from './basics/host-data.js';
import type { Value } from './formulas/term.js';

/** Why a gate is being asked: for a new command, as a timed action completes, or again after it objected. */
export type GatePhase = 'start' | 'complete' | 'retry';

/** A place to hide, which the host has put in the world. */
export interface Spot {
  readonly id: string;
  /** A kind from the rules' `hiding.spots`. */
  readonly kind: string;
  /** How many can hide here at once; 1 by default. */
  readonly slots?: number;
  /** Overrides the kind's setting. */
  readonly blocksStress?: boolean;
  /** Overrides the kind's setting. */
  readonly concealment?: number;
}

/** What one side of an activity tells the other. */
export interface ActivityNews {
  event: 'begun' | 'completed' | 'interrupted';
  activity: string;
  actor: string;
  target: string;
  /** Counts the activities that the actor has begun. */
  serial: number;
  /** With `begun`: milliseconds, or null for no end. */
  duration?: number | null;
  /** With `completed`: the `target.do` comes as a delivery of its own, after those of the actor's `do`. */
  doLater?: boolean;
  /** With `interrupted`. */
  reason?: string;
  side?: 'actor' | 'target';
}

/** What one character's rules do to another. It has one of `command`, `cue`, `do` and `gone`. */
export interface Delivery {
  /** Sent `to: other`, by the reaction at this place in the sender's rules. */
  command?: CheckedCommand;
  reaction?: string;
  cue?: Extract<CueBody, { type: 'dealt' | 'killed' }>;
  /** Runs the `target.do` of an action or an activity. */
  do?: { of: 'actions' | 'activities'; name: string; by: string };
  /** This caster has died or left. */
  gone?: string;
  /** The hit is itself an answer to a hit, so nothing hits back. */
  secondary?: boolean;
}

export interface Letter {
  readonly to: string;
  readonly notice: Notice;
}

/** What a world tells a character's machine, besides commands and ticks. */
export type Notice =
  /** With `isQuiet` it sets off no reaction. */
  | { type: 'news'; news: ActivityNews; isQuiet?: boolean }
  | { type: 'activityDue' }
  | { type: 'leaving' }
  | { type: 'spotRemoved' }
  /** `awayMs` is the rest of an absence in which a reaction changed the profile. */
  | { type: 'retuned'; awayMs?: number }
  /** With `isOwn`, the character's own step has caused it. */
  | { type: 'delivery'; delivery: Delivery; isOwn?: boolean }
  | { type: 'dataSet'; data: HostData | null };

/** What someone who is not in a scenario contributes to those who are. */
export interface StandIn {
  id: string;
  /** Why it cannot go on tying, such as `captorMoving`. Left out, it can. */
  fault?: string;
  /** The multiplier on the damage that it deals; 1 by default. */
  outgoing?: number;
  /** What formulas read of it, as in `{ other: true, health: 40, 'maxOf(health)': 100 }`. */
  values?: Readonly<Record<string, Value>>;
  /** As the target of an action or an activity: true to be one, or the reason why it cannot. Left out, it is not there. */
  asTarget?: true | string;
  /** As the target of an activity: why that is interrupted in the tick in which it would complete. */
  interrupts?: string;
}

/** A command that the rules sent. */
export interface FollowUp {
  readonly command: CheckedCommand;
  readonly verdict: Verdict;
  /** Where its reaction is in the rules. */
  readonly reaction: string;
  /** How many of the step's cues came before it. */
  readonly firstCue: number;
}

/** What one event came to. */
export interface StepResult {
  readonly verdict: Verdict | undefined;
  readonly cues: readonly Cue[];
  readonly followUps: readonly FollowUp[];
  readonly letters: readonly Letter[];
  /** What a user's own actions do to the outside. */
  readonly deferred: readonly (() => void)[];
}

/** Everything that a character's rules need from outside the character: a world, or what stands in for one. */
export interface Host<State> {
  /** It lacks the character's true generator, as a predicting client does. What would need a roll does not happen. */
  readonly lacksRandomSeed?: boolean;
  /** It delivers letters, and sends `activityDue` once everyone has had the tick. Otherwise a step does both for itself. */
  readonly deliversLetters?: boolean;
  /** True for a command that came through `request`. By default none does. */
  isFromPlayer?(command: CheckedCommand): boolean;
  /** By default there are none to move to. */
  hasProfile?(name: string | null): boolean;
  /** The character's age now. A world does not deliver ticks in which nothing is due, so a state may be older. */
  ageOf(state: State): number;
  /** The milliseconds since the latest tick. */
  offsetOf(state: State): number;
  /** True for an event that the host has already validated. */
  isValidated(event: object): boolean;
  /** What plugins have against a command that was sent, or only tried with `can`. */
  askPlugins(state: State, command: CheckedCommand, dryRun: boolean): readonly Veto[];
  /** What plugins have against something that the character does by itself. */
  consultPlugins(state: State, command: CheckedCommand, phase: GatePhase): readonly Veto[];
  spot(id: string): Spot | undefined;
  hasRoom(spot: Spot): boolean;
  /** Another character of the world. */
  stateOf(id: string): State | undefined;
  /** Whoever plays the part of a character that is not there. */
  standIn(id: string): StandIn | undefined;
  /** Hears what the rules have read of another character. */
  noteRead?(id: string, key: string, value: Value): void;
  /** Takes the result of an event. Returns false to have the machine deliver it itself. */
  accept(result: StepResult): boolean;
  report(error: VitalchartError): void;
  /** Reports a fault of the rules at this setting, unless it has been reported before. */
  reportOnce(path: Path, problem: string): void;
}
