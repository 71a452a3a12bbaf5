import type { RawData, WebSocket } from 'ws';
import { createPinger, PINGS_PER_TIMEOUT } from './net/sockets.js';

/** With more than this unsent, a peer gets no updates until it has caught up. */
const BEHIND_BYTES = 64 * 1024;
/** Only a peer that keeps asking and never reads gets this far. */
const HOPELESS_BYTES = 4 * 1024 * 1024;
const TIMEOUT_MS = 15_000;

/** What an endpoint does with one connection. */
export interface Conversation {
  /** `message` is undefined if the frame was not JSON. */
  receive(message: unknown): void;
  /** Sends whatever is new. It is not called while the peer is behind. */
  flush(): void;
  end(): void;
}

/** One connection, which can neither hold up the world nor pile up memory, however slow or dead it is. */
export class Peer {
  readonly #socket: WebSocket;

  constructor(socket: WebSocket) {
    this.#socket = socket;
  }

  send(message: object): void {
    this.#dropIfHopeless();
    this.#socket.send(JSON.stringify(message));
  }

  /** Runs the conversation until the socket closes. */
  hold(conversation: Conversation, flushEveryMs: number): void {
    const socket = this.#socket;
    const flusher = setInterval(() => {
      if (socket.bufferedAmount <= BEHIND_BYTES) this.#safely(() => conversation.flush());
    }, flushEveryMs);
    const ping = createPinger(socket, () => socket.terminate());
    const pinger = setInterval(ping, TIMEOUT_MS / PINGS_PER_TIMEOUT);
    // ws answers each ping by itself, which fills the buffer like any other reply.
    socket.on('ping', () => this.#dropIfHopeless());
    socket.on('message', (data) => this.#safely(() => conversation.receive(parse(data))));
    socket.on('close', () => {
      clearInterval(flusher);
      clearInterval(pinger);
      conversation.end();
    });
  }

  #dropIfHopeless(): void {
    if (this.#socket.bufferedAmount > HOPELESS_BYTES) this.#socket.terminate();
  }

  /** A fault of ours costs one connection, never the game server. */
  #safely(work: () => void): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    try {
      work();
    } catch (error) {
      console.error('The vitalchart inspector dropped a connection:', error);
      this.#socket.terminate();
    }
  }
}

function parse(data: RawData): unknown {
  try {
    return JSON.parse(String(data));
  } catch {
    return undefined;
  }
}
