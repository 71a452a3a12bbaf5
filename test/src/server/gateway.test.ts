import { deepStrictEqual } from 'node:assert';
import { VirtualTimeScheduler } from 'rxjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { connect, createMirror } from '../../../src/client/index.js';
import { createUnpacker } from '../../../src/client/packing.js';
import { createWorld } from '../../../src/index.js';
import { createGateway, createKeeper, createMemoryStore, openSqliteStore } from '../../../src/server/index.js';
import { dial, eventually, logIn, openSocket, randomPlay, startGateway } from '../../support/net.js';
import { scratchFile } from '../../support/scratch.js';

async function sqliteKeeper() {
  const store = await openSqliteStore(scratchFile({ onTestFinished }));
  const keeper = createKeeper({ store });
  onTestFinished(() => keeper.close().then(() => store.close()));
  return keeper;
}

describe('play', () => {
  test('an intent is answered once its change has arrived, and others see only the public view', async () => {
    const { url, world } = await startGateway();
    const [ada, bob] = await Promise.all([dial(url, 'ada').ready, dial(url, 'bob').ready]);
    expect(await ada.request({ type: 'move', gait: 'sprint' })).toEqual({ ok: true });
    expect(ada.view().states.gait).toBe('sprint');
    await eventually(() => expect(bob.others.get('ada')).toEqual(world.get('ada').publicView()));
    expect(bob.view().states.gait).toBe('idle');
  });

  test('over a socket the mirror equals the server at every tick of random play', async () => {
    const { url, world, gateway } = await startGateway({
      scheduler: new VirtualTimeScheduler(),
      limits: { burst: 1e6 },
    });
    world.spots.add({ id: 'crate', kind: 'cover', slots: 1 });
    const peer = await logIn(url, 'ada');
    const mirror = createMirror({ send: peer.send, now: () => world.now });
    mirror.receive(peer.sync);
    peer.socket.on('message', (data) => mirror.receive(JSON.parse(data)));
    const ada = world.get('ada');
    // Once this has arrived, so has all that went before it. No time passes meanwhile: the link has no latency.
    async function delivered() {
      await null;
      gateway.players.get('ada').send(0);
      await peer.next('host');
    }
    for (const { intent, command } of randomPlay(5, 800)) {
      if (intent) await mirror.request(intent);
      if (command) {
        ada.send(command);
        await delivered();
      }
      world.advance(100);
      await delivered();
      deepStrictEqual(mirror.view(), ada.view());
    }
    expect(peer.messages.filter(({ type }) => type === 'sync')).toHaveLength(1);
  });

  test('an idle character is sent only heartbeats, and a steady sprint only its changes of state', async () => {
    const scheduler = new VirtualTimeScheduler();
    const { url, world, gateway } = await startGateway({ scheduler, limits: { timeoutMs: 1e9 } });
    const peer = await logIn(url, 'ada');
    async function sentOver(seconds) {
      peer.messages.length = 0;
      for (let tick = 0; tick < seconds * 10; tick++) {
        world.advance(100);
        await null;
        scheduler.maxFrames = world.now;
        scheduler.flush();
      }
      gateway.players.get('ada').send(0);
      await peer.next('host');
      return peer.messages.slice(0, -1);
    }
    expect((await sentOver(60)).map(({ type }) => type)).toEqual(Array(60).fill('beat'));

    peer.send({ type: 'intent', ref: 1, intent: { type: 'move', gait: 'sprint' } });
    await peer.next('verdict');
    const sprint = (await sentOver(30)).filter(({ type }) => type !== 'beat');
    expect(sprint.map(({ age, forecast }) => [age - 60_000, forecast.states.stamina])).toEqual([
      [20_000, 'low'],
      [28_300, 'exhausted'],
    ]);
    expect(JSON.stringify(sprint).length).toBeLessThan(JSON.stringify(peer.sync).length);
  });

  test('the game exchanges its own messages, and a listener that throws is only reported', async () => {
    const { url, gateway, errors } = await startGateway();
    gateway.connects$.subscribe((player) => player.send('welcome'));
    gateway.messages$.subscribe(({ player, data }) => player.send([player.id, data.x]));
    const ada = dial(url, 'ada');
    const heard = [];
    ada.messages$.subscribe((data) => heard.push(data));
    expect(ada.send('early')).toBe(false);
    await ada.ready;
    ada.send(null);
    ada.send({ x: 3 });
    await eventually(() => expect(heard).toEqual(['welcome', ['ada', 3]]));
    expect(errors).toHaveLength(1);
  });

  test('other upgrade paths are left to the host, or hung up on if it has none', async () => {
    const { server, port } = await startGateway();
    await expect(openSocket(`ws://127.0.0.1:${port}/chat`)).rejects.toThrow(/404/);
    const chat = new WebSocketServer({ noServer: true });
    server.on('upgrade', (request, socket, head) => {
      if (request.url === '/chat') chat.handleUpgrade(request, socket, head, (peer) => peer.close(4000));
    });
    expect((await (await openSocket(`ws://127.0.0.1:${port}/chat`)).closed).code).toBe(4000);
    expect((await logIn(`ws://127.0.0.1:${port}/vitalchart?room=1`, 'ada')).sync.id).toBe('ada');
  });
});

describe('logins', () => {
  test('authenticate decides the id and the team, from token or request', async () => {
    const authenticate = async (token, request) => token === 'ok' && { id: request.headers['x-user'], team: 'red' };
    const { url } = await startGateway({ authenticate });
    const { sync } = await logIn(url, 'ok', { headers: { 'x-user': '__proto__' } });
    expect(sync.forecast).toMatchObject({ id: '__proto__', team: 'red' });
    await expect(dial(url, 'bad').ready).rejects.toThrow(/4401/);
  });

  test('an authenticate that throws is reported, and the client is told nothing of it', async () => {
    const { url, errors } = await startGateway({ authenticate: () => Promise.reject(new Error('password hunter2')) });
    await expect(logIn(url, 'ada')).rejects.toThrow(/1011 The login failed.$/);
    expect(errors.map(({ message }) => message)).toEqual(['password hunter2']);
  });

  test('another version of the protocol is refused', async () => {
    const peer = await openSocket((await startGateway()).url);
    peer.send({ type: 'hello', protocol: 2, token: 'ada' });
    expect(await peer.closed).toEqual({ code: 4406, reason: 'This server speaks protocol 1.' });
  });

  test('a page may connect from the same origin or a listed one, and from no other', async () => {
    const { url, port } = await startGateway({ origins: ['https://game.example'] });
    await logIn(url, 'ada', { origin: `http://127.0.0.1:${port}` });
    await logIn(url, 'bob', { origin: 'https://game.example' });
    for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1']) {
      await expect(logIn(url, 'eve', { origin })).rejects.toThrow(/4403/);
    }
  });

  test('a second login replaces the first, on the very same character, and the first stays away', async () => {
    const { url, world, gateway } = await startGateway({ keeper: await sqliteKeeper() });
    const codes = [];
    gateway.disconnects$.subscribe(({ code }) => codes.push(code));
    const first = dial(url, 'ada');
    await first.ready;
    const character = world.get('ada');
    character.send({ type: 'arrest' });
    expect((await dial(url, 'ada').ready).view().states.custody).toBe('arrested');
    await eventually(() => expect(first.statuses.at(-1)).toMatchObject({ state: 'closed', code: 4409 }));
    expect(world.get('ada')).toBe(character);
    expect(codes).toEqual([4409]);
  });

  test.each([
    ['a keeper on SQLite', sqliteKeeper],
    ['a bare world', () => undefined],
  ])('100 quick reconnects lose nothing: %s', async (_, makeKeeper) => {
    const { url, world, errors } = await startGateway({ keeper: await makeKeeper() });
    let peer = await logIn(url, 'ada');
    world.get('ada').send({ type: 'arrest' });
    for (let round = 1; round <= 100; round++) {
      world.get('ada').send({ type: 'damage', amount: 0.5 });
      world.advance(100);
      const before = world.get('ada').view();
      if (round % 3 === 0) peer.socket.terminate();
      if (round % 3 === 1) peer.socket.close();
      if (round % 5 === 0) {
        // Gone again before its character can have loaded.
        const hasty = await openSocket(url);
        hasty.send({ type: 'hello', protocol: 1, token: 'ada' });
        hasty.socket.close();
        await hasty.closed;
      }
      peer = await logIn(url, 'ada');
      expect(world.get('ada').view()).toEqual(before);
    }
    expect(world.get('ada').view()).toMatchObject({ timers: { arrest: 290_000 }, gauges: { health: { value: 50 } } });
    peer.socket.close();
    await eventually(() => expect(world.characters).toEqual([]));
    expect(errors).toEqual([]);
  });

  test('an unreadable save refuses the login for good, and is kept', async () => {
    const store = createMemoryStore();
    await store.claim('ada', 'lease', 1000);
    await store.write([{ id: 'ada', lease: 'lease', revision: 1, save: '{"format":', release: true }], 1000);
    const keeper = createKeeper({ store });
    keeper.errors$.subscribe();
    await expect(dial((await startGateway({ keeper })).url, 'ada').ready).rejects.toThrow(/4422/);
    expect(await store.read('ada')).toBe('{"format":');
  });

  test('a character that the host spawned or holds outlasts its socket', async () => {
    const { url, world, gateway } = await startGateway();
    world.spawn('npc');
    const hold = await gateway.hold('ada');
    for (const id of ['npc', 'ada']) (await logIn(url, id)).socket.close();
    await eventually(() => expect(gateway.players.size).toBe(0));
    expect(world.characters).toHaveLength(2);
    await hold.release();
    expect(world.characters.map(({ id }) => id)).toEqual(['npc']);
  });

  test('a kick or a despawn closes the socket, and is no escape', async () => {
    const { url, world, gateway } = await startGateway();
    const [ada, bob] = [await logIn(url, 'ada'), await logIn(url, 'bob')];
    gateway.players.get('ada').kick('é'.repeat(200));
    world.get('bob').send({ type: 'kill' });
    world.despawn('bob');
    expect(await ada.closed).toEqual({ code: 4410, reason: 'é'.repeat(61) });
    expect((await bob.closed).code).toBe(4410);
    expect((await logIn(url, 'bob')).sync.forecast.states.life).toBe('dead');
  });

  test('bad options are refused by name', async () => {
    const { server, world } = await startGateway();
    const create = (options) => () => createGateway({ server, world, authenticate: (token) => token, ...options });
    expect(create({ authenticate: undefined })).toThrow(/authenticate: must be a function/);
    expect(create({ limits: { maxMesageBytes: 1 } })).toThrow(/did you mean "maxMessageBytes"/);
    expect(create({ limits: { burst: Number.NaN } })).toThrow(/limits.burst/);
    expect(create({ origins: ['https://game.example/'] })).toThrow(/no path/);
  });
});

describe('connect', () => {
  test('it comes back by itself after a restart, with a fresh token, to the saved character', async () => {
    const keeper = await sqliteKeeper();
    const before = await startGateway({ keeper });
    let tokens = 0;
    const ada = dial(before.url, async () => ++tokens && 'ada');
    await ada.ready;
    before.world.get('ada').send({ type: 'set', gauge: 'hunger', value: 40 });
    await before.stop();
    await eventually(() => expect(ada.statuses[2]).toMatchObject({ state: 'reconnecting', code: 1001 }));
    const after = await startGateway({ keeper, port: before.port, world: createWorld() });
    await eventually(() => expect(ada.statuses.at(-1).state).toBe('live'));
    expect(after.world.get('ada').view().gauges.hunger.value).toBe(40);
    expect(tokens).toBeGreaterThan(1);
    expect(await ada.mirror.request({ type: 'sleep' })).toEqual({ ok: true });
  });

  test('it gives up on a silent server, and tries again', async () => {
    const { url } = await startGateway({ heartbeatMs: 50, scheduler: new VirtualTimeScheduler() });
    const { statuses } = dial(url, 'ada', { timeoutMs: 500 });
    await eventually(() => expect(statuses.filter(({ state }) => state === 'live').length).toBeGreaterThan(1));
    expect(statuses).toContainEqual({ state: 'reconnecting', code: 1006, reason: 'The server is silent.' });
  });

  test.each([
    ['with no close, as on Node 22', undefined, { state: 'reconnecting', code: 1006, reason: 'The socket failed.' }],
    ['and then a close', { code: 1013, reason: 'Busy.' }, { state: 'reconnecting', code: 1013, reason: 'Busy.' }],
  ])('it tries again, once and without waiting for the timeout, after an error %s', async (_, close, status) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const sockets = [];
    class Socket extends EventTarget {
      constructor() {
        super();
        sockets.push(this);
      }
      close() {
        this.dispatchEvent(new Event('error'));
      }
    }
    const { statuses } = dial('ws://127.0.0.1:1', 'ada', { WebSocket: Socket, retryMs: 100 });
    await vi.advanceTimersByTimeAsync(0);
    sockets[0].dispatchEvent(new Event('error'));
    if (close) sockets[0].dispatchEvent(Object.assign(new Event('close'), close));
    await vi.advanceTimersByTimeAsync(1000);
    expect(sockets).toHaveLength(2);
    expect(statuses).toEqual([{ state: 'connecting' }, status]);
  });

  test('a URL that no socket takes is refused at once', async () => {
    await expect(dial('nonsense', 'ada').ready).rejects.toThrow(/Cannot open a socket/);
    expect(() => connect('ws://127.0.0.1:1', { WebSocket: class {}, retryMs: 0 })).toThrow(/retryMs/);
  });
});

test('a client that packs gets a patch and its verdict in one frame, and while busy its heartbeat with other messages', async () => {
  const scheduler = new VirtualTimeScheduler();
  const { url, world } = await startGateway({ scheduler });
  const bob = world.spawn('bob');
  const frames = [];
  class Recording extends WebSocket {
    constructor(address) {
      super(address);
      const unpack = createUnpacker();
      this.on('message', (data) =>
        frames.push(
          unpack(JSON.parse(data))
            .map(({ type }) => type)
            .join('+'),
        ),
      );
    }
  }
  const mirror = await dial(url, 'ada', { WebSocket: Recording }).ready;
  const passTo = (ms) => {
    while (scheduler.frame < ms) {
      const until = scheduler.frame + 100;
      world.advance(100);
      scheduler.maxFrames = until;
      scheduler.flush();
      scheduler.frame = until;
    }
  };
  passTo(1000);
  await mirror.request({ type: 'move', gait: 'walk' });
  passTo(2300);
  bob.send({ type: 'move', gait: 'sprint' });
  passTo(4000);
  const refusal = await mirror.request({ type: 'arrest' });
  expect(refusal).toEqual({ ok: false, vetoes: [{ source: 'request', reason: 'forbidden' }] });
  expect(frames).toEqual(['sync', 'beat', 'patch+verdict', 'others+beat', 'beat', 'verdict']);
  expect([mirror.isLive, mirror.others.get('bob').states.gait]).toEqual([true, 'sprint']);
});
