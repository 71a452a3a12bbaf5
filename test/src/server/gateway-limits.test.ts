import fc from 'fast-check';
import { VirtualTimeScheduler } from 'rxjs';
import { expect, test } from 'vitest';
import { COMMAND_TYPES, INTENT_TYPES } from '../../../machines/schema/command-table.js';
import { dial, eventually, intents, logIn, openSocket, startGateway } from '../../support/net.js';

/** A gateway with one well-behaved player, who must come through untouched. */
async function withBystander(options) {
  const started = await startGateway(options);
  const bob = dial(started.url, 'bob');
  await bob.ready;
  const before = started.world.get('bob').view();
  async function expectUnharmed() {
    expect(started.world.get('bob').view()).toEqual(before);
    expect(await bob.mirror.request({ type: 'act', action: 'jump' })).toEqual({ ok: true });
    expect(bob.statuses.map(({ state }) => state)).toEqual(['connecting', 'live']);
    expect(started.errors).toEqual([]);
  }
  return { ...started, expectUnharmed };
}

function runTo(scheduler, ms) {
  scheduler.maxFrames = ms;
  scheduler.flush();
}

test('every server command from a client is refused, and changes nothing', async () => {
  const { url, world, expectUnharmed } = await withBystander();
  const eve = await dial(url, 'eve').ready;
  world.get('eve').send({ type: 'arrest' });
  const before = world.get('eve').view();
  for (const type of COMMAND_TYPES.filter((each) => !INTENT_TYPES.includes(each))) {
    expect((await eve.request({ type })).vetoes.map(({ reason }) => reason)).toEqual(['forbidden']);
  }
  for (const intent of [null, 'sleep', { type: 'move', gait: 'sprint', id: 'bob' }]) {
    expect((await eve.request(intent)).vetoes.map(({ reason }) => reason)).toEqual(['invalid']);
  }
  expect(world.get('eve').view()).toEqual(before);
  await expectUnharmed();
});

test.each([
  ['text that is no JSON', (socket) => socket.send('{"type":'), 4400],
  ['null', (socket) => socket.send('null'), 4400],
  ['binary', (socket) => socket.send(Buffer.from('{"type":"resync"}')), 4400],
  ['broken UTF-8', (socket) => socket.send(Buffer.from([0xff, 0xfe]), { binary: false }), 1007],
  ['a bare server command', (socket) => socket.send('{"type":"release"}'), 4400],
  ['a second hello', (socket) => socket.send('{"type":"hello","protocol":1,"token":"bob"}'), 4400],
  ['a huge message', (socket) => socket.send('x'.repeat(5_000_000)), 1009],
  ['a huge message in pieces', (socket) => [1, 2, 3].map(() => socket.send('x'.repeat(2000), { fin: false })), 1009],
  ['a flood', (socket) => Array.from({ length: 5000 }, () => socket.send('{"type":"intent"}')), 1008],
])('%s closes the socket, and others play on', async (_, misbehave, code) => {
  const { url, world, expectUnharmed } = await withBystander();
  const eve = await logIn(url, 'eve');
  misbehave(eve.socket);
  expect((await eve.closed).code).toBe(code);
  await eventually(() => expect(world.get('eve')).toBeUndefined());
  await expectUnharmed();
});

test('of a flood, no more than the burst is obeyed', async () => {
  const { url, gateway } = await startGateway({ limits: { burst: 20, messagesPerSecond: 1 } });
  let count = 0;
  gateway.messages$.subscribe(() => count++);
  const eve = await logIn(url, 'eve');
  for (let i = 0; i < 1000; i++) eve.send({ type: 'host' });
  await eve.closed;
  expect(count).toBeGreaterThanOrEqual(19);
  expect(count).toBeLessThan(40);
});

test('pings count against the rate', async () => {
  const { url } = await startGateway({ limits: { burst: 10, messagesPerSecond: 1 } });
  const eve = await logIn(url, 'eve');
  for (let i = 0; i < 40; i++) eve.socket.ping();
  expect((await eve.closed).code).toBe(1008);
});

test('an intent before the hello is refused', async () => {
  const peer = await openSocket((await startGateway()).url);
  peer.send({ type: 'intent', intent: { type: 'sleep' } });
  expect((await peer.closed).code).toBe(4400);
});

test('a client that does not read is dropped', async () => {
  const { url, gateway, expectUnharmed } = await withBystander();
  const reasons = [];
  gateway.disconnects$.subscribe(({ player, reason }) => reasons.push([player.id, reason]));
  (await logIn(url, 'eve')).socket.pause();
  for (let megabyte = 0; megabyte < 100; megabyte++) gateway.players.get('eve')?.send('x'.repeat(1e6));
  expect(reasons).toEqual([['eve', 'The client is more than 1048576 bytes behind.']]);
  await expectUnharmed();
});

test('a peer that answers no ping is dropped, and one that keeps talking stays, and needs none', async () => {
  const scheduler = new VirtualTimeScheduler();
  const { url, world, gateway } = await startGateway({ scheduler });
  const [dead, quiet] = [await logIn(url, 'dead', { autoPong: false }), await logIn(url, 'quiet')];
  const pings = { dead: 0, quiet: 0 };
  for (const [name, { socket }] of Object.entries({ dead, quiet })) socket.on('ping', () => pings[name]++);
  for (let ms = 5000; ms <= 30_000; ms += 5000) {
    runTo(scheduler, ms);
    // The first round trip lets the ping be answered, and the second lets the answer be heard.
    for (let trip = 0; trip < 2; trip++) await new Promise((resolve) => quiet.socket.once('pong', resolve).ping());
    // Its hello spares it the first ping, so the 15 s count from the second.
    expect(gateway.players.has('dead')).toBe(ms < 10_000 + 15_000);
  }
  expect(pings).toEqual({ dead: 3, quiet: 0 });
  expect((await dead.closed).reason).toBe('The client is silent.');
  expect(world.characters.map(({ id }) => id)).toEqual(['quiet']);
});

test('a socket that never logs in is closed, and makes room', async () => {
  const scheduler = new VirtualTimeScheduler();
  const { url } = await startGateway({ scheduler, limits: { maxSockets: 1 } });
  const idle = await openSocket(url);
  await expect(openSocket(url)).rejects.toThrow(/503/);
  runTo(scheduler, 10_000);
  expect((await idle.closed).reason).toBe('The login took too long.');
  await eventually(() => logIn(url, 'ada'));
});

test('mutated messages get a verdict or a close, and never an error or a server command', async () => {
  const { url, world, expectUnharmed } = await withBystander({
    authenticate: (token) => /^(bob|eve)$/.test(token) && token,
  });
  const worldErrors = [];
  world.errors$.subscribe((error) => worldErrors.push(error));
  const eve = world.spawn('eve');
  eve.send({ type: 'arrest' });
  const valid = fc.constantFrom(
    { type: 'hello', protocol: 1, token: 'eve' },
    { type: 'resync' },
    { type: 'host', data: [1] },
    ...intents.map((intent) => ({ type: 'intent', ref: 1, intent })),
  );
  const piece = fc.oneof(
    fc.constantFrom('"release"', '"__proto__"', '{"toString":0}', '1e999', '-0', '['.repeat(900) + ']'.repeat(900)),
    fc.json({ maxDepth: 2 }),
  );
  const mutated = fc.tuple(valid, fc.nat(), piece, fc.nat(3)).map(([message, at, text, how]) => {
    const source = JSON.stringify(message);
    if (how === 0) return source.slice(0, at % source.length) + text + source.slice((at % source.length) + 1);
    const tokens = [...source.matchAll(/"\w+"|\d+/g)];
    const { 0: token, index } = tokens[at % tokens.length];
    return source.slice(0, index) + text + source.slice(index + token.length);
  });
  const outcomes = new Set();
  let peer = await logIn(url, 'eve');
  for (const text of fc.sample(mutated, { seed: 7, numRuns: 400, unbiased: true })) {
    const isHello = text.includes('protocol');
    if (isHello) peer?.socket.close();
    if (isHello || !peer) peer = await (isHello ? openSocket(url) : logIn(url, 'eve'));
    peer.socket.send(text);
    const answered = isHello ? peer.next('sync') : new Promise((resolve) => peer.socket.once('pong', resolve).ping());
    const { code = 'open' } = await Promise.race([answered, peer.closed]);
    outcomes.add(code);
    if (code !== 'open') peer = undefined;
  }
  expect([...outcomes].filter((code) => ![4401, 4406].includes(code)).sort()).toEqual([4400, 'open']);
  expect(eve.view().states.custody).toBe('arrested');
  expect(worldErrors).toEqual([]);
  await expectUnharmed();
});
