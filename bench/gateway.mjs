// Real sockets on loopback, on the real clock: the gateway beside a Colyseus room that is written by hand for the same job.
// Usage: npm run build && node bench/gateway.mjs [ROUNDS]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { median, row, table } from './measure.mjs';

/** The players, and how many of them are in each other's sight. */
const CASES = [
  ['idle', 600, 20],
  ['town', 600, 20],
  ['town', 200, 200],
];
const KINDS = ['gateway', 'colyseus'];
const FIGURES = { cpu: 'CPU µs a player-second', bytes: 'Bytes/s to each', p99: 'Reply p99, ms' };
const rounds = Number(process.argv[2] ?? 3);

/** Each run has a process of its own, so that neither server warms or litters the other's. */
async function run(...args) {
  const server = fork(new URL('gateway-server.mjs', import.meta.url), args);
  // The last message, since Colyseus sends one of its own first.
  let figures;
  server.on('message', (message) => {
    figures = message;
  });
  const [code] = await once(server, 'close');
  if (code !== 0) throw new Error(`The server ended with ${code}`);
  return figures;
}

table('Workload', 'Players', 'In sight', ...Object.values(FIGURES).flatMap((title) => [title, 'Times Colyseus']));
for (const each of CASES) {
  const runs = KINDS.map(() => []);
  // They take turns, because the speed of a shared machine drifts.
  for (let round = 0; round < rounds; round++)
    for (const [index, kind] of KINDS.entries()) runs[index].push(await run(kind, ...each));
  const figures = Object.keys(FIGURES).flatMap((key) => {
    const [ours, theirs] = runs.map((all) => median(all.map((it) => it[key])));
    return ours ? [ours, ours / theirs] : ['', ''];
  });
  row(...each, ...figures);
}
