import { type ChildProcess, spawn } from 'node:child_process';
import { resolve as resolvePath, sep } from 'node:path';
import { storeClosed } from './store.js';

/** SQL text and the values of its `?1`, `?2`, ... */
export type Statement = readonly [sql: string, ...values: (string | number)[]];

/**
 * A connection to a SQLite file in a process of its own, so that neither fsync nor a lock ever stalls a tick.
 * A thread would not do: a process loses its locks on a file whenever any of its code closes that file.
 */
export interface SqliteProcess {
  /** Runs the statements in one transaction, and gives the rows of the last. */
  run<Row>(access: 'read' | 'write', ...statements: Statement[]): Promise<Row[]>;
  close(): Promise<void>;
}

/** How long a call waits for a lock. It counts from the call, so that a queue of calls gives up together. */
const LOCK_WAIT_MS = 5000;

const NEEDS_LIBSQL =
  'the package libsql did not load (npm install libsql; it runs on Linux, macOS and Windows, so elsewhere use PostgreSQL)';

// Text rather than a file, so that it is still there after a host has bundled its server.
const SOURCE = `
// A signal to the whole process group must leave time for the last saves. It ends when its parent has gone.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) process.on(signal, () => {});

const { createRequire } = process.getBuiltinModule('node:module');
const { bases, file } = JSON.parse(process.argv.at(-1));
const prepared = new Map();
let db;

function hasLibsql(base) {
  try {
    return !!createRequire(base).resolve('libsql');
  } catch {
    return false;
  }
}

function loadLibsql() {
  try {
    return createRequire(bases.find(hasLibsql) ?? bases.at(-1))('libsql');
  } catch (error) {
    throw new Error('${NEEDS_LIBSQL}: ' + error.message.split('\\n')[0]);
  }
}

// With a write-ahead log the file alone lacks the newest saves, and this SQLite has a race between two writers.
function open() {
  const opened = new (loadLibsql())(file);
  try {
    opened.exec('PRAGMA journal_mode = DELETE');
  } catch (error) {
    // Another program has the file open, and may want the log. It may also turn it on later.
    if (!String(error.code).startsWith('SQLITE_BUSY')) {
      opened.close();
      throw error;
    }
  }
  return opened;
}

function run([sql, ...values]) {
  if (!prepared.has(sql)) prepared.set(sql, db.prepare(sql));
  return prepared.get(sql).all(values);
}

function transact(requests) {
  const [{ giveUpAtMs }] = requests;
  const isWrite = requests.some(({ access }) => access === 'write');
  db ??= open();
  const msLeft = Math.max(0, Math.min(giveUpAtMs - Date.now(), ${LOCK_WAIT_MS}));
  db.exec('PRAGMA busy_timeout = ' + msLeft + '; PRAGMA synchronous = EXTRA; PRAGMA wal_autocheckpoint = 0');
  db.exec(isWrite ? 'BEGIN IMMEDIATE' : 'BEGIN');
  try {
    const replies = requests.map(({ statements }) => ({ rows: statements.map(run).at(-1) }));
    db.exec('COMMIT');
    // Unlike an automatic checkpoint, this one keeps other writers out. Without a log it does nothing.
    if (isWrite) db.exec('PRAGMA wal_checkpoint(FULL)');
    return replies;
  } catch (error) {
    prepared.clear();
    if (db.inTransaction) db.exec('ROLLBACK');
    throw error;
  }
}

// Calls that arrive together share one commit, or a crowd of logins would keep the saves waiting for the disk.
function answer(requests) {
  try {
    return transact(requests);
  } catch (error) {
    return requests.length > 1 ? requests.flatMap((one) => answer([one])) : [{ error: error.message, code: error.code }];
  }
}

const arrived = [];
process.on('message', (request) => {
  if (request === 'close') process.disconnect();
  // Sending fails if the parent has died.
  else if (arrived.push(request) === 1) setImmediate(() => process.send(answer(arrived.splice(0)), () => {}));
});
process.on('disconnect', () => {
  db?.close();
  process.exit();
});
`;

type Reply = { rows: unknown[] } | { error: string; code?: string };

/** In a single executable, `execPath` would start the game again. */
function nodePath(): string {
  return 'pkg' in process || process.getBuiltinModule?.('node:sea')?.isSea() ? 'node' : process.execPath;
}

/** Where libsql is looked up from: this module, and then the program's own script. */
function libsqlBases(): string[] {
  // A CommonJS bundle has no `import.meta.url`, and webpack replaces it with a path on the machine that built it.
  const script = process.argv[1];
  return [import.meta.url ?? __filename, ...(script ? [resolvePath(script) + sep] : [])];
}

/** Starts the process at the first call, and again at the next call if it has died. */
export function createSqliteProcess(file: string): SqliteProcess {
  // It answers in the order it was asked.
  const waiting: ((reply: Reply) => void)[] = [];
  let child: ChildProcess | undefined;
  let ended: Promise<unknown> | undefined;
  let latest: Promise<unknown> | undefined;
  let closing: Promise<void> | undefined;

  /** An idle store does not keep the game's process alive. */
  function keepAlive(how: 'ref' | 'unref'): void {
    child?.[how]();
    // Bun's channel has neither method.
    child?.channel?.[how]?.();
  }

  function start(): ChildProcess {
    // Bun would download a libsql that is missing.
    const flags = process.versions.bun ? ['--no-install'] : [];
    const started = spawn(nodePath(), [...flags, '-e', SOURCE, JSON.stringify({ bases: libsqlBases(), file })], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      serialization: 'advanced',
      windowsHide: true,
    });
    let failure: string | undefined;
    started.on('message', (replies: Reply[]) => {
      for (const reply of replies) waiting.shift()?.(reply);
      if (waiting.length === 0 && !closing) keepAlive('unref');
    });
    started.on('error', ({ message }) => {
      failure ??= message;
    });
    ended = new Promise((resolve) =>
      started.on('close', (code, signal) => {
        child = undefined;
        const error = `the SQLite process stopped (${signal ?? failure ?? `exit code ${code}`})`;
        for (const answer of waiting.splice(0)) answer({ error });
        resolve(undefined);
      }),
    );
    return started;
  }

  async function close(): Promise<void> {
    await latest;
    keepAlive('ref');
    if (child?.connected) child.send('close');
    await ended;
  }

  return {
    async run<Row>(access: 'read' | 'write', ...statements: Statement[]): Promise<Row[]> {
      if (closing) throw storeClosed();
      child ??= start();
      // Only this clock is the same in every process: under Bun and Deno, `hrtime` counts from each one's start.
      child.send({ access, statements, giveUpAtMs: Date.now() + LOCK_WAIT_MS });
      keepAlive('ref');
      const answer = new Promise<Reply>((resolve) => waiting.push(resolve));
      latest = answer;
      const reply = await answer;
      if ('error' in reply) throw Object.assign(new Error(reply.error), { code: reply.code });
      return reply.rows as Row[];
    },

    close() {
      closing ??= close();
      return closing;
    },
  };
}
