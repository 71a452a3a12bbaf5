/** A mirror that predicts. It wraps a plain one, which keeps the link in order and is shown when there is no guess. */

import { defer, Subject, startWith } from 'rxjs';
import type { Host } from '../../machines/engine/host.js';
import type { State } from '../../machines/engine/state.js';
import type { Cue } from '../../machines/types/cues.js';
import type { Forecast, View } from '../../machines/types/view.js';
import { type Correction, createMirror, type Mirror, type MirrorOptions, textsOf } from '../client/mirror.js';
import { diff } from '../client/patch.js';
import { type FeedMessage, type MirrorMessage, PREDICTION } from '../client/protocol.js';
import { CueLedger } from './cue-ledger.js';
import { KnownRules } from './known-rules.js';
import { JITTER_MS } from './lead-clock.js';
import { type Outcome, Prediction } from './prediction.js';

/** Keeps rules that change state at every tick well under the server's limit on messages. */
const PROBE_GAP_MS = 100;

export function createPredictingMirror(
  { send, now = () => performance.now() }: MirrorOptions,
  host: Host<State>,
): Mirror {
  const rules = new KnownRules(host);
  const changed$ = new Subject<View>();
  const cues$ = new Subject<Cue>();
  const corrections$ = new Subject<Correction>();
  const plain = createMirror({ send: sendGuessed, now });
  /** A listener may send an intent. What that leads to waits its turn here. */
  const outbox: (() => void)[] = [];
  let pauses = 0;
  let ledger = new CueLedger(JITTER_MS);
  let prediction: Prediction | undefined;
  let lastProbe = 0;
  let probedAtMs = -Infinity;
  /** What subscribers to changes last saw, if it was a guess. */
  let shown: Forecast | undefined;
  /** What the plain mirror emitted for the current message. */
  let plainCues: Cue[] = [];
  let hasPlainChanged = false;

  plain.cues$.subscribe((cue) => plainCues.push(cue));
  plain.changes$.subscribe(() => {
    hasPlainChanged = true;
  });

  const current = (): View | undefined => prediction?.guess?.view ?? plain.view();

  function emit(outcome: Outcome | undefined): void {
    const forecast = prediction?.guess?.forecast;
    const hasChanged = forecast && shown ? diff(shown, forecast) !== undefined : forecast !== shown || hasPlainChanged;
    shown = forecast;
    hasPlainChanged = false;
    const [changedTo, correction] = [hasChanged && current(), outcome?.correction];
    if (changedTo) outbox.push(() => changed$.next(changedTo));
    if (correction) outbox.push(() => corrections$.next(correction));
    for (const cue of outcome?.cues ?? []) outbox.push(() => cues$.next(cue));
    deliver();
  }

  function deliver(): void {
    if (pauses > 0) return;
    pauses++;
    for (const post of outbox) post();
    outbox.length = 0;
    pauses--;
  }

  function probe(): void {
    if (!prediction || !plain.isLive) return;
    prediction.noteProbe(++lastProbe);
    probedAtMs = now();
    try {
      send({ type: 'probe', ref: lastProbe, ...(!prediction.hasBasis && rules.id && { rulesId: rules.id }) });
    } catch {
      // The next heartbeat tries again.
    }
  }

  function advance(): void {
    if (!plain.isLive || !prediction?.guess) return;
    const outcome = prediction.advance();
    emit(outcome);
    // The server says nothing of a change that does not happen, so ask. It could be overruled by `provide`.
    if (outcome.cues.some(({ type }) => type === 'changed') && now() - probedAtMs >= PROBE_GAP_MS) probe();
  }

  function sendGuessed(message: MirrorMessage): void {
    const mine = prediction;
    if (!mine || message.type !== 'intent' || message.ref === undefined) {
      send(message);
      return;
    }
    // A copy, as the server will see it: the caller may use its object again.
    const outcome = mine.request(message.ref, JSON.parse(JSON.stringify(message.intent ?? null)));
    // Listeners hear only once it is sent, so that what they send in turn comes after it.
    pauses++;
    try {
      emit(outcome);
      send(message);
    } catch (error) {
      emit(mine.drop(message.ref));
      throw error;
    } finally {
      pauses--;
      deliver();
    }
  }

  function receive(received: unknown): void {
    const message = received as FeedMessage | null | undefined;
    if (typeof message?.seq !== 'number') return;
    if (message.type === 'sync') takeSync(message);
    else take(message);
  }

  function take(message: FeedMessage): void {
    const before = prediction;
    advance();
    plainCues = [];
    plain.receive(message);
    if (!plain.isLive || prediction !== before) return;
    if (message.type === 'patch') emit(prediction ? prediction.onPatch(message, plainCues) : { cues: plainCues });
    if (message.type === 'verdict') emit(prediction?.drop(message.ref));
    if (message.type !== 'beat') return;
    emit(prediction?.onBeat(message));
    probe();
  }

  function takeSync(message: Extract<FeedMessage, { type: 'sync' }>): void {
    const last = current();
    const isOffered = message.prediction === PREDICTION;
    if (last?.id === message.id) ledger.skipTo(message.age);
    else ledger = new CueLedger(JITTER_MS + message.tickMs);
    prediction = isOffered ? new Prediction(message, now, ledger, rules) : undefined;
    plain.receive(message);
    emit(undefined);
    // Not at once: `feeds.open` sends its sync before the caller has the feed.
    if (isOffered) void Promise.resolve().then(probe);
  }

  function view(): View | undefined {
    advance();
    return current();
  }

  return {
    get isLive() {
      return plain.isLive;
    },
    get isPredicting() {
      return plain.isLive && prediction?.guess !== undefined;
    },
    get meta() {
      return plain.meta;
    },
    others: plain.others,
    others$: plain.others$,
    changes$: defer(() => {
      const first = view();
      return first ? changed$.pipe(startWith(first)) : changed$;
    }),
    cues$: cues$.asObservable(),
    texts$: textsOf(cues$),
    corrections$: corrections$.asObservable(),
    view,
    bars: () => view()?.bars ?? [],
    request(intent) {
      advance();
      return plain.request(intent);
    },
    can(intent) {
      advance();
      return plain.isLive ? prediction?.guess?.can(intent) : undefined;
    },
    receive,
    disconnected: plain.disconnected,
  };
}
