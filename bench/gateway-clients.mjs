// The players of gateway.mjs, in a process of their own so that they do not share the server's event loop.
import { Client } from 'colyseus.js';
import { connect } from 'vitalchart/client';
import { WebSocket } from 'ws';
import { quantile } from './measure.mjs';
import { COMMANDS, dice, TICK_MS, WORKLOADS } from './workloads.mjs';

const INTENTS = COMMANDS.filter(({ type }) => type !== 'damage');
const [kind, port, count, workload] = process.argv.slice(2);
const sentAt = new Map();
let waits = [];

function answered(ref) {
  waits.push(performance.now() - sentAt.get(ref));
  sentAt.delete(ref);
}

/** Gives the function that sends an intent. */
async function join(id) {
  if (kind === 'gateway') {
    const mirror = await connect(`ws://127.0.0.1:${port}/vitalchart`, { token: String(id), WebSocket }).ready;
    return (ref, intent) => mirror.request(intent).then(() => mirror.isLive && answered(ref));
  }
  const room = await new Client(`ws://127.0.0.1:${port}`).joinOrCreate('town');
  room.onMessage('verdict', ({ ref }) => answered(ref));
  return (ref, intent) => room.send('intent', { ref, intent });
}

const players = [];
while (players.length < Number(count)) players.push(await join(players.length));

const roll = dice();
const perMs = (players.length * WORKLOADS[workload]) / TICK_MS;
const start = performance.now();
let ref = 0;
setInterval(() => {
  for (; ref < (performance.now() - start) * perMs; ref++) {
    sentAt.set(ref, performance.now());
    players[roll(players.length)](ref, INTENTS[roll(INTENTS.length)]);
  }
}, 5);

process.on('message', (order) => {
  if (order === 'stop') process.send({ p99: quantile(Float64Array.from(waits), 0.99), unanswered: sentAt.size });
  waits = [];
});
process.on('disconnect', () => process.exit());
process.send('ready');
