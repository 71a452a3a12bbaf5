/** What the page and its server say to each other. Both ship in one package, so this is no public format. */

import type { FollowUp, GatePhase } from '../machines/engine/host.js';
import type { Explanation } from '../machines/explain/explanation.js';
import type { Slowed } from '../machines/explain/sprint.js';
import type { Scenario } from '../machines/scenario.js';
import type { HitStep } from '../machines/systems/damage/trace.js';
import type { Command, Verdict } from '../machines/types/commands.js';
import type { Cue } from '../machines/types/cues.js';
import type { Forecast } from '../machines/types/view.js';
import type { Chart, ChartTransition } from './chart/types.js';

/** How many characters a page follows at once: the selected one, and those selected before it. */
export const MAX_WATCHED = 5;
/** The most characters in the editor's text. */
export const MAX_RULES_LENGTH = 200_000;

/** Which rows of the roster the page can see. `state` is any tag, such as `stamina.low` or `tied`. */
export interface RosterQuery {
  search: string;
  state: string | null;
  from: number;
}

/** Requests that are answered with a `Reply`. */
export type Order =
  | { type: 'send'; id: string; command: unknown }
  | { type: 'speed'; timeScale: number }
  | { type: 'step' }
  | { type: 'journal'; id: string }
  | { type: 'rules' }
  | { type: 'check'; text: string }
  | { type: 'retune'; text: string }
  | { type: 'undo' };

/** A number of one character, by the name that `explain` takes. */
export interface Subject {
  id: string;
  name: string;
}

export type Request =
  | ({ type: 'roster' } & RosterQuery)
  /** `target` is whom "Why not?" aims at. With none, the server chooses. */
  | { type: 'watch'; ids: string[]; target?: string | undefined }
  /** Every update then explains it. */
  | { type: 'explain'; subject: Subject | null }
  /** `asOf` is the `sentAt` of the last update that the page had. By it, the server knows an order that is too old. */
  | (Order & { ref: number; asOf?: number });

/** The world's rules, for the editor. */
export interface Tuning {
  revision: number;
  text: string;
  /** What to save it as. */
  fileName: string;
  /** How many changes can be undone. */
  undos: number;
}

/** What is wrong with a text of rules, and between which offsets. */
export interface Problem {
  from: number;
  to: number;
  message: string;
}

export interface Reply {
  type: 'reply';
  /** Null when the request could not be read. */
  ref: number | null;
  error?: string;
  verdict?: Verdict;
  scenario?: Scenario;
  /** With a scenario: the first step whose command it has. */
  fromStep?: number;
  tuning?: Tuning;
  problem?: Problem;
  warnings?: Problem[];
}

export interface Clock {
  now: number;
  timeScale: number;
  /** False when the host calls `advance` itself, so that `timeScale` does nothing. */
  isRunning: boolean;
}

export interface Update {
  type: 'update';
  /** By the server's own clock. */
  sentAt: number;
  clock: Clock;
  rulesRevision: number;
  roster?: RosterPage;
  /** The ids of the world's spots, when they have changed. Empty if there are too many to choose from. */
  spots?: string[];
  watches: WatchUpdate[];
  /** With no explanation if the character has gone, or its rules have no such number. */
  explained?: Subject & { explanation?: Explanation };
}

export type Message = { type: 'hello'; hasControl: boolean } | Update | Reply;

export interface RosterRow {
  id: string;
  /** The tags of the states that are not their region's initial one, the gravest first. */
  states: string[];
  /** From 0 to 1. */
  health: number;
  /** Null where the rules have none. */
  stamina: number | null;
}

export interface TagCount {
  tag: string;
  count: number;
}

export interface StateCount extends TagCount {
  isInitial: boolean;
}

export interface RosterPage {
  /** The search that it answers. */
  search: string;
  /** The tag or state that was asked for, if nobody's rules have it any more. The rows are then not filtered by it. */
  lapsed?: string | undefined;
  total: number;
  matching: number;
  /** The position of the first row among those that match. */
  from: number;
  rows: RosterRow[];
  counts: StateCount[];
  /** The plain tags that anyone has had, so that the list does not move under the pointer. */
  tags: TagCount[];
}

/** A level at which a gauge enters or leaves a band. */
export interface Mark {
  band: string;
  edge: 'enter' | 'leave';
  sign: '≤' | '<' | '≥' | '>';
  level: number;
}

export interface GaugeMarks {
  name: string;
  /** The levels are percentages of the character's own maximum. */
  isRelative: boolean;
  marks: Mark[];
}

export interface Field {
  name: string;
  kind: 'text' | 'number' | 'boolean' | 'duration' | 'json';
  isRequired: boolean;
  isNullable: boolean;
  mayBeNegative: boolean;
  /** The only values that it takes; empty if it is free. */
  choices: string[];
  /** Set instead when the choices depend on another field: for each value of that, the choices. */
  dependsOn?: { field: string; choices: Record<string, string[]> };
  /** For a field that only some values of another field take, and then need. */
  onlyWith?: { field: string; values: string[] };
}

export interface CommandForm {
  type: string;
  isIntent: boolean;
  fields: Field[];
}

/** What follows from a character's rules. */
export interface Setup {
  profile: string | null;
  chart: Chart;
  gauges: GaugeMarks[];
  forms: CommandForm[];
}

export interface Answer {
  command: Command;
  verdict: Verdict;
  /** For a sprint that is accepted, and will not be one. */
  slowed?: Slowed | undefined;
}

export interface ActiveModifier {
  name: string;
  when: string | null;
}

/** A point in a character's past. Many steps can share an age, as while the world is paused, so they are numbered. */
export interface Moment {
  age: number;
  step: number;
}

/** A cue or a command that followed from a hit, and whose it was. */
export type Consequence = { id: string } & ({ cue: Cue } | FollowUp);

/** A hit that the watched character took or dealt. */
export interface Hit {
  victim: string;
  by: string | null;
  kind: string;
  /** The reaction that sent it, or the source of periodic damage. Null for the host's own command. */
  source: string | null;
  steps: readonly HitStep[];
  setOff: Consequence[];
  /** Other hits landed in the same step, and may have set off some of the same reactions. */
  isOneOfSeveral: boolean;
}

/** Something that happened to the watched character. */
export type Entry = Moment & Happening;

export type Happening =
  /** `casters` has the `by` of each of the forecast's effects. */
  | { kind: 'forecast'; forecast: Forecast; modifiers: ActiveModifier[]; casters: (string | null)[] }
  | { kind: 'setup'; setup: Setup }
  /** The answers before these were last confirmed at the age `confirmedAt`. In between, nobody asked. */
  | { kind: 'answers'; answers: Answer[]; confirmedAt: number }
  | { kind: 'hit'; hit: Hit }
  | { kind: 'taken'; region: string; transition: ChartTransition }
  | { kind: 'cue'; cue: Cue; guard: string | null }
  | {
      kind: 'command';
      origin: 'send' | 'request' | 'self';
      phase: GatePhase;
      command: Command | null;
      verdict: Verdict;
      reactions: readonly FollowUp[];
    }
  /** Those that no command set off. `cause` says what did. */
  | { kind: 'reactions'; cause: string; reactions: readonly FollowUp[] }
  /** Entries were dropped here, because the page did not keep up. */
  | { kind: 'gap' }
  | { kind: 'arrived' }
  | { kind: 'retuned' }
  | { kind: 'left' };

export interface WatchUpdate {
  id: string;
  isPresent: boolean;
  age: number;
  entries: Entry[];
}
