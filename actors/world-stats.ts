import type { Verdict } from '../machines/types/commands.js';

/** How busy a world is. The totals count from its creation, so the difference of two readings gives a rate. */
export interface WorldStats {
  characters: number;
  /** Ticks that have run. Those that a long `advance` jumps over, as nothing is due in them, do not count. */
  ticks: number;
  /** The real time that ticks have taken, listeners included. */
  totalTickMs: number;
  lastTickMs: number;
  /** The characters that were due, added up over all ticks. */
  totalDue: number;
  lastDue: number;
  /** Commands and requests that characters have been given, and how many of those were refused. */
  commands: number;
  refusals: number;
}

/** An embedded engine may have no `performance`. */
const clock: { now(): number } = globalThis.performance ?? Date;

/** Counts for `world.stats()`. The clock is read twice for a tick, and never for a character or a command. */
export class WorldCounters implements Omit<WorldStats, 'characters'> {
  ticks = 0;
  totalTickMs = 0;
  lastTickMs = 0;
  totalDue = 0;
  lastDue = 0;
  commands = 0;
  refusals = 0;
  #startedAtMs = 0;

  startTick(): void {
    this.#startedAtMs = clock.now();
  }

  endTick(due: number): void {
    this.ticks++;
    // `Date` can be set back.
    this.lastTickMs = Math.max(0, clock.now() - this.#startedAtMs);
    this.totalTickMs += this.lastTickMs;
    this.lastDue = due;
    this.totalDue += due;
  }

  countCommand({ ok }: Verdict): void {
    this.commands++;
    if (!ok) this.refusals++;
  }
}
