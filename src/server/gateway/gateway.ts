import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { asyncScheduler, interval, Subscription } from 'rxjs';
import { WebSocketServer } from 'ws';
import { PINGS_PER_TIMEOUT, refuseUpgrade } from '../../../inspector/net/sockets.js';
import { closeCodes } from '../../client/protocol.js';
import type { World } from '../../index.js';
import { inBatches } from '../feed/batches.js';
import { createSessionContext, type Sessions } from '../logins/sessions.js';
import { type ClientSocket, createClientSocket } from './client-socket.js';
import { checkGatewayOptions, type GatewayOptions, isAllowedOrigin } from './options.js';

/** What `gateway.stats()` gives. */
export interface GatewayStats {
  /** Open sockets, logged in or not. */
  sockets: number;
  players: number;
  /** All the sockets that have been opened so far. */
  opened: number;
}

/** Players' sockets, each tied to one character. */
export interface Gateway<W extends World = World> extends Omit<Sessions<W>, 'open'> {
  stats(): GatewayStats;
}

/**
 * Serves a world to players over WebSockets, on the host's own HTTP server.
 *
 * @example
 * const gateway = createGateway({ server, world, keeper, authenticate: (token) => sessions.get(token) });
 * gateway.messages$.subscribe(({ player, data }) => steer(player.id, data));
 */
export function createGateway<W extends World>(options: GatewayOptions<W>): Gateway<W>;
export function createGateway(options: GatewayOptions): Gateway {
  const limits = checkGatewayOptions(options);
  const { server, authenticate, path = '/vitalchart', origins = [], scheduler = asyncScheduler } = options;
  const [sessions, members] = createSessionContext(options, limits, { name: 'gateway' });
  const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: limits.maxMessageBytes });
  const clients = new Set<ClientSocket>();
  let pinging = Subscription.EMPTY;
  let opened = 0;

  function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    if (request.url?.split('?')[0] !== path) {
      // Node closes an upgrade only if there is no listener. If ours is the only one, we must close it.
      if (server.listenerCount('upgrade') === 1) refuseUpgrade(socket, 404);
    } else if (clients.size >= limits.maxSockets) refuseUpgrade(socket, 503);
    else {
      sockets.handleUpgrade(request, socket, head, (webSocket) => {
        const client = createClientSocket({ sessions, limits, authenticate }, webSocket, request);
        if (clients.size === 0) {
          pinging = interval(limits.timeoutMs / PINGS_PER_TIMEOUT, scheduler).subscribe(() =>
            inBatches(clients, (each) => each.ping(), scheduler),
          );
        }
        clients.add(client);
        opened++;
        void client.gone.then(() => {
          clients.delete(client);
          if (clients.size === 0) pinging.unsubscribe();
        });
        // Closed after the upgrade, because a page cannot read the status of a refused one.
        if (!isAllowedOrigin(request, origins)) {
          client.close(closeCodes.foreignOrigin, `Not among the gateway's origins: ${request.headers.origin}`);
        }
      });
    }
  }

  server.on('upgrade', upgrade);
  return {
    ...members,
    stats: () => ({ sockets: clients.size, players: members.players.size, opened }),
    async close() {
      server.off('upgrade', upgrade);
      await Promise.all([members.close(), ...[...clients].map((client) => client.gone)]);
    },
  };
}
