import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { type TestContext, vi } from 'vitest';

const run = promisify(execFile);

const advised = new Set<string>();

/** Skips the test, or fails it in CI. */
export function missing(context: TestContext, advice: string): never {
  if (process.env.CI) throw new Error(advice);
  // The default reporter counts skips, but does not show why.
  if (!advised.has(advice)) process.stderr.write(`Skipping in ${context.task.file.name}: ${advice}\n`);
  advised.add(advice);
  return context.skip(advice);
}

/** DATABASE_URL. Without it the test is skipped, or fails in CI. */
export function databaseUrl(context: TestContext): string {
  return (
    process.env.DATABASE_URL || missing(context, 'needs PostgreSQL: set DATABASE_URL=postgres://user@127.0.0.1/db')
  );
}

/** Runs one query on a connection of its own, and gives the rows. */
export async function sql(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A table name for this test alone. Its tables are dropped when the test ends. */
export function scratchTable(context: TestContext, url: string): string {
  const table = `test_${randomUUID().replaceAll('-', '')}`;
  context.onTestFinished(async () => void (await sql(url, `DROP TABLE IF EXISTS ${table}, ${table}_format`)));
  return table;
}

function findBinaries(): string | undefined {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...versions.map((v) => join(debian, v, 'bin')), ...(process.env.PATH ?? '').split(delimiter)];
  return folders.find((folder) => ['initdb', 'pg_ctl', 'postgres'].every((name) => existsSync(join(folder, name))));
}

/** PostgreSQL refuses to run as root. */
async function unprivilegedUser(): Promise<{ uid: number; gid: number } | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag: string) => Number((await run('id', [flag, 'nobody'])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}

/** A loopback port that was free a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export interface Cluster {
  url: string;
  /** The server's log so far. */
  log(): string;
  /** `immediate` is a crash: the next start recovers from the write-ahead log. */
  stop(mode?: 'fast' | 'immediate'): Promise<void>;
  start(): Promise<void>;
}

/**
 * Starts a private PostgreSQL on loopback, which the test may stop and start. It is deleted when the test ends.
 * Without the server's binaries the test is skipped, or fails in CI.
 */
export async function startPostgres(context: TestContext): Promise<Cluster> {
  const bin = findBinaries() ?? missing(context, 'needs the PostgreSQL server binaries: apt-get install postgresql');
  const user = await unprivilegedUser();
  const folder = mkdtempSync(join(tmpdir(), 'vitalchart-pg-'));
  if (user) chownSync(folder, user.uid, user.gid);
  const [data, log, port] = [join(folder, 'data'), join(folder, 'log'), await freePort()];
  const tool = (name: string, ...args: string[]) =>
    run(join(bin, name), ['-D', data, ...args], { ...user, cwd: folder });

  const cluster: Cluster = {
    url: `postgres://test@127.0.0.1:${port}/postgres`,
    log: () => readFileSync(log, 'utf8'),
    async stop(mode = 'fast') {
      await tool('pg_ctl', '-m', mode, '-w', 'stop');
    },
    async start() {
      // The machine does not crash, only the server, so fsync would buy the test nothing.
      const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off`;
      await tool('pg_ctl', '-l', log, '-o', settings, '-w', 'start').catch((cause) => {
        throw new Error(`PostgreSQL did not start:\n${cluster.log()}`, { cause });
      });
    },
  };
  context.onTestFinished(async () => {
    if (existsSync(join(data, 'postmaster.pid'))) await cluster.stop('immediate');
    rmSync(folder, { recursive: true, force: true });
  });
  await tool('initdb', '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  await cluster.start();
  return cluster;
}

/** Starts a private PgBouncer in transaction mode in front of `url`, and gives its own URL. It ends with the test. */
export async function startPgBouncer(context: TestContext, url: string): Promise<string> {
  const places = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'].map((place) => join(place, 'pgbouncer'));
  const program = places.find(existsSync) ?? missing(context, 'needs PgBouncer: apt-get install pgbouncer');
  const { host, port, database, user, password } = new pg.Client(url);
  const pooled = new URL(url);
  pooled.host = `127.0.0.1:${await freePort()}`;
  const owner = await unprivilegedUser();
  const folder = mkdtempSync(join(tmpdir(), 'vitalchart-pgbouncer-'));
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const lines = [
    '[databases]',
    `${database} = host=${host} port=${port} user=${user} ${password ? `password=${password}` : ''}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${pooled.port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    'default_pool_size = 2',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), `${lines.join('\n')}\n`);
  const child = spawn(program, ['pgbouncer.ini'], { ...owner, cwd: folder, stdio: 'ignore' });
  const gone = once(child, 'close');
  context.onTestFinished(async () => {
    child.kill('SIGKILL');
    await gone;
    rmSync(folder, { recursive: true, force: true });
  });
  await vi.waitFor(() => sql(pooled.href, 'SELECT 1'), { timeout: 30_000 });
  return pooled.href;
}
