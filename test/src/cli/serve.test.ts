import { createHmac } from 'node:crypto';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createRoutes } from '../../../src/cli/serve/routes.js';
import { createKeeper, createMemoryStore, openSqliteStore } from '../../../src/server/index.js';
import { dial, eventually, logIn, startGateway } from '../../support/net.js';
import { run, scratchFolder, start } from '../../support/serve.js';

const SECRET = 'a-secret-that-is-long-enough-for-the-tests';

/** Made by hand, as a game in another language would. */
function ticket(claims, key = SECRET, alg = 'HS256') {
  const signed = [{ alg }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${signed}.${alg === 'none' ? '' : createHmac('sha256', key).update(signed).digest('base64url')}`;
}

describe('durability', () => {
  test('after kill -9 under load everyone loads, nothing acknowledged is lost, and gauges are recent', async () => {
    const folder = scratchFolder();
    const args = ['--save-every', '1s', '--no-others'];
    const first = await start(folder, args);
    const ids = Array.from({ length: 80 }, (_, index) => `p${index}`);
    const clients = ids.map((id) => dial(first.url, id));
    const mirrors = await Promise.all(clients.map(({ ready }) => ready));
    const runners = mirrors.slice(0, 20);
    await Promise.all(runners.map((mirror) => mirror.request({ type: 'move', gait: 'sprint' })));
    const load = mirrors.slice(20).map(async (mirror) => {
      while (mirror.isLive) await Promise.all([mirror.request({ type: 'act', action: 'jump' }), sleep(200)]);
    });
    await sleep(3500);

    const lastSeen = await Promise.all(ids.slice(0, 20).map(first.view));
    const acknowledged = [];
    await Promise.allSettled(
      ids.slice(20).map(async (id, index) => {
        const [type, tag] = index % 2 ? ['arrest', 'arrested'] : ['kill', 'dead'];
        await sleep(index * 2);
        if ((await first.command(id, { type })).ok) acknowledged.push([id, tag]);
        if (acknowledged.length === 30) first.child.kill('SIGKILL');
      }),
    );
    await first.exited;
    for (const client of clients) client.close();
    await Promise.all(load);
    expect(acknowledged.length).toBeGreaterThanOrEqual(30);

    const second = await start(folder, args);
    const loaded = new Map(await Promise.all(ids.map(async (id) => [id, await second.view(id)])));
    for (const id of ids) expect(loaded.get(id).id).toBe(id);
    for (const [id, tag] of acknowledged) expect(loaded.get(id).tags).toContain(tag);
    for (const { id, age, gauges } of lastSeen) {
      // One interval, and the tick in which it ends.
      expect(loaded.get(id).age).toBeGreaterThanOrEqual(age - 1100);
      expect(loaded.get(id).gauges.stamina.value).toBeLessThanOrEqual(gauges.stamina.value + 1.1 * 3.5 + 1e-6);
    }
    expect(first.err + second.err).toBe('');
  }, 180_000);

  test('no answer tells of an arrest before the store has taken it', async () => {
    const memory = createMemoryStore();
    let diskIsFree = Promise.resolve();
    const store = { ...memory, write: (...args) => diskIsFree.then(() => memory.write(...args)) };
    const keeper = createKeeper({ store });
    const { server, world, gateway, port } = await startGateway({ keeper });
    server.on('request', createRoutes({ world, store, keeper, gateway, access: { hasToken: () => true } }));
    const answered = [];
    async function call(name, method, path, body) {
      await (await fetch(`http://127.0.0.1:${port}/v1/characters/${path}`, { method, body })).text();
      answered.push(name);
    }
    for (const id of ['ada', 'bob']) await call('put', 'PUT', id);
    let freeDisk = () => {};
    diskIsFree = new Promise((resolve) => {
      freeDisk = resolve;
    });
    const calls = [call('arrest', 'POST', 'ada/commands', '{"type":"arrest"}')];
    await eventually(() => expect(world.get('ada').is('arrested')).toBe(true));
    calls.push(call('view', 'GET', 'ada'));
    for (let i = 0; i < 3; i++) await call('jump', 'POST', 'bob/commands', '{"type":"act","action":"jump"}');
    const whileBlocked = [...answered];
    freeDisk();
    await Promise.all(calls);
    expect(whileBlocked).toEqual(['put', 'put', 'jump', 'jump', 'jump']);
    expect(await store.read('ada')).toContain('arrested');
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s saves everyone and exits with 0', async (signal) => {
    const folder = scratchFolder();
    const first = await start(folder, ['--save-every', '1m']);
    const ada = await logIn(first.url, 'ada');
    await first.command('ada', { type: 'damage', amount: 12 });
    first.child.kill(signal);
    expect([await first.exited, first.err, (await ada.closed).code]).toEqual([0, '', 1001]);
    expect((await (await start(folder)).view('ada')).gauges.health.value).toBe(88);
  });

  test('a database that cannot be written is refused', async () => {
    const folder = scratchFolder();
    const file = join(folder, 'vitalchart.db');
    await (await openSqliteStore(file)).close();
    // Permissions would not stop root. SQLite only reads a file whose "write version" is above 2.
    writeFileSync(file, readFileSync(file).fill(3, 18, 19));
    const served = run(folder);
    expect([await served.exited, served.out]).toEqual([2, '']);
    expect(served.err).toMatch(/vitalchart\.db.*readonly/);
  });
});

test('the HTTP routes need the token, and drive characters online or not', async () => {
  const { call, command, view, url, printed } = await start(scratchFolder(), ['--db', ':memory:']);
  const failure = async (...args) => call(...args).then(({ status, body }) => [status, body.error.code]);
  const id = encodeURIComponent('__proto__/é');
  expect(await failure('PUT', `/characters/${id}`, {}, 'wrong')).toEqual([401, 'unauthorized']);
  expect(await failure('GET', `/characters/${id}`)).toEqual([404, 'noCharacter']);
  expect((await call('PUT', `/characters/${id}`, { team: 'red' })).body).toMatchObject({
    id: '__proto__/é',
    team: 'red',
  });
  expect((await call('GET', '/characters')).body).toEqual(['__proto__/é']);

  const cues = await fetch(`${printed('HTTP')}/cues`, { headers: { authorization: `Bearer ${printed('Token')}` } });
  expect(await command(id, { type: 'damage', amount: 5 })).toEqual({ ok: true, dealt: 5 });
  const reader = cues.body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toMatch(/^data: \{.*"damaged"/);
  await reader.cancel();

  expect((await call('PUT', '/spots/locker', { kind: 'locker', slots: 1 })).status).toBe(204);
  expect((await call('POST', `/characters/${id}/intents`, { type: 'hide', spot: 'locker' })).body.ok).toBe(true);
  expect((await call('POST', `/characters/${id}/intents`, { type: 'kill' })).body.vetoes[0].reason).toBe('forbidden');
  expect((await call('PUT', '/spots/locker', { kind: 'locker', slots: 1 })).status).toBe(204);
  expect(await failure('PUT', '/spots/locker', { kind: 'cover' })).toEqual([400, 'invalidArgument']);
  expect((await view(id)).spot).toBe('locker');
  await call('DELETE', '/spots/locker');
  expect((await view(id)).states.hiding).toBe('exposed');

  expect(await failure('POST', `/characters/${id}/commands`, { type: 'arest' })).toEqual([400, 'invalidCommand']);
  expect(await failure('POST', `/characters/${id}/commands`, '{')).toEqual([400, 'invalidJson']);
  expect(await failure('POST', `/characters/${id}/commands`, ' '.repeat(1e6))).toEqual([413, 'tooLarge']);
  expect(await failure('PUT', '/characters/bob', { save: {} })).toEqual([400, 'invalidArgument']);
  expect(await failure('GET', '/characters/%ff')).toEqual([400, 'invalidArgument']);
  expect(await failure('GET', `/characters/${id}/commands`)).toEqual([405, 'wrongMethod']);
  expect(await failure('GET', '/nothing')).toEqual([404, 'noRoute']);

  await call('DELETE', `/characters/${id}`);
  expect(await command(id, { type: 'arrest' })).toEqual({ ok: true });
  expect((await call('GET', '/characters')).body).toEqual([]);
  expect((await logIn(url, '__proto__/é')).sync.forecast.states.custody).toBe('arrested');
});

test('any id can be given in the query, as . and .. must be', async () => {
  const { call, url, view } = await start(scratchFolder(), ['--db', ':memory:']);
  for (const id of ['.', '..', 'a&id=b+c', '-']) {
    await logIn(url, id);
    const query = `?x=1&id=${encodeURIComponent(id)}`;
    expect((await call('PUT', `/spots/-${query}`, { kind: 'locker' })).status).toBe(204);
    expect((await call('POST', `/characters/-/intents${query}`, { type: 'hide', spot: id })).body).toEqual({
      ok: true,
    });
    expect((await call('GET', `/characters/-${query}`)).body).toMatchObject({ id, spot: id });
  }
  expect((await view('-')).id).toBe('-');
  expect((await call('GET', '/characters/ada?id=..')).status).toBe(404);
});

test('a changed rules file is reloaded, however it is saved, and a bad one leaves the old rules running', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'rules.yaml');
  const withNeed = (name) =>
    `extends: roleplay\nneeds:\n  ${name}: { start: 0, every: 1s, rates: [{ perSecond: 1 }] }\n`;
  writeFileSync(file, withNeed('first'));
  const served = await start(folder, ['--rules', 'rules.yaml']);
  const mirror = await dial(served.url, 'ada').ready;
  const gains = (name) => eventually(() => expect(mirror.view().gauges).toHaveProperty(name));
  for (const name of ['second', 'third']) {
    writeFileSync(`${file}.tmp`, withNeed(name));
    renameSync(`${file}.tmp`, file);
    await gains(name);
  }
  writeFileSync(file, 'extends: roleplay\nneedz: {}\n');
  await eventually(() => expect(served.err).toMatch(/rules.yaml:2.*needs.*the old rules stay/));
  rmSync(file);
  await eventually(() => expect(served.err.trim().split('\n')).toHaveLength(2));
  expect((await served.view('ada')).gauges).toHaveProperty('third');
  writeFileSync(file, withNeed('fourth'));
  await gains('fourth');
});

describe('access', () => {
  test('the inspector opens at its printed address, and not without its token', async () => {
    const url = (await start(scratchFolder())).printed('Inspector');
    expect(await (await fetch(url)).text()).toMatch(/<html/);
    expect((await fetch(url.split('?')[0])).status).toBe(403);
  });

  test('with a token set, a player needs a ticket signed with it that has not expired', async () => {
    const { url, out } = await start(scratchFolder(), [], SECRET);
    const exp = Math.floor(Date.now() / 1000) + 600;
    expect((await logIn(url, ticket({ sub: 'ada', exp }), { origin: 'https://game.example' })).sync.id).toBe('ada');
    const refused = [
      'ada',
      SECRET,
      ticket({ sub: 'ada', exp: exp - 1200 }),
      ticket({ sub: 'ada' }),
      ticket({ sub: 7, exp }),
      ticket({ sub: 'ada', exp }, 'another key'),
      ticket({ sub: 'ada', exp }, SECRET, 'none'),
    ];
    for (const token of refused) await expect(logIn(url, token)).rejects.toThrow(/4401/);
    expect(out).not.toContain(SECRET);
  });

  test("a ticket's life is capped, clocks may differ a little, and each cause of a refusal is logged once", async () => {
    const served = await start(scratchFolder(), [], SECRET);
    const now = Math.floor(Date.now() / 1000);
    const tryWith = (claims, key?) => logIn(served.url, ticket({ sub: 'ada', exp: now + 60, ...claims }, key));
    for (const claims of [{ nbf: now + 2, iat: now + 2 }, { exp: now - 2 }, { exp: now + 86_400 }])
      await tryWith(claims);
    const refusals = [
      [/"exp".*milliseconds/, { exp: (now - 3600) * 1000 }],
      [/expired/, { exp: now - 60 }],
      [/"nbf".*ahead/, { nbf: now + 600 }],
      [/"exp".*missing/, { exp: undefined }],
      [/"sub".*text/, { sub: 7 }],
      [/signature/, {}, 'another key'],
    ];
    await expect(tryWith({ exp: now + 2 * 86_400 })).rejects.toThrow(/4401/);
    for (const [, claims, key] of refusals) await expect(tryWith(claims, key)).rejects.toThrow(/4401/);
    const lines = refusals.map(([cause]) => expect.stringMatching(cause));
    await eventually(() => expect(served.err.trim().split('\n')).toEqual(lines));
  });

  test('without one, no foreign page can play, not even under a name that resolves to this machine', async () => {
    const { url } = await start(scratchFolder(), ['--origin', 'http://localhost:5173']);
    await logIn(url, 'ada', { origin: 'http://localhost:5173' });
    await expect(logIn(url, 'ada', { origin: 'https://other.example' })).rejects.toThrow(/4403/);
    const host = `other.example:${new URL(url).port}`;
    await expect(logIn(url, 'ada', { origin: `http://${host}`, headers: { host } })).rejects.toThrow(/4401/);
  });

  test.each([
    [['--host', '0.0.0.0'], undefined, /needs authentication/],
    [['--origin', '*'], undefined, /any web page/],
    [[], 'short', /at least 32/],
    [['--port', 'http'], undefined, /--port/],
    [['--host-intents', 'hide,hid'], undefined, /--host-intents.*"hid".*unhide/],
    [['--host-intents', 'kill'], undefined, /--host-intents.*"kill"/],
    [['--plugins', 'missing.mjs'], undefined, /--plugins missing.mjs/],
    [['--rules', 'missing.yaml'], undefined, /missing.yaml/],
  ])('%j with token %s is refused', async (args, token, message) => {
    const served = run(scratchFolder(), args, token);
    expect(await served.exited).toBe(2);
    expect(served.err).toMatch(message);
  });
});
