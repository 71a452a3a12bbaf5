import { fork } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, type TestContext, test, vi } from 'vitest';
import { createWorld } from '../../../src/index.js';
import { createKeeper, openPostgresStore, openSqliteStore } from '../../../src/server/index.js';
import { databaseUrl, scratchTable, startPostgres } from '../../support/postgres.js';
import { scratchFile } from '../../support/scratch.js';

type Place = { file?: string; url?: string; table?: string };

const until = <T>(check: () => T | Promise<T>) => vi.waitUntil(check, { timeout: 45_000, interval: 5 });

async function startHost(context: TestContext, place: Place, options = {}) {
  const child = fork(
    new URL('../../support/keeper-host.mjs', import.meta.url),
    [JSON.stringify({ ...place, options })],
    {
      execArgv: [],
    },
  );
  const gone = once(child, 'close');
  async function kill() {
    child.kill('SIGKILL');
    await gone;
  }
  context.onTestFinished(kill);
  const messages = [];
  child.on('message', (message) => messages.push(message));
  const events = (name: string) => messages.filter(({ event }) => event === name);
  let calls = 0;
  async function ask(method: string, ...args: unknown[]) {
    const call = ++calls;
    child.send({ call, method, args });
    const reply = await until(() => messages.find((message) => message.call === call));
    if (reply.error) throw Object.assign(new Error(), reply.error);
    return reply.value;
  }
  await until(() => events('ready').length);
  return { child, kill, events, ask };
}

/** A keeper in this process. */
async function openKeeper(context: TestContext, { file, url, table }: Place, options = {}) {
  const store = file ? await openSqliteStore(file) : await openPostgresStore(url, { table });
  const keeper = createKeeper({ store, waitMs: 45_000, ...options });
  context.onTestFinished(() => keeper.close().finally(() => store.close()));
  return { store, keeper, world: createWorld({ rules: 'default', seed: 1 }) };
}

const places: Record<string, (context: TestContext) => Place> = {
  SQLite: (context) => ({ file: scratchFile(context) }),
  PostgreSQL(context) {
    const url = databaseUrl(context);
    return { url, table: scratchTable(context, url) };
  },
};

describe.each(Object.entries(places))('on %s', (_, prepare) => {
  test('after kill -9 under load everyone loads, nothing acknowledged is lost, and gauges are one interval old at most', async (context) => {
    const place = prepare(context);
    const options = { saveEveryMs: 500, leaseMs: 1000 };
    const host = await startHost(context, place, options);
    host.child.send({ method: 'playHard', args: [250] });
    await until(() => host.events('acknowledged').length >= 33);
    await host.kill();
    const { age } = host.events('tick').at(-1);

    const { keeper, world } = await openKeeper(context, place, options);
    const crowd = await Promise.all(Array.from({ length: 250 }, (_, n) => keeper.join(world, `c${n}`)));
    for (const { id, type } of host.events('acknowledged')) {
      expect(world.get(id).is(type === 'kill' ? 'life.dead' : 'custody.arrested'), id).toBe(true);
    }
    for (const view of crowd.map((character) => character.view())) {
      expect(view.age, view.id).toBeGreaterThanOrEqual(age - options.saveEveryMs);
    }
    const sprinter = crowd.at(-1).view();
    expect(sprinter.gauges.stamina.value).toBeCloseTo(100 - (3.5 * sprinter.age) / 1000);
  });

  test('after kill -9 amid trades and backups, no coin is made or lost', async (context) => {
    const place = prepare(context);
    const options = { saveEveryMs: 500, leaseMs: 1000 };
    const host = await startHost(context, place, options);
    host.child.send({ method: 'trade', args: [250] });
    await until(() => host.events('acknowledged').length >= 2);
    // An outside reader, which comes and goes.
    await (await openKeeper(context, place, options)).store.close();
    const seen = host.events('acknowledged').length;
    await until(() => host.events('acknowledged').length >= seen + 3);
    await host.kill();
    const { round } = host.events('acknowledged').at(-1);

    const { keeper, world } = await openKeeper(context, place, options);
    const crowd = await Promise.all(Array.from({ length: 250 }, (_, n) => keeper.join(world, `c${n}`)));
    expect(crowd.reduce((sum, { data }) => sum + (data as number), 0)).toBe(0);
    expect(crowd[0].view().timers.arrest).toBeGreaterThanOrEqual(1000 * round);
  });

  test('100 quick reconnects lose nothing', async (context) => {
    const place = prepare(context);
    const hosts = [await openKeeper(context, place), await openKeeper(context, place)];
    const reference = createWorld({ rules: 'default', seed: 1 });
    const steady = reference.spawn('ada');
    for (let n = 0; n < 100; n++) {
      // Mostly back to the same server, sometimes to the other.
      const { keeper, world } = hosts[Math.floor(n / 7) % 2];
      const ada = await keeper.join(world, 'ada');
      expect(ada.view()).toEqual(steady.view());
      for (const character of [ada, steady]) character.send({ type: 'damage', amount: 0.25 });
      for (const each of [world, reference]) each.advance(300);
      void keeper.leave(ada);
    }
    expect((await hosts[0].keeper.join(hosts[0].world, 'ada')).view().gauges.health.value).toBe(75);
  });

  test('of two processes that start and join at once, one has the character, and it can move to the other', async (context) => {
    const place = prepare(context);
    const hosts = await Promise.all([1, 2].map(() => startHost(context, place, { leaseMs: 600_000 })));
    const joins = await Promise.allSettled(hosts.map((host) => host.ask('join', 'ada', { waitMs: 100 })));
    expect(joins.map((join) => join.reason?.code ?? 'joined').sort()).toEqual(['inUse', 'joined']);

    const [from, to] = joins[0].status === 'fulfilled' ? hosts : hosts.toReversed();
    await from.ask('send', 'ada', { type: 'set', gauge: 'stamina', value: 0 });
    await from.ask('send', 'ada', { type: 'tie' });
    await from.ask('advance', 5000);
    const before = await from.ask('view', 'ada');
    expect(before.states).toMatchObject({ bonds: 'tied', stamina: 'exhausted' });
    const [after] = await Promise.all([to.ask('join', 'ada'), from.ask('leave', 'ada')]);
    expect(after).toEqual(before);
  });

  test('a process that is stopped, and resumed after a takeover, overwrites nothing', async (context) => {
    const place = prepare(context);
    const options = { saveEveryMs: 600, leaseMs: 1200 };
    const stalled = await startHost(context, place, options);
    const { store, keeper, world } = await openKeeper(context, place, options);
    await stalled.ask('join', 'ada');
    await stalled.ask('send', 'ada', { type: 'arrest' });
    stalled.child.send({ method: 'stall', args: [] });

    const ada = await keeper.join(world, 'ada');
    expect(ada.is('arrested')).toBe(true);
    ada.send({ type: 'kill' });
    await keeper.leave(ada);
    const newer = await store.read('ada');

    await until(() => stalled.child.kill('SIGCONT') && stalled.events('lost').length);
    expect(await stalled.ask('view', 'ada')).toBeUndefined();
    await stalled.ask('close');
    expect(await store.read('ada')).toBe(newer);
  });
});

test.for(['fast', 'immediate'] as const)(
  'PostgreSQL restarting during play (%s) stalls no tick and loses no save',
  async (mode, context) => {
    const cluster = await startPostgres(context);
    const place = { url: cluster.url };
    const options = { saveEveryMs: 100, leaseMs: 300 };
    const host = await startHost(context, place, options);
    for (const id of ['ada', 'bob', 'cat']) await host.ask('join', id);
    await host.ask('run');
    await host.ask('send', 'ada', { type: 'kill' });

    await cluster.stop(mode);
    let settled = 0;
    const pending = [
      host.ask('send', 'bob', { type: 'arrest' }),
      host.ask('send', 'cat', { type: 'damage', amount: 30 }),
      host.ask('leave', 'cat'),
    ];
    const all = Promise.all(pending.map((promise) => promise.finally(() => settled++)));
    // The sentence runs for longer than a lease while every write fails.
    await until(async () => (await host.ask('view', 'bob')).timers.arrest <= 299_400);
    expect(host.events('error').map(({ code }) => code)).toContain('storeFailed');
    expect(settled).toBe(0);

    await cluster.start();
    await all;
    await host.kill();
    expect(host.events('lost')).toEqual([]);
    const { keeper, world } = await openKeeper(context, place, options);
    const [ada, bob, cat] = await Promise.all(['ada', 'bob', 'cat'].map((id) => keeper.join(world, id)));
    expect([ada.is('life.dead'), bob.is('arrested'), cat.view().gauges.health.value]).toEqual([true, true, 70]);
    expect(bob.view().timers.arrest).toBeLessThanOrEqual(299_400);
  },
);
