import { setup } from 'xstate';
import { blendAt, recordOf, resting } from './blend.js';
import { type CameraContext, initialContext, isInjured, refocus } from './camera-context.js';
import type { CameraEvent, ShakeRequest } from './camera-events.js';
import { type CameraSettings, type CameraState, cameraStates } from './camera-settings.js';
import { rowFor, type Senses } from './senses.js';
import { shakePriorities, withShake } from './shakes.js';

/** The chart's events. Views and cues are turned into `sense` and `hit` before they get here. */
export type CameraChartEvent =
  | Exclude<CameraEvent, { type: 'view' | 'cue' }>
  | { type: 'sense'; senses: Senses; instant: boolean }
  | { type: 'hit'; amount: number }
  | { type: 'frame'; ms: number }
  | { type: 'refocus'; blendMs: number | undefined };

const appliesWhen: Record<CameraState, (context: CameraContext) => boolean> = {
  cutscene: () => false,
  death: ({ senses }) => senses.isDead,
  peeking: ({ senses }) => senses.states.hiding === 'peeking',
  hiding: ({ senses }) => senses.states.hiding === 'entering' || senses.states.hiding === 'hidden',
  aiming: ({ isAiming }) => isAiming,
  sprinting: ({ senses }) => senses.states.gait === 'sprint',
  crouching: ({ senses, settings }) => rowFor(settings.postures, senses.states.posture) !== undefined,
  stressed: ({ senses, settings }) => rowFor(settings.stress, senses.states.stress) !== undefined,
  injured: isInjured,
  default: () => true,
};

function shakesWith({ shakes, settings, nowMs }: CameraContext, request: ShakeRequest): CameraContext['shakes'] {
  const { kind, tag = kind, priority = 'medium', scale = 1 } = request;
  const shape = rowFor(settings.shakes, kind);
  const durationMs = request.durationMs === undefined ? shape?.durationMs : request.durationMs;
  if (!shape || durationMs === undefined || durationMs === 0) return shakes;
  const untilMs = durationMs === null ? null : nowMs + durationMs;
  return withShake(shakes, { tag, rank: shakePriorities.indexOf(priority), shape, scale, sinceMs: nowMs, untilMs });
}

function afterHit(context: CameraContext, amount: number): Partial<CameraContext> {
  const { hit } = context.settings;
  const scale = Math.min(1, amount / hit.fullAt);
  const from = Math.max(blendAt(context.flash, context.nowMs), scale * hit.vignette);
  return {
    shakes: shakesWith(context, { kind: 'hit', scale }),
    flash: context.senses.isNumb ? context.flash : { ...resting(0), from, sinceMs: context.nowMs, blendMs: hit.fadeMs },
  };
}

const chart = setup({
  types: { context: {} as CameraContext, events: {} as CameraChartEvent, input: {} as CameraSettings },
  guards: {
    isCalledFor: ({ context }, state: CameraState) =>
      context.state !== state && state === (context.forced ?? cameraStates.find((each) => appliesWhen[each](context))),
    isPulsing: ({ context }) => context.blends.pulse.to !== 0,
    isSteady: ({ context }) => context.blends.pulse.to === 0,
    isShaken: ({ context }) => context.shakes.length > 0,
    isStill: ({ context }) => context.shakes.length === 0,
  },
});

// Raised, so that it runs after the `always` transitions and blends toward the new state's look.
const thenRefocus = chart.raise(({ event }) => ({
  type: 'refocus',
  blendMs: 'instant' in event && event.instant ? 0 : event.type === 'postProcess' ? event.blendMs : undefined,
}));

/** The camera's statechart. */
export const cameraMachine = chart.createMachine({
  id: 'camera',
  type: 'parallel',
  context: ({ input }) => initialContext(input),
  on: {
    frame: {
      actions: chart.assign(({ context, event }) => {
        if (event.type !== 'frame') return {};
        const nowMs = context.nowMs + event.ms;
        return { nowMs, shakes: context.shakes.filter(({ untilMs }) => untilMs === null || untilMs > nowMs) };
      }),
    },
    '*': { actions: [chart.assign(({ context, event }) => changesFor(context, event)), thenRefocus] },
    refocus: {
      actions: chart.assign(({ context, event }) => (event.type === 'refocus' ? refocus(context, event.blendMs) : {})),
    },
  },
  states: {
    look: {
      initial: 'default',
      always: cameraStates.map((state) => ({ guard: { type: 'isCalledFor', params: state }, target: `.${state}` })),
      states: recordOf(cameraStates, (state) => ({ entry: chart.assign({ state }) })),
    },
    pulse: {
      initial: 'steady',
      states: {
        steady: { always: { guard: 'isPulsing', target: 'pulsing' } },
        pulsing: { always: { guard: 'isSteady', target: 'steady' } },
      },
    },
    shake: {
      initial: 'still',
      states: {
        still: { always: { guard: 'isShaken', target: 'shaking' } },
        shaking: { always: { guard: 'isStill', target: 'still' } },
      },
    },
  },
});

function changesFor(context: CameraContext, event: CameraChartEvent): Partial<CameraContext> {
  switch (event.type) {
    case 'sense':
      return { senses: event.senses };
    case 'hit':
      return afterHit(context, event.amount);
    case 'aim':
      return { isAiming: event.on };
    case 'force':
      return { forced: event.state };
    case 'socket':
      return { socket: event.pose && { ...event.pose } };
    case 'bodyMode':
      return { bodyMode: event.mode };
    case 'shake':
      return { shakes: shakesWith(context, event) };
    case 'stopShake':
      return { shakes: context.shakes.filter(({ tag }) => tag !== event.tag) };
    case 'postProcess':
      return { override: { ...event.override } };
    case 'reset':
      // The state is left for the chart to change.
      return { ...initialContext(context.settings), state: context.state };
    default:
      return {};
  }
}
