/** Prediction from one sync to the next: it follows the server's basis, and keeps a guess on top of it. */

import { NONE } from '../../machines/engine/basics/entries.js';
import { viewAt } from '../../machines/engine/basics/view-at.js';
import type { State } from '../../machines/engine/state.js';
import { forecastOf } from '../../machines/machine/forecast.js';
import type { Cue } from '../../machines/types/cues.js';
import type { Intent } from '../../machines/types/systems.js';
import type { Correction } from '../client/mirror.js';
import { applyPatch, diff } from '../client/patch.js';
import { type BasisUpdate, type FeedContent, fromWire, type WireForecast } from '../client/protocol.js';
import type { CueLedger } from './cue-ledger.js';
import { Guess, type Pending } from './guess.js';
import type { KnownRules } from './known-rules.js';
import { JITTER_MS, LeadClock } from './lead-clock.js';
import { type Basis, timeOf } from './simulation.js';

type Message<Type> = Extract<FeedContent, { type: Type }>;

/** What listeners are to be told. */
export interface Outcome {
  readonly cues: readonly Cue[];
  readonly correction?: Correction | undefined;
}

export class Prediction {
  /** Undefined while the server's view is shown as it is. */
  guess: Guess | undefined;
  readonly #id: string;
  readonly #now: () => number;
  readonly #clock: LeadClock;
  readonly #ledger: CueLedger;
  readonly #rules: KnownRules;
  readonly #pending = new Map<number, Pending>();
  /** When each unanswered probe was sent. */
  readonly #probes = new Map<number, number>();
  #forecast: WireForecast;
  #basis: Basis | undefined;
  /** The basis as a state, if our engine agrees with the server's about it. */
  #start: State | undefined;

  constructor(sync: Message<'sync'>, now: () => number, ledger: CueLedger, rules: KnownRules) {
    this.#rules = rules;
    this.#id = sync.id;
    this.#now = now;
    this.#clock = new LeadClock(now, sync.pace);
    this.#ledger = ledger;
    this.#forecast = sync.forecast;
  }

  get hasBasis(): boolean {
    return this.#basis !== undefined;
  }

  noteProbe(ref: number): void {
    this.#probes.set(ref, this.#now());
  }

  /** Moves the guess on to the present. */
  advance(): Outcome {
    return { cues: this.guess ? this.#ledger.addTimed(this.guess.advance(this.#clock.age())) : NONE };
  }

  /** Call `advance` first. */
  request(ref: number, intent: Intent): Outcome {
    const cues = this.guess?.request(intent);
    this.#pending.set(ref, { intent, sentAtMs: this.#now(), at: this.#clock.age(), ...(cues && { cues }) });
    return { cues: this.#ledger.add(cues ?? NONE) };
  }

  /** Drops an intent that no basis will answer. */
  drop(ref: number): Outcome | undefined {
    return this.#pending.delete(ref) ? this.#guessAgain(NONE, 0) : undefined;
  }

  onBeat({ age, pace }: Message<'beat'>): Outcome | undefined {
    return this.#clock.onBeat(age, pace) ? this.#guessAgain(NONE, 0) : undefined;
  }

  /** `cues` are the message's. */
  onPatch({ forecast, basis: update = {} }: Message<'patch'>, cues: readonly Cue[]): Outcome {
    if (forecast !== undefined) this.#forecast = applyPatch(this.#forecast, forecast) as WireForecast;
    this.#follow(update);
    const { probe = 0, ref = 0, vetoes } = update;
    const answered = this.#pending.get(ref);
    const sentAtMs = answered?.sentAtMs ?? this.#probes.get(probe);
    this.#pending.delete(ref);
    this.#probes.delete(probe);
    const time = this.#basis && timeOf(this.#basis.save);
    if (time !== undefined && sentAtMs !== undefined) this.#clock.measure(sentAtMs, time);
    const outcome = this.#guessAgain(cues, answered && time !== undefined && !vetoes ? time - answered.at : 0);
    if (!vetoes || !answered?.cues) return outcome;
    this.#ledger.forget(answered.cues);
    return { ...outcome, correction: { intent: answered.intent, vetoes, cues: outcome.correction?.cues ?? [] } };
  }

  #follow(update: BasisUpdate): void {
    const { patch } = update;
    this.#start = undefined;
    try {
      if (patch !== undefined) this.#basis = applyPatch(this.#basis, patch) as Basis;
      this.#rules.follow(update);
      const start = this.#basis && this.#rules.simulation?.start(this.#id, this.#basis);
      if (!start) return;
      // They differ where the server has a guard from `provide`, or a later engine. Then its view is shown.
      const [theirs, ours] = [fromWire(this.#forecast), forecastOf(start)].map((it) => viewAt(it, start.age));
      if (diff(theirs, ours) === undefined) this.#start = start;
    } catch {
      // Rules or a state that this version cannot read are no reason to stop mirroring.
    }
  }

  /** `lateMs` is how much later than expected the server has just taken an intent. */
  #guessAgain(confirmed: readonly Cue[], lateMs: number): Outcome {
    const [simulation, start] = [this.#rules.simulation, this.#start];
    let best: { guess: Guess; cues: Cue[]; to: number } | undefined;
    if (simulation && start && this.#clock.isSet) {
      const now = Math.max(this.#clock.age(), timeOf(start));
      const attempt = (byMs: number): NonNullable<typeof best> => {
        const guess = new Guess(simulation, start);
        return { guess, cues: guess.replay(this.#pending.values(), now + byMs, byMs), to: now + byMs };
      };
      const missing = ({ cues }: { cues: Cue[] }): number => this.#ledger.countMissing([...confirmed, ...cues]);
      best = attempt(0);
      // What followed from that intent is as late as it was. Skipping ahead to it is better than showing it twice.
      const { tick } = start.rules;
      const mostMs = lateMs > 0 && lateMs <= JITTER_MS ? lateMs + tick : 0;
      for (let byMs = tick - ((now - start.age) % tick); byMs <= mostMs && missing(best) > 0; byMs += tick) {
        const later = attempt(byMs);
        if (missing(later) < missing(best)) best = later;
      }
      this.#clock.reach(best.to);
    }
    this.guess = best?.guess;
    const { unheard, takenBack } = this.#ledger.replace(this.#basis?.save.age ?? 0, confirmed, best?.cues ?? NONE);
    return {
      cues: unheard,
      correction: takenBack.length > 0 ? { intent: null, vetoes: [], cues: takenBack } : undefined,
    };
  }
}
