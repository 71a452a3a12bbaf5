/** A message up to this late counts as jitter. Beyond it, the link or the server's time has changed. */
export const JITTER_MS = 250;

const SAMPLES = 7;
/** A clock that finds itself ahead runs this much slower until it is right, rather than turn back. */
const SLOWDOWN = 0.1;

/** The character's exact age at the moment when something that is sent now will reach the server. */
export class LeadClock {
  readonly #now: () => number;
  #pace: number;
  /** What each recent round trip says the age was at local time 0. */
  #samples: number[] = [];
  #roundTripMs = 0;
  #shown = -Infinity;
  #shownAtMs = 0;

  constructor(now: () => number, pace: number) {
    this.#now = now;
    this.#pace = pace;
  }

  get isSet(): boolean {
    return this.#samples.length > 0;
  }

  /** Takes the age at which the server handled something that was sent at a local time. */
  measure(sentAtMs: number, age: number): void {
    const sample = age - sentAtMs * this.#pace;
    this.#roundTripMs = this.#now() - sentAtMs;
    // A message can be late, but never early: the server has dropped time, or the link has become faster.
    if (this.isSet && sample < this.#origin() - JITTER_MS * this.#pace) this.#restart(sample);
    else this.#samples = [...this.#samples.slice(1 - SAMPLES), sample];
  }

  /** Takes a heartbeat, and says whether the pace has changed. */
  onBeat(age: number, pace: number): boolean {
    if (pace === this.#pace) return false;
    this.#pace = pace;
    if (this.isSet) this.#restart(age + (this.#roundTripMs - this.#now()) * pace);
    return true;
  }

  /** Makes sure that the clock has reached an age. */
  reach(age: number): void {
    this.#shown = Math.max(this.age(), age);
  }

  age(): number {
    const nowMs = this.#now();
    const slowed = this.#shown + (nowMs - this.#shownAtMs) * this.#pace * (1 - SLOWDOWN);
    this.#shown = Math.max(slowed, this.#origin() + nowMs * this.#pace);
    this.#shownAtMs = nowMs;
    return this.#shown;
  }

  /** The median, so that one late message moves nothing. */
  #origin(): number {
    return [...this.#samples].sort((a, b) => a - b)[(this.#samples.length - 1) >> 1] ?? -Infinity;
  }

  #restart(sample: number): void {
    this.#samples = [sample];
    this.#shown = -Infinity;
  }
}
