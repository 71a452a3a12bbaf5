import { bandFor, isUndisturbed } from '../../engine/gauges.js';
import { type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { GaugeSpec, RegionSpec, Settings } from '../../engine/specs.js';
import type { State } from '../../engine/state.js';
import type { StaminaRules } from './settings.js';

export function staminaChart({ stamina, needs }: Settings, { index, gauge }: RegionSpec): RegionChart {
  // The band already allows for hysteresis: `exhausted` holds until the value is over its `leaveAbove`.
  const band = (state: State): string | undefined => bandFor(state, gauge as GaugeSpec);
  const { low, exhausted } = stamina as StaminaRules;
  const mayRespawnTired = Object.values(needs).some((need) => need.respawnPenalty?.start.stamina !== undefined);
  const canRecoverToLow = exhausted.leaveAbove < low.leaveAbove || mayRespawnTired;
  return regionChart({
    isAtRest: (state) =>
      isUndisturbed(state, (gauge as GaugeSpec).index) || (band(state) ?? 'normal') === state.situation.states[index],
    states: {
      normal: {
        settle: [
          { guard: 'isSpent', target: 'exhausted' },
          { guard: 'isTiring', target: 'low' },
        ],
      },
      low: {
        settle: [
          { guard: 'isSpent', target: 'exhausted' },
          { guard: 'hasCaughtBreath', target: 'normal' },
        ],
      },
      exhausted: {
        settle: [
          { guard: 'hasCaughtBreath', target: 'normal' },
          canRecoverToLow && { guard: 'isTiring', target: 'low' },
        ],
      },
    },
    guards: {
      isSpent: (state) => band(state) === 'exhausted',
      isTiring: (state) => band(state) === 'low',
      hasCaughtBreath: (state) => band(state) === undefined,
    },
  });
}
