import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { asyncScheduler, interval, type Observable, Subject, Subscription } from 'rxjs';
import { WebSocketServer } from 'ws';
import { SafeObservable } from '../../../actors/streams/stream.js';
import { PINGS_PER_TIMEOUT, refuseUpgrade } from '../../../inspector/net/sockets.js';
import { closeCodes } from '../../client/protocol.js';
import { inBatches } from '../feed/batches.js';
import { createFeeds } from '../feed/feeds.js';
import { type CharacterHold, createRoster, type HoldOptions } from '../logins/roster.js';
import type { ClientSocket } from './client-socket.js';
import { checkGatewayOptions, type GatewayOptions, isAllowedOrigin } from './options.js';
import type { Player } from './player.js';
import { type SessionContext, startSession } from './session.js';

/** What `gateway.stats()` gives. */
export interface GatewayStats {
  /** Open sockets, logged in or not. */
  sockets: number;
  players: number;
  /** All the sockets that have been opened so far. */
  opened: number;
}

/** Players' sockets, each tied to one character. */
export interface Gateway {
  /** Who is connected, by id. */
  readonly players: ReadonlyMap<string, Player>;
  /** Each socket that has logged in and been sent its sync. */
  readonly connects$: Observable<Player>;
  /** Each such socket that ends, before its character leaves. One that a second login replaced has code 4409. */
  readonly disconnects$: Observable<{ player: Player; code: number; reason: string }>;
  /** The game's own messages, from the client's `connection.send`. `data` is untrusted JSON. */
  readonly messages$: Observable<{ player: Player; data: unknown }>;
  /** What `authenticate`, `sees` or a listener threw, failed logins and a missing gate. They go to `console.error` while nobody listens. */
  readonly errors$: Observable<unknown>;
  /**
   * Keeps a character in the world, loading it if need be, whether or not its player is connected: for a command to
   * someone who is offline, or to leave a body behind for a while.
   */
  hold(id: string, options?: HoldOptions): Promise<CharacterHold>;
  stats(): GatewayStats;
  /** Closes every socket, and resolves once their characters have left and are saved. Server, world and keeper run on. */
  close(): Promise<void>;
}

/**
 * Serves a world to players over WebSockets, on the host's own HTTP server.
 *
 * @example
 * const gateway = createGateway({ server, world, keeper, authenticate: (token) => sessions.get(token) });
 * gateway.messages$.subscribe(({ player, data }) => steer(player.id, data));
 */
export function createGateway(options: GatewayOptions): Gateway {
  const limits = checkGatewayOptions(options);
  const { server, world, keeper, authenticate, path = '/vitalchart', origins = [], ...rest } = options;
  const { limits: _, ...feedsOptions } = rest;
  const scheduler = options.scheduler ?? asyncScheduler;
  const feeds = createFeeds(world, feedsOptions);
  const roster = createRoster({ world, keeper, owner: 'gateway', scheduler, report });
  const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: limits.maxMessageBytes });
  const clients = new Set<ClientSocket>();
  const errors$ = new Subject<unknown>();
  let pinging = Subscription.EMPTY;
  let opened = 0;
  let closing: Promise<void> | undefined;

  const context: SessionContext = {
    world,
    limits,
    scheduler,
    feeds,
    roster,
    authenticate,
    players: new Map(),
    clients: new Map(),
    connects$: new Subject(),
    disconnects$: new Subject(),
    messages$: new Subject(),
    report,
  };
  feeds.errors$.subscribe(report);

  function report(error: unknown): void {
    if (errors$.observed) errors$.next(error);
    else console.error(error);
  }

  /** RxJS would rethrow a listener's error from a timer, so one odd message from a player could end the process. */
  function guarded<T>(source: Observable<T>): Observable<T> {
    return new SafeObservable<T>(report, (subscriber) => source.subscribe(subscriber));
  }

  function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    if (request.url?.split('?')[0] !== path) {
      // Node closes an upgrade only if there is no listener. If ours is the only one, we must close it.
      if (server.listenerCount('upgrade') === 1) refuseUpgrade(socket, 404);
    } else if (clients.size >= limits.maxSockets) refuseUpgrade(socket, 503);
    else {
      sockets.handleUpgrade(request, socket, head, (webSocket) => {
        const client = startSession(context, webSocket, request);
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
          client.end(closeCodes.foreignOrigin, `Not among the gateway's origins: ${request.headers.origin}`);
        }
      });
    }
  }

  async function close(): Promise<void> {
    server.off('upgrade', upgrade);
    feeds.flush();
    for (const client of clients) client.end(closeCodes.shutdown, 'The server is shutting down.');
    for (const stream of [context.connects$, context.disconnects$, context.messages$]) stream.complete();
    await Promise.all([roster.close(), ...[...clients].map((client) => client.gone)]);
  }

  server.on('upgrade', upgrade);
  return {
    players: context.players,
    connects$: guarded(context.connects$),
    disconnects$: guarded(context.disconnects$),
    messages$: guarded(context.messages$),
    errors$: errors$.asObservable(),
    hold: roster.hold,
    stats: () => ({ sockets: clients.size, players: context.players.size, opened }),
    close() {
      closing ??= close();
      return closing;
    },
  };
}
