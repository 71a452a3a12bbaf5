import { blame, logError, oncePerSetting, VitalchartError } from '../../machines/engine/basics/error.js';
import { Stream } from './stream.js';

/** How many times listeners may answer each other before it counts as a loop. */
const MAX_ROUNDS = 1000;
const MAX_BACKLOG = 5_000_000;

/** Holds back everything that listeners hear until no step is under way, so that a listener may do anything. */
export class Outbox {
  readonly errors: Stream<VitalchartError> = new Stream(logError);
  isDelivering = false;
  #holds = 0;
  #pending: (() => void)[] = [];

  /** True while a step or a tick is under way. Gates run then, and must change nothing. */
  get isHeld(): boolean {
    return this.#holds > 0;
  }

  /** Runs `work` with nothing delivered meanwhile. */
  hold<T>(work: () => T): T {
    this.#holds++;
    try {
      return work();
    } finally {
      this.#holds--;
    }
  }

  post(call: () => void): void {
    this.#pending.push(call);
  }

  readonly report = (error: VitalchartError): void => {
    this.post(() => this.#tell(error));
    this.deliver();
  };

  readonly reportOnce = oncePerSetting(this.report);

  readonly blameListener = (error: unknown): void => this.report(blame('listener', 'A listener failed', error));

  deliver(): void {
    if (this.isHeld || this.isDelivering || this.#pending.length === 0) return;
    this.isDelivering = true;
    try {
      for (let round = 0; round < MAX_ROUNDS && this.#pending.length > 0; round++) {
        const calls = this.#pending;
        this.#pending = [];
        for (const call of calls) if (this.#pending.length < MAX_BACKLOG) call();
        if (this.#pending.length >= MAX_BACKLOG) break;
      }
      if (this.#pending.length === 0) return;
      const problem = 'Listeners keep answering each other with commands; their last cues were dropped';
      this.#tell(new VitalchartError('listener', problem));
      this.#pending = [];
    } finally {
      this.isDelivering = false;
    }
  }

  /** Throws if a gate, or an XState inspector, tries to change the world in the middle of a step. */
  expectIdle(call: string): void {
    if (this.isHeld)
      throw new VitalchartError('misuse', `${call} cannot be called from a gate; do it from a cue listener`);
  }

  #tell(error: VitalchartError): void {
    if (this.errors.hasListeners) this.errors.subject.next(error);
    else logError(error);
  }
}
