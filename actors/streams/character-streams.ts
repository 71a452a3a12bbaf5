import type { Observable } from 'rxjs';
import { viewAt } from '../../machines/engine/basics/view-at.js';
import type { GatePhase } from '../../machines/engine/host.js';
import type { CharacterReader } from '../../machines/machine/reader.js';
import type { CheckedCommand, Verdict } from '../../machines/types/commands.js';
import type { Cue } from '../../machines/types/cues.js';
import type { View } from '../../machines/types/view.js';
import type { Outbox } from './outbox.js';
import { SafeObservable, Stream } from './stream.js';

/** A command that a character was given, or a gate that it asked by itself, with the answer. */
export interface CommandRecord {
  age: number;
  /** The milliseconds between the latest tick and the command. */
  sinceTickMs: number;
  /** `self` is the character asking the plugins: to get up, or to complete a timed action. `rules` is a reaction. */
  origin: 'send' | 'request' | 'self' | 'rules';
  /** With the origin `rules`: where the reaction is, such as `modifiers.fed.repeat`. */
  reaction?: string;
  phase: GatePhase;
  /** Null for a request that was forbidden or invalid, or that names what the rules lack. */
  command: CheckedCommand | null;
  verdict: Verdict;
}

/** One character's streams. They are made when first asked for, so a character that nobody watches pays nothing. */
export class CharacterStreams {
  readonly cues: Stream<Cue>;
  readonly commands: Stream<CommandRecord>;
  /** Fires after every step, whether or not a view would show it. */
  readonly steps: Stream<void>;
  readonly changes$: Observable<View>;
  readonly #changes: Stream<View>;
  readonly #character: CharacterReader;
  /** What subscribers to changes last saw. */
  #published = '';

  constructor(character: CharacterReader, { blameListener }: Outbox) {
    this.#character = character;
    this.cues = new Stream(blameListener);
    this.commands = new Stream(blameListener);
    this.steps = new Stream(blameListener);
    this.#changes = new Stream(blameListener);
    this.changes$ = new SafeObservable<View>(blameListener, (subscriber) => {
      if (!this.#changes.hasListeners) this.#published = JSON.stringify(character.forecast());
      // Subscribed first, so that a command sent from the first value is not missed.
      const subscription = this.#changes.subject.isStopped ? undefined : this.#changes.subject.subscribe(subscriber);
      subscriber.next(character.view());
      if (!subscription) subscriber.complete();
      return subscription;
    });
  }

  get wantsSteps(): boolean {
    return this.steps.hasListeners || this.#changes.hasListeners;
  }

  publishStep(): void {
    this.steps.subject.next();
    if (!this.#changes.hasListeners) return;
    const forecast = this.#character.forecast();
    const json = JSON.stringify(forecast);
    if (json === this.#published) return;
    this.#published = json;
    this.#changes.subject.next(viewAt(forecast, this.#character.age));
  }

  close(): void {
    for (const { subject } of [this.cues, this.commands, this.steps, this.#changes]) subject.complete();
  }
}
