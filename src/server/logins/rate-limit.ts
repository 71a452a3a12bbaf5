/** How fast a client may send. */
export interface Rate {
  /** The rate that a client may keep up. Default: 100. */
  messagesPerSecond: number;
  /** How many messages may come at once, as after a hiccup in the network. Default: 500. */
  burst: number;
}

export const defaultRate: Rate = { messagesPerSecond: 100, burst: 500 };

/** One client's token bucket: it holds `burst` messages, and refills at `messagesPerSecond`. */
export class RateLimit {
  readonly #rate: Rate;
  #left: number;
  #atMs = performance.now();

  constructor(rate: Rate) {
    this.#rate = rate;
    this.#left = rate.burst;
  }

  /** Counts a message. Gives false if it is one too many. */
  admit(): boolean {
    const { burst, messagesPerSecond } = this.#rate;
    const nowMs = performance.now();
    this.#left = Math.min(burst, this.#left + ((nowMs - this.#atMs) * messagesPerSecond) / 1000) - 1;
    this.#atMs = nowMs;
    return this.#left >= 0;
  }
}

/** What a client that is closed for flooding is told. */
export function floodReason({ messagesPerSecond }: Rate): string {
  return `More than ${messagesPerSecond} messages a second.`;
}
