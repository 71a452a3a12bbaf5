import type { BodyMode } from './body-settings.js';

/** The camera's states, strongest first: it is in the first one that applies. */
export const cameraStates = [
  'cutscene',
  'death',
  'peeking',
  'hiding',
  'aiming',
  'sprinting',
  'crouching',
  'stressed',
  'injured',
  'default',
] as const;

/** A state of the camera. */
export type CameraState = (typeof cameraStates)[number];

/** Where the head is: centimetres right, up and forward, and degrees up, right and clockwise. */
export interface Pose {
  x: number;
  y: number;
  z: number;
  pitch: number;
  yaw: number;
  roll: number;
}

/** Full-screen effects, each from 0 (none) to 1. */
export interface PostProcess {
  vignette: number;
  aberration: number;
  desaturation: number;
  darkness: number;
}

/** How one camera state looks. */
export interface CameraLook extends Pose, PostProcess {
  /** Multiplies the base field of view. */
  fovScale: number;
  /** The time in which 99% of the way into this look is covered. */
  blendMs: number;
  /** How far the player may look down and up, in degrees. */
  minPitch: number;
  maxPitch: number;
  /** Multiplies head bob. */
  bobScale: number;
}

/** How one kind of shake moves the head at scale 1. */
export interface ShakeShape {
  centimetres: number;
  degrees: number;
  hertz: number;
  durationMs: number;
}

/** Everything about the camera that can be tuned. */
export interface CameraSettings {
  /** The base field of view, in degrees. */
  fov: number;
  /** Multiplies shakes, head bob, breathing and the stress pulse. 0 suits a player who gets motion sick. */
  motion: number;
  states: Record<CameraState, CameraLook>;
  /** The height of the head in each posture, in centimetres from standing. */
  postures: Record<'crouching' | 'sliding' | 'prone', number>;
  /** Where the head goes for each peek, unless the spot has a `socket` of its own. */
  peeks: Record<'left' | 'right' | 'over', Pose>;
  /** Head bob for each gait: its height, and footsteps a second. */
  bob: Record<'sneak' | 'crouchWalk' | 'walk' | 'jog' | 'sprint', { centimetres: number; hertz: number }>;
  /** For each tier that shows: the swing of the field of view, its frequency, and the colour fringing. */
  stress: Record<'panicked' | 'terrified' | 'catatonic', { degrees: number; hertz: number; aberration: number }>;
  /** Injured at or under this fraction of health; the vignette then grows to `vignette` as health nears 0. */
  injury: { below: number; vignette: number };
  /** A hit of `fullAt` damage shakes at scale 1 and flashes this vignette, which fades in `fadeMs`. */
  hit: { fullAt: number; vignette: number; fadeMs: number };
  /** The nod of heavy breathing while exhausted. */
  breathing: { degrees: number; hertz: number };
  /** Darkness while the eyes close. */
  eyelids: Record<'dozing' | 'sleeping' | 'knockedOut', number>;
  /** Degrees added to the field of view for each mode of the body. */
  bodyFov: Record<BodyMode, number>;
  /** Kinds of shake. Add your own; each starts as a copy of `hit`. */
  shakes: Record<string, ShakeShape>;
}

const level: Pose = { x: 0, y: 0, z: 0, pitch: 0, yaw: 0, roll: 0 };
const clear: PostProcess = { vignette: 0, aberration: 0, desaturation: 0, darkness: 0 };
const plain: CameraLook = { ...level, ...clear, fovScale: 1, blendMs: 500, minPitch: -89, maxPitch: 89, bobScale: 1 };

export const cameraDefaults: CameraSettings = {
  fov: 90,
  motion: 1,
  states: {
    cutscene: { ...plain, fovScale: 0.8, blendMs: 1000, bobScale: 0 },
    death: { ...plain, roll: 35, blendMs: 3000, bobScale: 0, desaturation: 1, darkness: 1 },
    peeking: { ...plain, fovScale: 0.9, blendMs: 350, minPitch: -20, maxPitch: 20, vignette: 0.3, darkness: 0.1 },
    hiding: { ...plain, fovScale: 0.8, minPitch: -30, maxPitch: 30, bobScale: 0.5, vignette: 0.6, darkness: 0.35 },
    aiming: { ...plain, fovScale: 0.7, z: 5, blendMs: 250, bobScale: 0.25 },
    sprinting: { ...plain, fovScale: 1.1 },
    crouching: { ...plain, fovScale: 0.95, blendMs: 350 },
    stressed: { ...plain, fovScale: 0.95, blendMs: 1000, vignette: 0.25 },
    injured: { ...plain, roll: 2, blendMs: 1000, bobScale: 1.5, desaturation: 0.3 },
    default: plain,
  },
  postures: { crouching: -36, sliding: -50, prone: -66 },
  peeks: { left: { ...level, x: -35, roll: -10 }, right: { ...level, x: 35, roll: 10 }, over: { ...level, y: 30 } },
  bob: {
    sneak: { centimetres: 0.5, hertz: 1.1 },
    crouchWalk: { centimetres: 0.8, hertz: 1.4 },
    walk: { centimetres: 1.5, hertz: 1.8 },
    jog: { centimetres: 2.5, hertz: 2.4 },
    sprint: { centimetres: 4, hertz: 3 },
  },
  stress: {
    panicked: { degrees: 1.5, hertz: 1, aberration: 0.3 },
    terrified: { degrees: 3, hertz: 1.5, aberration: 0.6 },
    catatonic: { degrees: 4, hertz: 2, aberration: 1 },
  },
  injury: { below: 0.25, vignette: 0.8 },
  hit: { fullAt: 25, vignette: 0.6, fadeMs: 800 },
  breathing: { degrees: 0.8, hertz: 0.7 },
  eyelids: { dozing: 0.5, sleeping: 0.9, knockedOut: 0.9 },
  bodyFov: { fullBody: 0, armsOnly: 0, armsAndShadow: 0, minimal: -3, hidden: 0 },
  shakes: {
    hit: { centimetres: 4, degrees: 2, hertz: 14, durationMs: 400 },
    landing: { centimetres: 3, degrees: 0.5, hertz: 8, durationMs: 250 },
    rumble: { centimetres: 1.5, degrees: 0.4, hertz: 20, durationMs: 1000 },
  },
};
