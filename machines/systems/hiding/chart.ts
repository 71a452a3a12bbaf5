import { wholeTicks } from '../../engine/basics/numbers.js';
import { isOverpowered, type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { Settings } from '../../engine/specs.js';
import { cue, is } from '../../engine/state.js';
import { isRunning, startCooldown, startTimer, stopTimer } from '../../engine/timers.js';
import { pluginsAllow } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';
import { isDirectHit } from '../life/health.js';
import { findSpot, peekField, seenField, spotField } from './spot.js';

export function hidingChart(rules: Settings): RegionChart {
  const { enter, exit, peek, holdBreath } = rules.hiding as NonNullable<Settings['hiding']>;
  const forcedOut = { guard: 'isForcedOut', target: 'exposed' } as const;
  const damage = { guard: 'isDirectHit', target: 'exposed' } as const;
  const spotted = { guard: 'isEjected', target: 'exposed' } as const;
  const unhide = { target: 'exiting' } as const;
  const animationDone = { action: 'stopAnimation' } as const;
  return regionChart({
    states: {
      exposed: { entry: 'leaveSpot', on: { hide: { target: 'entering', action: 'takeSpot' } } },
      entering: {
        entry: 'startEntering',
        exit: 'stopAnimation',
        on: { unhide, animationDone, damage },
        settle: [
          forcedOut,
          { guard: 'getsIn', target: 'hidden' },
          { guard: 'isTurnedAway', target: 'exposed', action: 'interruptHide' },
        ],
      },
      hidden: {
        on: {
          unhide,
          damage,
          spotted,
          peek: { target: 'peeking', action: 'look' },
          holdBreath: { action: 'holdBreath' },
        },
        settle: forcedOut,
      },
      peeking: {
        entry: 'startPeek',
        exit: 'stopPeek',
        on: { unhide, damage, spotted, unpeek: { target: 'hidden' }, peek: { action: 'look' } },
        settle: [forcedOut, { guard: 'hasPeekedEnough', target: 'hidden' }],
      },
      exiting: {
        entry: 'startExiting',
        exit: 'stopAnimation',
        on: { animationDone, damage },
        settle: [forcedOut, { guard: 'getsOut', target: 'exposed' }],
      },
    },
    guards: {
      isDirectHit,
      isForcedOut: (state) => spotField.of(state) === null || isOverpowered(state),
      isEjected: (_, { eject }: CheckedCommand<'spotted'>) => eject === true,
      getsIn: (state) =>
        !isRunning(state, 'hiding') &&
        pluginsAllow(state, { type: 'hide', spot: spotField.of(state)?.id as string }, 'complete'),
      // Reached only when the gate has just said no.
      isTurnedAway: (state) => !isRunning(state, 'hiding'),
      getsOut: (state) => !isRunning(state, 'hiding'),
      hasPeekedEnough: (state) => !isRunning(state, 'peek'),
    },
    actions: {
      takeSpot(state, { spot }: CheckedCommand<'hide'>) {
        spotField.set(state, findSpot(state, spot) ?? null);
      },
      leaveSpot(state) {
        spotField.set(state, null);
        seenField.set(state, false);
        if (is(state, 'holdingBreath')) startCooldown(state, 'holdBreath', holdBreath.cooldown);
        stopTimer(state, 'holdBreath');
      },
      startEntering: (state) => startTimer(state, 'hiding', enter),
      startExiting: (state) => startTimer(state, 'hiding', exit),
      stopAnimation: (state) => stopTimer(state, 'hiding'),
      interruptHide: (state) => cue(state, { type: 'interrupted', activity: 'hide', reason: state.step.objection }),
      look(state, { direction }: CheckedCommand<'peek'>) {
        peekField.set(state, direction);
      },
      startPeek: (state) => startTimer(state, 'peek', peek.duration),
      stopPeek(state) {
        peekField.set(state, null);
        stopTimer(state, 'peek');
        startCooldown(state, 'peek', peek.cooldown);
      },
      holdBreath(state) {
        if (is(state, 'holdingBreath')) return;
        startTimer(state, 'holdBreath', holdBreath.duration);
        if (holdBreath.cooldown > 0)
          startCooldown(state, 'holdBreath', wholeTicks(holdBreath.duration, rules.tick) + holdBreath.cooldown);
      },
    },
  });
}
