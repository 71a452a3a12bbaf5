import { firstValueFrom, from, type SchedulerLike, type Subscription, timeout } from 'rxjs';
import type { VitalchartError } from '../../../machines/engine/basics/error.js';
import { storageError } from '../common/storage-error.js';
import { PartialWriteError, type Store, type StoreWrite } from '../stores/store.js';
import { afterTurn, createSaveGroups, type SaveGroups } from './save-groups.js';

/** What the queue needs of a lease that this process holds. */
export interface QueuedLease {
  readonly id: string;
  readonly lease: string;
  revision: number;
  /** When the store last confirmed the lease. */
  renewedAt: number;
  /** True once the next write should end the lease. */
  releasing: boolean;
  /** Those with whom it is in an activity, which may change both sides at any moment. */
  partners(): QueuedLease[];
  /** Asked as each write is put together, so that a retry carries the newest state. `undefined` saves nothing. */
  snapshot(): string | undefined;
  /** The store has made `write` durable. With `error`, it went without the save. */
  written(write: StoreWrite, error: VitalchartError | undefined): void;
  /** Stops following the character. */
  detach(): void;
  /** Its unsaved changes are lost: its id `isTaken`, or the member `cause` of its group was lost. */
  abandon(cause: QueuedLease, isTaken: boolean): void;
}

/** Writes saves to a store, one batch at a time, and retries each until it is written or its lease is lost. */
export interface SaveQueue {
  /** How many leases wait for a write, or are in one. */
  readonly backlog: number;
  /** Urgent saves go ahead of routine ones. A lease that is already queued is written once. */
  add(queued: QueuedLease, priority: 'urgent' | 'routine'): void;
  changed: SaveGroups<QueuedLease>['changed'];
  /** Gives up on whatever is queued or under way. */
  stop(): void;
}

interface SaveQueueOptions {
  store: Store;
  leaseMs: number;
  maxBackoffMs: number;
  scheduler: SchedulerLike;
  failed(error: unknown, count: number, retryInMs: number): void;
  report(error: VitalchartError): void;
}

/** One group's part of a batch. */
interface Part {
  queue: Set<QueuedLease>;
  entries: { queued: QueuedLease; write: StoreWrite }[];
  /** It only renews the leases, and the saves follow. */
  isProbe?: boolean;
  /** A member could not be serialised, so none is saved. */
  broken?: { cause: QueuedLease; error: VitalchartError };
}

/** Saves are serialised on the game's thread, so a batch takes no more groups from a queue once it has this many. */
const BATCH_SIZE = 100;
const FIRST_BACKOFF_MS = 100;
const LOCKED_RETRY_MS = 1000;
const STORE_TIMEOUT_MS = 10_000;

/** Fails a store call that hangs. If it takes effect later, its old revision or token keeps it from doing harm. */
export function answerInTime<T>(call: Promise<T>, scheduler: SchedulerLike): Promise<T> {
  const late = (): never => {
    throw new Error(`the store did not answer within ${STORE_TIMEOUT_MS} ms`);
  };
  return firstValueFrom(from(call).pipe(timeout({ first: STORE_TIMEOUT_MS, with: late, scheduler })));
}

/** Creates an idle queue. It holds a timer only between batches. */
export function createSaveQueue(options: SaveQueueOptions): SaveQueue {
  const { store, leaseMs, maxBackoffMs, scheduler, failed, report } = options;
  const groups = createSaveGroups<QueuedLease>((queued) => queued.partners());
  const urgent = new Set<QueuedLease>();
  const routine = new Set<QueuedLease>();
  /** Their rows were locked. They stay out of the batches for a while, since each try makes the others wait. */
  const locked = new Set<QueuedLease>();
  const lockedRetryMs = Math.min(LOCKED_RETRY_MS, maxBackoffMs);
  let lockedRetry: Subscription | undefined;
  let writing: QueuedLease[] = [];
  let busy = false;
  let stopped = false;
  let failures = 0;
  let pause: Subscription | undefined;

  function take(queue: Set<QueuedLease>): Part[] {
    const parts: Part[] = [];
    const full = writing.length + BATCH_SIZE;
    for (const queued of queue) {
      const members = groups.take(queued);
      for (const member of members) forget(member);
      if (members.some((member) => locked.has(member))) setAside(members);
      else {
        parts.push({ queue, ...prepare(members) });
        if (writing.push(...members) >= full) break;
      }
    }
    return parts;
  }

  function prepare(members: QueuedLease[]): Omit<Part, 'queue'> {
    const group = members.length > 1 ? { group: members[0]?.id } : {};
    const entries = (saves: (string | undefined)[], mayRelease = true) =>
      members.map((queued, index) => {
        const { id, lease } = queued;
        const release = mayRelease && queued.releasing;
        const revision = ++queued.revision;
        return { queued, write: { id, lease, revision, isLatest: true, save: saves[index], release, ...group } };
      });
    // A user's store may know nothing of groups, and would write the rest of one whose member has been taken over.
    const doubtedUntil = scheduler.now() - (leaseMs + maxBackoffMs) / 2;
    if (members.length > 1 && members.some(({ renewedAt }) => renewedAt < doubtedUntil))
      return { entries: entries([], false), isProbe: true };

    let broken: Part['broken'];
    const saves = members.map((cause) => {
      try {
        return cause.snapshot();
      } catch (thrown) {
        broken = { cause, error: storageError('unsaved', `Cannot save ${JSON.stringify(cause.id)}`, thrown) };
        return undefined;
      }
    });
    return broken ? { entries: entries([]), broken } : { entries: entries(saves) };
  }

  function forget(queued: QueuedLease): void {
    urgent.delete(queued);
    routine.delete(queued);
  }

  function retryLocked(): void {
    const again = [...locked];
    locked.clear();
    for (const queued of again) add(queued, 'routine');
  }

  function setAside(members: QueuedLease[]): void {
    if (locked.size === 0) lockedRetry = scheduler.schedule(retryLocked, lockedRetryMs);
    groups.join(members);
    for (const member of members) {
      forget(member);
      locked.add(member);
    }
  }

  function requeue({ queue, entries }: Part): void {
    groups.join(entries.map(({ queued }) => queued));
    for (const { queued } of entries) queue.add(queued);
  }

  async function flush(): Promise<void> {
    if (stopped) return;
    writing = [];
    const parts = [...take(urgent), ...take(routine)];
    const writes = parts.flatMap(({ entries }) => entries.map(({ write }) => write));

    let lost: readonly string[] = [];
    let unwritten: readonly string[] = [];
    try {
      if (writes.length > 0) lost = await answerInTime(store.write(writes, leaseMs), scheduler);
    } catch (error) {
      if (stopped) return;
      if (!(error instanceof PartialWriteError)) {
        parts.forEach(requeue);
        const retryInMs = Math.min(FIRST_BACKOFF_MS * 2 ** failures++, maxBackoffMs);
        flushIn(retryInMs);
        return failed(error, writes.length, retryInMs);
      }
      ({ lost, unwritten } = error);
      failed(error, unwritten.length, lockedRetryMs);
    }

    failures = 0;
    writing = [];
    if (!stopped) settle(parts, new Set(lost), new Set(unwritten));
    // A timer lets a tick run between batches, even when the store answers without any I/O.
    if (urgent.size + routine.size > 0) flushIn(0);
    else busy = false;
  }

  function settle(parts: Part[], lost: Set<string>, unwritten: Set<string>): void {
    const doomed: QueuedLease[] = [];
    for (const part of parts) {
      const { entries, isProbe, broken } = part;
      const members = entries.map(({ queued }) => queued);
      const taken = members.find(({ id }) => lost.has(id));
      if (taken || broken) groups.join(members);
      if (broken) report(broken.error);
      if (taken) {
        doomed.push(taken);
        continue;
      }
      const waiting = members.filter(({ id }) => unwritten.has(id));
      if (waiting.length > 0) setAside(waiting);
      else if (isProbe) requeue(part);
      for (const { queued, write } of entries) {
        if (unwritten.has(queued.id)) continue;
        queued.renewedAt = scheduler.now();
        if (!isProbe) queued.written(write, broken?.error);
        if (!write.release) continue;
        // The lease has ended, so drop any save that was queued for it during this write.
        forget(queued);
        if (broken) doomed.push(broken.cause);
      }
    }
    abandon(doomed, lost);
  }

  /** One member's part of a change can never be saved, so the rest of its group is abandoned too. */
  function abandon(causes: QueuedLease[], lost: Set<string>): void {
    // Everyone is found before anyone is despawned, which ends activities and runs listeners.
    const doomed = new Map<QueuedLease, QueuedLease>();
    for (const cause of causes)
      if (!doomed.has(cause)) for (const member of groups.take(cause)) doomed.set(member, cause);
    for (const member of doomed.keys()) {
      forget(member);
      locked.delete(member);
      member.detach();
    }
    if (locked.size === 0) lockedRetry?.unsubscribe();
    for (const [member, cause] of doomed) member.abandon(cause, lost.has(member.id));
  }

  function flushIn(delayMs: number): void {
    if (!stopped) pause = scheduler.schedule(() => void flush(), delayMs);
  }

  function add(queued: QueuedLease, priority: 'urgent' | 'routine'): void {
    if (locked.has(queued)) return;
    (priority === 'urgent' ? urgent : routine).add(queued);
    if (busy) return;
    busy = true;
    // Wait for the end of the turn, so that all its changes share one write.
    afterTurn(flush);
  }

  return {
    get backlog() {
      return stopped ? 0 : new Set([...urgent, ...routine, ...locked, ...writing]).size;
    },
    add,
    changed: groups.changed,
    stop() {
      stopped = true;
      pause?.unsubscribe();
      lockedRetry?.unsubscribe();
    },
  };
}
