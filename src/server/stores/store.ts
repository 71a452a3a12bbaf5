import { invalid, quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import { LIMITS } from '../../../machines/engine/basics/limits.js';

/**
 * Where saves are kept. A store holds, for each id, a save, its revision and the token of its latest lease.
 * It treats a save as opaque text, and measures leases and time away on its own clock.
 */
export interface Store {
  /**
   * Takes the lease on `id` for `leaseMs` under the caller's unique token, and loads the save in the same atomic step.
   * Gives `undefined` while another token's lease runs. Repeating a claim with the same token is safe.
   */
  claim(id: string, lease: string, leaseMs: number): Promise<StoreClaim | undefined>;
  /**
   * Applies a batch, in which each id appears once, in one transaction, and resolves when it is durable. Gives the ids
   * whose token is no longer the latest; nothing is written for those, or for the rest of their groups.
   * A lease that ran out, but that nobody took, is still good.
   */
  write(batch: readonly StoreWrite[], leaseMs: number): Promise<string[]>;
  /** The stored save, without taking the lease. */
  read(id: string): Promise<string | undefined>;
  /** Finishes the calls under way and frees the file or the connections. */
  close(): Promise<void>;
}

/** What the new holder of a lease is given. */
export interface StoreClaim {
  /** `undefined` if the character has never been saved. */
  save: string | undefined;
  /** The revision of the latest write, at most 2^52; 0 if there was none. */
  revision: number;
  /** Time since the save was written; 0 if there is none. */
  awayMs: number;
}

/** One character's part of a batch. It renews the lease, or releases it. */
export interface StoreWrite {
  id: string;
  /** The token that claimed the id. */
  lease: string;
  /** A write that is not above the stored revision arrived late, and is ignored. */
  revision: number;
  /** No later write has been sent. So if the store has another save at this revision or above, the lease is lost. */
  isLatest?: boolean | undefined;
  /** Left out, the stored save stays as it is. */
  save?: string | undefined;
  /** Ends the lease, so that the next claim succeeds at once. */
  release?: boolean | undefined;
  /** Writes of one group hold the parts of one change, such as a trade. They are applied all or none. */
  group?: string | undefined;
}

/**
 * Adding 1 stops working at 2^53, and a store ignores a write whose revision has not risen. So a claim starts a
 * revision above this again from 0, which is safe because the old holder's token is no longer good.
 */
export const MAX_CLAIMED_REVISION: number = 2 ** 52;

/** A keeper's tokens are all the same up to this, so that a store can tell which leases belong to one that is alive. */
export const HOLDER_END = '/';

/** A batch was applied except for the ids in `unwritten`, which are worth another try, and those in `lost`. */
export class PartialWriteError extends Error {
  /** The database's own. */
  readonly code: unknown;

  constructor(
    readonly unwritten: readonly string[],
    readonly lost: readonly string[],
    cause: unknown,
    locked: readonly string[] = unwritten,
  ) {
    super(`the row of ${listIds(locked)} is locked: ${(cause as Error).message}`, { cause });
    this.code = (cause as { code?: unknown }).code;
  }
}

/** The writes of `ids`, and the rest of their groups. */
export function withGroups(batch: readonly StoreWrite[], ids: readonly string[]): Set<StoreWrite> {
  const named = new Set(ids);
  const groups = new Set(batch.map(({ id, group }) => named.has(id) && group));
  return new Set(batch.filter(({ id, group }) => named.has(id) || (group !== undefined && groups.has(group))));
}

/** Ids for a message: the first ten, and how many more. */
export function listIds(ids: readonly string[]): string {
  const names = ids.slice(0, 10).map((id) => JSON.stringify(id));
  if (ids.length > names.length) names.push(`and ${ids.length - names.length} more`);
  return names.join(', ');
}

/** Refuses an id that a database would cut short, merge with another, or fail a whole batch on. */
export function checkStorableId(id: string): void {
  if (typeof id !== 'string' || id.length === 0 || id.length > LIMITS.text) {
    throw invalid('invalidArgument', ['id'], `expected text of 1 to ${LIMITS.text} characters, got ${quote(id)}`);
  }
  if (id.includes('\0') || /\p{Surrogate}/u.test(id)) {
    throw invalid('invalidArgument', ['id'], `${quote(id)} holds a NUL or half of a surrogate pair`);
  }
}

/** The error of a call on a store after its `close()`. */
export function storeClosed(): VitalchartError {
  return new VitalchartError('closed', 'The store is closed');
}

/** Refuses a database whose tables this version does not know how to read. */
export function checkStoreFormat(found: unknown, known: number): asserts found is number {
  if (typeof found === 'number' && found >= 1 && found <= known) return;
  const why = typeof found === 'number' && found > known ? 'Upgrade vitalchart.' : 'Its format table is damaged.';
  throw new VitalchartError(
    'storeFormat',
    `The database has storage format ${found ?? 'none'}, and this version reads up to ${known}. ${why}`,
  );
}
