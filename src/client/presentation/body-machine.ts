import { setup } from 'xstate';
import type { Cue } from '../../index.js';
import { type Blend, blendTo, recordOf, resting } from './blend.js';
import {
  type BodyMode,
  type BodyPart,
  type BodySettings,
  bodyModes,
  bodyParts,
  type OverlayKind,
  overlayKinds,
} from './body-settings.js';
import { clean, type Overlay, overlayAt, overlayBlend, overlayPeak } from './overlays.js';
import { initialSenses, type SensedView, type Senses } from './senses.js';

/** What a body can be told. */
export type BodyEvent =
  | { type: 'view'; view: SensedView; instant?: boolean }
  | { type: 'cue'; cue: Cue }
  /** The mode the game wants: `fullBody` for third person or a mirror, `hidden` for a cutscene or a menu. */
  | { type: 'mode'; mode: BodyMode; instant?: boolean }
  /** `strength` is 0 to 1, and defaults to 1. A `durationMs` of null stays until cleared. */
  | { type: 'overlay'; kind: OverlayKind; strength?: number; durationMs?: number | null; blendMs?: number }
  /** Without a `kind`, clears them all. */
  | { type: 'clearOverlay'; kind?: OverlayKind; instant?: boolean }
  /** The result of the game's ray from the camera forward: centimetres to the wall, or null for none. */
  | { type: 'wall'; distance: number | null };

/** The chart's events. Views and cues are turned into `sense` and `hit` before they get here. */
export type BodyChartEvent =
  | Exclude<BodyEvent, { type: 'view' | 'cue' }>
  | { type: 'sense'; senses: Senses; instant: boolean }
  | { type: 'hit'; amount: number }
  | { type: 'frame'; ms: number };

/** The body's context. */
export interface BodyContext {
  readonly settings: BodySettings;
  readonly nowMs: number;
  readonly senses: Senses;
  readonly wish: BodyMode;
  readonly mode: BodyMode;
  readonly parts: Readonly<Record<BodyPart, Blend>>;
  readonly overlays: Readonly<Record<OverlayKind, Overlay>>;
  readonly wallDistance: number | null;
  readonly retraction: Blend;
}

function targetMode({ wish, senses }: BodyContext): BodyMode {
  if (wish === 'hidden' || wish === 'fullBody') return wish;
  if (senses.isDead) return 'fullBody';
  return senses.states.stress === 'terrified' || senses.states.stress === 'catatonic' ? 'minimal' : wish;
}

function partsFor({ settings, parts, nowMs }: BodyContext, mode: BodyMode, fadeMs: number): BodyContext['parts'] {
  const opacity = (part: BodyPart): number => (mode === 'hidden' ? 0 : settings.modes[mode][part]);
  return recordOf(bodyParts, (part) => blendTo(parts[part], opacity(part), nowMs, fadeMs));
}

function overlaysWith(
  context: BodyContext,
  request: Omit<Extract<BodyEvent, { type: 'overlay' }>, 'type'>,
): BodyContext['overlays'] {
  const { nowMs, overlays } = context;
  const timing = context.settings.overlays[request.kind];
  const { kind, strength = 1, durationMs = timing.durationMs, blendMs = timing.blendMs } = request;
  const blend = blendTo(overlayBlend(overlays[kind], nowMs), strength, nowMs, blendMs);
  const fadesAtMs = durationMs === null ? null : nowMs + durationMs;
  return { ...overlays, [kind]: { blend, fadesAtMs, fadeMs: timing.fadeMs } };
}

function changesFor(context: BodyContext, event: BodyChartEvent): Partial<BodyContext> {
  const { settings, nowMs, overlays } = context;
  switch (event.type) {
    case 'frame':
      return { nowMs: nowMs + event.ms };
    case 'sense': {
      const { senses } = event;
      if (senses.isUnderwater === context.senses.isUnderwater) return { senses };
      // The water overlay starts to fade when the character leaves the water.
      return {
        senses,
        overlays: overlaysWith(context, { kind: 'water', ...(senses.isUnderwater && { durationMs: null }) }),
      };
    }
    case 'hit': {
      const strength = Math.min(1, overlayPeak(overlays.blood, nowMs) + event.amount / settings.bloodFullAt);
      return { overlays: overlaysWith(context, { kind: 'blood', strength }) };
    }
    case 'mode':
      return { wish: event.mode };
    case 'overlay':
      return { overlays: overlaysWith(context, event) };
    case 'clearOverlay': {
      const wiped = (kind: OverlayKind): Overlay => {
        const blendMs = event.instant ? 0 : settings.overlays[kind].blendMs;
        return { ...clean, blend: { from: overlayAt(overlays[kind], nowMs), to: 0, sinceMs: nowMs, blendMs } };
      };
      return { overlays: { ...overlays, ...recordOf(event.kind ? [event.kind] : overlayKinds, wiped) } };
    }
    case 'wall': {
      const depth = Math.max(0, 1 - (event.distance ?? Infinity) / settings.wall.reach);
      const retraction = blendTo(context.retraction, depth, nowMs, settings.wall.blendMs);
      return { wallDistance: event.distance, retraction };
    }
  }
}

function isStained({ overlays, nowMs }: BodyContext): boolean {
  return overlayKinds.some((kind) => overlayPeak(overlays[kind], nowMs) > 0);
}

const chart = setup({
  types: { context: {} as BodyContext, events: {} as BodyChartEvent, input: {} as BodySettings },
  guards: {
    isCalledFor: ({ context }, mode: BodyMode) => context.mode !== mode && targetMode(context) === mode,
    isStained: ({ context }) => isStained(context),
    isClean: ({ context }) => !isStained(context),
    isWithinReach: ({ context: { wallDistance, settings } }) => (wallDistance ?? Infinity) < settings.wall.reach,
    isClear: ({ context: { wallDistance, settings } }) =>
      (wallDistance ?? Infinity) > settings.wall.reach + Math.max(0, settings.wall.margin),
  },
});

/** The body's statechart. */
export const bodyMachine = chart.createMachine({
  id: 'body',
  type: 'parallel',
  context: ({ input: settings }) => ({
    settings,
    nowMs: 0,
    senses: initialSenses,
    wish: 'armsOnly',
    mode: 'armsOnly',
    parts: recordOf(bodyParts, (part) => resting(settings.modes.armsOnly[part])),
    overlays: recordOf(overlayKinds, () => clean),
    wallDistance: null,
    retraction: resting(0),
  }),
  on: {
    '*': {
      actions: chart.assign(({ context, event }) => {
        const next = { ...context, ...changesFor(context, event) };
        // Also cuts short a fade toward the mode that it is already in.
        return 'instant' in event && event.instant && event.type !== 'clearOverlay'
          ? { ...next, parts: partsFor(next, targetMode(next), 0) }
          : next;
      }),
    },
  },
  states: {
    visibility: {
      initial: 'armsOnly',
      always: bodyModes.map((mode) => ({ guard: { type: 'isCalledFor', params: mode }, target: `.${mode}` })),
      states: recordOf(bodyModes, (mode) => ({
        entry: chart.assign(({ context }) => ({ mode, parts: partsFor(context, mode, context.settings.fadeMs) })),
      })),
    },
    skin: {
      initial: 'clean',
      states: {
        clean: { always: { guard: 'isStained', target: 'stained' } },
        stained: { always: { guard: 'isClean', target: 'clean' } },
      },
    },
    wall: {
      initial: 'clear',
      states: {
        clear: { always: { guard: 'isWithinReach', target: 'near' } },
        near: { always: { guard: 'isClear', target: 'clear' } },
      },
    },
  },
});
