// Plays a crowd under a keeper, and measures how long an arrest takes to be durable and what saving costs the game.
// Usage: npm run build && node bench/storage.mjs [characters]. With DATABASE_URL it measures PostgreSQL too.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { createWorld } from 'vitalchart';
import { createKeeper, openPostgresStore, openSqliteStore } from 'vitalchart/server';

const count = Number(process.argv[2] ?? 5000);
const PLAY_MS = 12_000;

async function measure(name, store) {
  const world = createWorld({ rules: 'default' });
  const keeper = createKeeper({ store });
  const crowd = [];
  let since = performance.now();
  while (crowd.length < count) {
    const wave = Array.from({ length: Math.min(50, count - crowd.length) }, (_, n) => `c${crowd.length + n}`);
    crowd.push(...(await Promise.all(wave.map((id) => keeper.join(world, id)))));
  }
  const joinsPerSecond = (count / (performance.now() - since)) * 1000;

  const loop = world.run();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const waits = [];
  for (const end = performance.now() + PLAY_MS; performance.now() < end; await sleep(20)) {
    const suspect = crowd[waits.length % count];
    since = performance.now();
    suspect.send({ type: 'arrest', extend: true });
    await keeper.save(suspect);
    waits.push(performance.now() - since);
  }
  delay.disable();
  loop.unsubscribe();

  // Changed in one turn, the whole crowd is one group.
  for (const character of crowd) character.send({ type: 'damage', amount: 1 });
  since = performance.now();
  const groupDelay = monitorEventLoopDelay({ resolution: 1 });
  groupDelay.enable();
  await sleep(5);
  await keeper.save(crowd[0]);
  const groupMs = performance.now() - since;
  groupDelay.disable();

  since = performance.now();
  await keeper.close();
  const closeMs = performance.now() - since;
  await store.close();
  waits.sort((a, b) => a - b);
  const tenths = (value) => Math.round(value * 10) / 10;
  return {
    store: name,
    'joins/s': Math.round(joinsPerSecond),
    'durable p50 ms': tenths(waits[Math.floor(waits.length * 0.5)]),
    'durable p99 ms': tenths(waits[Math.floor(waits.length * 0.99)]),
    'loop delay p99 ms': tenths(delay.percentile(99) / 1e6),
    'loop delay max ms': tenths(delay.max / 1e6),
    'group ms': Math.round(groupMs),
    'group delay ms': Math.round(groupDelay.max / 1e6),
    'close ms': Math.round(closeMs),
  };
}

const rows = [];
const folder = mkdtempSync(join(tmpdir(), 'vitalchart-'));
try {
  rows.push(await measure('SQLite', await openSqliteStore(join(folder, 'bench.db'))));
} finally {
  rmSync(folder, { recursive: true });
}

const url = process.env.DATABASE_URL;
if (url) {
  const table = `vitalchart_bench_${process.pid}`;
  const admin = new pg.Pool({ connectionString: url });
  try {
    rows.push(await measure('PostgreSQL', await openPostgresStore(url, { table })));
  } finally {
    await admin.query(`DROP TABLE IF EXISTS ${table}, ${table}_format`).finally(() => admin.end());
  }
}

console.log(`${count} characters, Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
console.table(rows);
