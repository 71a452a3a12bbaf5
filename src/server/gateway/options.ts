import type { IncomingMessage, Server } from 'node:http';
import { invalid } from '../../../machines/engine/basics/error.js';
import type { World } from '../../index.js';
import { checkKeys, checkPositive } from '../common/option-checks.js';
import { type FeedsOptions, feedsOptionKeys } from '../feed/feeds.js';
import type { Keeper } from '../keeper/keeper.js';
import type { LoginOptions } from '../logins/options.js';

/** What a socket may cost. A socket that goes past a limit is closed. */
export interface GatewayLimits {
  /** The size of a client's message. Default: 4096. */
  maxMessageBytes: number;
  /** The rate that a client may keep up. Default: 100. */
  messagesPerSecond: number;
  /** How many messages may come at once, as after a hiccup in the network. Default: 500. */
  burst: number;
  /** How much may wait to be sent to a client that does not read. Default: 1 MiB. */
  maxBufferedBytes: number;
  /** Sockets, logged in or not. Default: 10 000. */
  maxSockets: number;
  /** The time from opening a socket until `authenticate` has answered. Default: 10 000. */
  helloTimeoutMs: number;
  /** How long a client may leave pings unanswered. Default: 15 000. */
  timeoutMs: number;
}

/** Whom a socket plays: an id, or an id with how to spawn it. Anything falsy refuses the login. */
export type Login = string | ({ id: string } & LoginOptions) | undefined | null | false;

/** Options of `createGateway`. */
export interface GatewayOptions extends FeedsOptions {
  /** The host's HTTP or HTTPS server. */
  server: Pick<Server, 'on' | 'off' | 'listenerCount'>;
  world: World;
  /** Loads and saves the players. Without one, their saves last as long as the gateway. */
  keeper?: Keeper | undefined;
  /** Decides who a client is, from the token of its hello (`''` if it gave none) or from its upgrade request. */
  authenticate(token: string, request: IncomingMessage): Login | Promise<Login>;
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
export const defaultLimits: GatewayLimits = {
  maxMessageBytes: 4096,
  messagesPerSecond: 100,
  burst: 500,
  maxBufferedBytes: 1 << 20,
  maxSockets: 10_000,
  helloTimeoutMs: 10_000,
  timeoutMs: 15_000,
};

/** Throws, saying what the option `key` must be, unless `isGiven`. */
export function need(isGiven: boolean, key: string, what: string): void {
  if (!isGiven) throw invalid('invalidArgument', [key], `must be ${what}`);
}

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
  const keys = ['server', 'world', 'keeper', 'authenticate', 'path', 'origins', 'limits', ...feedsOptionKeys];
  checkKeys(options, keys);
  const { world, keeper, authenticate, path = '/', origins = [], limits = {} } = options;
  need(typeof world?.spawn === 'function', 'world', 'a world');
  need(keeper === undefined || typeof keeper?.join === 'function', 'keeper', 'a keeper');
  need(typeof authenticate === 'function', 'authenticate', 'a function that gives the id of a client');
  need(typeof path === 'string' && /^\/[^?#]*$/.test(path), 'path', 'a path that starts with /');
  need(Array.isArray(origins), 'origins', 'a list');
  for (const origin of origins) {
    const isOrigin = origin === '*' || /^[a-z][a-z\d+.-]*:\/\/[^/?#]+$/.test(origin);
    need(isOrigin, 'origins', `like https://example.com, with no path, not ${JSON.stringify(origin)}`);
  }
  checkKeys(limits, Object.keys(defaultLimits), ['limits']);
  const merged = { ...defaultLimits };
  for (const key of Object.keys(merged) as (keyof GatewayLimits)[]) {
    merged[key] = checkPositive(limits[key] ?? merged[key], 'limits', key);
  }
  return merged;
}

/** Browsers let any page open a WebSocket to any server, cookies included, so the server has to check. */
export function isAllowedOrigin({ headers: { origin, host } }: IncomingMessage, origins: readonly string[]): boolean {
  if (origin === undefined || origins.includes('*') || origins.includes(origin)) return true;
  return host !== undefined && parseUrl(origin)?.host === host.toLowerCase();
}
