/** Puts the game on the network: its page, a gateway for the players, and the loop. */
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { interval, timeInterval } from 'rxjs';
import type { World } from 'vitalchart';
import { createGateway, createKeeper, type Gateway, type Store } from 'vitalchart/server';
import { idOf, type Report } from '../shared/messages.js';
import { createGame } from './game.js';
import { PROFILE } from './rules.js';

export { gameProfiles } from './rules.js';

const FRAME_MS = 25;
/** After a stall, nobody should find that they have walked into the pond. */
const MAX_FRAME_MS = 250;
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

export interface GameServer {
  readonly url: string;
  close(): Promise<void>;
}

/**
 * Serves the game on 127.0.0.1, by default on a free port. The world needs the profiles of `gameProfiles`. The caller
 * runs it, and closes the store.
 */
export async function serveGame(world: World, store: Store, port = 0): Promise<GameServer> {
  const server = await createPageServer();
  // First, so that a port in use leaves the world as it was.
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const game = createGame(world);
  // After a crash, players wait out the dead process's leases, so those are kept short.
  const keeper = createKeeper({ store, saveEveryMs: 1000, leaseMs: 3000 });
  const gateway: Gateway = createGateway({
    server,
    world,
    keeper,
    // There are no accounts: a token is a name. The gateway itself turns away pages of other origins.
    authenticate(name, request) {
      const id = isForLoopback(request) && idOf(name);
      return id ? { id, profile: PROFILE } : undefined;
    },
    sees: () => gateway.players.keys(),
    prediction: true,
  });

  gateway.messages$.subscribe(({ player, data }) => {
    const verdict = game.receive(player.id, data);
    if (!verdict.ok) player.send({ type: 'refused', vetoes: verdict.vetoes } satisfies Report);
  });
  const loop = interval(FRAME_MS)
    .pipe(timeInterval())
    .subscribe((frame) => {
      game.advance(Math.min(frame.interval, MAX_FRAME_MS) * world.timeScale);
      for (const player of gateway.players.values()) player.send(game.scene(player.id));
    });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      loop.unsubscribe();
      server.close().closeAllConnections();
      await gateway.close();
      await keeper.close();
    },
  };
}

/** A foreign site can point its own name at 127.0.0.1, and is then its own origin. The Host header gives it away. */
function isForLoopback({ headers }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? '');
}

/** The built page is read once, so no request ever names a file on disk. */
async function createPageServer(): Promise<Server> {
  const folder = new URL('../page/', import.meta.url);
  const files = new Map<string, Buffer>();
  for (const name of await readdir(folder)) files.set(name, await readFile(new URL(name, folder)));
  return createServer((request, response) => {
    if (!isForLoopback(request)) return void response.writeHead(403).end('Open the game at 127.0.0.1 or localhost.');
    const name = request.url?.split('?')[0]?.slice(1) || 'index.html';
    const body = files.get(name);
    if (!body) return void response.writeHead(404).end('Not found.');
    response.writeHead(200, {
      'Content-Type': `${TYPES[extname(name)] ?? 'text/plain'}; charset=utf-8`,
      'Content-Security-Policy': "default-src 'self'; img-src data:; frame-ancestors 'none'",
    });
    response.end(body);
  });
}
