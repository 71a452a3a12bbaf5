import { angleAt, type Blend, blendAt, blendTo, recordOf, resting, type Wave, waveAt } from './blend.js';
import type { BodyMode } from './body-settings.js';
import type { CameraSettings, CameraState, Pose, PostProcess } from './camera-settings.js';
import { initialSenses, rowFor, type Senses } from './senses.js';
import { type Shake, shakeAt } from './shakes.js';

export const poseKeys = ['x', 'y', 'z', 'pitch', 'yaw', 'roll'] as const;
export const postKeys = ['vignette', 'aberration', 'desaturation', 'darkness'] as const;
const channels = [...poseKeys, ...postKeys, 'fov', 'minPitch', 'maxPitch', 'bob', 'pulse', 'breathing'] as const;
type Channel = (typeof channels)[number];

/** Post-processing that the host lays over the camera's own. `grade` names a colour table of the renderer's. */
export interface PostProcessOverride extends Partial<PostProcess> {
  grade?: string;
}

/** What a renderer applies for one frame. Shakes, head bob and the stress pulse are already added in. */
export interface CameraFrame extends Pose, PostProcess {
  state: CameraState;
  /** In degrees. */
  fov: number;
  /** The range, in degrees, to which the player's own looking up and down should be clamped. */
  minPitch: number;
  maxPitch: number;
  /** The weight of each colour grade in use. Two are present while one fades into the other. */
  grades: Record<string, number>;
}

/** The camera's context: its inputs, and the values that are blending toward their targets. */
export interface CameraContext {
  readonly settings: CameraSettings;
  readonly nowMs: number;
  readonly state: CameraState;
  readonly senses: Senses;
  readonly isAiming: boolean;
  readonly forced: CameraState | null;
  readonly socket: Partial<Pose> | null;
  readonly bodyMode: BodyMode;
  readonly override: PostProcessOverride;
  readonly shakes: readonly Shake[];
  readonly flash: Blend;
  readonly blends: Readonly<Record<Channel, Blend>>;
  readonly grades: readonly (readonly [string, Blend])[];
  readonly stride: Wave;
  readonly heartbeat: Wave;
}

/** The context before any event. */
export function initialContext(settings: CameraSettings): CameraContext {
  const still: Wave = { turns: 0, sinceMs: 0, hertz: 0 };
  const context: CameraContext = {
    settings,
    nowMs: 0,
    state: 'default',
    senses: initialSenses,
    isAiming: false,
    forced: null,
    socket: null,
    bodyMode: 'armsOnly',
    override: {},
    shakes: [],
    flash: resting(0),
    blends: recordOf(channels, () => resting(0)),
    grades: [],
    stride: still,
    heartbeat: still,
  };
  return refocus(context, 0);
}

/** Whether health is low and no painkiller hides it. */
export function isInjured({ senses, settings }: CameraContext): boolean {
  return !senses.isNumb && senses.health <= settings.injury.below;
}

/** Where every number should end up. Effects are layered on the state, so aiming does not cure a panic. */
function targetsOf(context: CameraContext): Record<Channel, number> {
  const { settings, state, senses, override } = context;
  const look = settings.states[state];
  const states = state === 'cutscene' ? {} : senses.states;
  const isFelt = state !== 'cutscene' && state !== 'death';
  const stress = isFelt ? rowFor(settings.stress, states.stress) : undefined;
  const peek = state === 'peeking' ? (context.socket ?? rowFor(settings.peeks, senses.peek)) : undefined;
  const pose = recordOf(poseKeys, (key) => look[key] + (peek?.[key] ?? 0));
  const hurt = isFelt && isInjured(context) ? 1 - senses.health / settings.injury.below / 2 : 0;
  return {
    ...pose,
    y: pose.y + (rowFor(settings.postures, states.posture) ?? 0),
    fov: settings.fov * look.fovScale + settings.bodyFov[context.bodyMode],
    minPitch: look.minPitch,
    maxPitch: look.maxPitch,
    vignette: override.vignette ?? Math.max(look.vignette, hurt * settings.injury.vignette),
    aberration: override.aberration ?? Math.max(look.aberration, stress?.aberration ?? 0),
    desaturation: override.desaturation ?? look.desaturation,
    darkness: override.darkness ?? Math.max(look.darkness, rowFor(settings.eyelids, states.consciousness) ?? 0),
    bob: look.bobScale * (rowFor(settings.bob, senses.states.gait)?.centimetres ?? 0),
    pulse: stress?.degrees ?? 0,
    breathing: isFelt && states.stamina === 'exhausted' ? settings.breathing.degrees : 0,
  };
}

/** Points every blend at its target. `blendMs` defaults to the state's own. */
export function refocus(
  context: CameraContext,
  blendMs: number = context.settings.states[context.state].blendMs,
): CameraContext {
  const { settings, senses, nowMs, stride, heartbeat } = context;
  const targets = targetsOf(context);
  const { grade } = context.override;
  const grades = new Map(context.grades.filter(([, blend]) => blend.to > 0 || blendAt(blend, nowMs) > 0));
  if (grade !== undefined && !grades.has(grade)) grades.set(grade, resting(0));
  return {
    ...context,
    blends: recordOf(channels, (key) => blendTo(context.blends[key], targets[key], nowMs, blendMs)),
    grades: [...grades].map(([name, blend]) => [name, blendTo(blend, name === grade ? 1 : 0, nowMs, blendMs)]),
    // A wave that is dying away keeps its last frequency.
    stride: waveAt(stride, rowFor(settings.bob, senses.states.gait)?.hertz ?? stride.hertz, nowMs),
    heartbeat: waveAt(heartbeat, rowFor(settings.stress, senses.states.stress)?.hertz ?? heartbeat.hertz, nowMs),
  };
}

/** The camera's output at its present time. */
export function frameOf(context: CameraContext): CameraFrame {
  const { settings, nowMs } = context;
  const { bob, pulse, breathing, ...now } = recordOf(channels, (key) => blendAt(context.blends[key], nowMs));
  const shake = shakeAt(context.shakes, nowMs);
  const stride = angleAt(context.stride, nowMs);
  const sway: Pose = {
    ...shake,
    // The head dips at every footstep and swings sideways at every second one.
    x: shake.x + (bob / 2) * Math.sin(stride / 2),
    y: shake.y + bob * Math.sin(stride),
    pitch: shake.pitch + breathing * Math.sin((2 * Math.PI * settings.breathing.hertz * nowMs) / 1000),
  };
  const grades = context.grades.map(([name, blend]) => [name, blendAt(blend, nowMs)] as const);
  return {
    state: context.state,
    ...now,
    ...recordOf(poseKeys, (key) => now[key] + settings.motion * sway[key]),
    fov: now.fov + settings.motion * pulse * Math.sin(angleAt(context.heartbeat, nowMs)),
    vignette:
      context.override.vignette === undefined ? Math.max(now.vignette, blendAt(context.flash, nowMs)) : now.vignette,
    grades: Object.fromEntries(grades.filter(([, weight]) => weight > 0)),
  };
}
