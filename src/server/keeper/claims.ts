import { filter, firstValueFrom, fromEvent, merge, NEVER, Subject, timer } from 'rxjs';
import { VitalchartError } from '../../../machines/engine/basics/error.js';
import { storageError } from '../common/storage-error.js';
import { HOLDER_END, MAX_CLAIMED_REVISION, type StoreClaim } from '../stores/store.js';
import type { KeeperOptions } from './options.js';
import { answerInTime } from './save-queue.js';

/** The ids that one keeper holds or is asking for. */
export interface Claims {
  /** Waits until `id` is free here and in the store, and takes it. The caller must `free` it afterwards. */
  take(id: string, waitMs: number, signal: AbortSignal | undefined): Promise<StoreClaim & { lease: string }>;
  free(id: string): void;
  /** Ends every wait, and refuses new ones. */
  close(): void;
}

const FIRST_PAUSE_MS = 25;
const MAX_PAUSE_MS = 500;

/** The error of a join on a keeper after its `close()`. */
export function keeperClosed(): VitalchartError {
  return new VitalchartError('closed', 'The keeper is closed');
}

/** A user's own store may give a revision that we cannot count on from, and would then ignore every save. */
function checkRevision(revision: number): number {
  if (Math.abs(Number(revision)) <= MAX_CLAIMED_REVISION) return revision;
  throw new Error(`the store gave the revision ${revision}, not a number up to 2^52`);
}

/** Creates the claims of one keeper. */
export function createClaims(
  { store, leaseMs, scheduler }: Required<KeeperOptions>,
  report: (error: VitalchartError) => void,
): Claims {
  // Tracked here too, because the store would hand out an id whose lease ran out while its last save was still queued.
  const taken = new Set<string>();
  /** An id that has become free, or `undefined` to wake everyone. */
  const wake$ = new Subject<string | undefined>();
  const holder = crypto.randomUUID();
  let closed = false;

  return {
    async take(id, waitMs, signal) {
      const name = JSON.stringify(id);
      // One token for all attempts, so that a claim that worked, but whose answer was lost, does not block the retry.
      const lease = `${holder}${HOLDER_END}${crypto.randomUUID()}`;
      const overdue$ = new Subject<void>();
      let overdue = waitMs === 0;
      const deadline = scheduler.schedule(() => {
        overdue = true;
        overdue$.next();
      }, waitMs);
      const abort$ = signal ? fromEvent(signal, 'abort') : NEVER;
      const freed$ = wake$.pipe(filter((freed) => freed === undefined || freed === id));
      let reported = false;

      try {
        for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, MAX_PAUSE_MS)) {
          if (closed) throw keeperClosed();
          signal?.throwIfAborted();
          let failure: VitalchartError | undefined;
          const heldHere = taken.has(id);
          if (!heldHere) {
            taken.add(id);
            try {
              const claim = await answerInTime(store.claim(id, lease, leaseMs), scheduler);
              if (claim) return { ...claim, revision: checkRevision(claim.revision), lease };
            } catch (error) {
              failure = storageError('storeFailed', `Cannot load ${name}`, error);
              if (!reported) report(failure);
              reported = true;
            }
            taken.delete(id);
          }
          if (closed || signal?.aborted) continue;
          if (overdue) {
            const where = heldHere ? 'in this process, or its last save is still pending' : 'somewhere else';
            throw failure ?? new VitalchartError('inUse', `The character ${name} is in play ${where}`);
          }
          await firstValueFrom(merge(timer(pauseMs, scheduler), freed$, overdue$, abort$));
        }
      } finally {
        deadline.unsubscribe();
      }
    },

    free(id) {
      taken.delete(id);
      wake$.next(id);
    },

    close() {
      closed = true;
      wake$.next(undefined);
    },
  };
}
