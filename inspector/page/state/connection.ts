import type { Message, Order, Reply, Request } from '../../protocol.js';

/**
 * `silent` means that the connection is open and the server says nothing, as at a breakpoint. `refused` means that a
 * server is there and does not take our token, as after a restart.
 */
export type ConnectionStatus = 'connecting' | 'live' | 'silent' | 'lost' | 'refused';

export interface ConnectionListener {
  onStatus(status: ConnectionStatus): void;
  onMessage(message: Exclude<Message, Reply>): void;
}

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
/** The server speaks ten times a second. */
const SILENT_AFTER_MS = 1500;
const GIVE_UP_AFTER_MS = 10_000;

/** The connection to the server. It reconnects by itself. */
export class Connection {
  readonly #listener: ConnectionListener;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #socket: WebSocket | undefined;
  #nextRef = 0;
  #asOf: number | undefined;
  #retryMs = FIRST_RETRY_MS;

  constructor(listener: ConnectionListener) {
    this.#listener = listener;
    this.#connect();
  }

  /** Returns false if there is no connection. */
  tell(request: Request): boolean {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(request));
    return true;
  }

  ask(order: Order): Promise<Reply> {
    const ref = this.#nextRef++;
    return new Promise((resolve) => {
      if (this.tell({ ...order, ref, asOf: this.#asOf })) this.#waiting.set(ref, resolve);
      else resolve({ type: 'reply', ref, error: 'Not sent: there is no connection.' });
    });
  }

  #connect(): void {
    const address = new URL(`socket${location.search}`, location.href);
    address.protocol = location.protocol === 'https:' ? 'wss:' : 'ws:';
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#asOf = undefined;
    let silenceTimer: number | undefined;
    // A closing handshake with a server that has vanished takes minutes, so this does not wait for one.
    const giveUp = (): void => {
      clearTimeout(silenceTimer);
      clearTimeout(giveUpTimer);
      socket.onclose = socket.onmessage = null;
      socket.close();
      void this.#retry();
    };
    let giveUpTimer = setTimeout(giveUp, GIVE_UP_AFTER_MS);
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      clearTimeout(silenceTimer);
      clearTimeout(giveUpTimer);
      silenceTimer = window.setTimeout(() => this.#listener.onStatus('silent'), SILENT_AFTER_MS);
      giveUpTimer = setTimeout(giveUp, GIVE_UP_AFTER_MS);
      this.#listener.onStatus('live');
      this.#receive(JSON.parse(data));
    };
  }

  #receive(message: Message): void {
    if (message.type === 'reply') {
      this.#waiting.get(message.ref ?? -1)?.(message);
      this.#waiting.delete(message.ref ?? -1);
      return;
    }
    if (message.type === 'hello') this.#retryMs = FIRST_RETRY_MS;
    else this.#asOf = message.sentAt;
    this.#listener.onMessage(message);
  }

  async #retry(): Promise<void> {
    const error = 'The connection was lost before the answer came. It may or may not have run.';
    for (const [ref, resolve] of this.#waiting) resolve({ type: 'reply', ref, error });
    this.#waiting.clear();
    if (this.#retryMs === FIRST_RETRY_MS) this.#listener.onStatus('lost');
    // A WebSocket does not say why it was refused.
    const signal = AbortSignal.timeout(LAST_RETRY_MS);
    const response = await fetch(location.href, { method: 'HEAD', signal }).catch(() => undefined);
    this.#listener.onStatus(response?.status === 403 ? 'refused' : 'lost');
    setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(LAST_RETRY_MS, this.#retryMs * 2);
  }
}
