import { type SchedulerLike, Subscription } from 'rxjs';
import { diff } from '../../client/patch.js';
import { type FeedContent, type FeedMessage, PREDICTION, PROTOCOL, toWire } from '../../client/protocol.js';
import type { Character, Cue, Verdict, World } from '../../index.js';
import { afterSaved } from '../common/after-saved.js';
import { type Answer, BasisWriter } from './basis.js';
import type { Viewer } from './sight.js';
import { afterEachStep } from './steps.js';

/** The server's end of one mirror. It closes by itself when its character is despawned. */
export interface Feed {
  readonly character: Character;
  /** Takes an untrusted message from the mirror. Never throws; gives false for one that is not of the protocol. */
  receive(message: unknown): boolean;
  /** Sends what is pending, unless that waits for a save, and nothing after. The character stays in the world. */
  close(): void;
}

/** A feed with the members that only `createFeeds` uses. */
export interface OwnedFeed extends Feed, Viewer {
  /** Sends everything, and starts listening to the character. */
  start(): void;
  /** Sends the character's changes and cues, if there are any. */
  flush(): void;
  flushOthers(): void;
  beat(): void;
  /** Sends everything again. */
  sync(): void;
}

/** What the feeds of one world share. */
export interface FeedContext {
  readonly world: World;
  readonly heartbeatMs: number;
  readonly hostIntents: string[];
  readonly prediction: boolean;
  readonly scheduler: SchedulerLike;
  request(character: Character, intent: unknown): Verdict;
  pace(): number;
  flushSoon(feed: OwnedFeed): void;
  flushed(feed: OwnedFeed): void;
  closed(feed: OwnedFeed): void;
  report(error: unknown): void;
}

/** Creates a feed that has yet to be started. */
export function createFeed(
  context: FeedContext,
  character: Character,
  send: (message: FeedMessage) => void,
): OwnedFeed {
  const listening = new Subscription();
  let sent = toWire(character.forecast());
  let cues: Cue[] = [];
  let seq = 0;
  /** A sync is large, so a mirror can ask for only one in each heartbeat. */
  let maySync = true;
  let isSyncPending = false;
  /** Set from the first probe after a sync. */
  let basis: BasisWriter | undefined;
  /** Send the acknowledgement with the state, or the client replays the input. */
  let isAnswering = false;
  /** The transport may belong to another feed by the time that a save is done. */
  let isClosedByHost = false;

  function post(content: FeedContent): void {
    if (listening.closed) return;
    const message = { ...content, seq: ++seq };
    afterSaved(character, () => deliver(message), context.scheduler);
  }

  function deliver(message: FeedMessage): void {
    try {
      if (!isClosedByHost) send(message);
    } catch (error) {
      // The mirror sees the gap in `seq`, and asks for a sync.
      context.report(error);
    }
  }

  function sync(): void {
    sent = toWire(character.forecast());
    feed.patches.clear();
    isSyncPending = false;
    basis = undefined;
    post({
      type: 'sync',
      protocol: PROTOCOL,
      id: character.id,
      age: character.age,
      pace: context.pace(),
      tickMs: context.world.rules.tick,
      heartbeatMs: context.heartbeatMs,
      forecast: sent,
      others: [...feed.seen].map(([id, { view }]) => [id, view]),
      ...(context.prediction && { prediction: PREDICTION }),
    });
  }

  function flush(answer?: Answer): void {
    if (isAnswering) return;
    context.flushed(feed);
    const { age } = character;
    const forecast = toWire(character.forecast(), sent);
    const patch = diff(sent, forecast);
    const wireCues = cues.map(({ id: _, age: at, ...rest }) => (at === age ? rest : { ...rest, age: at }));
    sent = forecast;
    cues = [];
    const hasChanges = patch !== undefined || wireCues.length > 0;
    const update = basis?.update(hasChanges, answer);
    if (!hasChanges && !update) return;
    post({
      type: 'patch',
      age,
      ...(patch !== undefined && { forecast: patch }),
      ...(wireCues.length > 0 && { cues: wireCues }),
      ...(update && { basis: update }),
    });
  }

  function close(): void {
    if (listening.closed) return;
    isAnswering = false;
    basis = undefined;
    flush();
    listening.unsubscribe();
    context.closed(feed);
  }

  function request(intent: unknown): Verdict {
    isAnswering = basis !== undefined;
    const verdict = context.request(character, intent);
    isAnswering = false;
    return verdict;
  }

  function answerProbe(probe: number): void {
    basis ??= new BasisWriter(character, context.hostIntents);
    basis.catchUp();
    flush({ probe });
  }

  function receive(message: unknown): boolean {
    if (typeof message !== 'object' || message === null) return false;
    const { type, ref, intent } = message as Record<string, unknown>;
    const isProbe = type === 'probe' && context.prediction && ref !== undefined;
    if (type !== 'resync' && type !== 'intent' && !isProbe) return false;
    if (ref !== undefined && !Number.isSafeInteger(ref)) return false;
    if (listening.closed) return true;
    if (isProbe) answerProbe(ref as number);
    else if (type === 'intent') {
      const verdict = request(intent);
      if (ref === undefined) {
        if (basis) flush();
        return true;
      }
      flush({ ref: ref as number, ...(!verdict.ok && { vetoes: verdict.vetoes }) });
      post({ type: 'verdict', ref: ref as number, verdict });
    } else if (maySync) {
      maySync = false;
      sync();
    } else isSyncPending = true;
    return true;
  }

  const feed: OwnedFeed = {
    character,
    wanted: [],
    seen: new Map(),
    patches: new Map(),
    receive,
    close() {
      close();
      isClosedByHost = true;
    },
    flush,
    sync,
    start() {
      listening.add(afterEachStep(character, () => context.flushSoon(feed)));
      listening.add(
        character.cues$.subscribe({
          next(cue) {
            cues.push(cue);
            context.flushSoon(feed);
          },
          complete: close,
        }),
      );
      sync();
    },
    flushOthers() {
      if (feed.patches.size === 0) return;
      const patches = [...feed.patches];
      feed.patches.clear();
      post({ type: 'others', patches });
    },
    beat() {
      maySync = !isSyncPending;
      if (isSyncPending) sync();
      else post({ type: 'beat', age: character.age, pace: context.pace() });
    },
  };
  return feed;
}
