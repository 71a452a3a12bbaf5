import type { IncomingMessage, Server } from 'node:http';
import type { World } from '../../index.js';
import { checkLimits, need } from '../common/option-checks.js';
import type { Login } from '../logins/options.js';
import { defaultRate, type Rate } from '../logins/rate-limit.js';
import { checkSessionsOptions, type SessionsOptions } from '../logins/sessions.js';

/** What a socket may cost. A socket that goes past a limit is closed. */
export interface GatewayLimits extends Rate {
  /** The size of a client's message. Default: 4096. */
  maxMessageBytes: number;
  /** How much may wait to be sent to a client that does not read. Default: 1 MiB. */
  maxBufferedBytes: number;
  /** Sockets, logged in or not. Default: 10 000. */
  maxSockets: number;
  /** The time from opening a socket until `authenticate` has answered. Default: 10 000. */
  helloTimeoutMs: number;
  /** How long a client may leave pings unanswered. Default: 15 000. */
  timeoutMs: number;
}

/** Options of `createGateway`. */
export interface GatewayOptions<W extends World = World> extends SessionsOptions<W> {
  /** The host's HTTP or HTTPS server. */
  server: Pick<Server, 'on' | 'off' | 'listenerCount'>;
  /** Decides who a client is, from the token of its hello (`''` if it gave none) or from its upgrade request. */
  authenticate(token: string, request: IncomingMessage): Login<NoInfer<W>> | Promise<Login<NoInfer<W>>>;
  /** Default: `/vitalchart`. */
  path?: string | undefined;
  /**
   * The origins, such as `https://example.com`, whose pages may connect besides the server's own; `*` allows any.
   * A client that is no browser sends no origin, and is always allowed.
   */
  origins?: readonly string[] | undefined;
  limits?: Partial<GatewayLimits> | undefined;
}

/** The limits that apply unless others are given. */
const defaultLimits: GatewayLimits = {
  maxMessageBytes: 4096,
  ...defaultRate,
  maxBufferedBytes: 1 << 20,
  maxSockets: 10_000,
  helloTimeoutMs: 10_000,
  timeoutMs: 15_000,
};

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** Checks the options, and gives the limits with their defaults. */
export function checkGatewayOptions(options: GatewayOptions): GatewayLimits {
  need(
    typeof options?.server?.listenerCount === 'function' && typeof options.server !== 'function',
    'server',
    'an HTTP server, such as app.listen() returns',
  );
  checkSessionsOptions(options, ['server', 'authenticate', 'path', 'origins']);
  const { authenticate, path = '/', origins = [] } = options;
  need(typeof authenticate === 'function', 'authenticate', 'a function that gives the id of a client');
  need(typeof path === 'string' && /^\/[^?#]*$/.test(path), 'path', 'a path that starts with /');
  need(Array.isArray(origins), 'origins', 'a list');
  for (const origin of origins) {
    const isOrigin = origin === '*' || /^[a-z][a-z\d+.-]*:\/\/[^/?#]+$/.test(origin);
    need(isOrigin, 'origins', `like https://example.com, with no path, not ${JSON.stringify(origin)}`);
  }
  return checkLimits(options.limits, defaultLimits);
}

/** Browsers let any page open a WebSocket to any server, cookies included, so the server has to check. */
export function isAllowedOrigin({ headers: { origin, host } }: IncomingMessage, origins: readonly string[]): boolean {
  if (origin === undefined || origins.includes('*') || origins.includes(origin)) return true;
  return host !== undefined && parseUrl(origin)?.host === host.toLowerCase();
}
