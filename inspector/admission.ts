/** Who may talk to the inspector. Any web page can aim requests at loopback, so listening there is not enough. */
import type { IncomingMessage } from 'node:http';
import { hostNameOf, isLoopback } from './net/loopback.js';
import { isSameToken } from './net/same-token.js';

export interface Policy {
  readonly token: string;
  readonly hosts: readonly string[];
  readonly origins: readonly string[];
}

/** The path and query of a request, or undefined if they cannot be read. */
export function targetOf({ url = '' }: IncomingMessage): URL | undefined {
  const whole = `http://inspector${url}`;
  return url.startsWith('/') && URL.canParse(whole) ? new URL(whole) : undefined;
}

/** Why the request's Host or Origin is refused, if it is. */
export function sourceFault(request: IncomingMessage, policy: Policy): string | undefined {
  const name = hostNameOf(request);
  const own = request.socket.localAddress?.replace(/^::ffff:/, '');
  if (!(isLoopback(name) || name === own || policy.hosts.some((each) => each === name || each === `[${name}]`))) {
    return 'This Host is not allowed. The allowedHosts option adds one.';
  }
  // Only browsers send an Origin, and only browsers can be made to connect by someone else's page.
  const { origin } = request.headers;
  const host = request.headers.host?.toLowerCase();
  if (origin === undefined || [`http://${host}`, `https://${host}`, ...policy.origins].includes(origin))
    return undefined;
  return 'This Origin is not allowed. The allowedOrigins option adds one.';
}

/** Why the token in an address is refused, if it is. */
export function tokenFault(target: URL, { token }: Policy): string | undefined {
  if (isSameToken(target.searchParams.get('token') ?? '', token)) return undefined;
  return 'The token is missing or wrong. Open the whole address that the server printed.';
}
