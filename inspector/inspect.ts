import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { WebSocketServer } from 'ws';
import type { World } from '../actors/world.js';
import { invalid, quote, VitalchartError } from '../machines/engine/basics/error.js';
import { type Policy, sourceFault, targetOf, tokenFault } from './admission.js';
import { refuseUpgrade } from './net/sockets.js';
import { checkOptions, type InspectOptions } from './options.js';
import { type PageFile, readPage } from './page-files.js';
import { Peer } from './peer.js';
import { Roster } from './roster.js';
import { Session } from './session.js';
import { Tuner } from './tuner.js';
import { XStateSession } from './xstate-session.js';

/** A running inspector. */
export interface Inspector {
  /** The address to open. It holds the token, so treat it as a password. */
  readonly url: string;
  /**
   * The `server` for `createWebSocketReceiver` of `@xstate/inspect`, showing these characters, or with no ids the first
   * 16. Throws unless the `xstateInspect` option is on.
   */
  xstateServer(...ids: string[]): string;
  /** Drops every connection and stops listening. The world goes on. */
  close(): Promise<void>;
}

const MAX_CONNECTIONS = 32;
const MAX_MESSAGE_BYTES = 64 * 1024;
/** Room for the longest text of rules, even if JSON escapes all of it. */
const MAX_CONTROL_MESSAGE_BYTES = 2 * 1024 * 1024;
const FLUSH_EVERY_MS = 100;

const HEADERS = {
  'Content-Security-Policy': "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/**
 * Serves a page that shows the world's characters live. Until a browser connects, it costs the world nothing.
 *
 * @example
 * const inspector = await inspect(world, { control: true });
 * console.log(inspector.url);
 */
export async function inspect(world: World, options: InspectOptions = {}): Promise<Inspector> {
  if (typeof world?.spawns$?.subscribe !== 'function') {
    throw invalid('invalidArgument', ['world'], `expected what createWorld returns, got ${quote(world)}`);
  }
  const settings = checkOptions(options);
  const { host, control, xstateInspect, token = randomBytes(18).toString('base64url') } = settings;
  const hosts = [host, ...settings.allowedHosts].map((name) => name.toLowerCase());
  const policy: Policy = { token, hosts, origins: settings.allowedOrigins };
  const files = await readPage();
  const roster = new Roster(world);
  const tuner = new Tuner(world);
  const maxPayload = control ? MAX_CONTROL_MESSAGE_BYTES : MAX_MESSAGE_BYTES;
  const sockets = new WebSocketServer({ noServer: true, maxPayload });
  const server = createServer((request, response) => serveFile(request, response, files, policy));

  server.on('upgrade', (request, stream, head) => {
    const target = targetOf(request);
    if (!target) return refuseUpgrade(stream, 400, 'The address cannot be read.');
    const fault = sourceFault(request, policy) ?? tokenFault(target, policy);
    if (fault) return refuseUpgrade(stream, 403, fault);
    const isXState = xstateInspect && target.pathname === '/xstate';
    if (!isXState && target.pathname !== '/socket') return refuseUpgrade(stream, 404, 'There is no such endpoint.');
    if (sockets.clients.size >= MAX_CONNECTIONS) return refuseUpgrade(stream, 503, 'There are too many connections.');
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // ws closes the socket after a bad frame. Unheard, the event would end the process.
      socket.on('error', () => {});
      const peer = new Peer(socket);
      const conversation = isXState
        ? new XStateSession(world, peer, control, target.searchParams.getAll('id'))
        : new Session(world, peer, control, roster, tuner);
      peer.hold(conversation, FLUSH_EVERY_MS);
    });
  });

  await once(server.listen(settings.port, host), 'listening');
  server.on('error', (error) => console.error('The vitalchart inspector could not accept a connection:', error));
  const authority = `${reachable(host)}:${(server.address() as AddressInfo).port}`;
  let closing: Promise<unknown> | undefined;
  return {
    url: `http://${authority}/?token=${token}`,
    xstateServer(...ids) {
      if (!xstateInspect) throw new VitalchartError('misuse', 'xstateServer needs the option xstateInspect: true');
      return `${authority}/xstate?${new URLSearchParams([['token', token], ...ids.map((id): [string, string] => ['id', id])])}`;
    },
    async close() {
      closing ??= Promise.all([once(server.close(), 'close'), new Promise((done) => sockets.close(done))]);
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await closing;
    },
  };
}

function serveFile(
  request: IncomingMessage,
  response: ServerResponse,
  files: ReadonlyMap<string, PageFile>,
  policy: Policy,
): void {
  const answer = (status: number, body: string | Buffer, type = 'text/plain; charset=utf-8'): void => {
    response.writeHead(status, { ...HEADERS, 'Content-Type': type }).end(body);
  };
  const target = targetOf(request);
  const file = target && files.get(target.pathname);
  // Scripts and styles are the same for everyone who has the package, so they need no token.
  const fault = sourceFault(request, policy) ?? (target?.pathname === '/' ? tokenFault(target, policy) : undefined);
  if (fault) answer(403, fault);
  else if (!file) answer(404, 'There is no such page.');
  else if (request.method === 'GET' || request.method === 'HEAD') answer(200, file.body, file.type);
  else answer(405, 'Only GET is served.');
}

/** A browser cannot open "every interface". */
function reachable(host: string): string {
  if (host === '0.0.0.0' || host === '::') return '127.0.0.1';
  return isIPv6(host) ? `[${host}]` : host;
}
