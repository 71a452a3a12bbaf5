import type { Observable } from 'rxjs';
import { SafeObservable } from '../../../actors/streams/stream.js';
import { invalid, VitalchartError } from '../../../machines/engine/basics/error.js';
import { closeCodes, ROOM_MESSAGE } from '../../client/protocol.js';
import type { Character, CharacterOf, World } from '../../index.js';
import type { LoginOptions } from '../common/login-options.js';
import { checkKeys } from '../common/option-checks.js';
import { type PublicChange, publicViews } from '../feed/public-views.js';
import { loginOptionKeys } from '../logins/options.js';
import { floodReason, RateLimit } from '../logins/rate-limit.js';
import { type OwnSession, REPLACED, startSession } from '../logins/session.js';
import { createSessionContext, refuse, type Sessions } from '../logins/sessions.js';
import {
  type ColyseusClient,
  type ColyseusRoom,
  checkBinding,
  type Reconnection,
  type RoomBindingOptions,
} from './options.js';
import { everyClockTick } from './room-clock.js';

/** The characters of one Colyseus room. */
export interface RoomBinding<W extends World = World> extends Pick<Sessions<W>, 'hold' | 'errors$'> {
  /**
   * For `onJoin`: gives the client the character `id`, which it takes over from any other client in this room.
   * It rejects with an error fit for the client, whose `code` is a close code and whose `cause` is ours.
   */
  join(client: ColyseusClient, id: string, options?: LoginOptions<W>): Promise<CharacterOf<W>>;
  /** For `onLeave`, with both its arguments. After a drop it waits up to `reconnectMs` for the client. */
  leave(client: ColyseusClient, consentedOrCode?: boolean | number): Promise<'left' | 'reconnected'>;
  /** For `onDispose`: disposes of the world, and resolves once the players' characters are saved. */
  close(): Promise<void>;
  /** The client's character, for the room's own message handlers. */
  characterOf(client: ColyseusClient): CharacterOf<W> | undefined;
  /** Everyone's public view on subscribing, then each change, for the room's schema. No `view` means it has left. */
  readonly publicViews$: Observable<PublicChange<ReturnType<CharacterOf<W>['publicView']>>>;
}

/** A client and its session, which lasts through reconnects. */
interface Seat {
  client: ColyseusClient;
  readonly session: OwnSession;
  /** Its mirror has been sent a sync since it last connected. */
  hasMirror: boolean;
  awaited?: Reconnection | undefined;
}

const OPEN = 1;
/** Colyseus's `WITH_ERROR`. It closes an old socket with this when a reconnect finds it still open. */
const WITH_ERROR = 4002;
const MAY_TRY_RECONNECT = 4010;

/** Colyseus 0.16 says whether the client consented. Later ones give a close code, and most from 4000 up are on purpose. */
function isFinal(how: boolean | number): boolean {
  return typeof how === 'number' ? how >= 4000 && how !== WITH_ERROR && how !== MAY_TRY_RECONNECT : how;
}

/**
 * Gives the clients of a Colyseus room characters, in a world that the room's clock drives.
 *
 * @example
 * class Town extends Room {
 *   vitals = bindRoom(this, { world: createWorld(), keeper });
 *   onJoin(client, options, auth) { return this.vitals.join(client, auth.id); }
 *   onLeave(client, how) { return this.vitals.leave(client, how); }
 *   onDispose() { return this.vitals.close(); }
 * }
 */
export function bindRoom<W extends World>(room: ColyseusRoom, options: RoomBindingOptions<W>): RoomBinding<W>;
export function bindRoom(room: ColyseusRoom, options: RoomBindingOptions): RoomBinding {
  const { reconnectMs, ...rate } = checkBinding(room, options);
  const { world, keeper } = options;
  const [context, { hold, errors$, close }] = createSessionContext(options, rate, { name: 'room', keepOpen });
  /** By Colyseus's session id. */
  const seats = new Map<string, Seat>();
  /** Only a client that has sent a message has one. */
  const rateLimits = new WeakMap<ColyseusClient, RateLimit>();
  /** How many characters stay behind their players, and so keep the room from disposing of itself. */
  let keptOpen = 0;

  const running = world.run(everyClockTick(room.clock));
  running.add(
    keeper?.lost$.subscribe((lost) => world.get(lost.id) === lost && context.playing.get(lost.id)?.close(...REPLACED)),
  );
  room.onMessage(ROOM_MESSAGE, hear);

  /** Otherwise a room's last player could escape by leaving. */
  function keepOpen(): () => void {
    if (keptOpen === 0 && !room.autoDispose) return () => {};
    keptOpen++;
    room.autoDispose = false;
    return () => {
      if (--keptOpen === 0) room.autoDispose = true;
    };
  }

  function hear(client: ColyseusClient, text: unknown): void {
    const session = seats.get(client.sessionId)?.session;
    const rateLimit = rateLimits.get(client) ?? new RateLimit(rate);
    rateLimits.set(client, rateLimit);
    if (session?.player) session.receive(typeof text === 'string' ? text : undefined);
    else if (!rateLimit.admit()) client.leave(closeCodes.flood, floodReason(rate));
  }

  /** The client may stay in the room, and its mirror must not wait for verdicts. */
  function endMirror(seat: Seat): void {
    if (seat.hasMirror) seat.client.send(ROOM_MESSAGE, JSON.stringify({ type: 'end' }));
    seat.hasMirror = false;
  }

  function seat(client: ColyseusClient): Seat {
    const taken: Seat = {
      client,
      hasMirror: false,
      session: startSession(context, {
        send(message) {
          taken.hasMirror = true;
          // As text, because Colyseus's own encoding renames a key called `__proto__`.
          taken.client.send(ROOM_MESSAGE, JSON.stringify(message));
        },
        close(code, reason) {
          if (typeof taken.awaited?.reject === 'function') taken.awaited.reject(new Error('The session has ended.'));
          endMirror(taken);
          taken.client.leave(code, reason);
        },
        isSilent: () => !rateLimits.has(client),
        // Colyseus reports a closed socket only after `onJoin`.
        isClosed: () => (client.readyState ?? OPEN) !== OPEN,
      }),
    };
    seats.set(client.sessionId, taken);
    return taken;
  }

  function vacate(taken: Seat): void {
    taken.session.disconnected();
    endMirror(taken);
    if (seats.get(taken.client.sessionId) === taken) seats.delete(taken.client.sessionId);
  }

  async function join(client: ColyseusClient, id: string, loginOptions: LoginOptions): Promise<Character> {
    if (id === undefined) {
      const hint = 'A restart in devMode empties client.auth, unless onCacheRoom keeps it';
      throw invalid('invalidArgument', ['id'], `must be text, not undefined. ${hint}`);
    }
    checkKeys(loginOptions, loginOptionKeys);
    if (seats.get(client.sessionId)?.session.isOpen)
      throw new VitalchartError('misuse', 'This client already has a character: call leave(client) first.');
    const taken = seat(client);
    try {
      const character = await taken.session.logIn(id, loginOptions);
      if (character) return character;
      throw new VitalchartError('closed', 'The client or its character left during the join.');
    } catch (error) {
      vacate(taken);
      throw error;
    }
  }

  /** Keeps the character while its client is away. Gives whether it came back. */
  async function waitFor(taken: Seat, client: ColyseusClient): Promise<boolean> {
    taken.session.pause();
    taken.hasMirror = false;
    const awaited = room.allowReconnection(client, reconnectMs / 1000);
    taken.awaited = awaited;
    const back = await new Promise<ColyseusClient | undefined>((resolve) => {
      awaited.then(resolve, () => resolve(undefined));
    });
    taken.awaited = undefined;
    taken.client = back ?? taken.client;
    return back !== undefined;
  }

  return {
    join: (client, id, loginOptions = {}) =>
      join(client, id, loginOptions).catch((cause: unknown) => {
        // Colyseus sends the client both the message and the code, which must be a number.
        const [code, reason] = refuse(context, cause);
        throw Object.assign(new Error(reason, { cause }), { code });
      }),
    async leave(client, how = true) {
      const taken = seats.get(client.sessionId);
      if (taken?.session.player && !isFinal(how) && reconnectMs > 0 && (await waitFor(taken, client)))
        return 'reconnected';
      if (taken) vacate(taken);
      return 'left';
    },
    close() {
      running.unsubscribe();
      for (const { session } of seats.values())
        if (session.player) session.close(closeCodes.removed, 'The room has closed.');
      const saved = close();
      world.dispose();
      return saved;
    },
    characterOf: (client) => seats.get(client.sessionId)?.session.player?.character,
    hold,
    publicViews$: new SafeObservable(context.report, (subscriber) => publicViews(world).subscribe(subscriber)),
    errors$,
  };
}
