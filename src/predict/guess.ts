/** A character ahead of the server: its basis, then the unanswered intents, then time. */

import { NONE } from '../../machines/engine/basics/entries.js';
import { viewAt } from '../../machines/engine/basics/view-at.js';
import type { State } from '../../machines/engine/state.js';
import { splitTicks } from '../../machines/engine/stepping/tick.js';
import { forecastOf } from '../../machines/machine/forecast.js';
import type { Verdict } from '../../machines/types/commands.js';
import type { Cue } from '../../machines/types/cues.js';
import type { Intent } from '../../machines/types/systems.js';
import type { Forecast, View } from '../../machines/types/view.js';
import type { Simulation, Stepped } from './simulation.js';

/** An intent that the server has yet to answer. */
export interface Pending {
  readonly intent: Intent;
  readonly sentAtMs: number;
  /** The exact age at which it is expected to arrive. */
  readonly at: number;
  /** The cues that it gave when it was last played and accepted. */
  cues?: readonly Cue[];
}

export class Guess {
  readonly #simulation: Simulation;
  #state: State;
  #time: number;
  /** An unanswered intent could not be guessed, so neither can those after it. */
  #isUncertain = false;
  #forecast: Forecast | undefined;
  #view: View | undefined;

  constructor(simulation: Simulation, basis: State) {
    this.#simulation = simulation;
    this.#state = basis;
    this.#time = basis.age + basis.offset;
  }

  get forecast(): Forecast {
    this.#forecast ??= forecastOf(this.#state);
    return this.#forecast;
  }

  get view(): View {
    const { age: from, rules } = this.#state;
    const age = from + splitTicks(this.#time - from, rules.tick)[0] * rules.tick;
    if (this.#view?.age !== age) this.#view = viewAt(this.forecast, age);
    return this.#view;
  }

  /** Moves on to an exact age. It steps only if something is due, so it is cheap enough for every frame. */
  advance(to: number): readonly Cue[] {
    this.#time = Math.max(this.#time, to);
    return this.#time + 1e-6 >= this.#state.due ? this.#catchUp() : NONE;
  }

  /** Call `advance` first. */
  can(intent: Intent): Verdict | undefined {
    this.#catchUp();
    return this.#isUncertain ? undefined : this.#simulation.can(this.#state, this.#time, intent);
  }

  /** Plays an intent now. Gives its cues, or undefined unless it is accepted. */
  request(intent: Intent): readonly Cue[] | undefined {
    const verdict = this.can(intent);
    if (verdict) return verdict.ok ? this.#take(this.#simulation.request(this.#state, intent)) : undefined;
    const cast = this.#isUncertain ? undefined : this.#simulation.cast(this.#state, this.#time, intent);
    this.#isUncertain = !cast;
    return cast && this.#take(cast);
  }

  /** Plays the unanswered intents, each `lateMs` later than expected, and moves on to `to`. Gives all the cues. */
  replay(all: Iterable<Pending>, to: number, lateMs: number): Cue[] {
    const cues: Cue[] = [];
    for (const pending of all) {
      cues.push(...this.advance(Math.min(pending.at + lateMs, to)));
      const own = this.request(pending.intent);
      if (own) pending.cues = own;
      cues.push(...(own ?? NONE));
    }
    return [...cues, ...this.advance(to)];
  }

  #catchUp(): readonly Cue[] {
    return this.#take(this.#simulation.advance(this.#state, this.#time));
  }

  #take({ state, cues }: Stepped): readonly Cue[] {
    if (state !== this.#state) this.#forecast = this.#view = undefined;
    this.#state = state;
    return cues;
  }
}
