import Database from 'libsql';
import { describe, expect, type TestContext, test } from 'vitest';
import { createWorld } from '../../../src/index.js';
import { createKeeper, createMemoryStore, openPostgresStore, openSqliteStore } from '../../../src/server/index.js';
import { databaseUrl, scratchTable, sql } from '../../support/postgres.js';
import { scratchFile } from '../../support/scratch.js';

const databases = {
  async SQLite(context: TestContext) {
    const file = scratchFile(context);
    const store = await openSqliteStore(file);
    const db = new Database(file, { timeout: 5000 });
    context.onTestFinished(() => void db.close());
    return { store, setRevision: (to: bigint) => db.exec(`UPDATE vitalchart_characters SET revision = ${to}`) };
  },
  async PostgreSQL(context: TestContext) {
    const url = databaseUrl(context);
    const table = scratchTable(context, url);
    const store = await openPostgresStore(url, { table });
    return { store, setRevision: (to: bigint) => sql(url, `UPDATE ${table} SET revision = ${to}`) };
  },
};

describe.each(Object.entries(databases))('on %s, a revision that JavaScript cannot count on from', (_, open) => {
  async function play(context: TestContext) {
    const { store, setRevision } = await open(context);
    const keeper = createKeeper({ store, waitMs: 0 });
    keeper.errors$.subscribe();
    context.onTestFinished(() => keeper.close().finally(() => store.close()));
    const world = createWorld();
    return { store, setRevision, keeper, join: () => keeper.join(world, 'ada') };
  }

  test('starts again at the next join, and loses nothing', async (context) => {
    const { keeper, join, setRevision } = await play(context);
    await keeper.leave(await join());
    for (const revision of [2n ** 53n, 2n ** 53n - 1n, 2n ** 52n - 1n, 2n ** 63n - 1n, -(2n ** 60n)]) {
      await setRevision(revision);
      const ada = await join();
      await keeper.save(ada);
      ada.send({ type: 'damage', amount: 1 });
      await keeper.leave(ada);
    }
    expect((await join()).view().gauges.health.value).toBe(95);
  });

  test('ends the lease of a character in play', async (context) => {
    const { keeper, join, setRevision } = await play(context);
    const ada = await join();
    await keeper.save(ada);
    await setRevision(2n ** 53n);
    await expect(keeper.save(ada)).rejects.toMatchObject({ code: 'leaseLost' });
  });

  test.for([2n, 1000n])('or one raised to %s by hand, is not taken for a save', async (revision, context) => {
    const { keeper, join, setRevision } = await play(context);
    const ada = await join();
    await keeper.save(ada);
    await setRevision(revision);
    ada.send({ type: 'arrest' });
    await expect(keeper.save(ada)).rejects.toMatchObject({ code: 'leaseLost' });
  });
});

test.each([2 ** 53, Number.NaN, undefined])(
  "a join fails if a user's store gives the revision %s",
  async (revision) => {
    const keeper = createKeeper({ store: { ...createMemoryStore(), claim: async () => ({ revision, awayMs: 0 }) } });
    keeper.errors$.subscribe();
    await expect(keeper.join(createWorld(), 'ada', { waitMs: 0 })).rejects.toMatchObject({
      code: 'storeFailed',
      message: expect.stringContaining(`revision ${revision}`),
    });
  },
);
