import type { Pose, ShakeShape } from './camera-settings.js';

export const shakePriorities = ['low', 'medium', 'high', 'cinematic'] as const;

/** Only the shakes of the highest priority move the camera; the others still run out on time. */
export type ShakePriority = (typeof shakePriorities)[number];

/** A shake that is playing. */
export interface Shake {
  readonly tag: string;
  readonly rank: number;
  readonly shape: ShakeShape;
  readonly scale: number;
  readonly sinceMs: number;
  /** Null for one that loops. */
  readonly untilMs: number | null;
}

/** The most shakes that play at once. */
const MAX_SHAKES = 32;

/** Adds a shake in place of any with its tag. Gives the same list back if that one outranks it. */
export function withShake(shakes: readonly Shake[], shake: Shake): readonly Shake[] {
  if (shakes.some((other) => other.tag === shake.tag && other.rank > shake.rank)) return shakes;
  const others = shakes.filter((other) => other.tag !== shake.tag);
  if (others.length < MAX_SHAKES) return [...others, shake];
  const weakest = others.reduce((least, other) => (other.rank < least.rank ? other : least));
  return weakest.rank > shake.rank ? shakes : [...others.filter((other) => other !== weakest), shake];
}

/** How far the shakes have moved the head at a time. */
export function shakeAt(shakes: readonly Shake[], nowMs: number): Pose {
  const top = Math.max(...shakes.map((shake) => shake.rank));
  const pose = { x: 0, y: 0, z: 0, pitch: 0, yaw: 0, roll: 0 };
  for (const { rank, shape, scale, sinceMs, untilMs } of shakes) {
    if (rank < top) continue;
    const strength = scale * (untilMs === null ? 1 : (untilMs - nowMs) / (untilMs - sinceMs));
    const angle = (2 * Math.PI * shape.hertz * (nowMs - sinceMs)) / 1000;
    // Unrelated frequencies on each axis look like noise, yet need no random numbers.
    const swing = (ratio: number): number => strength * Math.sin(angle * ratio);
    pose.x += shape.centimetres * swing(1);
    pose.y += shape.centimetres * swing(1.31);
    pose.z += shape.centimetres * swing(0.57) * 0.5;
    pose.pitch += shape.degrees * swing(0.83);
    pose.yaw += shape.degrees * swing(1.13);
    pose.roll += shape.degrees * swing(0.71);
  }
  return pose;
}
