import { invalid, VitalchartError } from '../../machines/engine/basics/error.js';
import type { RuleNames } from '../index.js';
import { createMirror, type Mirror, type MirrorOptions, type StrictMirror } from './mirror.js';
import { ROOM_MESSAGE } from './protocol.js';

/** As much of a joined room as is used. Those of `colyseus.js` 0.16 and `@colyseus/sdk` 0.18 both fit. */
export interface JoinedRoom {
  readonly connection: { readonly isOpen: boolean };
  send(type: string, message: string): void;
  onMessage(type: string, listener: (message: string) => void): unknown;
  onLeave(listener: (code: number, reason?: string) => void): unknown;
  onDrop?(listener: () => void): unknown;
  onReconnect?(listener: () => void): unknown;
}

/** The room that a mirror follows now, and how to fail the call that is waiting for its first sync. */
interface RoomLink {
  room: JoinedRoom;
  refuse(reason: string): void;
}

const links = new WeakMap<Mirror, RoomLink>();

/**
 * Mirrors the character that `bindRoom` gave this client. It resolves at the first sync, and rejects with code
 * `refused` if the room is left before that. Pass the mirror of an earlier room to keep it and its subscriptions, or
 * `{ predictor }` for a new one that predicts.
 *
 * @example
 * const mirror = await mirrorRoom(await client.joinOrCreate('town'));
 */
export function mirrorRoom(room: JoinedRoom, earlier?: Mirror | Pick<MirrorOptions, 'predictor'>): Promise<Mirror>;
/** The same, typed from the server's rules. */
export function mirrorRoom<Names extends RuleNames>(
  room: JoinedRoom,
  earlier?: Mirror | Pick<MirrorOptions, 'predictor'>,
): Promise<StrictMirror<Names>>;
export async function mirrorRoom(
  room: JoinedRoom,
  earlier?: Mirror | Pick<MirrorOptions, 'predictor'>,
): Promise<unknown> {
  if (typeof room?.onLeave !== 'function') {
    throw invalid('invalidArgument', ['room'], 'expected a joined Colyseus room; await the join first');
  }
  const isNew = earlier === undefined || Object.hasOwn(earlier ?? {}, 'predictor');
  if (!isNew && !links.has(earlier as Mirror)) {
    throw invalid('invalidArgument', ['earlier'], 'expected a mirror that mirrorRoom gave, or { predictor }');
  }
  if (!room.connection.isOpen) throw new VitalchartError('refused', 'The room has already been left.');
  const mirror: Mirror = isNew
    ? createMirror({
        ...earlier,
        send: (message) => links.get(mirror)?.room.send(ROOM_MESSAGE, JSON.stringify(message)),
      })
    : (earlier as Mirror);

  return new Promise((resolve, reject) => {
    const link: RoomLink = { room, refuse: (reason) => reject(new VitalchartError('refused', reason)) };
    const isCurrent = (): boolean => links.get(mirror) === link;
    const askForSync = (): void => room.send(ROOM_MESSAGE, JSON.stringify({ type: 'resync' }));
    links.get(mirror)?.refuse('The mirror has moved to another room.');
    links.set(mirror, link);
    mirror.disconnected();

    room.onMessage(ROOM_MESSAGE, (text) => {
      if (!isCurrent()) return;
      try {
        const message = JSON.parse(text);
        if (message?.type === 'end') mirror.disconnected();
        else mirror.receive(message);
      } catch (error) {
        link.refuse(`The server's message cannot be read: ${(error as Error).message}`);
      }
      if (mirror.isLive) resolve(mirror);
    });
    room.onLeave((code, reason) => {
      if (isCurrent()) mirror.disconnected();
      link.refuse(`The room was left (${code})${reason ? `: ${reason}` : '.'}`);
    });
    room.onDrop?.(() => isCurrent() && mirror.disconnected());
    room.onReconnect?.(() => isCurrent() && askForSync());
    askForSync();
  });
}
