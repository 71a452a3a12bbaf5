import { interval, type Observable, type Subscription } from 'rxjs';
import { Stream } from '../../../actors/streams/stream.js';
import { blame, invalid, logError, VitalchartError } from '../../../machines/engine/basics/error.js';
import type { Character, CharacterOf, SpawnOptions, World } from '../../index.js';
import { holdMessages } from '../common/after-saved.js';
import type { LoginOptions } from '../common/login-options.js';
import { checkCreate, checkKeys, noCharacter } from '../common/option-checks.js';
import { storageError } from '../common/storage-error.js';
import { checkStorableId, listIds, type StoreClaim } from '../stores/store.js';
import { createClaims, keeperClosed } from './claims.js';
import { createHeldLease, type HeldLease } from './held-lease.js';
import { checkMs, type KeeperOptions, resolveKeeperOptions } from './options.js';
import { createSaveQueue } from './save-queue.js';

/** Options of {@link Keeper.join}. `profile`, `team`, `max` and `stats` go to `world.spawn`. */
export type JoinOptions<W extends World = World> = LoginOptions<W> & {
  /** With false, an id that has no save is refused. Default: true. */
  create?: boolean;
  /** Overrides the keeper's `waitMs`. With 0 the store is asked once. */
  waitMs?: number;
  /** Cancels the join, for a player who hangs up while waiting. */
  signal?: AbortSignal;
};

/** What `keeper.stats()` gives. */
export interface KeeperStats {
  /** Those that it keeps, counting any that have left and are not yet saved. */
  characters: number;
  /** Characters that wait for a write, or are in one. */
  backlog: number;
  /** The most play that a crash would lose. Gauges move all the time, so it counts from when a durable save was taken. */
  oldestUnsavedMs: number;
  /** Saves that the store has taken so far. */
  saves: number;
  /** Writes that have failed so far, wholly or in part. */
  failures: number;
}

/** Loads and saves the characters of any number of worlds, and sees to it that each id is live in one place. */
export interface Keeper {
  /**
   * Takes the id's lease, loads its save and spawns it in `world`. If the id is held, here or in another process,
   * this waits up to `waitMs` for it. Rejects with code `inUse`, `invalidSave`, `storeFailed` or `closed`.
   */
  join<W extends World>(world: W, id: string, options?: JoinOptions<W>): Promise<CharacterOf<W>>;
  /**
   * Resolves when the character's present state is durable, however long a failing store takes.
   * Rejects with code `leaseLost` or `unsaved` if it never will be.
   */
  save(character: Character): Promise<void>;
  /**
   * As `save`, but waits only for what is saved at once, such as an arrest, a death, the end of one, or new data.
   * If none is pending it resolves straight away, and writes nothing.
   */
  whenSaved(character: Character): Promise<void>;
  /** Despawns at once, then saves and releases the lease. Settles as `save` does. Calling it again is harmless. */
  leave(character: Character): Promise<void>;
  /**
   * Makes everyone leave and refuses new joins. Rejects with code `unsaved` if the store has not taken every save
   * within `timeoutMs` (default 30 000). The store stays open.
   */
  close(options?: { timeoutMs?: number }): Promise<void>;
  /** How far behind the store is. */
  stats(): KeeperStats;
  /**
   * Characters that another process has taken over, and those who share an unsaved change with one.
   * Each is despawned straight afterwards: disconnect its player.
   */
  readonly lost$: Observable<Character>;
  /** Failures of the store, unreadable saves and lost leases. They go to `console.error` while nobody listens. */
  readonly errors$: Observable<VitalchartError>;
}

/**
 * Creates a keeper. One is enough for a process.
 *
 * @example
 * const keeper = createKeeper({ store: await openSqliteStore('characters.db') });
 * const ada = await keeper.join(world, 'ada');
 * await keeper.leave(ada);
 */
export function createKeeper(options: KeeperOptions): Keeper {
  const settings = resolveKeeperOptions(options);
  const { store, saveEveryMs, leaseMs, scheduler } = settings;
  const errors = new Stream<VitalchartError>(logError);
  const lost = new Stream<Character>((error) => report(blame('listener', 'A listener of lost$ failed', error)));
  const leases = new Set<HeldLease>();
  const byCharacter = new WeakMap<Character, HeldLease>();
  const joins = new Set<Promise<unknown>>();
  const totals = { saves: 0, failures: 0 };
  let saving: Subscription | undefined;
  let closed = false;
  let stopped = false;
  let closing: Promise<void> | undefined;

  const claims = createClaims(settings, report);
  const queue = createSaveQueue({
    store,
    leaseMs,
    scheduler,
    // Well inside a lease, so that a store that has come back hears from us before it lets anyone take over.
    maxBackoffMs: saveEveryMs,
    report,
    failed(error, count, retryInMs) {
      totals.failures++;
      const what = `Cannot save ${count} character${count === 1 ? '' : 's'} (next try in ${retryInMs} ms)`;
      report(storageError('storeFailed', what, error));
    },
  });

  function report(error: VitalchartError): void {
    if (errors.hasListeners) errors.subject.next(error);
    else logError(error);
  }

  function begin(id: string, lease: string, revision: number): HeldLease {
    const held = createHeldLease({ id, lease, revision }, queue, {
      report,
      now: () => scheduler.now(),
      saved: () => totals.saves++,
      leaseOf: (character) => byCharacter.get(character)?.queued,
      dropping: (character) => lost.subject.next(character),
      ended() {
        leases.delete(held);
        // An empty keeper holds no timer, so it does not keep the process alive.
        if (leases.size === 0) saving?.unsubscribe();
        claims.free(id);
      },
    });
    if (leases.size === 0) {
      saving = interval(saveEveryMs, scheduler).subscribe(() => {
        for (const each of leases) each.saveSoon();
      });
    }
    leases.add(held);
    return held;
  }

  function spawn(world: World, id: string, { save, awayMs }: StoreClaim, given: SpawnOptions): Character {
    if (save === undefined) return world.spawn(id, given);
    try {
      return world.spawn(id, { ...given, save: JSON.parse(save), awayMs });
    } catch (cause) {
      if (cause instanceof VitalchartError && cause.code !== 'invalidSave') throw cause;
      const error = storageError('invalidSave', `The save of ${JSON.stringify(id)} is kept, but unreadable`, cause);
      report(error);
      throw error;
    }
  }

  async function join(world: World, id: string, joinOptions: JoinOptions = {}): Promise<Character> {
    if (typeof world?.spawn !== 'function') {
      throw invalid('invalidArgument', ['world'], 'expected a world, as in keeper.join(world, id)');
    }
    checkStorableId(id);
    checkKeys(joinOptions, ['profile', 'team', 'max', 'stats', 'create', 'waitMs', 'signal']);
    const { create, waitMs = settings.waitMs, signal, ...given } = joinOptions;
    checkCreate(create);
    const claim = await claims.take(id, checkMs('waitMs', waitMs, 0), signal);
    // The close has given up on the store, so this lease is left to run out.
    if (stopped) throw keeperClosed();
    const held = begin(id, claim.lease, claim.revision);
    try {
      if (closed) throw keeperClosed();
      signal?.throwIfAborted();
      if (create === false && claim.save === undefined) throw noCharacter(id);
      const character = spawn(world, id, claim, given);
      byCharacter.set(character, held);
      holdMessages(character, held.whenSaved);
      held.attach(world, character);
      // A listener of the spawn may have closed the keeper.
      if (closed) void held.leave();
      return character;
    } catch (error) {
      // With no character attached, this releases the lease and leaves the save as it is.
      void held.leave();
      throw error;
    }
  }

  async function close(timeoutMs: number): Promise<void> {
    claims.close();
    const leaving = [...leases].map((held) =>
      held.leave().then(
        () => [],
        () => [held.id],
      ),
    );
    let deadline: Subscription | undefined;
    await Promise.race([
      // A join that is under way may still get its lease, and has to release it.
      Promise.allSettled(joins).then(() => Promise.allSettled([...leases].map((held) => held.ended))),
      new Promise((resolve) => {
        deadline = scheduler.schedule(resolve, timeoutMs);
      }),
    ]);
    deadline?.unsubscribe();
    stopped = true;
    queue.stop();
    for (const held of leases) {
      const message = `The keeper closed, and the store had not taken ${JSON.stringify(held.id)} after ${timeoutMs} ms`;
      held.giveUp(new VitalchartError('unsaved', message));
    }
    const unsaved = (await Promise.all(leaving)).flat();
    errors.subject.complete();
    lost.subject.complete();
    if (unsaved.length === 0) return;
    throw new VitalchartError('unsaved', `The keeper closed without the last save of ${listIds(unsaved)}`);
  }

  function stats(): KeeperStats {
    const now = scheduler.now();
    let oldestUnsavedMs = 0;
    for (const held of leases) oldestUnsavedMs = Math.max(oldestUnsavedMs, now - held.unsavedSince);
    return { characters: leases.size, backlog: queue.backlog, oldestUnsavedMs, ...totals };
  }

  function notKept(): Promise<never> {
    return Promise.reject(
      invalid('invalidArgument', ['character'], 'expected a character that joined through this keeper'),
    );
  }

  return {
    join(world, id, joinOptions) {
      const joining = join(world, id, joinOptions);
      joins.add(joining);
      return joining.finally(() => joins.delete(joining));
    },
    save: (character) => byCharacter.get(character)?.save() ?? notKept(),
    whenSaved: (character) => byCharacter.get(character)?.whenSaved() ?? notKept(),
    leave: (character) => byCharacter.get(character)?.leave() ?? notKept(),
    async close({ timeoutMs = 30_000 } = {}) {
      checkMs('timeoutMs', timeoutMs, 0);
      if (!closed) {
        closed = true;
        closing = close(timeoutMs);
      }
      // A listener of the despawns may call this again before `closing` is assigned above.
      await undefined;
      return closing;
    },
    stats,
    lost$: lost.observable,
    errors$: errors.observable,
  };
}
