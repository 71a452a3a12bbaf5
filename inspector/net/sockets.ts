/** What the inspector and the gateway both do with WebSockets. */
import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';

/** We count pings and not time, so that a stall of the server drops nobody. */
export const PINGS_PER_TIMEOUT = 3;

/**
 * Gives a function to call `PINGS_PER_TIMEOUT` times in each timeout. It pings a peer that has been silent since the
 * last call, and reports one that has left that many pings unanswered.
 */
export function createPinger(socket: WebSocket, onSilent: () => void): () => void {
  let unanswered = 0;
  const hear = (): void => {
    unanswered = -1;
  };
  socket.on('message', hear).on('ping', hear).on('pong', hear);
  return () => {
    if (++unanswered > PINGS_PER_TIMEOUT) onSilent();
    else if (unanswered > 0 && socket.readyState === socket.OPEN) socket.ping();
  };
}

/** Answers a request for a WebSocket with an HTTP error. */
export function refuseUpgrade(stream: Duplex, status: number, reason = ''): void {
  stream.on('error', () => {});
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: ${reason.length}`;
  stream.end(`${head}\r\n\r\n${reason}`, () => stream.destroy());
}
