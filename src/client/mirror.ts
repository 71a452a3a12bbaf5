import { defer, filter, map, NEVER, type Observable, Subject, startWith } from 'rxjs';
import { cueText } from '../../machines/catalogue.js';
import { VitalchartError } from '../../machines/engine/basics/error.js';
import { viewAt } from '../../machines/engine/basics/view-at.js';
import type { StrictCue, StrictIntent, StrictMeta, StrictPublicView, StrictView } from '../../machines/typed/strict.js';
import type { PublicForecast } from '../../machines/types/view.js';
import type { Bar, Cue, Intent, Meta, PublicView, RuleNames, Verdict, Veto, View } from '../index.js';
import { createRemoteClock, type RemoteClock } from './clock.js';
import { Others } from './others.js';
import { applyPatch } from './patch.js';
import { type FeedMessage, fromWire, type MirrorMessage, NO_META, PROTOCOL, type WireForecast } from './protocol.js';

/** Options of {@link createMirror}. */
export interface MirrorOptions {
  /** Carries a message, which is plain JSON, to this mirror's feed. */
  send(message: MirrorMessage): void;
  /** Local time in milliseconds. Default: `performance.now()`. */
  now?: (() => number) | undefined;
  /** That of `vitalchart/predict`, to run ahead of a server that allows it. */
  predictor?: Predictor | undefined;
}

/** What `vitalchart/predict` exports. Pass it on as it is. */
export interface Predictor {
  createMirror(options: MirrorOptions): Mirror;
}

/** A guess that the server has overruled. */
export interface Correction {
  /** The intent that was shown as accepted and then refused; null if something else got in the way. */
  intent: Intent | null;
  /** Why that intent was refused. */
  vetoes: Veto[];
  /** The cues that were heard and did not happen. Those of type `changed` name the states that were taken back. */
  cues: Cue[];
}

/** A client's copy of its own character. Between changes it moves gauges and timers by itself. */
export interface Mirror {
  /** Whether it follows the server. If not, `view()` stands still at what was last known. */
  readonly isLive: boolean;
  /** Whether it runs ahead of the server now. That takes a `predictor`, and a server with `prediction: true`. */
  readonly isPredicting: boolean;
  /** The public views of the other characters that this one sees, by id, as of now. */
  readonly others: ReadonlyMap<string, PublicView>;
  /** The `meta` that the rules give their gauges, effects, actions and activities. */
  readonly meta: Meta;
  /** The view on subscribing, if there is one, then whenever the server changes a state or a line. */
  readonly changes$: Observable<View>;
  /** Each change to `others`. `view` is undefined for a character that is no longer seen. */
  readonly others$: Observable<{ id: string; view: PublicView | undefined }>;
  readonly cues$: Observable<Cue>;
  /** The cues that have an English text, with it. */
  readonly texts$: Observable<{ cue: Cue; text: string }>;
  /** Each guess that was taken back. */
  readonly corrections$: Observable<Correction>;
  /** The view as of now, or undefined before the first sync. Meant to be called every frame. */
  view(): View | undefined;
  /** What the HUD should draw now. */
  bars(): Bar[];
  /**
   * Sends an intent. By the time the verdict is here, so is the change. It never rejects: the reason is `offline` if
   * the intent was not sent, and `unanswered` if the link broke before the verdict came.
   */
  request(intent: Intent): Promise<Verdict>;
  /** The verdict that `request` is expected to give; undefined if it is not predicting, or only the server can tell. */
  can(intent: Intent): Verdict | undefined;
  /** Takes a message from the feed. Throws only for a feed that speaks another version of the protocol. */
  receive(message: unknown): void;
  /** Tells the mirror that its transport is down. The first message of a new feed makes it live again. */
  disconnected(): void;
}

/** A mirror with the names of a strict world. It fits wherever a plain one is asked for. */
export interface StrictMirror<Names extends RuleNames>
  extends Omit<Mirror, 'others' | 'meta' | 'changes$' | 'others$' | 'cues$' | 'view' | 'request' | 'can'> {
  readonly others: ReadonlyMap<string, StrictPublicView<Names>>;
  readonly meta: StrictMeta<Names>;
  readonly changes$: Observable<StrictView<Names>>;
  readonly others$: Observable<{ id: string; view: StrictPublicView<Names> | undefined }>;
  readonly cues$: Observable<StrictCue<Names>>;
  view(): StrictView<Names> | undefined;
  request(intent: StrictIntent<Names>): Promise<Verdict>;
  can(intent: StrictIntent<Names>): Verdict | undefined;
}

interface Copy {
  readonly id: string;
  readonly clock: RemoteClock;
  /** The world's time less the character's age. */
  readonly timeAtBirth: number;
  forecast: WireForecast;
  meta: Meta;
}

function refusal(reason: 'offline' | 'unanswered'): Verdict {
  return { ok: false, vetoes: [{ source: 'mirror', reason }] };
}

/** The cues that have an English text, with it. */
export function textsOf(cues$: Observable<Cue>): Mirror['texts$'] {
  return cues$.pipe(
    map((cue) => ({ cue, text: cueText(cue) })),
    filter((each): each is { cue: Cue; text: string } => !!each.text),
  );
}

function finite(value: number): number {
  if (!Number.isFinite(value) || value < 0) throw new TypeError('a time in the message is not a number');
  return value;
}

/**
 * Creates a mirror for any transport. Its other half is `createFeeds` of `vitalchart/server`.
 *
 * @example
 * const mirror = createMirror({ send: (message) => socket.emit('vitals', message) });
 * socket.on('vitals', mirror.receive);
 * socket.on('disconnect', mirror.disconnected);
 */
export function createMirror(options: MirrorOptions): Mirror;
/** The same, typed from the server's rules. */
export function createMirror<Names extends RuleNames>(options: MirrorOptions): StrictMirror<Names>;
export function createMirror({
  send,
  now = () => performance.now(),
  predictor,
}: MirrorOptions): Mirror | StrictMirror<RuleNames> {
  if (predictor) {
    if (predictor.createMirror) return predictor.createMirror({ send, now });
    throw new VitalchartError('invalidArgument', "predictor: expected that of 'vitalchart/predict'");
  }
  const changed$ = new Subject<View>();
  const others$ = new Subject<{ id: string; view: PublicView | undefined }>();
  const cues$ = new Subject<Cue>();
  const others = new Others(() => (copy ? copy.timeAtBirth + copy.clock.age() : 0));
  const waiting = new Map<number, (verdict: Verdict) => void>();
  let copy: Copy | undefined;
  let isLive = false;
  let lastSeq = 0;
  let lastRef = 0;
  let cached: { forecast: WireForecast; age: number; view: View } | undefined;

  function viewOf(forecast: WireForecast, age: number): View {
    if (cached?.forecast !== forecast || cached.age !== age)
      cached = { forecast, age, view: viewAt(fromWire(forecast), age) };
    return cached.view;
  }

  const view = (): View | undefined => copy && viewOf(copy.forecast, copy.clock.age());

  function disconnected(): void {
    isLive = false;
    copy?.clock.setPace(0);
    const unanswered = [...waiting.values()];
    waiting.clear();
    for (const resolve of unanswered) resolve(refusal('unanswered'));
  }

  function askForSync(): void {
    disconnected();
    send({ type: 'resync' });
  }

  function setOthers(forecasts: [string, PublicForecast | undefined][]): void {
    for (const [id, forecast] of forecasts) others.follow(id, forecast);
    for (const [id] of forecasts) others$.next({ id, view: others.get(id) });
  }

  /** Whatever can throw on a damaged message comes before the first change. */
  function take(message: FeedMessage): void {
    if (message.type === 'sync') {
      const { id, forecast, meta = NO_META } = message;
      const first = viewOf(forecast, finite(message.age));
      const clock = createRemoteClock(now, finite(message.tickMs) || 1, message.age, finite(message.pace));
      const seen = new Map(message.others);
      disconnected();
      copy = { id, forecast, meta, clock, timeAtBirth: message.now - message.age };
      isLive = true;
      setOthers([...new Set([...others.keys(), ...seen.keys()])].map((each) => [each, seen.get(each)]));
      changed$.next(first);
    } else if (message.type === 'patch' && copy) {
      const { id } = copy;
      const isChanged = message.forecast !== undefined;
      const forecast = isChanged ? (applyPatch(copy.forecast, message.forecast) as WireForecast) : copy.forecast;
      const next = viewOf(forecast, finite(message.age));
      const cues = (message.cues ?? []).map((cue) => ({ id, age: message.age, ...cue }) as Cue);
      if (message.meta !== undefined) copy.meta = applyPatch(copy.meta, message.meta) as Meta;
      copy.forecast = forecast;
      copy.clock.hear(message.age);
      if (isChanged) changed$.next(next);
      for (const cue of cues) cues$.next(cue);
    } else if (message.type === 'beat') {
      finite(message.age);
      copy?.clock.setPace(finite(message.pace));
      copy?.clock.hear(message.age);
    } else if (message.type === 'others') {
      setOthers(
        message.patches.map(([id, patch]) => [
          id,
          applyPatch(others.forecasts.get(id), patch) as PublicForecast | undefined,
        ]),
      );
    } else if (message.type === 'verdict') {
      waiting.get(message.ref)?.(message.verdict);
      waiting.delete(message.ref);
    }
  }

  return {
    get isLive() {
      return isLive;
    },
    get meta() {
      return copy?.meta ?? NO_META;
    },
    others,
    changes$: defer(() => {
      const current = view();
      return current ? changed$.pipe(startWith(current)) : changed$;
    }),
    others$: others$.asObservable(),
    cues$: cues$.asObservable(),
    texts$: textsOf(cues$),
    isPredicting: false,
    corrections$: NEVER,
    can: () => undefined,
    view,
    bars: () => view()?.bars ?? [],
    disconnected,

    request(intent) {
      if (!isLive) return Promise.resolve(refusal('offline'));
      return new Promise((resolve) => {
        const ref = ++lastRef;
        waiting.set(ref, resolve);
        try {
          send({ type: 'intent', ref, intent });
        } catch {
          waiting.delete(ref);
          resolve(refusal('offline'));
        }
      });
    },

    receive(received) {
      const message = received as FeedMessage | null | undefined;
      if (typeof message?.seq !== 'number') return;
      if (message.type === 'sync' && message.protocol !== PROTOCOL) {
        disconnected();
        const problem = `The server speaks protocol ${message.protocol}, and this client speaks ${PROTOCOL}.`;
        throw new VitalchartError('refused', problem);
      }
      if (message.type !== 'sync' && !(isLive && message.seq === lastSeq + 1)) {
        // Asks again at each heartbeat, in case the question or its answer was lost too.
        if (isLive || message.type === 'beat') askForSync();
        return;
      }
      lastSeq = message.seq;
      try {
        take(message);
      } catch {
        askForSync();
      }
    },
  };
}
