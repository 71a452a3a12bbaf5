/** The form in which each region's transitions are written. `stepping/chart.ts` turns it into XState's. */

import type { CommandType } from '../types/commands.js';
import { HELPLESS } from './basics/tags.js';
import type { State } from './state.js';

/** Each declares the type of the command that it is used with. */
export type Guard = (state: State, command: never) => boolean;
export type Action = (state: State, command: never) => void;

interface Transition<G, A> {
  readonly guard?: G;
  readonly target?: string;
  readonly action?: A;
}

/** The first whose guard passes is taken. `false` is one that these rules do not have. */
type Choices<G, A> = Transition<G, A> | readonly (Transition<G, A> | false)[];

export interface Handlers<G = string, A = string> {
  /** On a command, a guard sees the state from before it, and is asked only if nothing vetoes it. */
  readonly on?: { readonly [T in CommandType | 'tick']?: Choices<G, A> };
  /** Tried after every change, until no region moves. */
  readonly settle?: Choices<G, A>;
  /** Offered once after a respawn, to one region at a time. */
  readonly respawned?: Choices<G, A>;
}

interface StateChart<G, A> extends Handlers<G, A> {
  readonly entry?: A;
  readonly exit?: A;
}

/** Handlers on the region itself apply in any of its states. */
export interface RegionChart<G extends string = string, A extends string = string>
  extends Handlers<NoInfer<G>, NoInfer<A>> {
  readonly guards: Readonly<Record<G, Guard>>;
  /** A quick way to know that no `settle` guard passes. It only saves time: false is always a safe answer. */
  readonly isAtRest?: (state: State) => boolean;
  readonly actions?: Readonly<Record<A, Action>>;
  readonly states?: Readonly<Record<string, StateChart<NoInfer<G>, NoInfer<A>>>>;
}

/** Checks, by its types, that a region uses only guards and actions that it has. */
export function regionChart<G extends string, A extends string = never>(chart: RegionChart<G, A>): RegionChart {
  return chart;
}

export function isOverpowered(state: State): boolean {
  return state.situation.meets(HELPLESS);
}
