// One process of the cluster. Redis tells the processes of each other's rooms; PostgreSQL holds the characters.
import { matchMaker, Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { createKeeper, openPostgresStore } from 'vitalchart/server';
import { defineZone } from './zone.mjs';

const { REDIS_URL, DATABASE_URL, PORT, TABLE, LEASE_MS = 10_000 } = process.env;

const store = await openPostgresStore(DATABASE_URL, { table: TABLE });
const keeper = createKeeper({ store, leaseMs: Number(LEASE_MS), saveEveryMs: LEASE_MS / 4 });
keeper.errors$.subscribe((error) => console.error(error.message));

const server = new Server({
  transport: new WebSocketTransport(),
  presence: new RedisPresence(REDIS_URL),
  driver: new RedisDriver(REDIS_URL),
  publicAddress: `127.0.0.1:${PORT}`,
  // A new zone opens on the process that was asked for it, so whatever spreads the requests spreads the zones.
  selectProcessIdToCreateRoom: async () => matchMaker.processId,
  greet: false,
  gracefullyShutdown: false,
});
server.define('zone', defineZone(keeper)).filterBy(['zone']);

// Colyseus waits for the rooms, and they for their saves. This ends the wait if the database stays down.
server.onBeforeShutdown(() => {
  setTimeout(() => keeper.close({ timeoutMs: 0 }).catch(() => {}), 30_000);
});
server.onShutdown(async () => {
  await keeper.close();
  await store.close();
});

// Ctrl-C brings two signals, the terminal's and the starter's. Colyseus's own handler exits at the second, unsaved.
let isStopping = false;
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    if (!isStopping) server.gracefullyShutdown();
    isStopping = true;
  });
}

await server.listen(Number(PORT), '127.0.0.1');
console.log(`Process ${process.pid} listens on ws://127.0.0.1:${PORT}`);
