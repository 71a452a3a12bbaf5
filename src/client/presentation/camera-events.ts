import type { Cue } from '../../index.js';
import { type BodyMode, bodyModes } from './body-settings.js';
import { type PostProcessOverride, poseKeys, postKeys } from './camera-context.js';
import { type CameraSettings, type CameraState, cameraStates, type Pose, type PostProcess } from './camera-settings.js';
import type { SensedView } from './senses.js';
import { checkName, checkNumber } from './settings.js';
import { type ShakePriority, shakePriorities } from './shakes.js';

/** A shake to play. */
export interface ShakeRequest {
  /** A key of the `shakes` setting. */
  kind: string;
  /** Names this shake: it replaces one with the same tag, unless that has a higher priority. Defaults to `kind`. */
  tag?: string;
  /** Defaults to `medium`. */
  priority?: ShakePriority;
  /** Defaults to 1. */
  scale?: number;
  /** Defaults to the kind's. Null loops until `stopShake`. */
  durationMs?: number | null;
}

/** What a camera can be told. */
export type CameraEvent =
  | { type: 'view'; view: SensedView; instant?: boolean }
  | { type: 'cue'; cue: Cue }
  | { type: 'aim'; on: boolean }
  /** Holds a state, such as `cutscene`, whatever the view says. Null lets go. */
  | { type: 'force'; state: CameraState | null; instant?: boolean }
  /** Where the head goes when peeking from the present spot. Null goes back to the `peeks` setting. */
  | { type: 'socket'; pose: Partial<Pose> | null }
  | { type: 'bodyMode'; mode: BodyMode }
  | ({ type: 'shake' } & ShakeRequest)
  | { type: 'stopShake'; tag: string }
  /** Null goes back to the camera's own effects. A `blendMs` of 0 is instant. */
  | { type: 'postProcess'; override: PostProcessOverride | null; blendMs?: number }
  /** The player no longer controls this character: stops all shakes and forgets everything. */
  | { type: 'reset' };

/** What a camera reports. `fov` and `postProcess` give new targets, not each step toward them. */
export type CameraNotice =
  | { type: 'state'; from: CameraState; to: CameraState }
  | { type: 'fov'; to: number }
  | { type: 'postProcess'; to: PostProcess & { grade: string | null } }
  | { type: 'shakeStarted'; tag: string }
  | { type: 'shakeEnded'; tag: string };

const types = ['view', 'cue', 'aim', 'force', 'socket', 'bodyMode', 'shake', 'stopShake', 'postProcess', 'reset'];

/** Throws for a bad event. This runs outside the actor, which an error would stop. */
export function checkCameraEvent(event: CameraEvent, settings: CameraSettings): void {
  checkName(event.type, ['type'], types);
  if (event.type === 'force' && event.state !== null) checkName(event.state, ['force', 'state'], cameraStates);
  if (event.type === 'bodyMode') checkName(event.mode, ['bodyMode', 'mode'], bodyModes);
  if (event.type === 'socket') {
    for (const [key, value] of Object.entries(event.pose ?? {})) {
      checkName(key, ['socket', 'pose'], poseKeys);
      checkNumber(value ?? 0, ['socket', 'pose', key]);
    }
  }
  if (event.type === 'shake') {
    checkName(event.kind, ['shake', 'kind'], Object.keys(settings.shakes));
    checkName(event.priority ?? 'medium', ['shake', 'priority'], shakePriorities);
    checkNumber(event.scale ?? 1, ['shake', 'scale'], 0);
    checkNumber(event.durationMs ?? 0, ['shake', 'durationMs'], 0);
  }
  if (event.type === 'postProcess') {
    checkNumber(event.blendMs ?? 0, ['postProcess', 'blendMs'], 0);
    for (const [key, value] of Object.entries(event.override ?? {})) {
      checkName(key, ['postProcess', 'override'], [...postKeys, 'grade']);
      if (key !== 'grade') checkNumber(value ?? 0, ['postProcess', 'override', key], 0, 1);
    }
  }
}
