import type { IncomingMessage } from 'node:http';
import { asyncScheduler } from 'rxjs';
import type { WebSocket } from 'ws';
import { createPinger } from '../../../inspector/net/sockets.js';
import { PACKING, pack } from '../../client/packing.js';
import { closeCodes, PROTOCOL } from '../../client/protocol.js';
import type { Login } from '../logins/options.js';
import { floodReason, RateLimit } from '../logins/rate-limit.js';
import { type OwnTransport, parseMessage, type SessionContext, startSession } from '../logins/session.js';
import { logIn } from '../logins/sessions.js';
import type { GatewayLimits, GatewayOptions } from './options.js';

/** One socket, held to the limits. */
export interface ClientSocket {
  /** Closes the socket, telling the peer why. Nothing more is heard from it. */
  close(code: number, reason: string): void;
  /** Called three times in each `timeoutMs`: pings the peer, or drops one that has stayed silent. */
  ping(): void;
  /** Resolves when the socket is gone. */
  readonly gone: Promise<void>;
}

export interface SocketContext extends Pick<GatewayOptions, 'authenticate'> {
  readonly sessions: SessionContext;
  readonly limits: GatewayLimits;
}

/** How long a peer has to read why it was closed. */
const GRACE_MS = 1000;

/** A close frame holds 123 bytes of reason. */
function shortened(reason: string): string {
  return reason.slice(0, new TextEncoder().encodeInto(reason, new Uint8Array(123)).read);
}

/** Takes charge of a socket that has just opened. */
export function createClientSocket(context: SocketContext, socket: WebSocket, request: IncomingMessage): ClientSocket {
  const { sessions, limits } = context;
  const rateLimit = new RateLimit(limits);
  let isGreeted = false;
  let grace: NodeJS.Timeout | undefined;

  const transport: OwnTransport = {
    send: (message) => send(JSON.stringify(message)),
    close(code, reason) {
      socket.close(code, shortened(reason));
      grace = setTimeout(() => socket.terminate(), GRACE_MS);
    },
  };
  const session = startSession(sessions, transport);
  const { close } = session;
  const deadline = (sessions.scheduler ?? asyncScheduler).schedule(
    () => close(closeCodes.busy, 'The login took too long.'),
    limits.helloTimeoutMs,
  );

  function send(text: string): void {
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount <= limits.maxBufferedBytes) socket.send(text);
    else close(closeCodes.busy, `The client is more than ${limits.maxBufferedBytes} bytes behind.`);
  }

  async function authenticate(token: string): Promise<Login> {
    const login = await context.authenticate(token, request);
    deadline.unsubscribe();
    return login;
  }

  function greet({ type, protocol, packing, token = '' }: Record<string, unknown>): void {
    isGreeted = true;
    if (packing === PACKING) transport.packs = (messages) => send(pack(messages));
    if (type !== 'hello' || typeof token !== 'string')
      close(closeCodes.malformed, 'The first message must be a hello, and its token text.');
    else if (protocol !== PROTOCOL) close(closeCodes.wrongProtocol, `This server speaks protocol ${PROTOCOL}.`);
    else void logIn(sessions, session, authenticate(token));
  }

  /** Counts a frame of any kind against the rate. */
  function admit(): boolean {
    if (!rateLimit.admit()) {
      close(closeCodes.flood, floodReason(limits));
      // Otherwise we would parse the rest of the flood while waiting for its close frame.
      socket.pause();
    }
    return session.isOpen;
  }

  socket.on('message', (data, isBinary) => {
    if (!admit()) return;
    const message = isBinary ? undefined : parseMessage(String(data));
    if (!message) close(closeCodes.malformed, 'A message must be JSON text: an object with a type.');
    else if (!isGreeted) greet(message);
    else if (session.player) session.receive(message);
    else close(closeCodes.malformed, 'Wait for the sync before sending more.');
  });
  socket.on('ping', admit);
  socket.on('pong', admit);
  // ws has already sent its own close frame.
  socket.on('error', (error: NodeJS.ErrnoException) => {
    const isTooBig = error.code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH';
    close(isTooBig ? closeCodes.tooBig : closeCodes.malformed, error.message);
  });

  return {
    close,
    ping: createPinger(socket, () => close(closeCodes.busy, 'The client is silent.')),
    gone: new Promise((resolve) => {
      socket.on('close', (code, reason) => {
        clearTimeout(grace);
        deadline.unsubscribe();
        resolve();
        session.disconnected(code, reason);
      });
    }),
  };
}
