import { type SchedulerLike, Subscription } from 'rxjs';
import { runtimeOf } from '../../../actors/character-handle.js';
import { forecastOf } from '../../../machines/machine/forecast.js';
import { diff } from '../../client/patch.js';
import {
  diffOnWire,
  type FeedContent,
  type FeedMessage,
  NO_META,
  PREDICTION,
  PROTOCOL,
  toWire,
} from '../../client/protocol.js';
import type { Character, Cue, Verdict, World } from '../../index.js';
import { afterSaved } from '../common/after-saved.js';
import { type Answer, BasisWriter } from './basis.js';
import { metaFor } from './meta.js';
import type { News } from './news.js';
import type { Sight, Viewer } from './sight.js';
import { afterEachStep } from './steps.js';

/** The server's end of one mirror. It closes by itself when its character is despawned. */
export interface Feed<C extends Character = Character> {
  readonly character: C;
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
  /** Tells the time. Unless it `isUrgent`, that may wait for the next message, or the next call. */
  beat(isUrgent: boolean): void;
  /** Sends everything again. */
  sync(): void;
}

/** Takes messages one by one. The gateway's also `packs` all those of a moment into one frame. */
export interface Outlet {
  (message: FeedMessage): void;
  packs?: ((messages: readonly FeedMessage[]) => void) | undefined;
}

/** What the feeds of one world share. */
export interface FeedContext {
  readonly world: World;
  readonly sight: Sight;
  readonly heartbeatMs: number;
  readonly hostIntents: string[];
  readonly prediction: boolean;
  readonly scheduler: SchedulerLike;
  request(character: Character, intent: unknown): Verdict;
  pace(): number;
  flushSoon(feed: OwnedFeed): void;
  flushed(feed: OwnedFeed): void;
  changedTeam(feed: OwnedFeed): void;
  closed(feed: OwnedFeed): void;
  report(error: unknown): void;
}

/** Creates a feed that has yet to be started. */
export function createFeed(context: FeedContext, character: Character, outlet: Outlet): OwnedFeed {
  const listening = new Subscription();
  const runtime = runtimeOf(character);
  let sent = forecastOf(runtime.state);
  let sentMeta = NO_META;
  let cues: Cue[] = [];
  let seq = 0;
  /** A sync is large, so a mirror can ask for only one in each heartbeat. */
  let maySync = true;
  let isSyncPending = false;
  /** A frame costs more than its bytes, so on a busy outlet that packs, the heartbeat goes with the next message. */
  let isBusy = false;
  let isBeatOwed = false;
  /** Set from the first probe after a sync. */
  let basis: BasisWriter | undefined;
  /** Send the acknowledgement with the state, or the client replays the input. */
  let isAnswering = false;
  /** The transport may belong to another feed by the time that a save is done. */
  let isClosedByHost = false;

  function post(contents: FeedContent[]): void {
    if (listening.closed) return;
    isBusy ||= contents.length > 0;
    if (isBeatOwed) {
      contents.push({ type: 'beat', age: character.age, pace: context.pace() });
      isBeatOwed = false;
    }
    const messages = contents as FeedMessage[];
    for (const message of messages) message.seq = ++seq;
    afterSaved(character, () => deliver(messages), context.scheduler);
  }

  function deliver(messages: readonly FeedMessage[]): void {
    try {
      // Sending one message may close the feed before the next.
      if (!outlet.packs) {
        for (const message of messages) if (!isClosedByHost) outlet(message);
      } else if (!isClosedByHost) outlet.packs(messages);
    } catch (error) {
      // The mirror sees the gap in `seq`, and asks for a sync.
      context.report(error);
    }
  }

  function takeForecast(): void {
    const { team } = sent;
    sent = forecastOf(runtime.state);
    if (sent.team !== team) context.changedTeam(feed);
  }

  function sync(): void {
    takeForecast();
    sentMeta = metaFor(character);
    takeNews();
    isSyncPending = false;
    basis = undefined;
    post([
      {
        type: 'sync',
        protocol: PROTOCOL,
        id: character.id,
        age: character.age,
        now: context.world.now,
        pace: context.pace(),
        tickMs: context.world.rules.tick,
        heartbeatMs: context.heartbeatMs,
        forecast: toWire(sent),
        others: context.sight.everyoneFor(feed),
        ...(diff(NO_META, sentMeta) !== undefined && { meta: sentMeta }),
        ...(context.prediction && { prediction: PREDICTION }),
      },
    ]);
  }

  /** A patch of what has changed, if anything has. */
  function takeChanges(answer?: Answer): FeedContent[] {
    context.flushed(feed);
    const { age } = character;
    const [before, metaBefore] = [sent, sentMeta];
    takeForecast();
    sentMeta = metaFor(character);
    const [forecast, meta] = [diffOnWire(before, sent), diff(metaBefore, sentMeta)];
    const wireCues = cues.map(({ id: _, age: at, ...rest }) => (at === age ? rest : { ...rest, age: at }));
    cues = [];
    const hasChanges = forecast !== undefined || meta !== undefined || wireCues.length > 0;
    const update = basis?.update(hasChanges, answer);
    if (!hasChanges && !update) return [];
    const patch: FeedContent = { type: 'patch', age };
    if (forecast !== undefined) patch.forecast = forecast;
    if (meta !== undefined) patch.meta = meta;
    if (wireCues.length > 0) patch.cues = wireCues;
    if (update) patch.basis = update;
    return [patch];
  }

  function flush(answer?: Answer): void {
    const changes = isAnswering ? [] : takeChanges(answer);
    if (changes.length > 0) post(changes);
  }

  function takeNews(): News | undefined {
    const { news } = feed;
    feed.news = undefined;
    context.sight.behind.delete(feed);
    return news;
  }

  function close(): void {
    if (listening.closed) return;
    isAnswering = false;
    basis = undefined;
    flush();
    listening.unsubscribe();
    context.closed(feed);
    takeNews();
  }

  function answerIntent(intent: unknown, ref: number | undefined): void {
    isAnswering = basis !== undefined;
    const verdict = context.request(character, intent);
    isAnswering = false;
    if (ref !== undefined)
      post([
        ...takeChanges({ ref, ...(!verdict.ok && { vetoes: verdict.vetoes }) }),
        { type: 'verdict', ref, verdict },
      ]);
    else if (basis) flush();
  }

  function answerProbe(probe: number, knownRules: unknown): void {
    basis ??= new BasisWriter(character, context.hostIntents, knownRules);
    basis.catchUp();
    flush({ probe });
  }

  function receive(message: unknown): boolean {
    if (typeof message !== 'object' || message === null) return false;
    const { type, ref, intent, rulesId } = message as Record<string, unknown>;
    const isProbe = type === 'probe' && context.prediction && ref !== undefined;
    if (type !== 'resync' && type !== 'intent' && !isProbe) return false;
    if (ref !== undefined && !Number.isSafeInteger(ref)) return false;
    if (listening.closed) return true;
    if (isProbe) answerProbe(ref as number, rulesId);
    else if (type === 'intent') answerIntent(intent, ref as number | undefined);
    else if (maySync) {
      maySync = false;
      sync();
    } else isSyncPending = true;
    return true;
  }

  const feed: OwnedFeed = {
    character,
    wanted: [],
    seen: new Map(),
    news: undefined,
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
      isBusy = false;
    },
    flushOthers() {
      const news = takeNews();
      if (news) post([{ type: 'others', patches: news.patches }]);
    },
    beat(isUrgent) {
      maySync = !isSyncPending;
      if (isSyncPending) return sync();
      const mayWait = isBusy && !isBeatOwed && !isUrgent && outlet.packs;
      isBeatOwed = true;
      isBusy = false;
      if (!mayWait) post([]);
    },
  };
  return feed;
}
