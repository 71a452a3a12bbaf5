import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { errors, jwtVerify } from 'jose';
import { hostNameOf, isLoopback } from '../../../inspector/net/loopback.js';
import { isSameToken } from '../../../inspector/net/same-token.js';
import type { Login } from '../../server/index.js';
import { UsageError } from '../common/failure.js';

/** Who may do what on `vitalchart serve`. */
export interface Access {
  /** Opens the HTTP routes. */
  readonly token: string;
  /** No token was set, so players are believed. */
  readonly isOpen: boolean;
  readonly origins: readonly string[];
  authenticate(ticket: string, request: IncomingMessage): Promise<Login>;
  hasToken(request: IncomingMessage): boolean;
}

/** A player's ticket is signed with the token, so a short token could be guessed offline. */
const MIN_TOKEN_LENGTH = 32;

/** A stolen ticket works until it expires. */
const MAX_TICKET_LIFE_SECONDS = 24 * 3600;
/** How far the game's clock may be from ours. */
const CLOCK_TOLERANCE_SECONDS = 30;
/** Anyone can send a bad ticket, and must not be able to fill the log. */
const LOG_CAUSE_EVERY_MS = 10_000;

/** Gives the ticket's id, or why it is refused. The causes are few, and hold nothing that the client wrote. */
async function readTicket(ticket: string, key: Uint8Array): Promise<{ id: string } | { cause: string }> {
  try {
    const checks = { algorithms: ['HS256'], requiredClaims: ['sub', 'exp'], clockTolerance: CLOCK_TOLERANCE_SECONDS };
    const { sub, exp = 0 } = (await jwtVerify(ticket, key, checks)).payload;
    if (exp - Date.now() / 1000 > MAX_TICKET_LIFE_SECONDS + CLOCK_TOLERANCE_SECONDS)
      return { cause: 'its ticket has an "exp" more than 24 hours ahead; it must be in seconds, not milliseconds' };
    return typeof sub === 'string' && sub ? { id: sub } : { cause: 'the "sub" of its ticket must be an id, as text' };
  } catch (error) {
    if (error instanceof errors.JWTExpired) return { cause: 'its ticket has expired, by "exp" and our clock' };
    if (error instanceof errors.JWSSignatureVerificationFailed)
      return { cause: 'the signature of its ticket was not made with VITALCHART_TOKEN' };
    if (!(error instanceof errors.JWTClaimValidationFailed))
      return { cause: 'its ticket is not a JSON Web Token signed with HS256' };
    const fault =
      error.reason === 'check_failed' ? `over ${CLOCK_TOLERANCE_SECONDS} s ahead of our clock` : error.reason;
    return { cause: `the "${error.claim}" of its ticket is ${fault}` };
  }
}

/** Refuses a set-up that would be open to the network or to any web page. */
export function createAccess(
  given: string | undefined,
  host: string,
  origins: readonly string[] | undefined,
  log: (line: string) => void,
): Access {
  const isOpen = given === undefined;
  if (isOpen && !isLoopback(host)) {
    throw new UsageError(`--host ${host} is not loopback, so it needs authentication: set VITALCHART_TOKEN`);
  }
  if (isOpen && origins?.includes('*')) {
    throw new UsageError('--origin * would let any web page play anyone: name the origin, or set VITALCHART_TOKEN');
  }
  if (!isOpen && (given.length < MIN_TOKEN_LENGTH || !/^[!-~]+$/.test(given))) {
    const rule = `at least ${MIN_TOKEN_LENGTH} ASCII characters with no spaces`;
    throw new UsageError(`VITALCHART_TOKEN must be ${rule}; \`openssl rand -hex 32\` makes one`);
  }
  const token = given ?? randomBytes(24).toString('hex');
  const key = new TextEncoder().encode(token);
  const loggedAtMs = new Map<string, number>();

  function refuse(cause: string): false {
    if (performance.now() - (loggedAtMs.get(cause) ?? -Infinity) < LOG_CAUSE_EVERY_MS) return false;
    loggedAtMs.set(cause, performance.now());
    log(`A login was refused: ${cause}`);
    return false;
  }

  return {
    token,
    isOpen,
    // A browser does not send a ticket by itself, as it would a cookie, so a foreign page gains nothing.
    origins: origins ?? (isOpen ? [] : ['*']),
    async authenticate(ticket, request) {
      if (isOpen) return isLoopback(hostNameOf(request)) ? ticket : refuse('its Host header is not a loopback address');
      const read = await readTicket(ticket, key);
      return 'id' in read ? read.id : refuse(read.cause);
    },
    hasToken({ headers }) {
      const shown = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
      return isSameToken(shown, token);
    },
  };
}
