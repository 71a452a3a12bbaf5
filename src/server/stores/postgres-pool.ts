import type { Connection, PoolClient, QueryResult } from 'pg';
import { storageError } from '../common/storage-error.js';

/** Runs one statement, and gives its rows. Only a statement without `values` may be several. */
export type Query = <Row>(sql: string, values?: unknown[], lockWaitMs?: number) => Promise<Row[]>;

/** One connection. Ending it rolls back whatever is open on it. */
export interface PostgresSession {
  query: Query;
  end(): void;
}

/** A few connections on which no statement outlasts its caller's patience. */
export interface PostgresPool {
  query: Query;
  session(): Promise<PostgresSession>;
  end(): Promise<void>;
}

const CLIENT_TIMEOUT_MS = 8000;
/** Shorter than the client's: the server would go on waiting after the client has left, and retries would fill it up. */
export const SERVER_TIMEOUT_MS = 6000;
const LOCK_WAIT_MS = 500;

async function loadPg(): Promise<typeof import('pg').default> {
  // webpack lets an import be missing only inside a `try`.
  try {
    return (await import('pg')).default;
  } catch (error) {
    throw storageError('storeFailed', 'The PostgreSQL store needs the package pg (npm install pg)', error);
  }
}

/** Loads pg. Connections are made as they are needed, up to `max`. */
export async function createPostgresPool(url: string, max: number): Promise<PostgresPool> {
  const pg = await loadPg();
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'vitalchart',
    max,
    connectionTimeoutMillis: CLIENT_TIMEOUT_MS,
    query_timeout: CLIENT_TIMEOUT_MS,
    allowExitOnIdle: true,
  });
  // A connection that breaks emits an error, which unheard would end the process. The query that it fails reports it.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  /**
   * Sends the limits and the statement together, with no Sync between them, which makes them one transaction.
   * A limit set inside the statement comes too late for a table lock. Connection poolers refuse one set at start-up,
   * and pass one set for the session on to other clients. BEGIN would let a process that stalls keep its locks.
   */
  const queryOn =
    (client: PoolClient): Query =>
    (sql, values, lockWaitMs = LOCK_WAIT_MS) =>
      new Promise((resolve, reject) => {
        const limits = Object.entries({ statement_timeout: SERVER_TIMEOUT_MS, lock_timeout: lockWaitMs });
        const text = values ? sql : `${limits.map(([name, ms]) => `SET LOCAL ${name} = ${ms};`).join(' ')} ${sql}`;
        const query = new pg.Query(text, values, (error, results) =>
          error ? reject(error) : resolve((results as unknown as QueryResult[]).at(-1)?.rows ?? []),
        );
        const submit = query.submit.bind(query);
        // Outside a BEGIN or a message of several statements, SET LOCAL draws a warning.
        const setting = `SELECT ${limits.map(([name, ms]) => `set_config('${name}', '${ms}', true)`)}`;
        if (values) query.submit = (connection) => sendAfter(setting, connection, submit);
        client.query(query);
      });

  return {
    async query<Row>(sql: string, values?: unknown[], lockWaitMs?: number) {
      const client = await pool.connect();
      try {
        const rows = await queryOn(client)<Row>(sql, values, lockWaitMs);
        client.release();
        return rows;
      } catch (error) {
        // After a timeout the statement may still be running.
        client.release(true);
        throw error;
      }
    },
    async session() {
      const client = await pool.connect();
      return { query: queryOn(client), end: () => client.release(true) };
    },
    end: () => pool.end(),
  };
}

/** Puts `sql` ahead of what `submit` sends, in the same packet. */
function sendAfter(sql: string, connection: Connection, submit: (connection: Connection) => void): void {
  connection.stream.cork();
  connection.parse({ name: '', text: sql, types: [] }, true);
  connection.bind({}, true);
  connection.describe({ type: 'P' }, true);
  connection.execute({}, true);
  submit(connection);
  connection.stream.uncork();
}
