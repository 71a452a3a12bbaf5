import { type Observable, Subject } from 'rxjs';
import { type AnyActorRef, createActor } from 'xstate';
import { recordOf } from './blend.js';
import { type CameraContext, type CameraFrame, frameOf, postKeys } from './camera-context.js';
import { type CameraEvent, type CameraNotice, checkCameraEvent } from './camera-events.js';
import { type CameraChartEvent, cameraMachine } from './camera-machine.js';
import { type CameraSettings, cameraDefaults } from './camera-settings.js';
import { hitOf, isSameSenses, sensesOf } from './senses.js';
import { checkNumber, type Overrides, withDefaults } from './settings.js';

/** A first-person camera. It turns views and cues into numbers for a renderer, and changes no character. */
export interface Camera {
  /** The XState actor, for inspection. */
  readonly actor: AnyActorRef;
  readonly notices$: Observable<CameraNotice>;
  /** Throws a `VitalchartError` for a bad event, and then changes nothing. */
  send(event: CameraEvent): void;
  /** Moves time on by the length of a frame, and gives what to draw. */
  frame(elapsedMs: number): CameraFrame;
  /** Ends all shakes and stops the actor. */
  dispose(): void;
}

function noticesBetween(before: CameraContext, after: CameraContext): CameraNotice[] {
  const notices: CameraNotice[] = [];
  const moved = (key: keyof CameraContext['blends']): boolean => before.blends[key].to !== after.blends[key].to;
  if (before.state !== after.state) notices.push({ type: 'state', from: before.state, to: after.state });
  if (moved('fov')) notices.push({ type: 'fov', to: after.blends.fov.to });
  if (postKeys.some(moved) || before.override.grade !== after.override.grade) {
    const to = { ...recordOf(postKeys, (key) => after.blends[key].to), grade: after.override.grade ?? null };
    notices.push({ type: 'postProcess', to });
  }
  for (const shake of before.shakes) {
    if (!after.shakes.includes(shake)) notices.push({ type: 'shakeEnded', tag: shake.tag });
  }
  for (const shake of after.shakes) {
    if (!before.shakes.includes(shake)) notices.push({ type: 'shakeStarted', tag: shake.tag });
  }
  return notices;
}

/**
 * Starts a camera.
 *
 * @example
 * const camera = createCamera({ fov: 75 });
 * camera.send({ type: 'view', view });
 * const { fov, vignette } = camera.frame(1000 / 60);
 */
export function createCamera(overrides: Overrides<CameraSettings> = {}): Camera {
  const ownKinds = recordOf(Object.keys(overrides.shakes ?? {}), () => cameraDefaults.shakes.hit);
  const defaults = { ...cameraDefaults, shakes: { ...ownKinds, ...cameraDefaults.shakes } } as CameraSettings;
  const settings = withDefaults(defaults, overrides, ['camera']);
  const actor = createActor(cameraMachine, { input: settings }).start();
  const notices$ = new Subject<CameraNotice>();

  function sendToChart(event: CameraChartEvent): void {
    const { context: before, status } = actor.getSnapshot();
    if (status !== 'active') return;
    if (event.type === 'sense' && !event.instant && isSameSenses(event.senses, before.senses)) return;
    actor.send(event);
    for (const notice of noticesBetween(before, actor.getSnapshot().context)) notices$.next(notice);
  }

  return {
    actor,
    notices$: notices$.asObservable(),
    send(event) {
      checkCameraEvent(event, settings);
      if (event.type === 'view') sendToChart({ type: 'sense', senses: sensesOf(event.view), instant: !!event.instant });
      else if (event.type !== 'cue') sendToChart(event);
      else if (hitOf(event.cue) > 0) sendToChart({ type: 'hit', amount: hitOf(event.cue) });
      else if (event.cue.type === 'landing') sendToChart({ type: 'shake', kind: 'landing', priority: 'low' });
    },
    frame(elapsedMs) {
      sendToChart({ type: 'frame', ms: checkNumber(elapsedMs, ['elapsedMs'], 0) });
      return frameOf(actor.getSnapshot().context);
    },
    dispose() {
      for (const { tag } of actor.getSnapshot().context.shakes) sendToChart({ type: 'stopShake', tag });
      actor.stop();
      notices$.complete();
    },
  };
}
