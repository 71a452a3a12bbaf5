// The players of gateway.mjs, in a process of their own so that they do not share the server's event loop.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { quantile } from './measure.mjs';
import { COMMANDS, dice, TICK_MS, WORKLOADS } from './workloads.mjs';

const [port, players, workload] = process.argv.slice(2);
const sentAt = new Map();
const sockets = [];
let waits = [];

for (let id = 0; id < Number(players); id++) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/vitalchart`);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'hello', protocol: 1, token: String(id) }));
  await once(socket, 'message');
  socket.on('message', (data) => {
    if (!data.includes('"verdict"')) return;
    const { ref } = JSON.parse(data);
    waits.push(performance.now() - sentAt.get(ref));
    sentAt.delete(ref);
  });
  sockets.push(socket);
}

const roll = dice();
const perMs = (sockets.length * WORKLOADS[workload]) / TICK_MS;
const start = performance.now();
let ref = 0;
setInterval(() => {
  for (; ref < (performance.now() - start) * perMs; ref++) {
    const intent = COMMANDS[roll(COMMANDS.length)];
    if (intent.type === 'damage') continue;
    sentAt.set(ref, performance.now());
    sockets[roll(sockets.length)].send(JSON.stringify({ type: 'intent', ref, intent }));
  }
}, 5);

process.on('message', (order) => {
  const samples = Float64Array.from(waits);
  if (order === 'stop') process.send({ p50: quantile(samples, 0.5), p99: quantile(samples, 0.99) });
  waits = [];
});
process.on('disconnect', () => process.exit());
process.send('ready');
