import { type Observable, Subject } from 'rxjs';
import { type AnyActorRef, createActor, type SnapshotFrom } from 'xstate';
import { blendAt, recordOf } from './blend.js';
import { type BodyChartEvent, type BodyEvent, bodyMachine } from './body-machine.js';
import {
  type BodyMode,
  type BodyPart,
  type BodySettings,
  bodyDefaults,
  bodyModes,
  bodyParts,
  type OverlayKind,
  overlayKinds,
} from './body-settings.js';
import { overlayAt, overlayPeak } from './overlays.js';
import { hitOf, isSameSenses, sensesOf } from './senses.js';
import { checkName, checkNumber, type Overrides, withDefaults } from './settings.js';

/** What a renderer applies to the body for one frame. Every number is from 0 to 1. */
export interface BodyFrame {
  mode: BodyMode;
  /** The opacity of each part. */
  parts: Record<BodyPart, number>;
  overlays: Record<OverlayKind, number>;
  /** All overlays together, as layers over one another. */
  coverage: number;
  nearWall: boolean;
  /** How far to pull the arms back from a wall. */
  retraction: number;
}

/** What a body reports. A `bodyMode` notice is also a camera event. */
export type BodyNotice =
  | { type: 'bodyMode'; mode: BodyMode }
  | { type: 'overlay'; kind: OverlayKind; on: boolean }
  | { type: 'wall'; near: boolean };

/** The player's own body as seen from inside. It turns views and cues into numbers, and changes no character. */
export interface Body {
  /** The XState actor, for inspection. */
  readonly actor: AnyActorRef;
  readonly notices$: Observable<BodyNotice>;
  /** Throws a `VitalchartError` for a bad event, and then changes nothing. */
  send(event: BodyEvent): void;
  /** Moves time on by the length of a frame, and gives what to draw. */
  frame(elapsedMs: number): BodyFrame;
  dispose(): void;
}

type Snapshot = SnapshotFrom<typeof bodyMachine>;

const isNearWall = (snapshot: Snapshot): boolean => snapshot.matches({ wall: 'near' });

function noticesBetween(before: Snapshot, after: Snapshot): BodyNotice[] {
  const notices: BodyNotice[] = [];
  if (before.context.mode !== after.context.mode) notices.push({ type: 'bodyMode', mode: after.context.mode });
  for (const kind of overlayKinds) {
    const isOn = ({ context }: Snapshot): boolean => overlayPeak(context.overlays[kind], context.nowMs) > 0;
    if (isOn(before) !== isOn(after)) notices.push({ type: 'overlay', kind, on: isOn(after) });
  }
  if (isNearWall(before) !== isNearWall(after)) notices.push({ type: 'wall', near: isNearWall(after) });
  return notices;
}

function frameOf(snapshot: Snapshot): BodyFrame {
  const { context } = snapshot;
  const overlays = recordOf(overlayKinds, (kind) => overlayAt(context.overlays[kind], context.nowMs));
  return {
    mode: context.mode,
    parts: recordOf(bodyParts, (part) => blendAt(context.parts[part], context.nowMs)),
    overlays,
    coverage: 1 - overlayKinds.reduce((bare, kind) => bare * (1 - overlays[kind]), 1),
    nearWall: isNearWall(snapshot),
    retraction: blendAt(context.retraction, context.nowMs),
  };
}

/** Throws for a bad event. This runs outside the actor, which an error would stop. */
function checkEvent(event: BodyEvent): void {
  checkName(event.type, ['type'], ['view', 'cue', 'mode', 'overlay', 'clearOverlay', 'wall']);
  if (event.type === 'mode') checkName(event.mode, ['mode', 'mode'], bodyModes);
  if (event.type === 'wall' && event.distance !== null) checkNumber(event.distance, ['wall', 'distance'], 0);
  if (event.type === 'clearOverlay' && event.kind !== undefined) {
    checkName(event.kind, ['clearOverlay', 'kind'], overlayKinds);
  }
  if (event.type === 'overlay') {
    checkName(event.kind, ['overlay', 'kind'], overlayKinds);
    if (event.strength !== undefined) checkNumber(event.strength, ['overlay', 'strength'], 0, 1);
    checkNumber(event.durationMs ?? 0, ['overlay', 'durationMs'], 0);
    if (event.blendMs !== undefined) checkNumber(event.blendMs, ['overlay', 'blendMs'], 0);
  }
}

/**
 * Starts a first-person body.
 *
 * @example
 * const body = createBody();
 * body.send({ type: 'overlay', kind: 'mud' });
 * const { parts, overlays } = body.frame(1000 / 60);
 */
export function createBody(overrides: Overrides<BodySettings> = {}): Body {
  const actor = createActor(bodyMachine, { input: withDefaults(bodyDefaults, overrides, ['body']) }).start();
  const notices$ = new Subject<BodyNotice>();

  function sendToChart(event: BodyChartEvent): void {
    const before = actor.getSnapshot();
    if (before.status !== 'active') return;
    if (event.type === 'sense' && !event.instant && isSameSenses(event.senses, before.context.senses)) return;
    actor.send(event);
    for (const notice of noticesBetween(before, actor.getSnapshot())) notices$.next(notice);
  }

  return {
    actor,
    notices$: notices$.asObservable(),
    send(event) {
      checkEvent(event);
      if (event.type === 'view') sendToChart({ type: 'sense', senses: sensesOf(event.view), instant: !!event.instant });
      else if (event.type !== 'cue') sendToChart(event);
      else if (hitOf(event.cue) > 0) sendToChart({ type: 'hit', amount: hitOf(event.cue) });
    },
    frame(elapsedMs) {
      sendToChart({ type: 'frame', ms: checkNumber(elapsedMs, ['elapsedMs'], 0) });
      return frameOf(actor.getSnapshot());
    },
    dispose() {
      actor.stop();
      notices$.complete();
    },
  };
}
