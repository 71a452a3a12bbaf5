import { mkdir, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { invalid, VitalchartError } from '../../../machines/engine/basics/error.js';
import { storageError } from '../common/storage-error.js';
import { createSqliteProcess, type SqliteProcess } from './sqlite-process.js';
import { markRetrying, othersRetriedAt } from './sqlite-retry-marks.js';
import { checkStorableId, checkStoreFormat, MAX_CLAIMED_REVISION, type Store } from './store.js';

const FORMAT = 1;

const NOW = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

// libsql aborts the process on text that is not UTF-8, so a save, which may be damaged, is read as bytes.
const SAVE = 'CAST(save AS BLOB) AS save';

// After a lock on the file, whoever was kept waiting has one more lease to write in.
const CLAIM = `
  INSERT INTO vitalchart_characters (id, lease, lease_until) VALUES (?1, ?2, ${NOW} + ?3)
  ON CONFLICT (id) DO UPDATE SET lease = excluded.lease, lease_until = excluded.lease_until,
    revision = iif(revision BETWEEN 0 AND ${MAX_CLAIMED_REVISION}, revision, 0)
  WHERE lease_until IS NULL OR lease = excluded.lease OR max(lease_until, ?4 + ?3) <= ?5
  RETURNING ${SAVE}, revision, max(0, coalesce(${NOW} - saved_at, 0)) AS awayMs`;

const BATCH = `
  WITH batch AS MATERIALIZED (
    SELECT value ->> 'id' AS id, value ->> 'lease' AS lease, value ->> 'revision' AS revision, value ->> 'save' AS save,
      value ->> 'release' AS releases, value ->> 'group' AS grp, value ->> 'isLatest' AS is_latest
    FROM json_each(?1)
  ), lost AS (
    SELECT id, grp FROM batch AS w WHERE NOT EXISTS (
      SELECT 1 FROM vitalchart_characters c
      WHERE c.id = w.id AND c.lease = w.lease AND c.revision < ${Number.MAX_SAFE_INTEGER}
        AND (w.is_latest AND c.revision >= w.revision AND c.save IS NOT coalesce(w.save, c.save)) IS NOT TRUE
    )
  )`;

// A subquery that mentioned `w` would run once for each row, which takes many seconds for a large group.
const WRITE = `${BATCH}
  UPDATE vitalchart_characters AS c SET
    revision = w.revision,
    save = coalesce(w.save, c.save),
    saved_at = iif(w.save IS NULL, c.saved_at, ${NOW}),
    lease_until = iif(w.releases, NULL, ${NOW} + ?2)
  FROM batch AS w
  WHERE c.id = w.id AND c.lease = w.lease AND c.revision < w.revision
    AND (w.grp IN (SELECT grp FROM lost)) IS NOT TRUE`;

const FIND_LOST = `${BATCH} SELECT id FROM lost`;

/**
 * Opens a SQLite file as a store, and creates the file, its folder and its tables if they are missing.
 * All of its work happens in a child process.
 *
 * @example
 * const store = await openSqliteStore('data/characters.db');
 */
export async function openSqliteStore(file: string): Promise<Store> {
  // libsql would take a URL for a remote server, and SQLite the other two for a database that vanishes.
  if (typeof file !== 'string' || file === '' || file === ':memory:' || /^(file:|[a-z]{2,}:\/\/)/i.test(file)) {
    const others = 'for no file use createMemoryStore, and for a server openPostgresStore';
    throw invalid('invalidArgument', ['file'], `expected the path of a SQLite file; ${others}`);
  }
  const path = resolve(file);
  const db = createSqliteProcess(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    if ((await stat(path).catch(() => undefined))?.isDirectory()) throw new Error('it is a folder');
    await migrate(db);
    await checkWritable(db);
  } catch (error) {
    await db.close();
    const code = error instanceof VitalchartError ? error.code : 'storeFailed';
    throw storageError(code, `Cannot open the SQLite database ${path}`, error);
  }

  return {
    async claim(id, lease, leaseMs) {
      checkStorableId(id);
      // Both are read before any wait for a lock, since a lease that ends during the wait could not be renewed.
      const [retriedAt, now] = [othersRetriedAt(path, lease), Date.now()];
      type Row = { save: ArrayBuffer | null; revision: number; awayMs: number };
      const [row] = await db.run<Row>('write', [CLAIM, id, lease, Math.ceil(leaseMs), retriedAt, now]);
      return row && { save: textOf(row.save), revision: row.revision, awayMs: row.awayMs };
    },

    async write(batch, leaseMs) {
      const writes = JSON.stringify(batch);
      const showAlive = (): Promise<void> => markRetrying(path, batch[0]?.lease ?? '');
      const waiting = setInterval(showAlive, Math.max(leaseMs / 10, 100));
      try {
        const lost = await db.run<{ id: string }>('write', [WRITE, writes, Math.ceil(leaseMs)], [FIND_LOST, writes]);
        return lost.map((row) => row.id);
      } catch (error) {
        if (!(error instanceof VitalchartError)) await showAlive();
        throw error;
      } finally {
        clearInterval(waiting);
      }
    },

    async read(id) {
      checkStorableId(id);
      const sql = `SELECT ${SAVE} FROM vitalchart_characters WHERE id = ?1`;
      const [row] = await db.run<{ save: ArrayBuffer | null }>('read', [sql, id]);
      return textOf(row?.save);
    },

    close: () => db.close(),
  };
}

async function migrate(db: SqliteProcess): Promise<void> {
  const tables = await db.run('read', ["SELECT 1 FROM sqlite_schema WHERE name = 'vitalchart_characters_format'"]);
  if (tables.length === 0) {
    // Another process may be doing the same, so each step can be repeated.
    await db.run(
      'write',
      [
        `CREATE TABLE IF NOT EXISTS vitalchart_characters (
          id TEXT PRIMARY KEY,
          save TEXT,
          saved_at INTEGER,
          revision INTEGER NOT NULL DEFAULT 0,
          lease TEXT,
          lease_until INTEGER
        ) STRICT`,
      ],
      ['CREATE TABLE IF NOT EXISTS vitalchart_characters_format (format INTEGER NOT NULL) STRICT'],
      [
        'INSERT INTO vitalchart_characters_format SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM vitalchart_characters_format)',
      ],
    );
  }
  const [row] = await db.run<{ format: unknown }>('read', ['SELECT format FROM vitalchart_characters_format']);
  checkStoreFormat(row?.format, FORMAT);
}

/** SQLite opens a file that it may not write without complaint, so a server would start, and then fail every login. */
async function checkWritable(db: SqliteProcess): Promise<void> {
  try {
    await db.run('write', ['UPDATE vitalchart_characters_format SET format = format']);
  } catch (error) {
    // A lock is temporary, and the keeper retries until it has.
    if (!String((error as { code?: unknown }).code).startsWith('SQLITE_BUSY')) throw error;
  }
}

function textOf(bytes: ArrayBuffer | null | undefined): string | undefined {
  return bytes ? Buffer.from(bytes).toString() : undefined;
}
