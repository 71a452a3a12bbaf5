import type { SchedulerLike } from 'rxjs';
import { closeCodes, ROOM_MESSAGE } from '../../client/protocol.js';
import type { Character } from '../../index.js';
import { afterSaved } from '../common/after-saved.js';
import type { Feed } from '../feed/feed.js';
import type { Feeds } from '../feed/feeds.js';
import type { CharacterHold } from '../logins/roster.js';
import type { ColyseusClient, Reconnection } from './options.js';

/** A Colyseus client and its character. It lasts through reconnects. */
export interface ColyseusSession {
  readonly character: Character;
  /** Starts the feed, with a sync. A client that has no mirror never asks for it, and so is sent nothing. */
  openFeed(client: ColyseusClient): Feed;
  /** Takes an untrusted message. Gives false for one that is not of the protocol. */
  receive(client: ColyseusClient, message: Record<string, unknown> | undefined): boolean;
  /** Keeps the character while the client is away. Gives whether it came back. */
  wait(reconnection: Reconnection): Promise<boolean>;
  /** Lets go of the character, and leaves the client in the room. */
  end(): void;
  /** Lets go of the character, and disconnects the client with no way back. */
  kick(code: number, reason: string): void;
}

/** Gives a client the held character. `ended` is called once, before the character is let go. */
export function createColyseusSession(
  first: ColyseusClient,
  hold: CharacterHold,
  feeds: Feeds,
  scheduler: SchedulerLike | undefined,
  ended: () => void,
): ColyseusSession {
  const { character } = hold;
  let present = first;
  let feed: Feed | undefined;
  let awaited: Reconnection | undefined;
  const watching = character.cues$.subscribe({
    complete: () => session.kick(closeCodes.removed, 'The character has left the world.'),
  });
  let isOver = false;

  function closeFeed(): void {
    feed?.close();
    feed = undefined;
  }

  function endFeed(): void {
    const wasFed = feed !== undefined;
    closeFeed();
    // The client may stay in the room, and its mirror must not wait for verdicts.
    if (wasFed) present.send(ROOM_MESSAGE, JSON.stringify({ type: 'end' }));
  }

  function letGo(): void {
    if (isOver) return;
    isOver = true;
    watching.unsubscribe();
    if (typeof awaited?.reject === 'function') awaited.reject(new Error('The session has ended.'));
    ended();
    // Not awaited: Colyseus keeps a leaving client's socket open until `onLeave` is done, and a store may be down.
    void hold.release();
  }

  const session: ColyseusSession = {
    character,
    openFeed(client) {
      // As text, because Colyseus's own encoding renames a key called `__proto__`.
      feed = feeds.open(character, (message) => client.send(ROOM_MESSAGE, JSON.stringify(message)));
      return feed;
    },
    receive(client, message) {
      if (feed) return feed.receive(message);
      const opened = session.openFeed(client);
      return message?.type === 'resync' || opened.receive(message);
    },
    async wait(reconnection) {
      closeFeed();
      awaited = reconnection;
      const back = await new Promise<ColyseusClient | undefined>((resolve) => {
        reconnection.then(resolve, () => resolve(undefined));
      });
      awaited = undefined;
      present = back ?? present;
      return back !== undefined;
    },
    end() {
      endFeed();
      letGo();
    },
    kick(code, reason) {
      const hangUp = (): void => {
        endFeed();
        present.leave(code, reason);
      };
      // After the feed's own microtask, in which the last changes go out.
      queueMicrotask(() => afterSaved(character, hangUp, scheduler));
      letGo();
    },
  };
  return session;
}
