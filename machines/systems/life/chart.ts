import { gaugeValue, isUndisturbed } from '../../engine/gauges.js';
import { type RegionChart, regionChart } from '../../engine/region-chart.js';
import { HEALTH, type RegionSpec, type Settings } from '../../engine/specs.js';
import { isRunning, startTimer, stopTimer } from '../../engine/timers.js';
import type { CheckedCommand } from '../../types/commands.js';
import { die } from './death.js';
import { dealtBy, fatalityField, isDirectHit } from './health.js';

export function lifeChart({ life: { dying, finishAt } }: Settings, { index }: RegionSpec): RegionChart {
  const kill = [{ guard: 'isPermanent', target: 'permadead' }, { target: 'dead' }] as const;
  return regionChart({
    isAtRest: (state) => state.situation.states[index] === 'alive' && isUndisturbed(state, HEALTH),
    states: {
      alive: {
        entry: 'forgetWound',
        on: { kill },
        settle: { guard: 'hasNoHealth', target: dying > 0 ? 'dying' : 'dead' },
      },
      dying: {
        entry: 'startDying',
        exit: 'stopDying',
        on: { kill, damage: { guard: finishAt > 0 ? 'isFinishingHit' : 'isDirectHit', target: 'dead' } },
        settle: [
          { guard: 'isRescued', target: 'alive' },
          { guard: 'hasBledOut', target: 'dead' },
        ],
      },
      dead: { entry: 'die', on: { revive: { target: 'alive' }, respawn: { target: 'alive' } } },
      permadead: { entry: 'die' },
    },
    guards: {
      isDirectHit,
      isFinishingHit: (state, hit: CheckedCommand<'damage'>) => dealtBy(state, hit) >= finishAt,
      isPermanent: (_, { permanent }: CheckedCommand<'kill'>) => permanent === true,
      hasNoHealth: (state) => gaugeValue(state, HEALTH) <= 0,
      isRescued: (state) => gaugeValue(state, HEALTH) > 0,
      hasBledOut: (state) => !isRunning(state, 'dying'),
    },
    actions: {
      die,
      startDying: (state) => startTimer(state, 'dying', dying),
      stopDying: (state) => stopTimer(state, 'dying'),
      forgetWound: (state) => fatalityField.set(state, null),
    },
  });
}
