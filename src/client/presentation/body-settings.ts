/** How much of its own body the player sees. */
export const bodyModes = ['fullBody', 'armsOnly', 'armsAndShadow', 'minimal', 'hidden'] as const;

/** A visibility mode of the body. */
export type BodyMode = (typeof bodyModes)[number];

export const bodyParts = ['hands', 'arms', 'torso', 'legs', 'shadow'] as const;

/** A part of the body that can be shown or not. */
export type BodyPart = (typeof bodyParts)[number];

export const overlayKinds = ['blood', 'water', 'mud', 'toxic'] as const;

/** Something that can cover the body. */
export type OverlayKind = (typeof overlayKinds)[number];

/** An overlay comes in over `blendMs`, stays until `durationMs` after it was applied, then goes over `fadeMs`. */
export interface OverlayTiming {
  blendMs: number;
  durationMs: number;
  fadeMs: number;
}

/** Everything about the body that can be tuned. */
export interface BodySettings {
  /** The opacity of each part in each mode that shows any. */
  modes: Record<Exclude<BodyMode, 'hidden'>, Record<BodyPart, number>>;
  /** The time a change of mode takes. */
  fadeMs: number;
  overlays: Record<OverlayKind, OverlayTiming>;
  /** The damage that covers a clean body in blood. */
  bloodFullAt: number;
  /** A wall within `reach` centimetres pulls the arms back, until it is more than `reach + margin` away. */
  wall: { reach: number; margin: number; blendMs: number };
}

export const bodyDefaults: BodySettings = {
  modes: {
    fullBody: { hands: 1, arms: 1, torso: 1, legs: 1, shadow: 1 },
    armsOnly: { hands: 1, arms: 1, torso: 0, legs: 0, shadow: 0 },
    armsAndShadow: { hands: 1, arms: 1, torso: 0, legs: 0, shadow: 1 },
    minimal: { hands: 1, arms: 0, torso: 0, legs: 0, shadow: 0 },
  },
  fadeMs: 300,
  overlays: {
    blood: { blendMs: 150, durationMs: 20_000, fadeMs: 10_000 },
    water: { blendMs: 100, durationMs: 5000, fadeMs: 8000 },
    mud: { blendMs: 600, durationMs: 30_000, fadeMs: 15_000 },
    toxic: { blendMs: 600, durationMs: 8000, fadeMs: 4000 },
  },
  bloodFullAt: 50,
  wall: { reach: 60, margin: 5, blendMs: 200 },
};
