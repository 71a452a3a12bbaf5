import type { IncomingMessage } from 'node:http';
import type { SchedulerLike, Subject } from 'rxjs';
import type { WebSocket } from 'ws';
import { VitalchartError } from '../../../machines/engine/basics/error.js';
import { closeCodes, PROTOCOL } from '../../client/protocol.js';
import type { Character, World } from '../../index.js';
import { afterSaved } from '../common/after-saved.js';
import type { Feed } from '../feed/feed.js';
import type { Feeds } from '../feed/feeds.js';
import type { LoginOptions } from '../logins/options.js';
import type { CharacterHold, Roster } from '../logins/roster.js';
import { type ClientSocket, createClientSocket } from './client-socket.js';
import type { GatewayLimits, GatewayOptions } from './options.js';
import type { Player } from './player.js';

/** What the sessions of one gateway share. */
export interface SessionContext {
  readonly world: World;
  readonly limits: GatewayLimits;
  readonly scheduler: SchedulerLike;
  readonly feeds: Feeds;
  readonly roster: Roster;
  readonly authenticate: GatewayOptions['authenticate'];
  readonly players: Map<string, Player>;
  /** The sockets of `players`. */
  readonly clients: Map<string, ClientSocket>;
  readonly connects$: Subject<Player>;
  readonly disconnects$: Subject<{ player: Player; code: number; reason: string }>;
  readonly messages$: Subject<{ player: Player; data: unknown }>;
  report(error: unknown): void;
}

/** The close code and reason for a failed login. They say whether to try again, and hide the error's details. */
export function refusalFor(error: unknown): [code: number, reason: string] {
  const code = error instanceof VitalchartError ? error.code : undefined;
  if (code === 'inUse') return [closeCodes.busy, 'The character is live on another server.'];
  if (code === 'storeFailed' || code === 'closed') return [closeCodes.busy, 'The character cannot be loaded now.'];
  if (code === 'invalidSave') return [closeCodes.unloadable, "The character's save cannot be read."];
  return code ? [closeCodes.unloadable, 'The character cannot be spawned.'] : [closeCodes.failed, 'The login failed.'];
}

/** Takes a socket from its hello, through play, to its end. */
export function startSession(context: SessionContext, socket: WebSocket, request: IncomingMessage): ClientSocket {
  let isGreeted = false;
  let playing: { player: Player; feed: Feed } | undefined;
  /** Undoes what the login has done so far, last first. */
  const undo: ((code: number, reason: string) => void)[] = [];

  const client = createClientSocket(socket, context.limits, {
    message(message) {
      if (!isGreeted) greet(message);
      else if (!playing) client.end(closeCodes.malformed, 'Wait for the sync before sending more.');
      else if (message.type === 'host') context.messages$.next({ player: playing.player, data: message.data });
      else if (!playing.feed.receive(message)) client.end(closeCodes.malformed, 'Not a message of this protocol.');
    },
    drain: inTurn,
    ended(code, reason) {
      deadline.unsubscribe();
      for (const action of undo.splice(0).reverse()) action(code, reason);
    },
  });
  const deadline = context.scheduler.schedule(
    () => client.end(closeCodes.busy, 'The login took too long.'),
    context.limits.helloTimeoutMs,
  );

  /** The game's messages and the close keep their place among the feed's. */
  function inTurn(action: () => void): void {
    if (playing) afterSaved(playing.player.character, action, context.scheduler);
    else action();
  }

  function greet({ type, protocol, token = '' }: Record<string, unknown>): void {
    isGreeted = true;
    if (type !== 'hello' || typeof token !== 'string') {
      client.end(closeCodes.malformed, 'The first message must be a hello, and its token text.');
    } else if (protocol !== PROTOCOL) {
      client.end(closeCodes.wrongProtocol, `This server speaks protocol ${PROTOCOL}.`);
    } else {
      logIn(token).catch((error: unknown) => {
        if (!(error instanceof VitalchartError && error.code === 'closed')) context.report(error);
        client.end(...refusalFor(error));
      });
    }
  }

  async function logIn(token: string): Promise<void> {
    const login = await context.authenticate(token, request);
    deadline.unsubscribe();
    if (!login) return client.end(closeCodes.unauthorized, 'The login was refused.');
    const { id, profile, team, max, stats }: { id: string } & LoginOptions =
      typeof login === 'string' ? { id: login } : login;
    if (typeof id !== 'string' || id === '') {
      throw new VitalchartError('invalidArgument', 'authenticate must give an id as text, { id }, or nothing.');
    }
    if (!client.isOpen) return;
    const hold = await context.roster.logIn(id, { profile, team, max, stats }, replaceEarlier);
    // A login that came with ours may have reloaded it already.
    if (context.world.get(id) !== hold.character) client.end(closeCodes.removed, 'The character has left the world.');
    if (client.isOpen) play(hold);
    else void hold.release();
  }

  function replaceEarlier({ id }: Character): void {
    context.clients.get(id)?.end(closeCodes.replaced, 'The character has logged in from somewhere else.');
  }

  function play({ character, release }: CharacterHold): void {
    const { id } = character;
    undo.push(() => void release());
    // Our hold is already counted, so the character stays in the world while the socket changes.
    replaceEarlier(character);
    if (!client.isOpen) return;
    const feed = context.feeds.open(character, (message) => client.send(JSON.stringify(message)));
    const player: Player = {
      id,
      character,
      send(data) {
        if (!client.isOpen) return;
        const text = JSON.stringify({ type: 'host', data });
        inTurn(() => client.send(text));
      },
      kick: (reason = 'Removed by the server.') => client.end(closeCodes.removed, reason),
    };
    const watching = character.cues$.subscribe({ complete: () => player.kick('The character has left the world.') });
    playing = { player, feed };
    context.players.set(id, player);
    context.clients.set(id, client);
    undo.push((code, reason) => {
      watching.unsubscribe();
      inTurn(feed.close);
      context.players.delete(id);
      context.clients.delete(id);
      context.disconnects$.next({ player, code, reason });
    });
    context.connects$.next(player);
  }

  return client;
}
