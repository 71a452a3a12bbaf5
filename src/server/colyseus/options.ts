import type { World } from '../../index.js';
import { checkLimits, need } from '../common/option-checks.js';
import { checkMs } from '../keeper/options.js';
import { defaultRate, type Rate } from '../logins/rate-limit.js';
import { checkSessionsOptions, type SessionsOptions } from '../logins/sessions.js';
import type { RoomClock } from './room-clock.js';

/** As much of a Colyseus client as is used. */
export interface ColyseusClient {
  readonly sessionId: string;
  readonly readyState?: number;
  send(type: string, message: string): void;
  leave(code?: number, reason?: string): void;
}

/** As much of a Colyseus room as is used. Those of 0.16 and 0.18 both fit. */
export interface ColyseusRoom {
  readonly clock: RoomClock;
  autoDispose?: boolean;
  onMessage(type: string, handler: (client: ColyseusClient, message: unknown) => void): unknown;
  allowReconnection(client: ColyseusClient, seconds: number): Reconnection;
}

/** What `allowReconnection` gives. It has no `reject` when it is refused outright. */
export interface Reconnection {
  then(resolved: (client: ColyseusClient) => unknown, rejected: (reason: unknown) => unknown): unknown;
  reject?: unknown;
}

/** Options of `bindRoom`. */
export interface RoomBindingOptions<W extends World = World> extends SessionsOptions<W> {
  /** A world for this room alone. The binding runs it, and disposes of it on closing. */
  world: W;
  /** How long the character of a dropped client stays in the world, waiting for it. Default: 10 000. */
  reconnectMs?: number | undefined;
}

/** Checks the arguments of `bindRoom`, and gives the numbers with their defaults. */
export function checkBinding(room: ColyseusRoom, options: RoomBindingOptions): Rate & { reconnectMs: number } {
  const isRoom = typeof room?.allowReconnection === 'function' && typeof room.clock?.setInterval === 'function';
  need(isRoom, 'room', 'a Colyseus room, as in bindRoom(this, { world })');
  // Colyseus would send drops there, and nobody could reconnect.
  need(!(room as { onDrop?: unknown }).onDrop, 'room', 'a room without onDrop, so that drops reach onLeave');
  checkSessionsOptions(options, ['reconnectMs']);
  const { world, reconnectMs = 10_000, limits } = options;
  need(!world.isRunning, 'world', 'a world of its own, not one that is already running');
  return { reconnectMs: checkMs('reconnectMs', reconnectMs, 0), ...checkLimits(limits, defaultRate) };
}
