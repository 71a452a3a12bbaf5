import type { Character } from '../../index.js';

// Apart from session.ts, so that users do not need the types of ws.

/** One logged-in socket. A reconnect makes a new player. */
export interface Player {
  readonly id: string;
  readonly character: Character;
  /** Sends any JSON to the client's `connection.messages$`. Does nothing once the socket has closed. */
  send(data: unknown): void;
  /** Closes the socket with code 4410, after which `connect` does not come back by itself. */
  kick(reason?: string): void;
}
