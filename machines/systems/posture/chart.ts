import { TOO_WEAK } from '../../engine/basics/tags.js';
import { Field } from '../../engine/field.js';
import { type Guard, type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { Settings } from '../../engine/specs.js';
import { is, type State } from '../../engine/state.js';
import { isRunning, startCooldown, startTimer, stopTimer } from '../../engine/timers.js';
import { narrowVetoes, pluginsAllow, standingVetoes } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';
import type { Posture } from '../../types/names.js';
import { findSpot, kindOf } from '../hiding/spot.js';

/** It is prone from having been down, and has yet to try standing up. */
export const flooredField = new Field({
  key: 'floored',
  forPrediction: 'all',
  initial: false,
  clearedBy: 'respawn',
});

function asksFor(posture: Posture): Guard {
  return (_, { to }: CheckedCommand<'posture'>) => to === posture;
}

function spotWants(posture: Posture): Guard {
  return (state, { spot }: CheckedCommand<'hide'>) =>
    state.situation.posture !== posture && kindOf(state, findSpot(state, spot) ?? null)?.posture === posture;
}

function isFloored(state: State): boolean {
  return is(state, 'down') || is(state, 'knockedDown');
}

function isRefused(state: State, to: Posture): boolean {
  return standingVetoes(state, 'posture').length > 0 || narrowVetoes(state, 'posture', [to]).length > 0;
}

/** Whatever refuses a slide, a climb or a vault also ends it. Being floored ends it prone instead. */
function mustStop(state: State): boolean {
  return !isFloored(state) && (state.situation.meets(TOO_WEAK) || isRefused(state, state.situation.posture));
}

function isBackFromDown(state: State): boolean {
  return flooredField.of(state) && !isFloored(state);
}

export function postureChart({ posture: settings, hiding }: Settings): RegionChart {
  const spotPostures = Object.values(hiding?.spots ?? {}).map((kind) => kind.posture);
  return regionChart({
    on: {
      hide: [
        spotPostures.includes('standing') && { guard: 'hidesStanding', target: 'standing' },
        spotPostures.includes('crouching') && { guard: 'hidesCrouching', target: 'crouching' },
        spotPostures.includes('prone') && { guard: 'hidesProne', target: 'prone' },
      ],
      respawn: { guard: 'isNotStanding', target: 'standing' },
    },
    settle: { guard: 'isForcedProne', target: 'prone' },
    states: {
      standing: {
        on: {
          posture: [
            { guard: 'crouches', target: 'crouching', action: 'pace' },
            { guard: 'slides', target: 'sliding', action: 'pace' },
            { guard: 'climbs', target: 'climbing', action: 'pace' },
            { guard: 'vaults', target: 'vaulting', action: 'pace' },
          ],
        },
      },
      crouching: {
        on: {
          posture: [
            { guard: 'stands', target: 'standing', action: 'pace' },
            { guard: 'liesDown', target: 'prone', action: 'pace' },
          ],
        },
      },
      prone: {
        exit: 'forgetFall',
        on: { posture: { guard: 'crouches', target: 'crouching', action: 'pace' } },
        settle: [
          { guard: 'hasGoneDown', action: 'rememberFall' },
          { guard: 'hasRoomToStand', target: 'standing' },
          { guard: 'staysProne', action: 'forgetFall' },
        ],
      },
      sliding: { entry: 'startSlide', exit: 'stopMove', settle: { guard: 'isMoveOver', target: 'crouching' } },
      vaulting: { entry: 'startVault', exit: 'stopMove', settle: { guard: 'isMoveOver', target: 'standing' } },
      climbing: {
        exit: 'restFromClimb',
        on: { posture: { guard: 'stands', target: 'standing', action: 'pace' } },
        settle: { guard: 'losesGrip', target: 'standing' },
      },
    },
    guards: {
      stands: asksFor('standing'),
      crouches: asksFor('crouching'),
      liesDown: asksFor('prone'),
      slides: asksFor('sliding'),
      climbs: asksFor('climbing'),
      vaults: asksFor('vaulting'),
      hidesStanding: spotWants('standing'),
      hidesCrouching: spotWants('crouching'),
      hidesProne: spotWants('prone'),
      isNotStanding: (state) => state.situation.posture !== 'standing',
      isForcedProne: (state) => state.situation.posture !== 'prone' && isFloored(state),
      hasGoneDown: (state) => !flooredField.of(state) && is(state, 'down'),
      hasRoomToStand: (state) =>
        isBackFromDown(state) &&
        !isRefused(state, 'standing') &&
        pluginsAllow(state, { type: 'posture', to: 'standing' }, 'start'),
      // Reached only when the gate has just said no.
      staysProne: isBackFromDown,
      isMoveOver: (state) => mustStop(state) || (!isRunning(state, 'posture') && !isFloored(state)),
      losesGrip: mustStop,
    },
    actions: {
      pace: (state) => startCooldown(state, 'posture', settings.cooldown),
      startSlide: (state) => startTimer(state, 'posture', settings.sliding.duration),
      startVault: (state) => startTimer(state, 'posture', settings.vaulting.duration),
      stopMove: (state) => stopTimer(state, 'posture'),
      restFromClimb: (state) => startCooldown(state, 'climb', settings.climbing.cooldown),
      rememberFall: (state) => flooredField.set(state, true),
      forgetFall: (state) => flooredField.set(state, false),
    },
  });
}
