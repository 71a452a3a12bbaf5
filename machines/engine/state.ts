import type { Cue, CueBody } from '../types/cues.js';
import type { Line } from '../types/view.js';
import type { Entries } from './basics/entries.js';
import { DEAD } from './basics/tags.js';
import type { CompiledRules } from './compiled-rules.js';
import type { FormulaCache } from './formulas/watcher.js';
import type { Host, Notice } from './host.js';
import type { SetAside } from './settings/save-format.js';
import type { Situation } from './situation.js';
import type { RegionSpec } from './specs.js';
import { newStep, type Step } from './step.js';

/** Deadlines are ages. Infinity means no end. */
export interface Timer {
  readonly name: string;
  readonly until: number;
  readonly length: number;
}

/** One application of an effect, from one source. */
export interface Dose {
  readonly effect: string;
  readonly source: string;
  readonly strength: number;
  readonly stacks: number;
  /** Its pulses count from here. */
  readonly since: number;
  /** When it was last applied, if that was later. */
  readonly appliedAt?: number | undefined;
  /** Its place among the doses that were applied at the same age, where the list's order does not tell. */
  readonly turn?: number | undefined;
  readonly until: number;
  /** Who is credited with its damage. */
  readonly by?: string | undefined;
}

/** A drain that has stopped, but still counts until the end of the tick or pulse in which it was on. */
export interface PendingDrain {
  readonly gauge: string;
  readonly source: string;
  readonly perSecond: number;
  readonly until: number;
}

/**
 * The context of a character's machine. A step works on a shallow copy, and replaces rather than changes anything
 * nested, so an old snapshot stays as it was. It is a class only so that every copy has one compact shape.
 */
export class State {
  id!: string;
  profile!: string | null;
  rules!: CompiledRules;
  host!: Host<State>;
  step!: Step;
  situation!: Situation;
  /** The age at the latest tick, and the milliseconds since then. */
  age!: number;
  offset!: number;
  /** The exact time at which the situation began. */
  situatedAt!: number;
  /** No tick before this age can change anything. */
  due!: number;
  /** No need changes band or rate before this age. The setters of what needs depend on put it back to 0. */
  needsDue!: number;
  /** See `switches.ts`. */
  formulaCache!: FormulaCache<State> | undefined;
  /** By the gauge's index. */
  lines!: readonly Line[];
  /** The maxima that the host has set, by gauge. */
  ownMaxima!: Entries<number>;
  pendingDrains!: readonly PendingDrain[];
  /** The last tick that counts as moving, if the character has stopped. */
  movedUntil!: number;
  timers!: readonly Timer[];
  /** Each flag with a source that holds it. */
  flags!: Entries<string>;
  effects!: readonly Dose[];
  /** What the systems remember. Read and change it through a `Field`. */
  fields!: readonly unknown[];
  random!: number;
  /** All the time that it has been away, under rules in which something runs meanwhile. */
  awayMs!: number;
  setAside!: SetAside | null;
  /** What a user's own `assign` actions have added to the context. */
  assigned!: object | null;
}

/** Spelt out, because spreading an object of this size is 25 times slower. */
export function overwrite(target: State, source: State): State {
  target.id = source.id;
  target.profile = source.profile;
  target.rules = source.rules;
  target.host = source.host;
  target.step = source.step;
  target.situation = source.situation;
  target.age = source.age;
  target.offset = source.offset;
  target.situatedAt = source.situatedAt;
  target.due = source.due;
  target.needsDue = source.needsDue;
  target.formulaCache = source.formulaCache;
  target.lines = source.lines;
  target.ownMaxima = source.ownMaxima;
  target.pendingDrains = source.pendingDrains;
  target.movedUntil = source.movedUntil;
  target.timers = source.timers;
  target.flags = source.flags;
  target.effects = source.effects;
  target.fields = source.fields;
  target.random = source.random;
  target.awayMs = source.awayMs;
  target.setAside = source.setAside;
  target.assigned = source.assigned;
  return source.assigned ? Object.assign(target, source.assigned) : target;
}

/** A copy to change, moved on to a later time in which nothing was due. */
export function draftAt(state: State, age: number, offset: number, step = newStep()): State {
  const draft = overwrite(new State(), state);
  draft.step = step;
  draft.age = age;
  draft.offset = offset;
  return draft;
}

/** A copy as of the host's clock. */
export function draftNow(state: State, step = newStep()): State {
  return draftAt(state, state.host.ageOf(state), state.host.offsetOf(state), step);
}

export function is(state: State, tag: string): boolean {
  return state.situation.tags.has(tag);
}

export function isDead(state: State): boolean {
  return state.situation.meets(DEAD);
}

export function cue(state: State, body: CueBody): void {
  const full = body as Cue;
  full.id = state.id;
  full.age = state.age;
  state.step.cues.push(full);
}

/** Leaves a notice for another character, which the world delivers after the step. */
export function post({ step }: State, to: string, notice: Notice): void {
  step.letters = [...step.letters, { to, notice }];
}

/** Moves one region, and runs none of its actions. */
export function place(state: State, region: RegionSpec, to: string): void {
  state.situation = state.rules.situations.moved(state.situation, region, to);
}

let memoSlots = 0;

/** Remembers the answer for each situation. `compute` may read only the situation and the rules. */
export function perSituation<T extends object>(compute: (state: State) => T): (state: State) => T {
  const slot = memoSlots++;
  return (state) => {
    const { memos } = state.situation;
    memos[slot] ??= compute(state);
    return memos[slot] as T;
  };
}
