/** What the page and its server say to each other. Both ship in one package, so this is no public format. */

import type { FollowUp } from '../machines/engine/host.js';
import type { Explanation } from '../machines/explain/explanation.js';
import type { Scenario } from '../machines/scenario.js';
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
  | { type: 'watch'; ids: string[] }
  /** Every update then explains it. */
  | { type: 'explain'; subject: Subject | null }
  /** `asOf` is the `sentAt` of the last update that the page had. By it, the server knows an order that is too old. */
  | (Order & { ref: number; asOf?: number });

/** The world's rules, for the editor. */
export interface Tuning {
  revision: number;
  text: string;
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
  /** The tags of the states that are not their region's initial one. */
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
  total: number;
  matching: number;
  /** The position of the first row among those that match. */
  from: number;
  rows: RosterRow[];
  counts: StateCount[];
  /** The plain tags that anyone has. */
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
}

export interface ActiveModifier {
  name: string;
  when: string | null;
}

/** Something that happened to the watched character. */
export type Entry = { age: number } & (
  | { kind: 'forecast'; forecast: Forecast; modifiers: ActiveModifier[] }
  | { kind: 'setup'; setup: Setup }
  /** The answers before these were last confirmed at the age `confirmedAt`. In between, nobody asked. */
  | { kind: 'answers'; answers: Answer[]; confirmedAt: number }
  | { kind: 'taken'; region: string; transition: ChartTransition }
  | { kind: 'cue'; cue: Cue; guard: string | null }
  | {
      kind: 'command';
      origin: 'send' | 'request' | 'self';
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
  | { kind: 'left' }
);

export interface WatchUpdate {
  id: string;
  isPresent: boolean;
  age: number;
  entries: Entry[];
}
