import type { StandIn } from '../../../machines/engine/host.js';
import type { Cue, EffectView, States, Verdict, View } from '../../index.js';

/** Which step of a scenario is meant. All numbers count from 1. */
export interface StepPlace {
  step: number;
  /** For one of a step's own `steps`: its number among them, at each level. */
  inner?: number[];
  /** The round of each `repeat` or `until` that it is in, from the outside in. */
  rounds?: number[];
}

/** A check of a scenario that did not hold. */
export interface ScenarioFailure extends StepPlace {
  atMs: number;
  who: string;
  /** The step's key that asked for the check; `error` is a plugin that threw, and `at` a time that had passed. */
  check: 'expect' | 'ok' | 'refused' | 'error' | 'until' | 'takes' | 'cued' | 'at';
  /** The field of the view or outcome that differs. Absent when the whole verdict does. For `cued`, the cue's type. */
  path?: string;
  expected: unknown;
  actual: unknown;
}

/** What an entry of the timeline says, apart from when and of whom. */
export type Happening =
  | { type: 'spawn'; states: States }
  /** `problem` says why a request is `invalid`. */
  | { type: 'send' | 'request'; command: unknown; verdict: Verdict; problem?: string }
  | { type: 'changed'; region: string; from: string; to: string }
  /** With `effectApplied`, `dose` is what the character then has from that source, if it lasts. */
  | { type: 'cue'; cue: Cue; dose?: EffectView }
  /** A command that the rules sent to the character. `reaction` is its place in the sender's rules. */
  | { type: 'reaction'; reaction: string; command: unknown; verdict: Verdict }
  | { type: 'stat'; stat: string; from: number; to: number }
  | { type: 'relog' }
  | { type: 'leave' }
  | { type: 'rejoin'; awayMs: number; states: States }
  /** With `anyOf`, `metBy` lists those for whom it held. `who` is the first of them. */
  | { type: 'until'; expected: Record<string, unknown>; tookMs: number; metBy?: string[] }
  | { type: 'addSpot' | 'removeSpot'; spot: string }
  | { type: 'veto'; gate: string; reason: string }
  | { type: 'lift'; gate: string }
  | { type: 'standIn'; standIn: StandIn }
  | { type: 'dealt'; amount: number }
  | { type: 'failed'; failure: ScenarioFailure }
  | { type: 'sample' };

/** One thing that happened while a scenario played. */
export type TimelineEntry = Happening & {
  /** Game time since the scenario began. */
  atMs: number;
  /** The step that did it, from 1. Absent for what time alone brought about. */
  step?: number;
  /** Absent for what concerns the whole world. */
  who?: string;
  /** That character's gauges just afterwards. */
  gauges?: Record<string, number>;
  /** Its stats, if it has any. */
  stats?: Record<string, number>;
  /** The stacks of each of its effects, if it has any. */
  effects?: Record<string, number>;
  /** In a `sample`: the maximum of each gauge. */
  maxima?: Record<string, number>;
};

/** A number that a check has looked at, whether or not it was as expected. */
export interface Reading {
  place: StepPlace;
  /** For an `until`, those for whom it held, or else all that it waited for. */
  who: string[];
  check: 'expect' | 'ok' | 'cued' | 'until';
  /** The paths that it looked at, with what was expected of each. For `cued`, the cue's fields. */
  expected: Record<string, unknown>;
  /** For an `until`, how long it waited, or Infinity if it gave up. */
  value: number;
  isTime: boolean;
}

/** What `playScenario` gives: plain JSON, and what `vitalchart run --json` prints. */
export interface ScenarioResult {
  passed: boolean;
  durationMs: number;
  /** How many values and verdicts were checked. */
  checks: number;
  failures: ScenarioFailure[];
  timeline: TimelineEntry[];
  /** Each character's view at the end, or as it left. */
  views: View[];
}
