import { invalid } from '../../../machines/engine/basics/error.js';
import type { World } from '../../index.js';
import type { Happening, StepPlace, TimelineEntry } from './timeline.js';
import { pathOfStep } from './unroll.js';

/** The most entries that a timeline may hold, samples included. */
export const MAX_ENTRIES = 500_000;
/** The most ticks in which something is due. Rules can keep a character busy without adding to the timeline. */
const MAX_BUSY_TICKS = 250_000;

/** Moves a scenario's world through time, and writes down what happens. */
export class Recorder {
  readonly timeline: TimelineEntry[] = [];
  /** The step that is acting; absent while time passes. */
  step: number | undefined;
  readonly #world: World;
  readonly #ids: readonly string[];
  readonly #sampleEveryMs: number | undefined;
  #nowMs = 0;
  #samples = 0;
  #busyTicks = 0;

  constructor(world: World, ids: readonly string[], sampleEveryMs: number | undefined) {
    this.#world = world;
    this.#ids = ids;
    this.#sampleEveryMs = sampleEveryMs;
  }

  get nowMs(): number {
    return this.#nowMs;
  }

  /** `place` is the step to blame if the play gets too long. */
  passTime(untilMs: number, place: StepPlace): void {
    const { step } = this;
    this.step = undefined;
    while (this.#nowMs < untilMs) {
      const sampleAtMs = (this.#samples + 1) * (this.#sampleEveryMs ?? Number.POSITIVE_INFINITY);
      const { dueAtMs } = this;
      const toMs = Math.min(untilMs, sampleAtMs, dueAtMs);
      if (toMs === dueAtMs) this.#busyTicks++;
      this.#world.advance(toMs - this.#nowMs);
      this.#nowMs = toMs;
      if (toMs === sampleAtMs) this.#sample();
      this.checkLength(place);
    }
    this.step = step;
  }

  /** When the next tick comes in which anything happens, or Infinity. */
  get dueAtMs(): number {
    const { tick } = this.#world.rules;
    // Rounded to the tick, because a time with a fraction leaves the sum a hair off.
    return Math.max(this.nextTickMs, Math.round((this.#nowMs + this.#world.nextDue()) / tick) * tick);
  }

  get nextTickMs(): number {
    return this.#world.now + this.#world.rules.tick;
  }

  checkLength(place: StepPlace): void {
    const isLong = this.timeline.length > MAX_ENTRIES;
    if (!isLong && this.#busyTicks <= MAX_BUSY_TICKS) return;
    const limit = isLong ? `${MAX_ENTRIES} timeline entries` : `${MAX_BUSY_TICKS} ticks in which something is due`;
    throw invalid('invalidScenario', pathOfStep(place), `passes the limit of ${limit}; shorten the scenario`);
  }

  /** Takes the last sample. */
  finish(): void {
    this.step = undefined;
    const last = this.timeline.at(-1);
    if (this.#sampleEveryMs && !(last?.type === 'sample' && last.atMs === this.#nowMs)) this.#sample();
  }

  /** `index` puts an entry ahead of those that came about while its own details were not yet known. */
  note(happening: Happening, who?: string, index: number = this.timeline.length): void {
    const view = who === undefined ? undefined : this.#world.get(who)?.view();
    const each = (key: 'value' | 'max'): Record<string, number> =>
      Object.fromEntries(Object.entries(view?.gauges ?? {}).map(([name, gauge]) => [name, gauge[key]]));
    this.timeline.splice(index, 0, {
      // Within a span, the world's clock is at the tick that is running.
      atMs: Math.max(this.#nowMs, this.#world.now),
      ...(this.step !== undefined && { step: this.step }),
      ...(who !== undefined && { who }),
      ...happening,
      ...(view && { gauges: each('value') }),
      ...(happening.type === 'sample' && { maxima: each('max') }),
    });
  }

  #sample(): void {
    this.#samples++;
    for (const id of this.#ids) if (this.#world.get(id)) this.note({ type: 'sample' }, id);
  }
}
