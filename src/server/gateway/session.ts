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
import type { GatewayLimits, GatewayOptions } from './options.js';
import type { Player } from './player.js';
import { createLink, type Link } from './socket.js';

/** What the sessions of one gateway share. */
export interface SessionContext {
  readonly world: World;
  readonly limits: GatewayLimits;
  readonly scheduler: SchedulerLike;
  readonly feeds: Feeds;
  readonly roster: Roster;
  readonly authenticate: GatewayOptions['authenticate'];
  readonly players: Map<string, Player>;
  /** The links of `players`. */
  readonly links: Map<string, Link>;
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
export function startSession(context: SessionContext, socket: WebSocket, request: IncomingMessage): Link {
  let isGreeted = false;
  let playing: { player: Player; feed: Feed } | undefined;
  /** Undoes what the login has done so far, last first. */
  const undo: ((code: number, reason: string) => void)[] = [];

  const link = createLink(socket, context.limits, {
    message(message) {
      if (!isGreeted) greet(message);
      else if (!playing) link.end(closeCodes.malformed, 'Wait for the sync before sending more.');
      else if (message.type === 'host') context.messages$.next({ player: playing.player, data: message.data });
      else if (!playing.feed.receive(message)) link.end(closeCodes.malformed, 'Not a message of this protocol.');
    },
    drain: inTurn,
    ended(code, reason) {
      deadline.unsubscribe();
      for (const action of undo.splice(0).reverse()) action(code, reason);
    },
  });
  const deadline = context.scheduler.schedule(
    () => link.end(closeCodes.busy, 'The login took too long.'),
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
      link.end(closeCodes.malformed, 'The first message must be a hello, and its token text.');
    } else if (protocol !== PROTOCOL) {
      link.end(closeCodes.wrongProtocol, `This server speaks protocol ${PROTOCOL}.`);
    } else {
      logIn(token).catch((error: unknown) => {
        if (!(error instanceof VitalchartError && error.code === 'closed')) context.report(error);
        link.end(...refusalFor(error));
      });
    }
  }

  async function logIn(token: string): Promise<void> {
    const login = await context.authenticate(token, request);
    deadline.unsubscribe();
    if (!login) return link.end(closeCodes.unauthorized, 'The login was refused.');
    const { id, profile, team, max }: { id: string } & LoginOptions = typeof login === 'string' ? { id: login } : login;
    if (typeof id !== 'string' || id === '') {
      throw new VitalchartError('invalidArgument', 'authenticate must give an id as text, { id }, or nothing.');
    }
    if (!link.isOpen) return;
    const hold = await context.roster.logIn(id, { profile, team, max }, replaceEarlier);
    // A login that came with ours may have reloaded it already.
    if (context.world.get(id) !== hold.character) link.end(closeCodes.removed, 'The character has left the world.');
    if (link.isOpen) play(hold);
    else void hold.release();
  }

  function replaceEarlier({ id }: Character): void {
    context.links.get(id)?.end(closeCodes.replaced, 'The character has logged in from somewhere else.');
  }

  function play({ character, release }: CharacterHold): void {
    const { id } = character;
    undo.push(() => void release());
    // Our hold is already counted, so the character stays in the world while the socket changes.
    replaceEarlier(character);
    if (!link.isOpen) return;
    const feed = context.feeds.open(character, (message) => link.send(JSON.stringify(message)));
    const player: Player = {
      id,
      character,
      send(data) {
        if (!link.isOpen) return;
        const text = JSON.stringify({ type: 'host', data });
        inTurn(() => link.send(text));
      },
      kick: (reason = 'Removed by the server.') => link.end(closeCodes.removed, reason),
    };
    const watching = character.cues$.subscribe({ complete: () => player.kick('The character has left the world.') });
    playing = { player, feed };
    context.players.set(id, player);
    context.links.set(id, link);
    undo.push((code, reason) => {
      watching.unsubscribe();
      inTurn(feed.close);
      context.players.delete(id);
      context.links.delete(id);
      context.disconnects$.next({ player, code, reason });
    });
    context.connects$.next(player);
  }

  return link;
}
