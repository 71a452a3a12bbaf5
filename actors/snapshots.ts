import type { AnyMachineSnapshot } from 'xstate';
import { nextPulse, wholeTicks } from '../machines/engine/basics/numbers.js';
import { gaugeAt } from '../machines/engine/basics/view-at.js';
import { draftAt, type State } from '../machines/engine/state.js';
import { NO_STEP } from '../machines/engine/step.js';
import type { DueQueue, Queued } from './due-queue.js';

/** What snapshots need of their character. */
export interface SnapshotSource {
  readonly state: State;
  readonly world: { readonly now: number; readonly tick: number; readonly subscribed: DueQueue<Snapshots> };
  ageOf(state: State): number;
}

/**
 * The snapshots that one actor hands out. XState's own holds the character's live state, which is read at the world's
 * clock, so these are copies with their age fixed. Making one takes no step, and so changes no result.
 */
export class Snapshots implements Queued {
  dueAt = Infinity;
  place = 0;
  readonly #source: SnapshotSource;
  readonly #live: () => AnyMachineSnapshot;
  readonly #listeners = new Set<(snapshot: AnyMachineSnapshot) => void>();
  #last: { readonly live: AnyMachineSnapshot; readonly copy: AnyMachineSnapshot } | undefined;

  constructor(source: SnapshotSource, live: () => AnyMachineSnapshot) {
    this.#source = source;
    this.#live = live;
  }

  /** The same object until the next step or tick, as React requires. */
  present(live = this.#live()): AnyMachineSnapshot {
    const age = this.#source.ageOf(this.#source.state);
    if (this.#last?.live !== live || this.#last.copy.context.age !== age) {
      const state: State = live.context;
      const context = draftAt(state, age, age === state.age ? state.offset : 0, NO_STEP);
      this.#last = { live, copy: { ...live, context } as AnyMachineSnapshot };
    }
    return this.#last.copy;
  }

  /** Call when the live snapshot has been changed in place. */
  forget(): void {
    this.#last = undefined;
  }

  /** Returns a function that removes the listener. */
  listen(listener: (snapshot: AnyMachineSnapshot) => void): () => void {
    // Scheduling again could skip a tick that the other listeners have yet to hear of.
    if (this.#listeners.add(listener).size === 1) this.schedule();
    return () => {
      if (this.#listeners.delete(listener) && this.#listeners.size === 0) this.schedule();
    };
  }

  publish(): void {
    if (this.#listeners.size === 0) return;
    for (const listener of this.#listeners) listener(this.present());
    this.schedule();
  }

  /** Asks the world for the next tick that the listeners must hear of. */
  schedule(): void {
    const { now, tick, subscribed } = this.#source.world;
    const isHeard = this.#listeners.size > 0 && this.#live().status === 'active';
    subscribed.put(this, isHeard ? now + Math.max(tick, wholeTicks(stillFor(this.present().context), tick)) : Infinity);
  }
}

/** The milliseconds until a gauge or a timer next moves, or Infinity. */
function stillFor({ age, lines, timers, effects }: State): number {
  if ([...timers, ...effects].some(({ until }) => until > age && until < Infinity)) return 0;
  const moving = lines.filter((line) => gaugeAt(line, age).perSecond !== 0);
  return Math.min(...moving.map(({ every }) => nextPulse(age, every) - age));
}
