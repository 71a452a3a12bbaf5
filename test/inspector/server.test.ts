import { EventEmitter, once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inspect } from '../../inspector/index.js';
import { Peer } from '../../inspector/peer.js';
import { Roster } from '../../inspector/roster.js';
import { Watch } from '../../inspector/watch.js';
import { addBots } from '../../src/cli/demo/bots.js';
import { createWorld, presetNames } from '../../src/index.js';
import { connect, start, until } from '../support/inspector.js';

/** The headers vary. The connection always goes to the test's own server. */
async function statusOf(url: string, options: object = {}) {
  const [response] = (await once(request(url, options).end(), 'response')) as [IncomingMessage];
  response.resume();
  return response.statusCode;
}

describe('admission', () => {
  test('it listens on loopback, with a new token each time', async () => {
    const [first, second] = [await start(), await start()].map(({ inspector }) => new URL(inspector.url));
    expect(first.hostname).toBe('127.0.0.1');
    expect(first.searchParams.get('token')).toMatch(/^[\w-]{24}$/);
    expect(first.search).not.toBe(second.search);
  });

  test('the page needs the token, a known Host and its own Origin', async () => {
    const { url } = (await start()).inspector;
    expect(await statusOf(url)).toBe(200);
    expect(await statusOf(url, { headers: { host: 'localhost:9000' } })).toBe(200);
    expect(await statusOf(`${url}x`)).toBe(403);
    expect(await statusOf(new URL(url).origin)).toBe(403);
    expect(await statusOf(url, { headers: { host: 'other.example' } })).toBe(403);
    expect(await statusOf(url, { headers: { origin: 'http://other.example' } })).toBe(403);
    expect(await statusOf(url, { method: 'POST' })).toBe(405);
    for (const path of ['/../index.js', '/%2e%2e/index.js', '//', '/%'])
      expect(await statusOf(url, { path })).toBe(404);
  });

  test.each(['/socket', '/xstate'])('%s refuses a wrong token, Origin or Host', async (path) => {
    const { socketUrl } = await start({ xstateInspect: true });
    const url = socketUrl.replace('/socket', path);
    const { host } = new URL(url);
    await connect(url, { origin: `http://${host}` });
    await expect(connect(`${url}x`)).rejects.toThrow('403');
    await expect(connect(url.replace(/\?.*/, ''))).rejects.toThrow('403');
    for (const origin of ['http://other.example', 'null', 'http://127.0.0.1:1']) {
      await expect(connect(url, { origin })).rejects.toThrow('403');
    }
    for (const name of ['other.example', '127.0.0.1.other.example', 'localhost.other.example']) {
      await expect(connect(url, { headers: { host: name }, origin: `http://${name}` })).rejects.toThrow('403');
    }
  });

  test('the host can allow a name and an origin, which still need the token', async () => {
    const { socketUrl } = await start({ allowedHosts: ['Game.example'], allowedOrigins: ['https://viewer.example'] });
    await connect(socketUrl, { headers: { host: 'game.example' }, origin: 'https://game.example' });
    await connect(socketUrl, { origin: 'https://viewer.example' });
    await expect(connect(`${socketUrl}x`, { origin: 'https://viewer.example' })).rejects.toThrow('403');
  });

  test('the endpoint for @xstate/inspect is off unless asked for', async () => {
    const { inspector, socketUrl } = await start();
    await expect(connect(socketUrl.replace('/socket', '/xstate'))).rejects.toThrow('404');
    expect(() => inspector.xstateServer()).toThrow('xstateInspect: true');
  });

  test('the 33rd connection is refused', async () => {
    const { socketUrl } = await start();
    await Promise.all(Array.from({ length: 32 }, () => connect(socketUrl)));
    await expect(connect(socketUrl)).rejects.toThrow('503');
  });

  test('bad options and a port in use are errors that name the cause', async () => {
    const { world, inspector } = await start();
    await expect(inspect(world, { contol: true })).rejects.toThrow('control');
    await expect(inspect(world, { token: 'short' })).rejects.toThrow('token');
    await expect(inspect(world, { port: 70_000 })).rejects.toThrow('port');
    await expect(inspect(world, { allowedOrigins: ['https://a.example/'] })).rejects.toThrow('allowedOrigins.0');
    await expect(inspect({})).rejects.toThrow('createWorld');
    await expect(inspect(world, { port: Number(new URL(inspector.url).port) })).rejects.toThrow('EADDRINUSE');
  });

  test('the licences of the bundled libraries are served with them', async () => {
    const notices = await (await fetch(new URL('licenses.txt', (await start()).inspector.url))).text();
    for (const name of ['preact', 'uplot', '@dagrejs/dagre', '@codemirror/view'])
      expect(notices).toContain(`## ${name}`);
  });
});

describe('control', () => {
  test('it is read-only unless the host allows control', async () => {
    const { world, socketUrl } = await start();
    const ada = world.spawn('ada');
    const page = await connect(socketUrl);
    for (const order of [
      { type: 'send', id: 'ada', command: { type: 'kill' } },
      { type: 'step' },
      { type: 'rules' },
      { type: 'check', text: 'tick: 50' },
      { type: 'retune', text: 'tick: 50' },
      { type: 'undo' },
      { type: 'speed', timeScale: 0 },
    ]) {
      expect((await page.ask(order)).error).toContain('read-only');
    }
    expect([ada.is('dead'), world.now, world.timeScale, world.rules.tick]).toEqual([false, 0, 1, 100]);
  });

  test('a command gives its verdict, and a bad one its cause', async () => {
    const { world, socketUrl } = await start({ control: true });
    world.spawn('__proto__');
    const page = await connect(socketUrl);
    const send = (command, id = '__proto__') => page.ask({ type: 'send', id, command });
    expect((await send({ type: 'damage', amount: 7 })).verdict).toEqual({ ok: true, dealt: 7 });
    expect((await send({ type: 'damage', amount: 'lots' })).error).toContain('amount');
    expect((await send({ type: 'kill' }, 'bob')).error).toContain('"bob" is not in the world');
  });

  test('speed applies only while run() drives the world', async () => {
    const { world, socketUrl } = await start({ control: true });
    const page = await connect(socketUrl);
    expect((await page.ask({ type: 'speed', timeScale: 4 })).error).toContain('world.run()');
    const loop = world.run();
    expect(world.isRunning).toBe(true);
    await page.ask({ type: 'speed', timeScale: 4 });
    expect((await page.ask({ type: 'speed', timeScale: -1 })).error).toContain('timeScale');
    expect(world.timeScale).toBe(4);
    loop.unsubscribe();
    expect(world.isRunning).toBe(false);
  });
});

describe('cost', () => {
  test('only the watched character is touched, and nobody once the page has gone', async () => {
    const { world, socketUrl } = await start();
    const [ada, bob] = [world.spawn('ada'), world.spawn('bob')];
    const spies = ['actor', 'changes$', 'cues$', 'commands$'].map((name) => vi.spyOn(bob, name, 'get'));
    const everyone = ['cues$', 'ticks$', 'seconds$'].map((name) => vi.spyOn(world[name], 'subscribe'));
    const forecast = vi.spyOn(ada, 'forecast');
    const page = await connect(socketUrl);
    await page.watch('ada');
    expect(page.roster().total).toBe(2);
    for (const spy of [...spies, ...everyone]) expect(spy).not.toHaveBeenCalled();
    const isFollowed = () => {
      forecast.mockClear();
      ada.send({ type: 'adjust', gauge: 'hunger', amount: -0.01 });
      return forecast.mock.calls.length > 0;
    };
    expect(isFollowed()).toBe(true);
    await page.watch('nobody');
    expect(isFollowed()).toBe(false);
    page.messages.length = 0;
    await page.watch('ada');
    expect(isFollowed()).toBe(true);
    page.socket.terminate();
    await until(() => expect(isFollowed()).toBe(false));
  });

  test('what waits for a page is bounded, and ends with the present', () => {
    const world = createWorld();
    const ada = world.spawn('ada');
    const watch = new Watch(world, 'ada');
    for (let count = 0; count < 2000; count++) ada.send({ type: 'set', gauge: 'hunger', value: 50 + count / 100 });
    for (let count = 0; count < 2000; count++) ada.send({ type: 'revive' });
    const { entries } = watch.take();
    expect(entries.length).toBeLessThanOrEqual(1001);
    expect(entries[0].kind).toBe('gap');
    expect(entries.findLast(({ kind }) => kind === 'forecast').forecast).toEqual(ada.forecast());
    // Also when nothing that was dropped told of the present.
    for (let count = 0; count < 2000; count++) ada.send({ type: 'revive' });
    const kinds = watch.take().entries.map(({ kind }) => kind);
    expect(kinds.slice(0, 4)).toEqual(['gap', 'setup', 'forecast', 'answers']);
  });

  test('a page that stops reading is sent no more, and catches up when it reads again', async () => {
    const { world, socketUrl } = await start();
    const ada = world.spawn('ada');
    for (let index = 0; index < 60; index++) ada.send({ type: 'incapacitate', source: String(index).padEnd(250, '.') });
    let updates = 0;
    world.use({ name: 'counter', gates: { unpeek: () => void updates++ } });
    const page = await connect(socketUrl);
    await page.watch('ada');
    page.socket.pause();
    let quietRounds = 0;
    for (let round = 0; round < 100 && quietRounds < 3; round++) {
      for (let count = 0; count < 200; count++) ada.send({ type: 'set', gauge: 'hunger', value: 50 + (count % 2) });
      const before = updates;
      await new Promise((done) => setTimeout(done, 120));
      quietRounds = updates === before ? quietRounds + 1 : 0;
    }
    expect(quietRounds).toBe(3);
    ada.send({ type: 'kill' });
    page.socket.resume();
    await until(() => expect(page.entries().findLast(({ forecast }) => forecast).forecast.states.life).toBe('dead'));
    expect(page.entries().some(({ kind }) => kind === 'gap')).toBe(true);
  });

  test('a peer that answers no ping, or asks without reading, is dropped', () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const hold = () => {
      const socket = Object.assign(new EventEmitter(), { bufferedAmount: 0, send() {}, ping() {}, terminate: vi.fn() });
      const peer = new Peer(socket);
      peer.hold({ receive: () => peer.send({}), flush() {}, end() {} }, 100);
      return socket;
    };
    const [healthy, dead, greedy] = [hold(), hold(), hold()];
    greedy.bufferedAmount = 5_000_000;
    greedy.emit('message', '{}');
    expect(greedy.terminate).toHaveBeenCalled();
    vi.advanceTimersByTime(15_000);
    healthy.emit('pong');
    vi.advanceTimersByTime(15_000);
    expect(dead.terminate).toHaveBeenCalled();
    expect(healthy.terminate).not.toHaveBeenCalled();
  });
});

test.each(presetNames)('the roster counts each state as the views have it, under %s', (rules) => {
  const world = createWorld({ rules, profiles: { ghost: { extends: 'horror' } } });
  addBots(world, 24, 'roster');
  world.spawn('ghost', { profile: 'ghost' });
  for (let round = 0; round < 8; round++) {
    world.advance(4000);
    const expected = {};
    for (const character of world.characters) {
      for (const tag of Object.entries(character.view().states).map((pair) => pair.join('.')))
        expected[tag] = (expected[tag] ?? 0) + 1;
    }
    const { counts } = new Roster(world).page({ search: '', state: null, from: 0 });
    expect(Object.fromEntries(counts.filter(({ count }) => count > 0).map(({ tag, count }) => [tag, count]))).toEqual(
      expected,
    );
  }
});
