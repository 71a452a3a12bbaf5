import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, type TestContext, test } from 'vitest';
import { createWorld } from '../../../src/index.js';
import {
  createKeeper,
  createMemoryStore,
  openPostgresStore,
  openSqliteStore,
  type Store,
} from '../../../src/server/index.js';
import { databaseUrl, scratchTable } from '../../support/postgres.js';
import { scratchFile } from '../../support/scratch.js';

// Each gives a function that opens another handle on the same data, as a second process would.
const kinds: Record<string, (context: TestContext) => () => Promise<Store>> = {
  memory() {
    const store = createMemoryStore();
    return async () => store;
  },
  SQLite(context) {
    const file = scratchFile(context);
    return () => openSqliteStore(file);
  },
  PostgreSQL(context) {
    const url = databaseUrl(context);
    const table = scratchTable(context, url);
    return () => openPostgresStore(url, { table });
  },
};

// Leases run on each store's own clock, so they are either far longer than a test or over at once.
const LONG = 3_600_000;
const SHORT = 1;
const outlastShort = () => sleep(10);

describe.each(Object.entries(kinds))('the %s store', (_, prepare) => {
  const rule = (title: string, check: (store: Store, open: () => Promise<Store>) => Promise<void>) =>
    test(title, async (context) => {
      const connect = prepare(context);
      const open = async () => {
        const store = await connect();
        context.onTestFinished(() => store.close());
        return store;
      };
      await check(await open(), open);
    });

  rule('has no save for a new id', async (store) => {
    expect(await store.read('ada')).toBeUndefined();
    expect(await store.claim('ada', 'a', LONG)).toEqual({ save: undefined, revision: 0, awayMs: 0 });
    expect(await store.read('ada')).toBeUndefined();
  });

  rule("keeps the host's data as it was given, in the character's own save", async (store, open) => {
    const data = { z: 'nul \0, half \ud83d, whole 😀', a: [1e-7, null], large: 'é'.repeat(32_000) };
    const keeper = createKeeper({ store });
    const ada = await keeper.join(createWorld(), 'ada');
    ada.send({ type: 'damage', amount: 30 });
    ada.setData(data);
    await keeper.whenSaved(ada);
    const back = createWorld().spawn('ada', { save: JSON.parse(await (await open()).read('ada')) });
    await keeper.close();
    expect(JSON.stringify(back.data)).toBe(JSON.stringify(data));
    expect(back.view().gauges.health.value).toBe(70);
  });

  rule('hands the last save and its revision to the next holder', async (store, open) => {
    await store.claim('ada', 'a', LONG);
    expect(await store.write([{ id: 'ada', lease: 'a', revision: 1, save: 'one' }], LONG)).toEqual([]);
    await store.write([{ id: 'ada', lease: 'a', revision: 2 ** 40, save: 'two', release: true }], LONG);
    expect(await (await open()).claim('ada', 'b', LONG)).toMatchObject({ save: 'two', revision: 2 ** 40 });
  });

  rule('refuses a second holder while the lease runs, but not the first again', async (store) => {
    await store.claim('ada', 'a', LONG);
    await store.write([{ id: 'ada', lease: 'a', revision: 1, save: 'one' }], LONG);
    expect(await store.claim('ada', 'b', SHORT)).toBeUndefined();
    expect(await store.claim('ada', 'a', LONG)).toMatchObject({ save: 'one', revision: 1 });
  });

  rule('gives an id to exactly one of many who claim it at once', async (store, open) => {
    const other = await open();
    for (const round of [1, 2, 3]) {
      const leases = Array.from({ length: 12 }, (_, n) => `${round}-${n}`);
      const claims = await Promise.all(leases.map((lease, n) => (n % 2 ? store : other).claim('ada', lease, LONG)));
      const winners = leases.filter((_, n) => claims[n]);
      expect(winners).toHaveLength(1);
      await store.write([{ id: 'ada', lease: winners[0], revision: round, release: true }], LONG);
    }
  });

  rule('fences out a holder whose lease was taken over, whatever its revision', async (store) => {
    await store.claim('ada', 'a', SHORT);
    await store.claim('bob', 'a', LONG);
    await outlastShort();
    expect(await store.claim('ada', 'b', SHORT)).toBeDefined();
    await store.write([{ id: 'ada', lease: 'b', revision: 1, save: 'new' }], LONG);
    const stale = ['ada', 'bob', 'unknown'].map((id) => ({ id, lease: 'a', revision: 99, save: 'a', release: true }));
    expect((await store.write(stale, LONG)).sort()).toEqual(['ada', 'unknown']);
    expect(await Promise.all(stale.map(({ id }) => store.read(id)))).toEqual(['new', 'a', undefined]);
    expect(await store.claim('ada', 'c', SHORT)).toBeUndefined();
  });

  rule('writes none of a group that has lost a member, and all of any other', async (store) => {
    const groups = { ada: 'trade', bob: 'trade', cat: 'bail', dan: 'bail', eve: undefined, fay: undefined };
    const batch = Object.entries(groups).map(([id, group]) => ({ id, group, lease: 'a', revision: 1, save: id }));
    for (const { id } of batch) await store.claim(id, id === 'bob' || id === 'fay' ? 'b' : 'a', LONG);
    expect((await store.write(batch, LONG)).sort()).toEqual(['bob', 'fay']);
    const saves = await Promise.all(batch.map(({ id }) => store.read(id)));
    expect(saves).toEqual([undefined, undefined, 'cat', 'dan', 'eve', undefined]);
  });

  rule('takes the same write twice', async (store) => {
    await store.claim('ada', 'a', LONG);
    const batch = [{ id: 'ada', lease: 'a', revision: 1, isLatest: true, save: 'one' }];
    for (const _ of [1, 2]) expect(await store.write(batch, LONG)).toEqual([]);
  });

  rule('lets a holder write and renew after its lease ran out, if nobody took it', async (store) => {
    await store.claim('ada', 'a', SHORT);
    await outlastShort();
    expect(await store.write([{ id: 'ada', lease: 'a', revision: 1, save: 'late' }], LONG)).toEqual([]);
    expect(await store.read('ada')).toBe('late');
    expect(await store.claim('ada', 'b', SHORT)).toBeUndefined();
  });

  rule('ignores a write that arrives after a newer one', async (store) => {
    await store.claim('ada', 'a', LONG);
    await store.write([{ id: 'ada', lease: 'a', revision: 2, save: 'newer', release: true }], LONG);
    for (const revision of [1, 2]) {
      expect(await store.write([{ id: 'ada', lease: 'a', revision, save: 'older' }], LONG)).toEqual([]);
    }
    expect(await store.claim('ada', 'b', LONG)).toMatchObject({ save: 'newer', revision: 2 });
  });

  rule('counts time away from the last save, which a bare release leaves alone', async (store) => {
    await store.claim('ada', 'a', LONG);
    const before = Date.now();
    await store.write([{ id: 'ada', lease: 'a', revision: 1, save: 'one' }], LONG);
    await sleep(60);
    await store.write([{ id: 'ada', lease: 'a', revision: 2, release: true }], LONG);
    const claim = await store.claim('ada', 'b', LONG);
    expect(claim?.save).toBe('one');
    expect(claim?.awayMs).toBeGreaterThanOrEqual(55);
    expect(claim?.awayMs).toBeLessThanOrEqual(Date.now() - before + 5);
  });

  rule('treats ids and saves as plain text', async (store) => {
    const texts = ['__proto__', "'); DROP TABLE x; --", '{"a",\\}', 'NULL', 'null', 'Ada', 'ada', 'ada ', '007', '7'];
    texts.push('é🙂\n', '漢'.repeat(256), '{"nul":"\\u0000"}');
    for (const id of texts) expect(await store.claim(id, id, LONG)).toBeDefined();
    const batch = texts.map((id) => ({ id, lease: id, revision: 1, save: id }));
    expect(await store.write(batch, LONG)).toEqual([]);
    expect(await Promise.all(texts.map((id) => store.read(id)))).toEqual(texts);
    const stale = batch.map((write) => ({ ...write, lease: 'other' }));
    expect((await store.write(stale, LONG)).sort()).toEqual(texts.toSorted());
  });

  rule('tells an empty save from none', async (store) => {
    await store.claim('ada', 'a', LONG);
    await store.write([{ id: 'ada', lease: 'a', revision: 1, save: '', release: true }], LONG);
    expect(await store.claim('ada', 'b', LONG)).toMatchObject({ save: '' });
  });

  rule('refuses an id that a database cannot hold exactly', async (store) => {
    for (const id of ['', 'a\0b', '\ud800', 'x'.repeat(257), 7 as never]) {
      await expect(store.claim(id, 'a', LONG)).rejects.toMatchObject({ code: 'invalidArgument' });
      await expect(store.read(id)).rejects.toMatchObject({ code: 'invalidArgument' });
    }
  });

  rule('writes a batch of any size', async (store) => {
    const ids = Array.from({ length: 150 }, (_, n) => `c${n}`);
    await Promise.all(ids.map((id) => store.claim(id, 'a', LONG)));
    const batch = ids.map((id) => ({ id, lease: 'a', revision: 1, save: id.repeat(1000) }));
    expect(await store.write(batch, LONG)).toEqual([]);
    expect(await store.write([], LONG)).toEqual([]);
    expect(await Promise.all(ids.map((id) => store.read(id)))).toEqual(batch.map((write) => write.save));
  });

  rule('finishes the calls under way when it closes, and refuses later ones', async (store) => {
    const claims = Promise.all(Array.from({ length: 10 }, (_, n) => store.claim(`c${n}`, 'a', LONG)));
    await store.close();
    expect((await claims).map((claim) => claim?.revision)).toEqual(Array(10).fill(0));
    await expect(store.read('ada')).rejects.toMatchObject({ code: 'closed' });
    await expect(store.claim('ada', 'a', LONG)).rejects.toMatchObject({ code: 'closed' });
    await expect(store.write([], LONG)).rejects.toMatchObject({ code: 'closed' });
  });
});
