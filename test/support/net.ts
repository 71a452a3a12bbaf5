import { once } from 'node:events';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { connect } from '../../src/client/index.js';
import { createWorld } from '../../src/index.js';
import { createGateway } from '../../src/server/index.js';
import { ALL_IN_REACH } from './precinct.js';

/** Retries an expectation until it holds. */
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

/** A gateway on a free loopback port, in which a token is an id and the test moves time. */
export async function startGateway({
  world = createWorld({ seed: 1, plugins: [ALL_IN_REACH] }),
  port = 0,
  ...options
} = {}) {
  const server = createServer();
  const gateway = createGateway({ server, world, authenticate: (token) => token, ...options });
  const errors = [];
  gateway.errors$.subscribe((error) => errors.push(error));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  async function stop() {
    await gateway.close();
    await new Promise((resolve) => server.close(resolve));
  }
  onTestFinished(stop);
  port = server.address().port;
  return { world, server, gateway, errors, port, stop, url: `ws://127.0.0.1:${port}/vitalchart` };
}

/** A real client. */
export function dial(url, token, options = {}) {
  const connection = connect(url, { token, WebSocket, retryMs: 10, ...options });
  const statuses = [];
  connection.status$.subscribe((status) => statuses.push(status));
  onTestFinished(() => connection.close());
  return { ...connection, statuses };
}

/** A bare socket that records what it is sent. */
export async function openSocket(url, options = {}) {
  const socket = new WebSocket(url, options);
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(data)));
  const closed = new Promise((resolve) => socket.on('close', (code, reason) => resolve({ code, reason: `${reason}` })));
  await once(socket, 'open');
  socket.on('error', () => {});
  onTestFinished(() => socket.terminate());
  const send = (message) => socket.send(JSON.stringify(message));
  const next = (type) =>
    new Promise((resolve) => {
      socket.on('message', function listener(data) {
        if (JSON.parse(data).type !== type) return;
        socket.off('message', listener);
        resolve(JSON.parse(data));
      });
    });
  return { socket, messages, closed, send, next };
}

/** A bare socket that has been sent its sync. */
export async function logIn(url, token, options = {}) {
  const peer = await openSocket(url, options);
  peer.send({ type: 'hello', protocol: 1, token });
  const sync = await Promise.race([peer.next('sync'), peer.closed]);
  if (sync.type !== 'sync') throw new Error(`The login of ${token} failed: ${sync.code} ${sync.reason}`);
  return { ...peer, sync };
}

export const intents = [
  ...['idle', 'idle', 'walk', 'sprint', 'sprint', 'sneak'].map((gait) => ({ type: 'move', gait })),
  ...['jump', 'attack', 'dodge'].map((action) => ({ type: 'act', action })),
  ...['standing', 'crouching', 'prone', 'sliding', 'climbing'].map((to) => ({ type: 'posture', to })),
  ...['sleep', 'wake', 'struggle', 'unhide', 'unpeek', 'holdBreath'].map((type) => ({ type })),
  { type: 'hide', spot: 'crate' },
  { type: 'peek', direction: 'left' },
  { type: 'flashlight', on: true },
];

const commands = [
  ...['untie', 'release', 'rouse', 'revive', 'respawn', 'respawn', 'knockDown', 'spotted'].map((type) => ({ type })),
  ...['poison', 'bleeding', 'slow', 'painkiller', 'infected'].map((effect) => ({ type: 'apply', effect })),
  ...[true, false].map((on) => ({ type: 'flag', name: 'underwater', on })),
  { type: 'damage', amount: 30 },
  { type: 'arrest', duration: 1500 },
  { type: 'knockOut', duration: 900 },
  { type: 'tie', duration: 500 },
  { type: 'stress', amount: 45 },
  { type: 'stressor', source: '__proto__', perSecond: 6, decay: 1 },
  { type: 'panic', duration: 1200 },
  { type: 'set', gauge: 'stamina', value: 3 },
  { type: 'set', gauge: 'hunger', value: 0.1 },
  { type: 'setMax', gauge: 'stamina', max: 60 },
  { type: 'ambient', temperature: -30 },
  { type: 'wear', slot: 'torso', item: { warmth: 2 } },
  { type: 'wear', slot: 'torso', item: null },
  { type: 'team', name: 'red' },
];

/** For each tick, an intent, a server command or nothing. */
export function randomPlay(seed, ticks) {
  const step = fc.oneof(
    { weight: 12, arbitrary: fc.constant({}) },
    { weight: 3, arbitrary: fc.record({ intent: fc.constantFrom(...intents) }) },
    { weight: 2, arbitrary: fc.record({ command: fc.constantFrom(...commands) }) },
  );
  return fc.sample(step, { seed, numRuns: ticks, unbiased: true });
}
