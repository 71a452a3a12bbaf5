import { setImmediate as turn } from 'node:timers/promises';
import pg from 'pg';
import { expect, type TestContext, test } from 'vitest';
import { createWorld } from '../../../src/index.js';
import { createKeeper, openPostgresStore } from '../../../src/server/index.js';
import { watch } from '../../support/keeper-rig.js';
import { eventually } from '../../support/net.js';
import { databaseUrl, scratchTable, sql, startPgBouncer, startPostgres } from '../../support/postgres.js';

test('stores that start together on an empty database create the tables once', async (context) => {
  const url = databaseUrl(context);
  for (const table of [1, 2, 3].map(() => scratchTable(context, url))) {
    const stores = await Promise.all([1, 2, 3, 4, 5, 6].map(() => openPostgresStore(url, { table })));
    await Promise.all(stores.map((store) => store.close()));
    expect(await sql(url, `SELECT * FROM ${table}_format`)).toEqual([{ format: 1 }]);
  }
});

test('a table of a newer format is refused', async (context) => {
  const url = databaseUrl(context);
  const table = scratchTable(context, url);
  await (await openPostgresStore(url, { table })).close();
  await sql(url, `UPDATE ${table}_format SET format = 2`);
  await expect(openPostgresStore(url, { table })).rejects.toMatchObject({
    code: 'storeFormat',
    message: expect.stringMatching(/format 2.*Upgrade/),
  });
});

test("someone else's table of the same name is refused, and nothing is half created", async (context) => {
  const url = databaseUrl(context);
  const table = scratchTable(context, url);
  await sql(url, `CREATE TABLE ${table} (gold integer)`);
  await expect(openPostgresStore(url, { table })).rejects.toThrow(`"${table}" already exists`);
  expect(await sql(url, 'SELECT to_regclass($1) AS found', [`${table}_format`])).toEqual([{ found: null }]);
});

test('a bad URL or table name is refused before connecting', async () => {
  for (const url of ['', 'game.db', undefined as never]) {
    await expect(openPostgresStore(url)).rejects.toMatchObject({ code: 'invalidArgument' });
  }
  for (const table of ['', 'Ada', 'a"; DROP TABLE b', 'a.b', 'x'.repeat(51)]) {
    await expect(openPostgresStore('postgres://127.0.0.1/game', { table })).rejects.toMatchObject({ path: ['table'] });
  }
});

test('a server that is down is named without the password; once back, its old leases get a grace', async (context) => {
  const cluster = await startPostgres(context);
  const store = await openPostgresStore(cluster.url);
  context.onTestFinished(() => store.close());
  await store.claim('ada', 'a', 1);
  await store.claim('bob', 'a', 1);
  await store.write([{ id: 'bob', lease: 'a', revision: 1, release: true }], 1);

  await cluster.stop();
  await expect(store.read('ada')).rejects.toThrow();
  const error = await openPostgresStore(cluster.url.replace('test@', 'test:hunter2@')).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'storeFailed', message: expect.stringContaining('ECONNREFUSED 127.0.0.1') });
  expect(error.message).not.toContain('hunter2');

  await cluster.start();
  expect(await store.claim('ada', 'b', 3_600_000)).toBeUndefined();
  expect(await store.claim('bob', 'b', 3_600_000)).toBeDefined();
  expect(await store.claim('ada', 'b', 1)).toBeDefined();
});

test('a row that someone keeps locked fails the call on the server, which leaves nothing waiting there', async (context) => {
  const url = databaseUrl(context);
  const table = scratchTable(context, url);
  const store = await openPostgresStore(url, { table });
  context.onTestFinished(() => store.close());
  await store.claim('ada', 'a', 1000);
  const admin = new pg.Client(url);
  context.onTestFinished(() => admin.end());
  await admin.connect();
  await admin.query(`BEGIN; SELECT * FROM ${table} FOR UPDATE`);
  const calls = [store.claim('ada', 'b', 1000), store.write([{ id: 'ada', lease: 'a', revision: 1 }], 1000)];
  const LOCK_NOT_AVAILABLE = '55P03';
  expect(await Promise.allSettled(calls)).toMatchObject(Array(2).fill({ reason: { code: LOCK_NOT_AVAILABLE } }));
});

test('a database needs UTF-8, and a role needs no right to create tables that exist', async (context) => {
  const { url } = await startPostgres(context);
  await sql(url, "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
  await expect(openPostgresStore(url.replace(/postgres$/, 'latin'))).rejects.toThrow('LATIN1, not UTF8');

  await (await openPostgresStore(url)).close();
  await sql(
    url,
    `CREATE ROLE game LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
     GRANT SELECT, INSERT, UPDATE ON vitalchart_characters TO game; GRANT SELECT ON vitalchart_characters_format TO game`,
  );
  const store = await openPostgresStore(url.replace('test@', 'game@'));
  context.onTestFinished(() => store.close());
  await store.claim('ada', 'a', 1000);
  await store.write([{ id: 'ada', lease: 'a', revision: 1, save: 'one' }], 1000);
  expect(await store.read('ada')).toBe('one');
});

async function retryLocks(url: string, table: string): Promise<number> {
  const text = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid::int = hashtext($1)";
  return (await sql(url, text, [`vitalchart ${table}`])).length;
}

/** A store whose connections can be told from others', and an administrator's connection. */
async function openWithAdmin(context: TestContext) {
  const url = databaseUrl(context);
  const table = scratchTable(context, url);
  const named = new URL(url);
  named.searchParams.set('application_name', table);
  const store = await openPostgresStore(named.href, { table });
  context.onTestFinished(() => store.close());
  const admin = new pg.Client(url);
  context.onTestFinished(() => admin.end());
  await admin.connect();
  const waitingSql = "SELECT 1 FROM pg_stat_activity WHERE application_name = $1 AND wait_event_type = 'Lock'";
  return { url, table, store, admin, waiting: async () => (await sql(url, waitingSql, [table])).length };
}

test.for(['COMMIT', 'ROLLBACK'])(
  'an open repair of one row holds up only that character, until its %s',
  async (end, context) => {
    const { table, store, admin } = await openWithAdmin(context);
    const keeper = createKeeper({ store });
    const errors = [];
    keeper.errors$.subscribe(({ message }) => errors.push(message));
    const world = createWorld();
    const crowd = await Promise.all(['ada', 'bob', 'cat'].map((id) => keeper.join(world, id)));
    await Promise.all(crowd.map(keeper.save));
    await admin.query(`DELETE FROM ${table} WHERE id = 'cat'`);
    await admin.query(`BEGIN; DELETE FROM ${table} WHERE id = 'ada'`);

    for (const character of crowd) {
      character.send({ type: 'arrest' });
      await turn();
    }
    const [ada, bob, cat] = crowd.map((character) => watch(keeper.save(character)));
    await eventually(() => expect([ada.state, bob.state, cat.state]).toEqual(['pending', 'done', 'leaseLost']));
    expect(await store.read('bob')).toContain('arrested');
    expect(errors).toContainEqual(expect.stringMatching(/Cannot save 1 character .*"ada".*lock/));

    await admin.query(end);
    await eventually(() => expect(ada.state).toBe(end === 'COMMIT' ? 'leaseLost' : 'done'));
    await keeper.close();
    expect((await store.read('ada'))?.includes('arrested')).toBe(end === 'COMMIT' ? undefined : true);
  },
);

test('a locked row holds back its whole group, and whoever trades with that meanwhile', async (context) => {
  const { table, store, admin } = await openWithAdmin(context);
  const keeper = createKeeper({ store });
  const errors = [];
  keeper.errors$.subscribe(({ message }) => errors.push(message));
  const world = createWorld();
  const crowd = await Promise.all(['ada', 'bob', 'cat', 'dan'].map((id) => keeper.join(world, id)));
  const [ada, bob, cat, dan] = crowd;
  await Promise.all(crowd.map(keeper.save));
  const stored = () => Promise.all(crowd.map(async ({ id }) => JSON.parse(await store.read(id)).data));
  await admin.query(`BEGIN; SELECT FROM ${table} WHERE id = 'ada' FOR UPDATE`);

  for (const character of [ada, bob]) character.setData(1);
  await eventually(() => expect(errors[0]).toMatch(/2 characters .*row of "ada" is locked/));
  for (const character of [bob, cat]) character.setData(2);
  const left = keeper.leave(cat);
  await turn();
  dan.setData(3);
  await keeper.save(dan);
  expect(await stored()).toEqual([undefined, undefined, undefined, 3]);
  await admin.query('ROLLBACK');
  await left;
  expect(await stored()).toEqual([1, 2, 2, 3]);
  await keeper.close();
});

test.for([
  ['row', 'directly'],
  ['table', 'directly'],
  ['row', 'through PgBouncer'],
  ['table', 'through PgBouncer'],
])('after a long lock on the %s, a holder that retries %s wins over a newcomer', async ([what, how], context) => {
  const direct = databaseUrl(context);
  const table = scratchTable(context, direct);
  const url = how === 'directly' ? direct : await startPgBouncer(context, direct);
  const [holder, newcomer] = await Promise.all([1, 2].map(() => openPostgresStore(url, { table })));
  context.onTestFinished(async () => void (await Promise.all([holder.close(), newcomer.close()])));
  const admin = new pg.Client(direct);
  context.onTestFinished(() => admin.end());
  await admin.connect();
  // These are over at once, as if the lock had outlasted them.
  for (const id of ['ada', 'bob']) await holder.claim(id, `alive/${id}`, 1);
  await holder.claim('cat', 'dead/cat', 1);
  const leave = [{ id: 'ada', lease: 'alive/ada', revision: 1, save: 'arrested', release: true }];

  await admin.query(`BEGIN; ${what === 'row' ? `SELECT FROM ${table} FOR UPDATE` : `LOCK TABLE ${table}`}`);
  await expect(holder.write(leave, 60_000)).rejects.toThrow('lock timeout');
  await eventually(async () => expect(await retryLocks(direct, table)).toBe(1));
  await admin.query('ROLLBACK');
  const claim = (id: string) => newcomer.claim(id, `new/${id}`, 1);
  expect(await Promise.all(['ada', 'bob', 'cat'].map(claim))).toEqual([undefined, undefined, expect.anything()]);
  expect(await holder.write(leave, 60_000)).toEqual([]);
  expect(await claim('ada')).toMatchObject({ save: 'arrested' });

  await holder.close();
  expect(await claim('bob')).toBeDefined();
});

test('a holder that stops retrying loses its leases after all', async (context) => {
  const { url, table, store, admin } = await openWithAdmin(context);
  await store.claim('ada', 'a', 1);
  await admin.query(`BEGIN; LOCK TABLE ${table}`);
  const fail = () => expect(store.write([{ id: 'ada', lease: 'a', revision: 1 }], 500)).rejects.toThrow('lock');
  await eventually(() => fail().then(async () => expect(await retryLocks(url, table)).toBe(1)));
  await admin.query('ROLLBACK');
  await eventually(async () => expect(await store.claim('ada', 'b', 1)).toBeDefined());
});

test("a write that fails leaves no save in the server's log", async (context) => {
  const { url, log } = await startPostgres(context);
  const store = await openPostgresStore(url);
  context.onTestFinished(() => store.close());
  await store.claim('ada', 'a', 1000);
  await sql(url, 'ALTER TABLE vitalchart_characters ADD CHECK (revision = 0)');
  const before = log().length;
  await expect(
    store.write([{ id: 'ada', lease: 'a', revision: 1, save: 'x'.repeat(200_000) }], 1000),
  ).rejects.toThrow();
  await eventually(() => expect(log()).toContain('STATEMENT'));
  expect(log().length - before).toBeLessThan(5000);
  expect(log()).not.toContain('WARNING');
});

test('logins that wait for a locked row do not take the connection of the saves', async (context) => {
  const { table, store, admin } = await openWithAdmin(context);
  for (const id of ['ada', 'bob']) await store.claim(id, 'a', 60_000);
  await admin.query(`BEGIN; DELETE FROM ${table} WHERE id = 'ada'`);
  const logins = Array.from({ length: 30 }, (_, n) => watch(store.claim('ada', `${n}`, 60_000)));
  await store.write([{ id: 'bob', lease: 'a', revision: 1, save: 'one' }], 60_000);
  expect(logins.filter(({ state }) => state === 'pending').length).toBeGreaterThan(10);
  await admin.query('ROLLBACK');
});

test('under a table lock every call fails on the server, which leaves nothing waiting there', async (context) => {
  const { url, table, store, admin, waiting } = await openWithAdmin(context);
  await store.claim('ada', 'a', 1000);
  await admin.query(`BEGIN; LOCK TABLE ${table}, ${table}_format`);
  const calls = [
    store.claim('bob', 'b', 1000),
    store.write([{ id: 'ada', lease: 'a', revision: 1 }], 1000),
    store.read('ada'),
    openPostgresStore(url, { table }),
  ];
  const reason = { message: expect.stringContaining('lock timeout') };
  expect(await Promise.allSettled(calls)).toMatchObject(Array(4).fill({ reason }));
  expect(await waiting()).toBe(0);
});

test('batches that overlap in opposite orders do not deadlock', async (context) => {
  const { url, table, store, admin } = await openWithAdmin(context);
  const other = await openPostgresStore(url, { table });
  context.onTestFinished(() => other.close());
  // So many rows that the planner visits them in the order of the batch; a slow trigger makes the batches overlap.
  await admin.query(`
    INSERT INTO ${table} (id, lease) SELECT n, 'a' FROM generate_series(1, 50000) AS n; ANALYZE ${table};
    CREATE FUNCTION pg_temp.slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.01); RETURN new; END';
    CREATE TRIGGER slow BEFORE UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION pg_temp.slow()`);
  const batch = (ids: string[], revision: number) =>
    ids.map((id) => ({ id, lease: 'a', revision, save: `${revision}` }));
  for (const revision of [2, 4, 6, 8, 10]) {
    const writes = [
      store.write(batch(['1', '2'], revision - 1), 60_000),
      other.write(batch(['2', '1'], revision), 60_000),
    ];
    expect(await Promise.all(writes)).toEqual([[], []]);
    expect([await store.read('1'), await store.read('2')]).toEqual([`${revision}`, `${revision}`]);
  }
});

test('a database that cannot be written is refused', async (context) => {
  const { url } = await startPostgres(context);
  await (await openPostgresStore(url)).close();
  await sql(url, 'CREATE ROLE guest LOGIN; GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA public TO guest');
  await expect(openPostgresStore(url.replace('test@', 'guest@'))).rejects.toThrow('needs SELECT, INSERT and UPDATE');
  await sql(url, 'ALTER DATABASE postgres SET default_transaction_read_only = on');
  await expect(openPostgresStore(url)).rejects.toThrow('read-only');
});
