import type { WebSocket } from 'ws';
import { createPinger } from '../../../inspector/net/sockets.js';
import { closeCodes } from '../../client/protocol.js';
import { floodReason, RateLimit } from '../logins/rate-limit.js';
import type { GatewayLimits } from './options.js';

/** One socket, held to the limits. */
export interface ClientSocket {
  readonly isOpen: boolean;
  send(text: string): void;
  /** Closes the socket, telling the peer why. Nothing more is heard from it. */
  end(code: number, reason: string): void;
  /** Called three times in each `timeoutMs`: pings the peer, or drops one that has stayed silent. */
  ping(): void;
  /** Resolves when the socket is gone. */
  readonly gone: Promise<void>;
}

/** What a socket tells its owner. */
export interface SocketListener {
  message(message: Record<string, unknown>): void;
  /** Calls `close` once the messages that are still waiting have been sent. */
  drain(close: () => void): void;
  /** Called once, as soon as either side ends the connection. */
  ended(code: number, reason: string): void;
}

/** How long a peer has to read why it was closed. */
const GRACE_MS = 1000;

/** A close frame holds 123 bytes of reason. */
function shortened(reason: string): string {
  return reason.slice(0, new TextEncoder().encodeInto(reason, new Uint8Array(123)).read);
}

/** Gives the object with a `type` that `text` is the JSON of, if it is one. */
export function parseMessage(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value?.type === 'string' ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Takes charge of a socket that has just opened. */
export function createClientSocket(socket: WebSocket, limits: GatewayLimits, listener: SocketListener): ClientSocket {
  const rateLimit = new RateLimit(limits);
  let isOpen = true;
  let grace: NodeJS.Timeout | undefined;

  function end(code: number, reason: string): void {
    if (!isOpen) return;
    isOpen = false;
    listener.drain(() => {
      if (socket.readyState === socket.CLOSED) return;
      socket.close(code, shortened(reason));
      grace = setTimeout(() => socket.terminate(), GRACE_MS);
    });
    listener.ended(code, reason);
  }

  /** Counts a frame of any kind against the rate. */
  function admit(): boolean {
    if (!rateLimit.admit()) {
      end(closeCodes.flood, floodReason(limits));
      // Otherwise we would parse the rest of the flood while waiting for its close frame.
      socket.pause();
    }
    return isOpen;
  }

  socket.on('message', (data, isBinary) => {
    if (!admit()) return;
    const message = isBinary ? undefined : parseMessage(String(data));
    if (message) listener.message(message);
    else end(closeCodes.malformed, 'A message must be JSON text: an object with a type.');
  });
  socket.on('ping', admit);
  socket.on('pong', admit);
  // ws has already sent its own close frame.
  socket.on('error', (error: NodeJS.ErrnoException) => {
    const isTooBig = error.code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH';
    end(isTooBig ? closeCodes.tooBig : closeCodes.malformed, error.message);
  });

  return {
    get isOpen() {
      return isOpen;
    },
    end,
    send(text) {
      if (socket.readyState !== socket.OPEN) return;
      if (socket.bufferedAmount <= limits.maxBufferedBytes) socket.send(text);
      else end(closeCodes.busy, `The client is more than ${limits.maxBufferedBytes} bytes behind.`);
    },
    ping: createPinger(socket, () => end(closeCodes.busy, 'The client is silent.')),
    gone: new Promise((resolve) => {
      socket.on('close', (code, reason) => {
        clearTimeout(grace);
        resolve();
        if (!isOpen) return;
        isOpen = false;
        listener.ended(code, String(reason));
      });
    }),
  };
}
