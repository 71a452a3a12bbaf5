import type { World } from '../../index.js';
import { checkKeys, checkPositive } from '../common/option-checks.js';
import { type FeedsOptions, feedsOptionKeys } from '../feed/feeds.js';
import { defaultLimits, need } from '../gateway/options.js';
import type { Keeper } from '../keeper/keeper.js';
import { checkMs } from '../keeper/options.js';
import type { Rate } from '../logins/rate-limit.js';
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
export interface RoomBindingOptions extends FeedsOptions {
  /** A world for this room alone. The binding runs it, and disposes of it on closing. */
  world: World;
  /** Loads and saves the players. Without one, their saves last as long as the room. */
  keeper?: Keeper | undefined;
  /** How long the character of a dropped client stays in the world, waiting for it. Default: 10 000. */
  reconnectMs?: number | undefined;
  /** A client that sends the binding more than this is disconnected. */
  limits?: Partial<Rate> | undefined;
}

/** Checks the arguments of `bindRoom`, and gives the numbers with their defaults. */
export function checkBinding(room: ColyseusRoom, options: RoomBindingOptions): Rate & { reconnectMs: number } {
  const isRoom = typeof room?.allowReconnection === 'function' && typeof room.clock?.setInterval === 'function';
  need(isRoom, 'room', 'a Colyseus room, as in bindRoom(this, { world })');
  // Colyseus would send drops there, and nobody could reconnect.
  need(!(room as { onDrop?: unknown }).onDrop, 'room', 'a room without onDrop, so that drops reach onLeave');
  need(typeof options?.world?.spawn === 'function', 'world', 'a world');
  checkKeys(options, ['world', 'keeper', 'reconnectMs', 'limits', ...feedsOptionKeys]);
  const { world, keeper, reconnectMs = 10_000, limits = {} } = options;
  need(!world.isRunning, 'world', 'a world of its own, not one that is already running');
  need(keeper === undefined || typeof keeper?.join === 'function', 'keeper', 'a keeper');
  need(typeof limits === 'object' && limits !== null, 'limits', 'an object');
  checkKeys(limits, ['messagesPerSecond', 'burst'], ['limits']);
  const limit = (key: keyof Rate): number => checkPositive(limits[key] ?? defaultLimits[key], 'limits', key);
  return {
    reconnectMs: checkMs('reconnectMs', reconnectMs, 0),
    messagesPerSecond: limit('messagesPerSecond'),
    burst: limit('burst'),
  };
}
