// 1,000 real sockets on loopback, on the real clock: what each player is sent, and how long an intent takes.
// Usage: npm run build && node bench/gateway.mjs [players]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld } from 'vitalchart';
import { createGateway } from 'vitalchart/server';
import { COMMANDS, dice, TICK_MS, WORKLOADS } from './workloads.mjs';

const PLAYERS = Number(process.argv[2] ?? 1000);
const WARM_MS = 5000;
const PLAY_MS = 15_000;
const neighbours = ({ id }) => Array.from({ length: 20 }, (_, step) => String((Number(id) + step + 1) % PLAYERS));
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function measure(workload, seen, sees) {
  const world = createWorld();
  const server = createServer();
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket));
  const gateway = createGateway({ server, world, sees, authenticate: (token) => token });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const clients = fork(new URL('gateway-clients.mjs', import.meta.url), [server.address().port, PLAYERS, workload]);
  await once(clients, 'message');

  // Clients cannot send the workload's hits, so the server deals them.
  const roll = dice(2);
  world.ticks$.subscribe(() => {
    for (let i = 0; i < PLAYERS * WORKLOADS[workload]; i++) {
      const command = COMMANDS[roll(COMMANDS.length)];
      if (command.type === 'damage') world.characters[roll(PLAYERS)].send(command);
    }
  });
  const loop = world.run();
  await sleep(WARM_MS);
  const written = () => sum(sockets.map((socket) => socket.bytesWritten));
  const [bytesBefore, cpuBefore] = [written(), process.cpuUsage()];
  clients.send('start');
  await sleep(PLAY_MS);
  const bytes = (written() - bytesBefore) / PLAYERS / (PLAY_MS / 1000);
  const { user, system } = process.cpuUsage(cpuBefore);
  if (gateway.players.size !== PLAYERS) throw new Error(`Only ${gateway.players.size} players are still connected`);
  const everyTick = (sum(world.characters.map((it) => JSON.stringify(it.view()).length)) / PLAYERS) * (1000 / TICK_MS);
  clients.send('stop');
  const [{ p50, p99 }] = await once(clients, 'message');
  const reply = p50 === undefined ? '' : `${p50.toFixed(2)} / ${p99.toFixed(1)}`;
  const cpu = `${Math.round((user + system) / PLAY_MS / 10)}%`;
  console.log(
    `| ${workload} | ${seen} | ${Math.round(bytes)} | ${Math.round(everyTick / bytes)}× | ${reply} | ${cpu} |`,
  );
  loop.unsubscribe();
  await gateway.close();
  world.dispose();
  server.close();
  clients.kill();
}

console.log(
  '| Workload | Each sees | Bytes/s to each | Less than its own view each tick | Intent to reply, p50 / p99 ms | Server CPU |',
);
console.log('|---|---|---|---|---|---|');
await measure('idle', '20 others', neighbours);
await measure('town', 'nobody', () => []);
await measure('town', '20 others', neighbours);
await measure('town', 'everyone', undefined);
