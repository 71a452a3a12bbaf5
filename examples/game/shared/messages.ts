/** What page and server tell each other, beside the intents and views that vitalchart carries. */
import type { Veto } from 'vitalchart';
import type { Point } from './map.js';

/** Half the angle of the guard's sight, in radians. */
export const HALF_CONE = 0.65;
/** How close one player must be to do something to another. */
export const ARMS_LENGTH = 64;

/** Up to 12 letters or digits of any script, each with its marks and joiners. */
export const NAME = /^(?:[\p{L}\p{N}][\p{M}\p{Join_Control}]{0,4}){1,12}$/u;

/** A player's id is its name after an `@`, so that nobody can log in as the guard. Undefined for a bad name. */
export function idOf(name: string): string | undefined {
  return NAME.test(name) ? `@${name.normalize()}` : undefined;
}

export function isPlayer(id: string): boolean {
  return id.startsWith('@');
}

export function nameOf(id: string): string {
  return isPlayer(id) ? id.slice(1) : `The ${id}`;
}

/**
 * From the page. It names a direction and never a position or a speed: those are the server's.
 * `stamp` is the page's own clock, which the server only hands back.
 */
export type Input = { type: 'steer'; x: number; y: number; stamp: number } | { type: 'eat' } | { type: 'respawn' };

export interface Pose extends Point {
  readonly angle: number;
}

export type Mood = 'patrolling' | 'chasing' | 'searching' | 'grabbing' | 'arresting' | 'dazed';

/** What one player sees. */
export interface Scene {
  readonly type: 'scene';
  readonly player: Pose;
  /** The time on the page's clock up to which `player` has moved: its last `stamp`, plus the time since that came. */
  readonly stamp: number;
  readonly others: readonly (Pose & { readonly id: string })[];
  readonly guard: Pose & { readonly mood: Mood; readonly range: number };
  /** While the guard holds this player: the time left to break free. */
  readonly arrestInMs: number | undefined;
}

/** From the server. */
export type Report = Scene | { type: 'refused'; vetoes: Veto[] };

/** Anyone can send anything, so every field is checked. Gives undefined for junk. */
export function parseInput(data: unknown): Input | undefined {
  const { type, x, y, stamp = 0 } = (data ?? {}) as Record<string, unknown>;
  if (type === 'eat' || type === 'respawn') return { type };
  const isSteer = type === 'steer' && isAxis(x) && isAxis(y) && Number.isFinite(stamp);
  return isSteer ? { type, x, y, stamp: stamp as number } : undefined;
}

function isAxis(value: unknown): value is number {
  return value === -1 || value === 0 || value === 1;
}
