import { Subscription } from 'rxjs';
import { runtimeOf } from '../../../actors/character-handle.js';
import type { StepWatcher } from '../../../actors/character-host.js';
import { VitalchartError } from '../../../machines/engine/basics/error.js';
import { COMMANDS } from '../../../machines/schema/command-table.js';
import { isUrgent } from '../../../machines/schema/urgent.js';
import { linksOf } from '../../../machines/systems/activities/progress.js';
import type { Command, CommandType } from '../../../machines/types/commands.js';
import type { Character, World } from '../../index.js';
import { SAVED } from '../common/after-saved.js';
import type { QueuedLease, SaveQueue } from './save-queue.js';

/** A lease from the moment it is claimed until it is released, lost or given up. */
export interface HeldLease {
  readonly id: string;
  /** What the queue knows it by. */
  readonly queued: QueuedLease;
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
  /** The lease of another character, if this keeper has it. */
  leaseOf(character: Character): QueuedLease | undefined;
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
  /** The latest write went without a save, because it or one of its group could not be serialised. */
  let isBehind = false;
  /** Why it was taken out of play without a last save. */
  let abandoned: VitalchartError | undefined;
  let unsavedSince = hooks.now();
  let snapshotAt = unsavedSince;

  const queued: QueuedLease = {
    ...claimed,
    renewedAt: hooks.now(),
    releasing: false,

    partners() {
      if (!live || listening.closed) return [];
      const { world, character } = live;
      return linksOf(runtimeOf(character).state).flatMap(({ actor, target }) => {
        const partner = target === null ? undefined : world.get(actor === id ? target : actor);
        return (partner && hooks.leaseOf(partner)) ?? [];
      });
    },

    snapshot() {
      if (asked) covered.push(asked);
      asked = undefined;
      snapshotAt = hooks.now();
      return live && !abandoned ? JSON.stringify(live.character.save()) : undefined;
    },

    written(write, error) {
      if (write.save !== undefined) {
        unsavedSince = snapshotAt;
        hooks.saved();
      }
      isBehind = error !== undefined;
      if (write.release) end(abandoned ?? error);
      else for (const waiter of covered.splice(0)) waiter.settle(error);
    },

    detach: () => listening.unsubscribe(),

    abandon(cause, isTaken) {
      if (over) return;
      if (!live || abandoned) return end(abandoned);
      const why = isTaken
        ? `The lease on ${JSON.stringify(id)} ran out and was taken over`
        : `${JSON.stringify(id)} shares a change with ${JSON.stringify(cause.id)}, who can no longer be saved`;
      abandoned = new VitalchartError('leaseLost', `${why}. What happened here since its last save is not kept`);
      queued.releasing = true;
      if (isTaken) end(abandoned);
      else saveNow();
      hooks.report(abandoned);
      if (live.world.get(id) === live.character) hooks.dropping(live.character);
      despawn();
    },
  };

  // Unlike a listener it is told at once, so that `whenSaved` is right inside a listener too.
  const watcher: StepWatcher = {
    after(event, { verdict, cues, followUps, letters }) {
      if (verdict?.ok === false) return;
      const { type } = event;
      const mustSave =
        type === 'dataSet' ||
        isUrgent(event as Command) ||
        cues.some(isUrgent) ||
        followUps.some(({ command, verdict }) => verdict.ok && isUrgent(command));
      const reachesCrowds = type === 'tick' || type === 'retuned' || !!COMMANDS.get(type as CommandType)?.isSolo;
      const isSolo = !mustSave && reachesCrowds && followUps.length + letters.length === 0;
      // A listener may answer a cue by changing someone else.
      if (!isSolo || cues.some((cue) => cue.type !== 'footstep')) queue.changed(queued, isSolo);
      if (mustSave) saveNow();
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
    queued,
    ended: ended.promise,

    get unsavedSince() {
      return unsavedSince;
    },

    attach(world, character) {
      live = { world, character };
      listening.add(runtimeOf(character).watch(watcher));
      // The cues complete when the character is despawned or its world disposed of, by anyone.
      listening.add(character.cues$.subscribe({ complete: release }));
      // A listener of the spawn may have changed it, or even despawned it, already.
      queue.changed(queued, true);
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
