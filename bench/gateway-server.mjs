// One run of gateway.mjs: one kind of server under one workload.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough that the compiler has finished. */
const WARM_MS = 12_000;
const PLAY_MS = 10_000;

const [kind, workload, ...counts] = process.argv.slice(2);
const [players, inSight] = counts.map(Number);
const server = createServer();
const sockets = [];
server.on('connection', (socket) => sockets.push(socket));

if (kind === 'gateway') {
  const [{ createWorld }, { createGateway }] = [await import('vitalchart'), await import('vitalchart/server')];
  // Made beforehand, so that the figures are of the gateway and not of the game's `sees`.
  const ids = Array.from({ length: players }, (_, id) => String(id));
  const rooms = ids.map((_, id) => ids.slice(id - (id % inSight)).slice(0, inSight));
  const world = createWorld();
  createGateway({
    server,
    world,
    sees: inSight < players ? ({ id }) => rooms[id] : undefined,
    authenticate: (id) => id,
  });
  world.run();
  await once(server.listen(0, '127.0.0.1'), 'listening');
} else {
  const [{ Server }, { WebSocketTransport }] = [await import('@colyseus/core'), await import('@colyseus/ws-transport')];
  const colyseus = new Server({
    transport: new WebSocketTransport({ server }),
    greet: false,
    gracefullyShutdown: false,
  });
  colyseus.define('town', (await import('./colyseus-room.mjs')).HandWrittenRoom, { size: inSight });
  await colyseus.listen(0, '127.0.0.1');
}

const clients = fork(new URL('gateway-clients.mjs', import.meta.url), [kind, server.address().port, players, workload]);
await once(clients, 'message');
await sleep(WARM_MS);

const written = () => sockets.reduce((total, socket) => total + socket.bytesWritten, 0);
const [bytesBefore, cpuBefore] = [written(), process.cpuUsage()];
clients.send('start');
await sleep(PLAY_MS);
const { user, system } = process.cpuUsage(cpuBefore);
const playerSeconds = (players * PLAY_MS) / 1000;
const figures = { bytes: (written() - bytesBefore) / playerSeconds, cpu: (user + system) / playerSeconds };
clients.send('stop');
const [{ p99, unanswered }] = await once(clients, 'message');
clients.kill();
if (unanswered > players / 10) throw new Error(`${unanswered} intents were not answered`);
process.send({ ...figures, p99 }, () => process.exit());
