import { BehaviorSubject, type Observable, Subject } from 'rxjs';
import { VitalchartError } from '../../machines/engine/basics/error.js';
import type { RuleNames } from '../index.js';
import { createMirror, type Mirror, type Predictor, type StrictMirror } from './mirror.js';
import { createUnpacker, PACKING } from './packing.js';
import { checkNumber } from './presentation/settings.js';
import { BROKEN, closeCodes, PROTOCOL } from './protocol.js';

/** As much of a WebSocket as is used. The browser's and that of the `ws` package both fit. */
export interface SocketLike {
  send(data: string): void;
  close(): void;
  addEventListener(type: 'open' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: (event: { code: number; reason: string }) => void): void;
}

/** Options of {@link connect}. */
export interface ConnectOptions {
  /** What the gateway's `authenticate` is given. A function is called before each try, for tickets that expire. */
  token?: string | (() => string | Promise<string>);
  /** Default: the global one, which Node 20 lacks. There, pass that of the `ws` package. */
  WebSocket?: new (
    url: string,
  ) => SocketLike;
  /** The wait before the first new try. It doubles with each failure, up to 20 times this. Default: 250. */
  retryMs?: number;
  /** How long the server may be silent before the link counts as dead, at least 3 heartbeats. Default: 15 000. */
  timeoutMs?: number;
  /** That of `vitalchart/predict`, to run ahead of a server that allows it. */
  predictor?: Predictor | undefined;
}

/** Where a connection stands. `code` and `reason` are those of the socket that closed. */
export type ConnectionStatus =
  { state: 'connecting' | 'live' } | { state: 'reconnecting' | 'closed'; code: number; reason: string };

/** A mirror on a WebSocket that reconnects by itself. */
export interface Connection<Of = Mirror> {
  readonly mirror: Of;
  /** Resolves at the first sync. Rejects, with code `refused`, if the connection closes for good before that. */
  readonly ready: Promise<Of>;
  /** The status on subscribing, then each change. It completes after `closed`. */
  readonly status$: Observable<ConnectionStatus>;
  /** The game's own messages, from the server's `player.send`. */
  readonly messages$: Observable<unknown>;
  /** Sends any JSON to the gateway's `messages$`. Gives false, and queues nothing, while the link is down. */
  send(data: unknown): boolean;
  close(): void;
}

const NORMAL = 1000;

/**
 * Connects a mirror to a gateway.
 *
 * @example
 * const mirror = await connect('wss://example.com/vitalchart', { token }).ready;
 * await mirror.request({ type: 'move', gait: 'sprint' });
 */
export function connect(url: string, options?: ConnectOptions): Connection;
/** The same, typed from the server's rules. */
export function connect<Names extends RuleNames>(
  url: string,
  options?: ConnectOptions,
): Connection<StrictMirror<Names>>;
export function connect(url: string, options: ConnectOptions = {}): Connection<unknown> {
  const Socket = options.WebSocket ?? (globalThis as ConnectOptions).WebSocket;
  if (!Socket) {
    throw new VitalchartError(
      'invalidArgument',
      "There is no global WebSocket: pass { WebSocket } from the 'ws' package.",
    );
  }
  const retryMs = checkNumber(options.retryMs ?? 250, ['retryMs'], 1, 1e8);
  let timeoutMs = checkNumber(options.timeoutMs ?? 15_000, ['timeoutMs'], 1, 1e9);
  const status$ = new BehaviorSubject<ConnectionStatus>({ state: 'connecting' });
  const messages$ = new Subject<unknown>();
  let socket: SocketLike | undefined;
  /** Counts tries, so that the late events of an abandoned socket are told from the present one's. */
  let attempt = 0;
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const mirror = createMirror({
    send: (message) => socket?.send(JSON.stringify(message)),
    predictor: options.predictor,
  });
  const ready = new Promise<Mirror>((resolve, reject) => {
    status$.subscribe((status) => {
      if (status.state === 'live') resolve(mirror);
      if (status.state === 'closed')
        reject(new VitalchartError('refused', `Not connected (${status.code}): ${status.reason}`));
    });
  });
  // A game that watches `status$` instead must not get an unhandled rejection.
  ready.catch(() => {});

  function after(ms: number, action: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  const expectTraffic = (): void => after(timeoutMs, () => drop(BROKEN, 'The server is silent.', false));

  function drop(code: number, reason: string, isFinal: boolean): void {
    if (status$.value.state === 'closed') return;
    attempt++;
    socket?.close();
    socket = undefined;
    mirror.disconnected();
    clearTimeout(timer);
    // Jitter, so that the players of a restarted server do not all come back at once.
    if (!isFinal) after(retryMs * Math.min(20, 2 ** failures++) * (0.5 + Math.random() / 2), open);
    status$.next({ state: isFinal ? 'closed' : 'reconnecting', code, reason });
    if (!isFinal) return;
    status$.complete();
    messages$.complete();
  }

  function hear(message: { type?: unknown; data?: unknown; heartbeatMs?: number } | null): void {
    if (message?.type === 'sync') timeoutMs = Math.max(timeoutMs, 3 * (Number(message.heartbeatMs) || 0));
    expectTraffic();
    if (message?.type === 'host') messages$.next(message.data);
    else mirror.receive(message);
    // A heartbeat resets the wait, not the sync, so that we still back off from a server that drops us at once.
    if (message?.type === 'beat') failures = 0;
    if (mirror.isLive && status$.value.state !== 'live') status$.next({ state: 'live' });
  }

  async function open(): Promise<void> {
    const mine = attempt;
    const fail = (what: string, error: unknown, isFinal: boolean): void => {
      if (mine === attempt) drop(BROKEN, `${what}: ${error instanceof Error ? error.message : error}`, isFinal);
    };
    expectTraffic();
    let token: string | undefined;
    try {
      token = await (typeof options.token === 'function' ? options.token() : options.token);
    } catch (error) {
      return fail('No token', error, false);
    }
    if (mine !== attempt || !Socket) return;
    try {
      socket = new Socket(url);
    } catch (error) {
      return fail('Cannot open a socket', error, true);
    }
    socket.addEventListener('open', () => {
      if (mine === attempt)
        socket?.send(JSON.stringify({ type: 'hello', protocol: PROTOCOL, packing: PACKING, token }));
    });
    const unpack = createUnpacker();
    socket.addEventListener('message', ({ data }) => {
      try {
        const frame = JSON.parse(String(data));
        for (const message of Array.isArray(frame) ? unpack(frame) : [frame]) if (mine === attempt) hear(message);
      } catch (error) {
        if (mine === attempt)
          drop(closeCodes.wrongProtocol, `The server's message cannot be read: ${(error as Error).message}`, true);
      }
    });
    // Node 22's WebSocket fires no `close` after a failed connection. Others do at once, and their code is kept.
    socket.addEventListener('error', () => {
      if (mine === attempt) after(0, () => drop(BROKEN, 'The socket failed.', false));
    });
    socket.addEventListener('close', ({ code, reason }) => {
      if (mine === attempt) drop(code, reason, code >= 4400 && code < 4500);
    });
  }

  void open();
  return {
    mirror,
    ready,
    status$: status$.asObservable(),
    messages$: messages$.asObservable(),
    send(data) {
      if (!socket || status$.value.state !== 'live') return false;
      socket.send(JSON.stringify({ type: 'host', data }));
      return true;
    },
    close: () => drop(NORMAL, 'Closed by the client.', true),
  };
}
