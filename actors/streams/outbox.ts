import { blame, logError, oncePerSetting, VitalchartError } from '../../machines/engine/basics/error.js';
import { Stream } from './stream.js';

/** How many times listeners may answer each other before it counts as a loop. */
const MAX_ROUNDS = 1000;
const MAX_BACKLOG = 5_000_000;

/** Holds back everything that listeners hear until no step is under way, so that a listener may do anything. */
export class Outbox {
  readonly errors: Stream<VitalchartError> = new Stream(logError);
  /** Above 0 while a step or a tick is under way. Gates run then, and must change nothing. */
  holds = 0;
  isDelivering = false;
  #letters: (() => void)[] = [];

  post(letter: () => void): void {
    this.#letters.push(letter);
  }

  readonly report = (error: VitalchartError): void => {
    this.post(() => this.#tell(error));
    this.deliver();
  };

  readonly reportOnce = oncePerSetting(this.report);

  readonly blameListener = (error: unknown): void => this.report(blame('listener', 'A listener failed', error));

  deliver(): void {
    if (this.holds > 0 || this.isDelivering || this.#letters.length === 0) return;
    this.isDelivering = true;
    try {
      for (let round = 0; round < MAX_ROUNDS && this.#letters.length > 0; round++) {
        const letters = this.#letters;
        this.#letters = [];
        for (const letter of letters) if (this.#letters.length < MAX_BACKLOG) letter();
        if (this.#letters.length >= MAX_BACKLOG) break;
      }
      if (this.#letters.length === 0) return;
      this.#tell(
        new VitalchartError(
          'listener',
          'Listeners keep answering each other with commands; their last cues were dropped',
        ),
      );
      this.#letters = [];
    } finally {
      this.isDelivering = false;
    }
  }

  /** Throws if a gate, or an XState inspector, tries to change the world in the middle of a step. */
  expectIdle(call: string): void {
    if (this.holds > 0)
      throw new VitalchartError('misuse', `${call} cannot be called from a gate; do it from a cue listener`);
  }

  #tell(error: VitalchartError): void {
    if (this.errors.isHeard) this.errors.subject.next(error);
    else logError(error);
  }
}
