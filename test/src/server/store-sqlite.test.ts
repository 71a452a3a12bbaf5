import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'libsql';
import { expect, type TestContext, test } from 'vitest';
import { openSqliteStore } from '../../../src/server/index.js';
import { eventually } from '../../support/net.js';
import { scratchFile } from '../../support/scratch.js';

async function open(context: TestContext, file: string) {
  const store = await openSqliteStore(file);
  context.onTestFinished(() => store.close());
  return store;
}

function connect(context: TestContext, file: string) {
  const db = new Database(file);
  context.onTestFinished(() => db.close());
  return db;
}

test('the folder, the file and the tables are created, by many at once too', async (context) => {
  const file = scratchFile(context, 'new/folder/game.db');
  const stores = await Promise.all([1, 2, 3, 4].map(() => open(context, file)));
  const claims = await Promise.all(stores.map((store, n) => store.claim('ada', `${n}`, 60_000)));
  expect(claims.filter(Boolean)).toHaveLength(1);
  expect(connect(context, file).prepare('SELECT * FROM vitalchart_characters_format').all()).toEqual([{ format: 1 }]);
});

test('a closed database is one file that can be copied', async (context) => {
  const [file, copy] = [scratchFile(context), scratchFile(context)];
  const store = await open(context, file);
  await store.claim('ada', 'a', 1000);
  await store.write([{ id: 'ada', lease: 'a', revision: 1, save: 'one', release: true }], 1000);
  await store.close();
  writeFileSync(copy, readFileSync(file));
  expect(await (await open(context, copy)).read('ada')).toBe('one');
});

test("the game's own tables and user_version are left alone", async (context) => {
  const file = scratchFile(context);
  const db = connect(context, file);
  db.exec("CREATE TABLE items (name); INSERT INTO items VALUES ('rope'); PRAGMA user_version = 42");
  await open(context, file);
  expect(db.prepare('SELECT name, user_version FROM items, pragma_user_version').all()).toEqual([
    { name: 'rope', user_version: 42 },
  ]);
});

test('a database of a newer format is refused', async (context) => {
  const file = scratchFile(context);
  await (await openSqliteStore(file)).close();
  connect(context, file).exec('UPDATE vitalchart_characters_format SET format = 2');
  await expect(openSqliteStore(file)).rejects.toMatchObject({
    code: 'storeFormat',
    message: expect.stringMatching(/format 2.*Upgrade/),
  });
});

test('a file that is no database is named and left as it is', async (context) => {
  const file = scratchFile(context, 'rules.yaml');
  const text = 'extends: roleplay\n'.repeat(50);
  writeFileSync(file, text);
  await expect(openSqliteStore(file)).rejects.toThrow(`${file}: file is not a database`);
  expect(readFileSync(file, 'utf8')).toBe(text);
  await expect(openSqliteStore(dirname(file))).rejects.toThrow('is a folder');
  await expect(openSqliteStore(join(file, 'game.db'))).rejects.toMatchObject({ code: 'storeFailed' });
});

test('what is not the path of a file is refused', async () => {
  for (const file of ['', ':memory:', 'postgres://127.0.0.1/game', 'file:game.db', undefined as never]) {
    await expect(openSqliteStore(file)).rejects.toMatchObject({ code: 'invalidArgument' });
  }
});

test('a write that waits for a lock leaves the event loop free', async (context) => {
  const file = scratchFile(context);
  const store = await open(context, file);
  await store.claim('ada', 'a', 60_000);
  const db = connect(context, file);
  db.exec('BEGIN IMMEDIATE');
  // Only this thread can lift the lock, so a write that blocked it would fail.
  setTimeout(() => db.exec('COMMIT'), 100);
  await store.write([{ id: 'ada', lease: 'a', revision: 1, save: 'one' }], 60_000);
  expect(db.inTransaction).toBe(false);
  expect(await store.read('ada')).toBe('one');
});

test('a batch that fails halfway writes nothing, and the next one works', async (context) => {
  const file = scratchFile(context);
  const store = await open(context, file);
  const batch = ['ada', 'bob'].map((id) => ({ id, lease: 'a', revision: 1, save: id }));
  for (const { id } of batch) await store.claim(id, 'a', 60_000);
  const db = connect(context, file);
  db.exec(`CREATE TRIGGER broken BEFORE UPDATE ON vitalchart_characters WHEN new.id = 'bob'
    BEGIN SELECT raise(FAIL, 'disk trouble'); END`);
  await expect(store.write(batch, 60_000)).rejects.toThrow('disk trouble');
  expect(await store.read('ada')).toBeUndefined();
  db.exec('DROP TRIGGER broken');
  await store.write(batch, 60_000);
  expect(await store.read('bob')).toBe('bob');
});

test('a save whose bytes are not UTF-8 does not end the process', async (context) => {
  const file = scratchFile(context);
  const store = await open(context, file);
  connect(context, file).exec("INSERT INTO vitalchart_characters (id, save) VALUES ('ada', CAST(x'ff41' AS TEXT))");
  expect(await store.read('ada')).toBe('\ufffdA');
  expect(await store.claim('ada', 'a', 1000)).toMatchObject({ save: '\ufffdA' });
});

test('a program that forgets to close the store finishes its write and exits', (context) => {
  const program = `
    import { openSqliteStore } from 'vitalchart/server';
    const store = await openSqliteStore(process.argv[1]);
    store.claim('ada', 'a', 1000).then((claim) => console.log(claim.revision));`;
  const args = ['--input-type=module', '-e', program, scratchFile(context)];
  expect(execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 50_000 }).trim()).toBe('0');
});

const save = (revision: number) => [{ id: 'ada', lease: 'a', revision, save: `${revision}` }];

/** Runs `sql` in a process of its own, which then `ends` so. Gives its errors. */
function fromOutside(file: string, sql: string, ends = 'db.close()'): string {
  const program = `const db = new (require('libsql'))(process.argv[1]); db.exec(process.argv[2]); ${ends}`;
  return spawnSync(process.execPath, ['-e', program, file, sql], { encoding: 'utf8', timeout: 50_000 }).stderr;
}

test.for(['DELETE', 'WAL'])(
  "copying the live file harms nothing, and each copy is current, with the game's own connection in %s mode",
  async (mode, context) => {
    const file = scratchFile(context);
    const game = new Database(file, { timeout: 5000 });
    context.onTestFinished(() => void game.close());
    game.exec(`PRAGMA journal_mode = ${mode}; CREATE TABLE items (name)`);
    const store = await open(context, file);
    await store.claim('ada', 'a', 60_000);
    for (const revision of [1, 2, 3]) {
      const writing = store.write(save(revision), 60_000);
      for (let n = 0; n < 10; n++) game.exec("INSERT INTO items VALUES ('rope')");
      await writing;
      const copy = scratchFile(context);
      copyFileSync(file, copy);
      expect(fromOutside(file, 'SELECT * FROM vitalchart_characters')).toBe('');
      expect(await (await open(context, copy)).read('ada')).toBe(`${revision}`);
    }
    expect(game.prepare('SELECT count(*) AS n, integrity_check FROM items, pragma_integrity_check').all()).toEqual([
      { n: 30, integrity_check: 'ok' },
    ]);
  },
);

test('a file that a crash left with saves in its write-ahead log opens whole, and then has no log', async (context) => {
  const file = scratchFile(context);
  copyFileSync(new URL('../../fixtures/storage-format-1.sqlite', import.meta.url), file);
  const sql = "PRAGMA journal_mode = WAL; UPDATE vitalchart_characters SET save = 'newest' WHERE id = 'ada'";
  fromOutside(file, sql, "process.kill(process.pid, 'SIGKILL')");
  expect(readFileSync(file, 'latin1')).not.toContain('newest');
  const store = await open(context, file);
  expect([await store.read('ada'), await store.read('bob')]).toEqual(['newest', expect.stringContaining('dead')]);
  expect(readdirSync(dirname(file))).toEqual([basename(file)]);
});

test('after a long lock on the file, a holder that was kept waiting wins over a newcomer', async (context) => {
  const file = scratchFile(context);
  const [holder, newcomer] = [await open(context, file), await open(context, file)];
  await holder.claim('ada', 'a', 1);
  await holder.claim('bob', 'a/bob', 1);
  await holder.claim('cat', 'dead', 1);
  const db = connect(context, file);
  db.exec('BEGIN IMMEDIATE');
  const writing = holder.write(save(1), 1000);
  await eventually(() => expect(readdirSync(`${file}-retrying`)).toHaveLength(1));
  db.exec('COMMIT');
  await writing;
  expect(await newcomer.claim('bob', 'b', 60_000)).toBeUndefined();
  expect(await holder.claim('cat', 'a/cat', 60_000)).toBeDefined();
  await eventually(async () => expect(await newcomer.claim('bob', 'b', 100)).toBeDefined());
});

test('a missing Node binary is named', async (context) => {
  const { execPath } = process;
  context.onTestFinished(() => void Object.assign(process, { execPath }));
  process.execPath = scratchFile(context, 'no-node');
  await expect(openSqliteStore(scratchFile(context))).rejects.toThrow(/no-node ENOENT/);
});

test('a call that fails does not fail those that arrived with it', async (context) => {
  const file = scratchFile(context);
  const store = await open(context, file);
  connect(context, file).exec(`CREATE TRIGGER broken BEFORE INSERT ON vitalchart_characters WHEN new.id = 'c10'
    BEGIN SELECT raise(FAIL, 'disk trouble'); END`);
  const claims = await Promise.allSettled(Array.from({ length: 20 }, (_, n) => store.claim(`c${n}`, 'a', 1000)));
  expect(claims.flatMap(({ status }, n) => (status === 'rejected' ? n : []))).toEqual([10]);
});

test('Ctrl-C, which reaches the whole process group, leaves time for the last saves', async (context) => {
  const program = `
    import { openSqliteStore } from 'vitalchart/server';
    const store = await openSqliteStore(process.argv[1]);
    await store.claim('ada', 'a', 1000);
    process.on('SIGINT', () => {});
    const writing = store.write(${JSON.stringify(save(1))}, 1000);
    process.kill(-process.pid, 'SIGINT');
    await writing;
    await store.close();`;
  const file = scratchFile(context);
  const game = spawn(process.execPath, ['--input-type=module', '-e', program, file], { detached: true });
  expect(await once(game, 'exit')).toEqual([0, null]);
  expect(await (await open(context, file)).read('ada')).toBe('1');
});

test('a file that cannot be written is refused', async (context) => {
  const file = scratchFile(context);
  await (await openSqliteStore(file)).close();
  // Permissions would not stop root. SQLite only reads a file whose "write version" is above 2.
  writeFileSync(file, readFileSync(file).fill(3, 18, 19));
  await expect(openSqliteStore(file)).rejects.toMatchObject({
    code: 'storeFailed',
    message: expect.stringMatching(/characters\.db.*readonly/),
  });
});

test('calls that queue for a locked file give up together, and it still opens', async (context) => {
  const file = scratchFile(context);
  const store = await open(context, file);
  connect(context, file).exec('BEGIN IMMEDIATE');
  // If each had its own 5 s, one after the other, these would outlast the test's timeout.
  const claims = Promise.allSettled(Array.from({ length: 100 }, (_, n) => store.claim(`c${n}`, 'a', 1000)));
  await Promise.all([store.close(), open(context, file)]);
  expect(await claims).toMatchObject(Array(100).fill({ reason: { code: 'SQLITE_BUSY' } }));
});
