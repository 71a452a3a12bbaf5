import { type Observable, Subject } from 'rxjs';
import { SafeObservable } from '../../../actors/streams/stream.js';
import { invalid, logError, quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import { closeCodes, ROOM_MESSAGE } from '../../client/protocol.js';
import type { Character } from '../../index.js';
import { checkKeys } from '../common/option-checks.js';
import { createFeeds } from '../feed/feeds.js';
import { type PublicChange, publicViews } from '../feed/public-views.js';
import { parseMessage } from '../gateway/client-socket.js';
import { refusalFor } from '../gateway/session.js';
import { type LoginOptions, loginOptionKeys } from '../logins/options.js';
import { floodReason, RateLimit } from '../logins/rate-limit.js';
import { type CharacterHold, createRoster, type HoldOptions } from '../logins/roster.js';
import { type ColyseusClient, type ColyseusRoom, checkBinding, type RoomBindingOptions } from './options.js';
import { everyClockTick } from './room-clock.js';
import { type ColyseusSession, createColyseusSession } from './session.js';

/** The characters of one Colyseus room. */
export interface RoomBinding {
  /**
   * For `onJoin`: gives the client the character `id`, which it takes over from any other client in this room.
   * It rejects with an error fit for the client, whose `code` is a close code and whose `cause` is ours.
   */
  join(client: ColyseusClient, id: string, options?: LoginOptions): Promise<Character>;
  /** For `onLeave`, with both its arguments. After a drop it waits up to `reconnectMs` for the client. */
  leave(client: ColyseusClient, consentedOrCode?: boolean | number): Promise<'left' | 'reconnected'>;
  /** For `onDispose`: disposes of the world, and resolves once the players' characters are saved. */
  close(): Promise<void>;
  /** The client's character, for the room's own message handlers. */
  characterOf(client: ColyseusClient): Character | undefined;
  /** Keeps a character in the world, loading it if need be, whether or not its player is connected. */
  hold(id: string, options?: HoldOptions): Promise<CharacterHold>;
  /** Everyone's public view on subscribing, then each change, for the room's schema. No `view` means it has left. */
  readonly publicViews$: Observable<PublicChange>;
  /** Failed joins, a missing gate, and what `sees` or a listener threw. They go to `console.error` while nobody listens. */
  readonly errors$: Observable<unknown>;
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
export function bindRoom(room: ColyseusRoom, options: RoomBindingOptions): RoomBinding {
  const { reconnectMs, ...rate } = checkBinding(room, options);
  const { world, keeper, reconnectMs: _, limits: __, ...feedsOptions } = options;
  const feeds = createFeeds(world, feedsOptions);
  const roster = createRoster({ world, keeper, owner: 'room', scheduler: options.scheduler, report, keepOpen });
  const errors$ = new Subject<unknown>();
  const bySessionId = new Map<string, ColyseusSession>();
  const byCharacter = new Map<Character, ColyseusSession>();
  /** The sessions whose join is under way, each with whether its client has left meanwhile. */
  const joining = new Map<string, { hasLeft: boolean }>();
  /** Only a client that has sent a message has one. */
  const rateLimits = new WeakMap<ColyseusClient, RateLimit>();
  /** How many characters stay behind their players, and so keep the room from disposing of itself. */
  let keptOpen = 0;
  let closing: Promise<void> | undefined;

  const running = world.run(everyClockTick(room.clock));
  running.add(feeds.errors$.subscribe(report));
  running.add(keeper?.lost$.subscribe(replace));
  room.onMessage(ROOM_MESSAGE, hear);

  function report(error: unknown): void {
    if (errors$.observed) errors$.next(error);
    else logError(error);
  }

  /** Otherwise a room's last player could escape by leaving. */
  function keepOpen(): () => void {
    if (keptOpen === 0 && !room.autoDispose) return () => {};
    keptOpen++;
    room.autoDispose = false;
    return () => {
      if (--keptOpen === 0) room.autoDispose = true;
    };
  }

  function replace(character: Character): void {
    byCharacter.get(character)?.kick(closeCodes.replaced, 'The character has logged in from somewhere else.');
  }

  function admit(client: ColyseusClient): boolean {
    const rateLimit = rateLimits.get(client) ?? new RateLimit(rate);
    rateLimits.set(client, rateLimit);
    return rateLimit.admit();
  }

  function hear(client: ColyseusClient, text: unknown): void {
    const session = bySessionId.get(client.sessionId);
    const kick = (code: number, reason: string): void =>
      session ? session.kick(code, reason) : client.leave(code, reason);
    if (!admit(client)) kick(closeCodes.flood, floodReason(rate));
    else if (session && !session.receive(client, typeof text === 'string' ? parseMessage(text) : undefined)) {
      kick(closeCodes.malformed, 'Not a message of this protocol.');
    }
  }

  function startSession(client: ColyseusClient, hold: CharacterHold): void {
    const { character } = hold;
    // Our hold is already counted, so the character stays in the world while its client changes.
    replace(character);
    const session = createColyseusSession(client, hold, feeds, options.scheduler, () => {
      bySessionId.delete(client.sessionId);
      byCharacter.delete(character);
    });
    bySessionId.set(client.sessionId, session);
    byCharacter.set(character, session);
    // If the client sent a message before it had a character, its mirror is still waiting for a sync.
    if (rateLimits.has(client)) session.openFeed(client);
  }

  async function join(client: ColyseusClient, id: string, loginOptions: LoginOptions): Promise<Character> {
    if (typeof id !== 'string' || id === '') {
      const hint = id === undefined ? '. A restart in devMode empties client.auth, unless onCacheRoom keeps it' : '';
      throw invalid('invalidArgument', ['id'], `must be text, not ${quote(id)}${hint}`);
    }
    checkKeys(loginOptions, loginOptionKeys);
    const { sessionId } = client;
    if (bySessionId.has(sessionId) || joining.has(sessionId)) {
      throw new VitalchartError('misuse', 'This client already has a character: call leave(client) first.');
    }
    const attempt = { hasLeft: false };
    joining.set(sessionId, attempt);
    const hold = await roster.logIn(id, loginOptions, replace).finally(() => joining.delete(sessionId));
    // Colyseus reports a closed socket only after `onJoin`. Check now, or a closed client could replace a live one.
    if (attempt.hasLeft || (client.readyState ?? OPEN) !== OPEN || world.get(id) !== hold.character) {
      void hold.release();
      throw new VitalchartError('closed', 'The client or its character left during the join.');
    }
    startSession(client, hold);
    return hold.character;
  }

  async function close(): Promise<void> {
    running.unsubscribe();
    for (const session of bySessionId.values()) session.kick(closeCodes.removed, 'The room has closed.');
    const saved = roster.close();
    world.dispose();
    await saved;
  }

  return {
    join: (client, id, loginOptions = {}) =>
      join(client, id, loginOptions).catch((cause: unknown) => {
        if (!(cause instanceof VitalchartError && cause.code === 'closed')) report(cause);
        // Colyseus sends the client both the message and the code, which must be a number.
        const [code, reason] = refusalFor(cause);
        throw Object.assign(new Error(reason, { cause }), { code });
      }),
    async leave(client, how = true) {
      const attempt = joining.get(client.sessionId);
      if (attempt) attempt.hasLeft = true;
      const session = bySessionId.get(client.sessionId);
      if (session && !isFinal(how) && reconnectMs > 0) {
        if (await session.wait(room.allowReconnection(client, reconnectMs / 1000))) return 'reconnected';
      }
      session?.end();
      return 'left';
    },
    close() {
      closing ??= close();
      return closing;
    },
    characterOf: (client) => bySessionId.get(client.sessionId)?.character,
    hold: roster.hold,
    publicViews$: new SafeObservable(report, (subscriber) => publicViews(world).subscribe(subscriber)),
    errors$: errors$.asObservable(),
  };
}
