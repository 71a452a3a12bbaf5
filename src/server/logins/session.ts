import type { SchedulerLike, Subject } from 'rxjs';
import { invalid, quote } from '../../../machines/engine/basics/error.js';
import { BROKEN, closeCodes, type FeedMessage } from '../../client/protocol.js';
import type { Character, World } from '../../index.js';
import { afterSaved } from '../common/after-saved.js';
import type { LoginOptions } from '../common/login-options.js';
import type { Feed, Outlet } from '../feed/feed.js';
import type { Feeds } from '../feed/feeds.js';
import { floodReason, type Rate, RateLimit } from './rate-limit.js';
import type { CharacterHold, Roster } from './roster.js';

/** One client that has logged in. A reconnect makes a new player. */
export interface Player<C extends Character = Character> {
  readonly id: string;
  readonly character: C;
  /** Sends any JSON as `{ type: 'host', data }`, which `connect` gives to `messages$`. Does nothing once it has gone. */
  send(data: unknown): void;
  /** Closes its connection with code 4410, after which `connect` does not come back by itself. */
  kick(reason?: string): void;
}

/** Your end of one client's connection. */
export interface Transport {
  /** Carries a message, which is plain JSON, to the client's `mirror.receive`. */
  send(message: FeedMessage | { type: 'host'; data: unknown }): void;
  /** Hangs up. It is called at most once, and not after `disconnected`. From 4400 to 4499 the client should not retry. */
  close(code: number, reason: string): void;
}

/** The library's end of that connection. */
export interface Session<C extends Character = Character> {
  /** Undefined before the login, and after the end. */
  readonly player: Player<C> | undefined;
  /** Takes an untrusted message from the client's mirror, or its JSON text. Never throws. */
  receive(message: unknown): void;
  /** Call this when the connection has closed, even during the login. Calling it again is harmless. */
  disconnected(code?: unknown, reason?: unknown): void;
}

/** What the package's own transports add. */
export interface OwnTransport extends Transport, Pick<Outlet, 'packs'> {
  /** True while the client has no mirror that we know of. Its first message then starts the feed. */
  isSilent?(): boolean;
  /** For a transport that does not report a close during the login. */
  isClosed?(): boolean;
}

export interface OwnSession extends Session {
  readonly isOpen: boolean;
  /** Gives the client a character, which it takes over from any other. Undefined if either has left meanwhile. */
  logIn(id: string, options: LoginOptions): Promise<Character | undefined>;
  /** Sends nothing more until the client's next message, and keeps the character. */
  pause(): void;
  /** Lets go of the character, and hangs up after the messages that are still waiting. */
  close(code: number, reason: string): void;
}

/** What the sessions of one world share. */
export interface SessionContext {
  readonly world: World;
  readonly rate: Rate;
  readonly scheduler: SchedulerLike | undefined;
  readonly feeds: Feeds;
  readonly roster: Roster;
  readonly open: Set<OwnSession>;
  /** These two are by the character's id. */
  readonly players: Map<string, Player>;
  readonly playing: Map<string, OwnSession>;
  readonly connects$: Subject<Player>;
  readonly disconnects$: Subject<{ player: Player; code: number; reason: string }>;
  readonly messages$: Subject<{ player: Player; data: unknown }>;
  report(error: unknown): void;
}

export const REPLACED = [closeCodes.replaced, 'The character has logged in from somewhere else.'] as const;
export const HAS_LEFT = [closeCodes.removed, 'The character has left the world.'] as const;

/** Gives the object with a `type` that a message is, or is the JSON of. */
export function parseMessage(message: unknown): Record<string, unknown> | undefined {
  try {
    const value = typeof message === 'string' ? JSON.parse(message) : message;
    return typeof value?.type === 'string' ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Takes a connection from its login, through play, to its end. */
export function startSession(context: SessionContext, transport: OwnTransport): OwnSession {
  const rateLimit = new RateLimit(context.rate);
  let player: Player | undefined;
  let feed: Feed | undefined;
  let isConnected = true;
  /** Undoes what the login has done so far, last first. */
  const undo: ((code: number, reason: string) => void)[] = [() => context.open.delete(session)];

  function openFeed({ character }: Player): Feed {
    const send = (message: FeedMessage): void => transport.send(message);
    feed = context.feeds.open(character, Object.assign(send, { packs: transport.packs }));
    return feed;
  }

  function pause(): void {
    feed?.close();
    feed = undefined;
  }

  function end(code: number, reason: string): void {
    for (const action of undo.splice(0).reverse()) action(code, reason);
  }

  /** The game's messages and the close keep their place among the feed's. */
  function inTurn(character: Character | undefined, action: () => void): void {
    const guarded = (): void => {
      try {
        if (isConnected) action();
      } catch (error) {
        context.report(error);
      }
    };
    if (character) afterSaved(character, guarded, context.scheduler);
    else guarded();
  }

  function close(code: number, reason: string): void {
    if (!session.isOpen) return;
    const character = player?.character;
    const hangUp = (): void => {
      isConnected = false;
      pause();
      transport.close(code, reason);
    };
    // After the feed's own microtask, in which the last changes go out.
    void Promise.resolve().then(() => inTurn(character, hangUp));
    end(code, reason);
  }

  function replaceEarlier({ id }: Character): void {
    context.playing.get(id)?.close(...REPLACED);
  }

  function play({ character, release }: CharacterHold): void {
    const { id } = character;
    // Not awaited, since a store may be down.
    undo.push(() => void release());
    // Our hold is already counted, so the character stays in the world while its client changes.
    replaceEarlier(character);
    if (!session.isOpen) return;
    const joined: Player = {
      id,
      character,
      send(data) {
        if (!session.isOpen) return;
        let message = { type: 'host', data } as const;
        let isSent = false;
        inTurn(character, () => {
          isSent = true;
          transport.send(message);
        });
        // The game may change its object while this waits for a save.
        if (!isSent) message = JSON.parse(JSON.stringify(message));
      },
      kick: (reason = 'Removed by the server.') => close(closeCodes.removed, reason),
    };
    player = joined;
    if (!transport.isSilent?.()) openFeed(joined);
    if (!session.isOpen) return;
    const watching = character.cues$.subscribe({ complete: () => close(...HAS_LEFT) });
    context.players.set(id, joined);
    context.playing.set(id, session);
    undo.push((code, reason) => {
      watching.unsubscribe();
      context.players.delete(id);
      context.playing.delete(id);
      context.disconnects$.next({ player: joined, code, reason });
    });
    context.connects$.next(joined);
  }

  const session: OwnSession = {
    get player() {
      return session.isOpen ? player : undefined;
    },
    get isOpen() {
      return undo.length > 0;
    },
    pause,
    close,
    async logIn(id, options) {
      if (typeof id !== 'string' || id === '')
        throw invalid('invalidArgument', ['id'], `must be text, not ${quote(id)}`);
      const hold = await context.roster.logIn(id, options, replaceEarlier);
      // A closed client must not replace a live one. And a login that came with ours may have reloaded the character.
      if (session.isOpen && !transport.isClosed?.() && context.world.get(id) === hold.character) play(hold);
      else void hold.release();
      return player?.character;
    },
    receive(received) {
      if (!session.isOpen) return;
      if (!rateLimit.admit()) return close(closeCodes.flood, floodReason(context.rate));
      // What a mirror sends before its sync is left over from an earlier connection.
      if (!player) return;
      const message = parseMessage(received);
      if (message?.type === 'host') return context.messages$.next({ player, data: message.data });
      const isFirstSync = !feed && message?.type === 'resync';
      const current = feed ?? openFeed(player);
      if (!isFirstSync && !current.receive(message)) close(closeCodes.malformed, 'Not a message of this protocol.');
    },
    disconnected(code, reason) {
      isConnected = false;
      // The transport may go on to carry another session.
      pause();
      end(typeof code === 'number' ? code : BROKEN, typeof code === 'number' ? String(reason ?? '') : '');
    },
  };
  context.open.add(session);
  return session;
}
