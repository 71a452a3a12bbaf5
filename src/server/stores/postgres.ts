import { invalid, quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import { storageError } from '../common/storage-error.js';
import { createPostgresPool, type Query, SERVER_TIMEOUT_MS } from './postgres-pool.js';
import { createRetryLock, isRetryingSql } from './postgres-retry-lock.js';
import {
  checkStorableId,
  checkStoreFormat,
  MAX_CLAIMED_REVISION,
  PartialWriteError,
  type Store,
  type StoreWrite,
  storeClosed,
  withGroups,
} from './store.js';

/** Options of {@link openPostgresStore}. */
export interface PostgresStoreOptions {
  /** The table's name: up to 50 lower-case letters, digits and `_`. Default: `vitalchart_characters`. */
  table?: string;
}

/** Step n takes the tables from format n to n + 1. A step that has been released never changes. */
const MIGRATIONS: readonly ((table: string) => string)[] = [
  (table) => `
    CREATE TABLE "${table}" (
      id text PRIMARY KEY,
      save text,
      saved_at timestamptz,
      revision bigint NOT NULL DEFAULT 0,
      lease text,
      lease_until timestamptz
    ) WITH (fillfactor = 50);
    CREATE TABLE "${table}_format" (format integer NOT NULL);
    INSERT INTO "${table}_format" VALUES (1)`,
];

const LEASE_MS = "$1::float8 * interval '1 millisecond'";

// Nobody could renew while the server was down, so after it starts every holder has one more lease to write in.
const claimSql = (table: string): string => `
  INSERT INTO "${table}" AS c (id, lease, lease_until) VALUES ($2, $3, clock_timestamp() + ${LEASE_MS})
  ON CONFLICT (id) DO UPDATE SET lease = excluded.lease, lease_until = excluded.lease_until,
    revision = CASE WHEN c.revision BETWEEN 0 AND ${MAX_CLAIMED_REVISION} THEN c.revision ELSE 0 END
  WHERE c.lease_until IS NULL OR c.lease = excluded.lease
    OR greatest(c.lease_until, pg_postmaster_start_time() + ${LEASE_MS}) <= clock_timestamp()
      AND NOT ${isRetryingSql(table, 'c.lease')}
  RETURNING save, revision, greatest(0, floor(extract(epoch FROM clock_timestamp() - saved_at) * 1000)) AS away_ms`;

const IS_HELD = `c.id = w.id AND c.lease = w.lease AND c.revision < ${Number.MAX_SAFE_INTEGER}
  AND (w."isLatest" AND c.revision >= w.revision AND c.save IS DISTINCT FROM coalesce(w.save, c.save)) IS NOT TRUE`;

// Gives the rows that it could not lock, and writes none of their groups. It locks in the order of the ids, so that two batches cannot deadlock.
// The revision is compared row by row, not in WHERE: a late write must still learn whether it holds the lease.
const writeSql = (table: string, onLock: 'SKIP LOCKED' | ''): string => `
  WITH w AS (
    SELECT * FROM json_to_recordset($2::json)
      AS w (id text, lease text, revision bigint, release boolean, save text, "group" text, "isLatest" boolean)
  ), locked AS (
    SELECT c.id FROM "${table}" AS c JOIN w ON ${IS_HELD} ORDER BY c.id FOR NO KEY UPDATE OF c ${onLock}
  ), missed AS (
    SELECT * FROM w WHERE id NOT IN (SELECT id FROM locked)
  ), written AS (
    UPDATE "${table}" AS c SET
      revision = greatest(c.revision, w.revision),
      save = CASE WHEN w.revision > c.revision AND w.save IS NOT NULL THEN w.save ELSE c.save END,
      saved_at = CASE WHEN w.revision > c.revision AND w.save IS NOT NULL THEN clock_timestamp() ELSE c.saved_at END,
      lease_until = CASE
        WHEN w.revision <= c.revision THEN c.lease_until
        WHEN w.release IS NOT TRUE THEN clock_timestamp() + ${LEASE_MS}
      END
    FROM w JOIN locked USING (id)
    WHERE c.id = w.id AND (w."group" IN (SELECT "group" FROM missed)) IS NOT TRUE
  )
  SELECT id, EXISTS (SELECT FROM "${table}" AS c WHERE ${IS_HELD}) AS held FROM missed AS w`;

/** How long a batch waits for a locked row. Everyone's next save waits too, so it is a small part of a lease. */
const rowWaitMs = (leaseMs: number): number => Math.min(250, Math.floor(leaseMs / 10) + 1);

/**
 * Connects to PostgreSQL, and creates or migrates the store's tables. It needs the package `pg`.
 * Any number of processes may open the same table, at the same moment too.
 *
 * @example
 * const store = await openPostgresStore('postgres://game@127.0.0.1/game');
 */
export async function openPostgresStore(url: string, options: PostgresStoreOptions = {}): Promise<Store> {
  const { table = 'vitalchart_characters' } = options;
  // Given nothing, or a bare word, pg would connect to some default database. The URL may hold a password: never quote it.
  if (typeof url !== 'string' || !/^postgres(ql)?:\/\//.test(url)) {
    throw invalid('invalidArgument', ['url'], 'expected a URL such as postgres://user@host/database');
  }
  if (typeof table !== 'string' || !/^[a-z][a-z0-9_]{0,49}$/.test(table)) {
    const rule = 'up to 50 lower-case letters, digits and _, starting with a letter';
    throw invalid('invalidArgument', ['table'], `expected ${rule}, got ${quote(table)}`);
  }

  // Saves have a connection of their own, so that no crowd of logins can keep leases from being renewed.
  const pools = await Promise.all([createPostgresPool(url, 3), createPostgresPool(url, 1), createPostgresPool(url, 1)]);
  const [loading, saving, locking] = pools;
  const retryLock = createRetryLock(locking, table);
  async function end(): Promise<void> {
    await retryLock.release();
    await Promise.all(pools.map((pool) => pool.end()));
  }
  try {
    const session = await loading.session();
    await migrate(session.query, table)
      .then(() => checkWritable(session.query, table))
      .finally(session.end);
  } catch (error) {
    await end();
    const code = error instanceof VitalchartError ? error.code : 'storeFailed';
    throw storageError(code, `Cannot open the PostgreSQL table ${table}`, error);
  }

  const running = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  function whileOpen<T>(call: () => Promise<T>): Promise<T> {
    if (closing) return Promise.reject(storeClosed());
    const result = call();
    running.add(result);
    return result.finally(() => running.delete(result));
  }

  async function write(batch: readonly StoreWrite[], leaseMs: number): Promise<string[]> {
    const attempt = (writes: readonly StoreWrite[], onLock: 'SKIP LOCKED' | '') =>
      saving
        .query<{ id: string; held: boolean }>(
          writeSql(table, onLock),
          [leaseMs, JSON.stringify(writes)],
          rowWaitMs(leaseMs),
        )
        .catch((error: Error) => {
          // Only the server's own errors have one. Where a pooler has no connection to spare, the lock must let go of its own.
          if ('severity' in error) void retryLock.hold(writes, leaseMs);
          throw error;
        });
    // The free rows are committed first, so that a row that someone keeps locked cannot fail them.
    const missed = await attempt(batch, 'SKIP LOCKED');
    const lost = missed.filter(({ held }) => !held).map(({ id }) => id);
    const locked = missed.filter(({ held }) => held).map(({ id }) => id);
    const refused = withGroups(batch, lost);
    const rest = [...withGroups(batch, locked)].filter((write) => !refused.has(write));
    if (rest.length === 0) return lost;
    // Most locks are over in a moment, such as that of a rival's claim.
    const lostMeanwhile = await attempt(rest, '').catch((cause: unknown) => {
      throw new PartialWriteError(
        rest.map(({ id }) => id),
        lost,
        cause,
        locked,
      );
    });
    return [...lost, ...lostMeanwhile.map(({ id }) => id)];
  }

  return {
    async claim(id, lease, leaseMs) {
      checkStorableId(id);
      type Row = { save: string | null; revision: string; away_ms: string };
      const [row] = await whileOpen(() => loading.query<Row>(claimSql(table), [leaseMs, id, lease]));
      return row && { save: row.save ?? undefined, revision: Number(row.revision), awayMs: Number(row.away_ms) };
    },

    write: (batch, leaseMs) => whileOpen(() => write(batch, leaseMs)),

    async read(id) {
      checkStorableId(id);
      const sql = `SELECT save FROM "${table}" WHERE id = $1`;
      const [row] = await whileOpen(() => loading.query<{ save: string | null }>(sql, [id]));
      return row?.save ?? undefined;
    },

    close() {
      // A pool that is ending abandons the queries that still wait for a connection.
      closing ??= Promise.allSettled(running).then(end);
      return closing;
    },
  };
}

async function migrate(query: Query, table: string): Promise<void> {
  // In a narrower encoding, one player's emoji would fail every batch that it is in.
  const encoding = (await query<{ server_encoding: string }>('SHOW server_encoding'))[0]?.server_encoding;
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
    throw new Error(`the database's encoding is ${encoding}, not UTF8`);
  // A current database is only read, so a role that may not create tables can use it.
  if ((await readFormat(query, table)) === MIGRATIONS.length) return;
  await query('BEGIN ISOLATION LEVEL READ COMMITTED');
  await query(`SET LOCAL idle_in_transaction_session_timeout = ${SERVER_TIMEOUT_MS / 2}`);
  await query(`SELECT pg_advisory_xact_lock(hashtext('vitalchart ${table}'))`, undefined, SERVER_TIMEOUT_MS);
  for (const step of MIGRATIONS.slice(await readFormat(query, table))) await query(step(table));
  await query('COMMIT');
}

/** 0 if the tables do not exist yet. */
async function readFormat(query: Query, table: string): Promise<number> {
  // Not to_regclass, whose cache may miss a table that was created while this connection waited for the lock.
  const found = await query(`
    SELECT 1 FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE relname = '${table}_format' AND nspname = ANY (current_schemas(false))`);
  if (found.length === 0) return 0;
  const format = (await query<{ format: number }>(`SELECT format FROM "${table}_format"`))[0]?.format;
  checkStoreFormat(format, MIGRATIONS.length);
  return format;
}

/** Otherwise a server on a replica would start, and then fail every login. */
async function checkWritable(query: Query, table: string): Promise<void> {
  const [found] = await query<{ read_only: boolean; allowed: boolean }>(`
    SELECT current_setting('transaction_read_only')::boolean AS read_only,
      bool_and(has_any_column_privilege('"${table}"', privilege)) AS allowed
    FROM unnest(ARRAY['SELECT', 'INSERT', 'UPDATE']) AS privilege`);
  if (found?.read_only) throw new Error('the database is read-only');
  if (!found?.allowed) throw new Error('the role needs SELECT, INSERT and UPDATE on it');
}
