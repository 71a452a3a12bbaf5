// What the gateway sends, and what it costs, with 1,000 real sockets. Run `npm run build` first.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createWorld } from 'vitalchart';
import { connect } from 'vitalchart/client';
import { createGateway } from 'vitalchart/server';
import { WebSocket } from 'ws';

const PLAYERS = 1000;
const SECONDS = 10;
const INTENT_EVERY_MS = 5000;

const neighbours = ({ id }) => Array.from({ length: 20 }, (_, step) => String((Number(id) + step + 1) % PLAYERS));

/** Runs in a process of its own, so that the server's CPU time is the server's alone. */
async function play(url, isActive) {
  for (let id = 0; id < PLAYERS; id++) {
    const mirror = await connect(url, { token: String(id), WebSocket }).ready;
    let turn = id;
    const move = () => mirror.request({ type: 'move', gait: ['sprint', 'walk', 'idle'][turn++ % 3] });
    if (isActive)
      process.once('message', () =>
        setTimeout(() => setInterval(move, INTENT_EVERY_MS), (id / PLAYERS) * INTENT_EVERY_MS),
      );
  }
  process.send('ready');
}

async function measure(name, isActive, sees) {
  const world = createWorld();
  const server = createServer();
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket));
  const gateway = createGateway({ server, world, authenticate: (token) => token, sees });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  world.run();
  const url = `ws://127.0.0.1:${server.address().port}/vitalchart`;
  const players = fork(fileURLToPath(import.meta.url), [url, String(isActive)]);
  await once(players, 'message');
  players.send('go');
  await sleep(INTENT_EVERY_MS);

  const written = () => sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0);
  const [bytes, cpu, start] = [written(), process.cpuUsage(), performance.now()];
  await sleep(SECONDS * 1000);
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpu);
  const perPlayer = Math.round((written() - bytes) / PLAYERS / seconds);
  const share = Math.round((user + system) / seconds / 10_000);
  console.log(`${name}: ${perPlayer} bytes/s a player, ${share}% of a core, ${gateway.players.size} connected`);

  players.kill();
  await gateway.close();
  world.dispose();
  server.close();
}

if (process.send) {
  process.setMaxListeners(0);
  await play(process.argv[2], process.argv[3] === 'true');
} else {
  await measure('idle, sees 20', false, neighbours);
  await measure('a new gait every 5 s, sees nobody', true, () => []);
  await measure('a new gait every 5 s, sees 20', true, neighbours);
  await measure('a new gait every 5 s, sees everyone', true, undefined);
}
