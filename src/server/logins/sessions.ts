import { type Observable, Subject } from 'rxjs';
import { SafeObservable } from '../../../actors/streams/stream.js';
import { logError, VitalchartError } from '../../../machines/engine/basics/error.js';
import { closeCodes } from '../../client/protocol.js';
import type { CharacterOf, World } from '../../index.js';
import type { LoginOptions } from '../common/login-options.js';
import { checkKeys, checkLimits, need } from '../common/option-checks.js';
import { createFeeds, type FeedsOptions, feedsOptionKeys } from '../feed/feeds.js';
import type { Keeper } from '../keeper/keeper.js';
import type { Login } from './options.js';
import { defaultRate, type Rate } from './rate-limit.js';
import { type CharacterHold, createRoster, type HoldOptions, type RosterOwner } from './roster.js';
import {
  HAS_LEFT,
  type OwnSession,
  type Player,
  type Session,
  type SessionContext,
  startSession,
  type Transport,
} from './session.js';

/** Options of {@link createSessions}. */
export interface SessionsOptions<W extends World = World> extends FeedsOptions<CharacterOf<W>> {
  world: W;
  /** Loads and saves the players. Without one, their saves stay in memory. */
  keeper?: Keeper | undefined;
  /** A client that sends more than this is disconnected. */
  limits?: Partial<Rate> | undefined;
}

/** Clients on any transport, each tied to one character. */
export interface Sessions<W extends World = World> {
  /**
   * Call this for each new connection, with whom it plays. A login that is falsy or fails closes the transport.
   * Otherwise the character is loaded, or taken over from an earlier session, and its mirror is sent a sync.
   */
  open(login: Login<W> | Promise<Login<W>>, transport: Transport): Session<CharacterOf<W>>;
  /** Who is connected, by id. */
  readonly players: ReadonlyMap<string, Player<CharacterOf<W>>>;
  /** Each client that has logged in and been sent its sync. */
  readonly connects$: Observable<Player<CharacterOf<W>>>;
  /** Each such client that ends, before its character leaves. One that a second login replaced has code 4409. */
  readonly disconnects$: Observable<{ player: Player<CharacterOf<W>>; code: number; reason: string }>;
  /** The game's own messages, from the client's `connection.send`. `data` is untrusted JSON. */
  readonly messages$: Observable<{ player: Player<CharacterOf<W>>; data: unknown }>;
  /** Failed logins, a missing gate, and what your callbacks threw. They go to `console.error` while nobody listens. */
  readonly errors$: Observable<unknown>;
  /**
   * Keeps a character in the world, loading it if need be, whether or not its player is connected: for a command to
   * someone who is offline, or to leave a body behind for a while.
   */
  hold(id: string, options?: HoldOptions<W>): Promise<CharacterHold<CharacterOf<W>>>;
  /** Closes every connection, and resolves once their characters have left and are saved. World and keeper run on. */
  close(): Promise<void>;
}

/** Checks the options that every transport has, and that there are no others but `ownKeys`. */
export function checkSessionsOptions(options: SessionsOptions, ownKeys: readonly string[]): void {
  need(typeof options?.world?.spawn === 'function', 'world', 'a world');
  checkKeys(options, ['world', 'keeper', 'limits', ...ownKeys, ...feedsOptionKeys]);
  need(options.keeper === undefined || typeof options.keeper?.join === 'function', 'keeper', 'a keeper');
}

/** Reports a failed login, and gives its close code and reason. They say whether to try again, and hide the details. */
export function refuse({ report }: SessionContext, error: unknown): [code: number, reason: string] {
  const code = error instanceof VitalchartError ? error.code : undefined;
  if (code !== 'closed') report(error);
  if (code === 'inUse') return [closeCodes.busy, 'The character is live on another server.'];
  if (code === 'storeFailed' || code === 'closed') return [closeCodes.busy, 'The character cannot be loaded now.'];
  if (code === 'invalidSave') return [closeCodes.unloadable, "The character's save cannot be read."];
  return code ? [closeCodes.unloadable, 'The character cannot be spawned.'] : [closeCodes.failed, 'The login failed.'];
}

/** Logs a session in, or closes it. */
export async function logIn(
  context: SessionContext,
  session: OwnSession,
  given: Login | Promise<Login>,
): Promise<void> {
  try {
    const login = await given;
    if (!login) return session.close(closeCodes.unauthorized, 'The login was refused.');
    const { id, profile, team, max, stats }: { id: string } & LoginOptions =
      typeof login === 'string' ? { id: login } : login;
    if (session.isOpen && !(await session.logIn(id, { profile, team, max, stats }))) session.close(...HAS_LEFT);
  } catch (error) {
    session.close(...refuse(context, error));
  }
}

/** What every transport shares, and the members that it shows its users. The options have been checked. */
export function createSessionContext(
  { world, keeper, sees, othersEveryMs, heartbeatMs, hostIntents, prediction, scheduler }: SessionsOptions,
  rate: Rate,
  owner: RosterOwner,
): [context: SessionContext, members: Omit<Sessions, 'open'>] {
  const errors$ = new Subject<unknown>();
  const report = (error: unknown): void => (errors$.observed ? errors$.next(error) : logError(error));
  /** RxJS would rethrow a listener's error from a timer, so one odd message from a player could end the process. */
  const guarded = <T>(source: Observable<T>): Observable<T> =>
    new SafeObservable<T>(report, (subscriber) => source.subscribe(subscriber));
  const context: SessionContext = {
    world,
    rate,
    scheduler,
    feeds: createFeeds(world, { sees, othersEveryMs, heartbeatMs, hostIntents, prediction, scheduler }),
    roster: createRoster({ world, keeper, scheduler, report, ...owner }),
    open: new Set(),
    players: new Map(),
    playing: new Map(),
    connects$: new Subject(),
    disconnects$: new Subject(),
    messages$: new Subject(),
    report,
  };
  context.feeds.errors$.subscribe(report);
  let closing: Promise<void> | undefined;

  function close(): Promise<void> {
    context.feeds.flush();
    for (const session of context.open) session.close(closeCodes.shutdown, 'The server is shutting down.');
    for (const stream of [context.connects$, context.disconnects$, context.messages$]) stream.complete();
    return context.roster.close();
  }

  return [
    context,
    {
      players: context.players,
      connects$: guarded(context.connects$),
      disconnects$: guarded(context.disconnects$),
      messages$: guarded(context.messages$),
      errors$: errors$.asObservable(),
      hold: context.roster.hold,
      close() {
        closing ??= close();
        return closing;
      },
    },
  ];
}

/**
 * Gives a socket that your game already has all that the gateway does: logins, takeovers, holds, limits and saving.
 *
 * @example
 * const sessions = createSessions({ world, keeper });
 * io.on('connection', (socket) => {
 *   const session = sessions.open(socket.data.id, {
 *     send: (message) => socket.emit('vitals', message),
 *     close: () => socket.disconnect(),
 *   });
 *   socket.on('vitals', session.receive).on('disconnect', session.disconnected);
 * });
 */
export function createSessions<W extends World>(options: SessionsOptions<W>): Sessions<W>;
export function createSessions(options: SessionsOptions): Sessions {
  checkSessionsOptions(options, []);
  const [context, members] = createSessionContext(options, checkLimits(options.limits, defaultRate), {
    name: 'server',
  });
  return {
    ...members,
    open(login, transport) {
      const isTransport = typeof transport?.send === 'function' && typeof transport.close === 'function';
      need(isTransport, 'transport', 'an object with the functions send and close');
      const session = startSession(context, {
        send: (message) => transport.send(message),
        close: (code, reason) => transport.close(code, reason),
      });
      void logIn(context, session, login);
      return {
        get player() {
          return session.player;
        },
        receive: session.receive,
        disconnected: session.disconnected,
      };
    },
  };
}
