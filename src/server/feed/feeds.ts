import { asyncScheduler, interval, merge, type Observable, type SchedulerLike, Subject, Subscription } from 'rxjs';
import { VitalchartError } from '../../../machines/engine/basics/error.js';
import type { FeedMessage } from '../../client/protocol.js';
import type { Character, CharacterOf, Intent, Verdict, World } from '../../index.js';
import { checkKeys, checkPositive, checkToggle } from '../common/option-checks.js';
import { inBatches } from './batches.js';
import { checkIntentTypes, createClientRequest } from './client-intents.js';
import { createFeed, type Feed, type FeedContext, type OwnedFeed } from './feed.js';
import { createSight } from './sight.js';

/** Options of {@link createFeeds}. */
export interface FeedsOptions<C extends Character = Character> {
  /**
   * The ids whose public views `viewer` is sent. It is asked for every viewer every `othersEveryMs`, so answer from a
   * grid or a room list. Default: everyone in the world. `() => []` sends nobody.
   */
  sees?: ((viewer: C) => Iterable<string>) | undefined;
  /** How often changes to others are sent, together. Default: 100. */
  othersEveryMs?: number | undefined;
  /** How often mirrors are told the time. Default: 1000. */
  heartbeatMs?: number | undefined;
  /** Intents that are `forbidden` to clients. The host checks them itself, and calls `character.request`. */
  hostIntents?: readonly Intent['type'][] | undefined;
  /** Lets a mirror that has a `predictor` run ahead. It is then sent its character's rules. Default: false. */
  prediction?: boolean | undefined;
  /** The source of the timers, for tests. Default: RxJS's `asyncScheduler`. */
  scheduler?: SchedulerLike | undefined;
}

/** The feeds of one world, on any transport. With none open it holds no timer. */
export interface Feeds<C extends Character = Character> {
  /** Starts feeding one mirror, and sends it a sync before returning. Open a new feed for each reconnect. */
  open(character: C, send: (message: FeedMessage) => void): Feed<C>;
  /**
   * Applies a client's intent as a feed does, for a transport with no mirror. One that names a spot or a target is
   * `forbidden` unless its command has a gate, and the verdict gives no hider away. Never throws.
   */
  request(character: C, intent: unknown): Verdict;
  /** Sends what is pending now. Without this, a character's own changes go out in a microtask. */
  flush(): void;
  /** Closes every feed. */
  close(): void;
  /** What `send` or `sees` threw, and a missing gate. They go to `console.error` while nobody listens. */
  readonly errors$: Observable<unknown>;
}

export const feedsOptionKeys = ['sees', 'othersEveryMs', 'heartbeatMs', 'hostIntents', 'prediction', 'scheduler'];

/**
 * Creates the server's half of `createMirror`.
 *
 * @example
 * const feeds = createFeeds(world);
 * const feed = feeds.open(ada, (message) => socket.emit('vitals', message));
 * socket.on('vitals', feed.receive);
 * socket.on('disconnect', feed.close);
 */
export function createFeeds<W extends World>(world: W, options?: FeedsOptions<CharacterOf<W>>): Feeds<CharacterOf<W>>;
export function createFeeds(world: World, options: FeedsOptions = {}): Feeds {
  checkKeys(options, feedsOptionKeys);
  const { sees, prediction = false, scheduler = asyncScheduler } = options;
  checkToggle(prediction, 'prediction');
  const heartbeatMs = checkPositive(options.heartbeatMs ?? 1000, 'heartbeatMs');
  const othersEveryMs = checkPositive(options.othersEveryMs ?? 100, 'othersEveryMs');
  const errors$ = new Subject<unknown>();
  const feeds = new Set<OwnedFeed>();
  const pending = new Set<OwnedFeed>();
  const withNewTeam = new Set<OwnedFeed>();
  const cameOrWent = new Set<string>();
  const sight = createSight(world, cameOrWent);
  let running = Subscription.EMPTY;
  let isStopped = false;
  let toldPace = world.timeScale;
  let timeAtLastBeat = world.now;

  const pace = (): number => (isStopped ? 0 : world.timeScale);

  const hostIntents = [...checkIntentTypes(options.hostIntents ?? [], 'hostIntents')];
  const context: FeedContext = {
    world,
    sight,
    heartbeatMs,
    hostIntents,
    prediction,
    scheduler,
    request: createClientRequest(world, hostIntents, (error) => context.report(error)),
    pace,
    flushSoon(feed) {
      if (pending.size === 0) void Promise.resolve().then(flushOwn);
      pending.add(feed);
    },
    flushed: (feed) => void pending.delete(feed),
    changedTeam: (feed) => void withNewTeam.add(feed),
    closed(feed) {
      feeds.delete(feed);
      pending.delete(feed);
      sight.look(feed, []);
      if (feeds.size === 0) running.unsubscribe();
    },
    report(error) {
      if (errors$.observed) errors$.next(error);
      else console.error(error);
    },
  };

  function flushOwn(): void {
    for (const feed of pending) {
      pending.delete(feed);
      feed.flush();
    }
  }

  function look(feed: OwnedFeed): void {
    try {
      sight.look(feed, sees ? sees(feed.character) : world.characters.map(({ id }) => id));
    } catch (error) {
      // If `sees` fails, show nobody: showing everyone could give players away.
      sight.look(feed, []);
      context.report(error);
    }
  }

  function flushOthers(): void {
    for (const feed of sight.behind as Set<OwnedFeed>) feed.flushOthers();
  }

  function updateSight(): void {
    flushOwn();
    // A message holds at most one patch of each id.
    flushOthers();
    // Update who is seen first, so that a character that has just left sight sends no last change.
    if (sees) for (const feed of feeds) look(feed);
    else for (const id of cameOrWent) for (const feed of feeds) sight.updateOne(feed, id);
    for (const feed of withNewTeam) for (const id of feed.seen.keys()) sight.updateOne(feed, id);
    withNewTeam.clear();
    cameOrWent.clear();
    sight.publish();
  }

  function beat(feed: OwnedFeed, isUrgent: boolean): void {
    flushOwn();
    feed.beat(isUrgent);
  }

  /** A change of pace cannot wait for the heartbeat. */
  function keepTime(): void {
    if (world.now !== timeAtLastBeat) isStopped = false;
    if (pace() === toldPace) return;
    toldPace = pace();
    for (const feed of feeds) beat(feed, true);
  }

  function run(): void {
    isStopped = false;
    toldPace = pace();
    timeAtLastBeat = world.now;
    running = merge(world.spawns$, world.despawns$).subscribe(({ id }) => cameOrWent.add(id));
    let { tick } = world.rules;
    running.add(
      world.retunes$.subscribe((rules) => {
        // Only a sync tells a mirror the length of a tick.
        if (rules.tick !== tick) for (const feed of feeds) feed.sync();
        tick = rules.tick;
      }),
    );
    running.add(
      interval(othersEveryMs, scheduler).subscribe(() => {
        keepTime();
        updateSight();
        inBatches(sight.behind as Set<OwnedFeed>, (feed) => feed.flushOthers(), scheduler);
      }),
    );
    running.add(
      interval(heartbeatMs, scheduler).subscribe(() => {
        isStopped = world.now === timeAtLastBeat;
        timeAtLastBeat = world.now;
        const isNewPace = pace() !== toldPace;
        toldPace = pace();
        inBatches(feeds, (feed) => beat(feed, isNewPace), scheduler);
      }),
    );
  }

  return {
    errors$: errors$.asObservable(),
    request: context.request,
    open(character, send) {
      if (!character?.id || world.get(character.id) !== character) {
        throw new VitalchartError('invalidArgument', 'A feed needs a character that is in its world.');
      }
      if (feeds.size === 0) run();
      const feed = createFeed(context, character, send);
      feeds.add(feed);
      look(feed);
      feed.start();
      return { character, receive: feed.receive, close: feed.close };
    },
    flush() {
      keepTime();
      updateSight();
      flushOthers();
    },
    close() {
      for (const feed of feeds) feed.close();
    },
  };
}
