import type { Message, Order, Reply, Request } from '../protocol.js';

/** `refused` means that a server is there and does not take our token, as after a restart. */
export type LinkStatus = 'connecting' | 'live' | 'lost' | 'refused';

export interface LinkListener {
  onStatus(status: LinkStatus): void;
  onMessage(message: Exclude<Message, Reply>): void;
}

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
/** The server speaks ten times a second. */
const SILENCE_MS = 10_000;

/** The connection to the server. It reconnects by itself. */
export class Link {
  readonly #listener: LinkListener;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #socket: WebSocket | undefined;
  #nextRef = 0;
  #retryMs = FIRST_RETRY_MS;

  constructor(listener: LinkListener) {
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
      if (this.tell({ ...order, ref })) this.#waiting.set(ref, resolve);
      else resolve({ type: 'reply', ref, error: 'Not sent: there is no connection.' });
    });
  }

  #connect(): void {
    const address = new URL(`socket${location.search}`, location.href);
    address.protocol = location.protocol === 'https:' ? 'wss:' : 'ws:';
    const socket = new WebSocket(address);
    this.#socket = socket;
    // A closing handshake with a server that has vanished takes minutes, so this does not wait for one.
    const giveUp = (): void => {
      clearTimeout(silence);
      socket.onclose = socket.onmessage = null;
      socket.close();
      void this.#retry();
    };
    let silence = setTimeout(giveUp, SILENCE_MS);
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(giveUp, SILENCE_MS);
      this.#receive(JSON.parse(data));
    };
  }

  #receive(message: Message): void {
    if (message.type === 'reply') {
      this.#waiting.get(message.ref ?? -1)?.(message);
      this.#waiting.delete(message.ref ?? -1);
      return;
    }
    if (message.type === 'hello') {
      this.#retryMs = FIRST_RETRY_MS;
      this.#listener.onStatus('live');
    }
    this.#listener.onMessage(message);
  }

  async #retry(): Promise<void> {
    const error = 'The connection was lost before the answer came.';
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
