/**
 * A keeper whose writes fail cannot renew its leases in the table, so it shows that it is alive by an advisory lock.
 * The lock belongs to an open transaction, since a pooler would hand a session's lock on to other clients.
 * The server ends it when the process dies, or has been silent for a lease.
 */

import type { PostgresPool, PostgresSession } from './postgres-pool.js';
import { HOLDER_END, type StoreWrite } from './store.js';

export interface RetryLock {
  /** Keeps every lease of those who sent `writes` from being taken over, for `leaseMs` from now. */
  hold(writes: readonly StoreWrite[], leaseMs: number): Promise<void>;
  release(): Promise<void>;
}

const keysSql = (table: string, lease: string): string =>
  `hashtext('vitalchart ${table}'), hashtext(split_part(${lease}, '${HOLDER_END}', 1))`;

/** Whether the holder of the token `lease` has the lock. Trying to take it would make two claims refuse each other. */
export const isRetryingSql = (table: string, lease: string): string => `
  EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND (classid::int, objid::int) = (${keysSql(table, lease)}))`;

/** It takes a connection from `pool` only while it is held. */
export function createRetryLock(pool: PostgresPool, table: string): RetryLock {
  const sql = `SELECT set_config('idle_in_transaction_session_timeout', $1, true),
    pg_advisory_xact_lock_shared(${keysSql(table, 'lease')}) FROM unnest($2::text[]) AS lease`;
  let open: Promise<PostgresSession> | undefined;
  let expiry: NodeJS.Timeout | undefined;

  async function begin(): Promise<PostgresSession> {
    const session = await pool.session();
    await session.query('BEGIN ISOLATION LEVEL READ COMMITTED').catch(() => {});
    return session;
  }

  async function release(): Promise<void> {
    const session = open;
    open = undefined;
    clearTimeout(expiry);
    await session?.then(({ query, end }) => query('ROLLBACK').finally(end)).catch(() => {});
  }

  async function hold(writes: readonly StoreWrite[], leaseMs: number): Promise<void> {
    clearTimeout(expiry);
    // A little ahead of the server, which would log it as an error.
    expiry = setTimeout(release, 0.95 * leaseMs).unref();
    open ??= begin();
    const values = [Math.ceil(leaseMs), writes.map(({ lease }) => lease)];
    // If this fails, the next write that fails starts afresh.
    await open.then(({ query }) => query(sql, values)).catch(release);
  }

  return { hold, release };
}
