/** What page and server tell each other, beside the intents and views that vitalchart carries. */
import type { Veto } from 'vitalchart';
import type { Point } from './map.js';

/** Half the angle of the guard's sight, in radians. */
export const HALF_CONE = 0.65;

/** From the page. It names a direction and never a position or a speed: those are the server's. */
export type Input = { type: 'steer'; x: number; y: number } | { type: 'eat' } | { type: 'respawn' };

export interface Pose extends Point {
  readonly angle: number;
}

export type Mood = 'patrolling' | 'chasing' | 'searching' | 'grabbing' | 'arresting' | 'dazed';

export interface Scene {
  readonly type: 'scene';
  readonly player: Pose;
  readonly guard: Pose & { readonly mood: Mood; readonly range: number };
}

/** From the server. */
export type Report = Scene | { type: 'refused'; vetoes: Veto[] };

/** Anyone can send anything, so every field is checked. Gives undefined for junk. */
export function parseInput(data: unknown): Input | undefined {
  const { type, x, y } = (data ?? {}) as Record<string, unknown>;
  if (type === 'eat' || type === 'respawn') return { type };
  return type === 'steer' && isAxis(x) && isAxis(y) ? { type, x, y } : undefined;
}

function isAxis(value: unknown): value is number {
  return value === -1 || value === 0 || value === 1;
}
