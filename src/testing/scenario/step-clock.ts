import type { StepFields } from './schema.js';
import type { StepPlace } from './timeline.js';

/** Works out when steps are due. An `at` inside `steps` counts from the start of that round. */
export class StepClock {
  /** When the latest step of each depth began. */
  readonly #beganMs: number[] = [];

  /** The time that the step asks for, which may be before `nowMs`. It then begins late. */
  begin({ at, after = 0 }: Pick<StepFields, 'at' | 'after'>, { inner = [] }: StepPlace, nowMs: number): number {
    const exactMs = at === undefined ? nowMs + after : (this.#beganMs[inner.length - 1] ?? 0) + at;
    // Many waits of a fraction must not add up to a hair under a tick.
    const dueMs = at === undefined || inner.length > 0 ? spanMs(0, exactMs) : exactMs;
    this.#beganMs[inner.length] = Math.max(dueMs, nowMs);
    return at === undefined && after === 0 ? nowMs : dueMs;
  }
}

/** The time between two others, without the noise of floating point. */
export function spanMs(fromMs: number, toMs: number): number {
  return Math.round((toMs - fromMs) * 1e6) / 1e6;
}
