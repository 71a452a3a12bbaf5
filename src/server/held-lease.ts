import { Subscription } from 'rxjs';
import { dataListeners } from '../../actors/host-data.js';
import { VitalchartError } from '../../machines/core/error.js';
import type { Character, Cue, World } from '../index.js';
import { SAVED } from './after-saved.js';
import type { QueuedLease, SaveQueue } from './save-queue.js';
import { storageError } from './storage-error.js';

/** A lease from the moment it is claimed until it is released, lost or given up. */
export interface HeldLease {
  readonly id: string;
  /** Resolves once the lease is released. Rejects if it was lost or given up first. */
  readonly ended: Promise<void>;
  /** When its latest durable save was taken, or else when the lease was claimed. */
  readonly unsavedSince: number;
  /** Starts saving a character that has just been spawned. */
  attach(world: World, character: Character): void;
  /** Queues a save behind the urgent ones. */
  saveSoon(): void;
  /** Saves at once, and resolves when the present state is durable. */
  save(): Promise<void>;
  /** Resolves when every urgent save so far is durable. */
  whenSaved(): Promise<void>;
  /** Despawns the character, if there is one, saves it and releases the lease. */
  leave(): Promise<void>;
  /** Stops waiting for the store. */
  giveUp(error: VitalchartError): void;
}

interface HeldLeaseHooks {
  report(error: VitalchartError): void;
  now(): number;
  saved(): void;
  /** Called while the character is still in its world. */
  dropping(character: Character): void;
  ended(): void;
}

interface Deferred {
  promise: Promise<void>;
  /** Resolves, or rejects with the error. */
  settle(error?: Error): void;
}

function defer(): Deferred {
  let settle: Deferred['settle'] = () => {};
  const promise = new Promise<void>((resolve, reject) => {
    settle = (error) => (error ? reject(error) : resolve());
  });
  // Every failure is also reported, so a host that does not await one must not crash on it.
  promise.catch(() => {});
  return { promise, settle };
}

const GRAVE_COMMANDS = ['arrest', 'sentence', 'knockOut', 'setProfile'];

/** Whether the cue starts or ends a state that a crash must not undo, such as an arrest or a death. */
function isGrave(cue: Cue): boolean {
  if (cue.type !== 'changed') return false;
  const states: string[] = [cue.from, cue.to];
  if (cue.region === 'consciousness') return states.includes('knockedOut');
  // Struggling still counts as tied, and a player can start it at will.
  if (cue.region === 'bonds') return states.includes('free') || states.includes('beingTied');
  return cue.region === 'life' || cue.region === 'custody';
}

/** Takes charge of a lease that has just been claimed. */
export function createHeldLease(
  claimed: Pick<QueuedLease, 'id' | 'lease' | 'revision'>,
  queue: SaveQueue,
  hooks: HeldLeaseHooks,
): HeldLease {
  const { id } = claimed;
  const ended = defer();
  const listening = new Subscription();
  let live: { world: World; character: Character } | undefined;
  let over = false;
  /** For callers whose state is in no write yet. */
  let asked: Deferred | undefined;
  /** For callers whose state is in the write under way. If that fails, they wait for the retry. */
  const covered: Deferred[] = [];
  let snapshotError: VitalchartError | undefined;
  /** The latest write went without a save, because of a `snapshotError`. */
  let isBehind = false;
  let unsavedSince = hooks.now();
  let snapshotAt = unsavedSince;

  const queued: QueuedLease = {
    ...claimed,
    releasing: false,

    snapshot() {
      if (asked) covered.push(asked);
      asked = undefined;
      snapshotError = undefined;
      snapshotAt = hooks.now();
      try {
        return live && JSON.stringify(live.character.save());
      } catch (error) {
        // One broken character must not hold up the rest of its batch.
        snapshotError = storageError('unsaved', `Cannot save ${JSON.stringify(id)}`, error);
        hooks.report(snapshotError);
        return undefined;
      }
    },

    written(write) {
      if (write.save !== undefined) {
        unsavedSince = snapshotAt;
        hooks.saved();
      }
      isBehind = snapshotError !== undefined;
      if (write.release) end(snapshotError);
      else for (const waiter of covered.splice(0)) waiter.settle(snapshotError);
    },

    lost() {
      if (!live) return end();
      const error = new VitalchartError(
        'leaseLost',
        `The lease on ${JSON.stringify(id)} ran out and was taken over. What happened here since its last save is not kept`,
      );
      end(error);
      hooks.report(error);
      if (live.world.get(id) === live.character) hooks.dropping(live.character);
      despawn();
    },
  };

  function end(error?: VitalchartError): void {
    if (over) return;
    over = true;
    listening.unsubscribe();
    hooks.ended();
    for (const waiter of [...covered.splice(0), asked, ended]) waiter?.settle(error);
  }

  function despawn(): void {
    // The id may by now belong to another character.
    if (live && live.world.get(id) === live.character) live.world.despawn(id);
  }

  function saveNow(): void {
    if (over) return;
    asked ??= defer();
    queue.add(queued, 'urgent');
  }

  function whenSaved(): Promise<void> {
    if (over || queued.releasing) return ended.promise;
    if (isBehind) saveNow();
    return (asked ?? covered.at(-1))?.promise ?? SAVED;
  }

  function release(): void {
    if (queued.releasing) return;
    queued.releasing = true;
    saveNow();
  }

  return {
    id,
    ended: ended.promise,

    get unsavedSince() {
      return unsavedSince;
    },

    attach(world, character) {
      live = { world, character };
      // The cues complete when the character is despawned or its world disposed of, by anyone.
      listening.add(character.cues$.subscribe({ next: (cue) => isGrave(cue) && saveNow(), complete: release }));
      // These may change no state.
      listening.add(
        character.commands$.subscribe(({ command, verdict }) => {
          if (verdict.ok && command && GRAVE_COMMANDS.includes(command.type)) saveNow();
        }),
      );
      dataListeners.set(character, saveNow);
      // A listener of the spawn may have changed it, or even despawned it, already.
      if (world.get(id) === character) saveNow();
      else release();
    },

    saveSoon() {
      // When listeners loop without end, the world drops its queued events, and we may have missed the despawn.
      if (live && live.world.get(id) !== live.character) release();
      else if (!over && !queued.releasing) queue.add(queued, 'routine');
    },

    save() {
      if (!queued.releasing) saveNow();
      return whenSaved();
    },

    whenSaved,

    leave() {
      despawn();
      release();
      return ended.promise;
    },

    giveUp: end,
  };
}
