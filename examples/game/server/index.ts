/** Puts the game on the network: its page, a gateway for the player, and the loop. */
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { interval, timeInterval } from 'rxjs';
import type { World } from 'vitalchart';
import { createGateway, createKeeper, createMemoryStore } from 'vitalchart/server';
import type { Report } from '../shared/messages.js';
import { createGame, PLAYER } from './game.js';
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

/** Serves the game on a free port of 127.0.0.1. The world needs the profiles of `gameProfiles`; the caller runs it. */
export async function serveGame(world: World): Promise<GameServer> {
  const server = await createPageServer();
  const game = createGame(world);
  // With `await openSqliteStore('game.db')` a sentence would outlast the server too.
  const keeper = createKeeper({ store: createMemoryStore() });
  const gateway = createGateway({
    server,
    world,
    keeper,
    // One player, and no accounts. The gateway itself turns away pages of other origins.
    authenticate: (_token, request) => isForLoopback(request) && { id: PLAYER, profile: PROFILE },
    sees: () => [],
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  gateway.messages$.subscribe(({ player, data }) => {
    const verdict = game.receive(data);
    if (!verdict.ok) player.send({ type: 'refused', vetoes: verdict.vetoes } satisfies Report);
  });
  const loop = interval(FRAME_MS)
    .pipe(timeInterval())
    .subscribe((frame) => {
      game.advance(Math.min(frame.interval, MAX_FRAME_MS) * world.timeScale);
      gateway.players.get(PLAYER)?.send(game.scene());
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
