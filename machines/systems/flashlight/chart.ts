import type { Threshold } from '../../engine/basics/threshold.js';
import { passes } from '../../engine/gauges.js';
import { isOverpowered, type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { State } from '../../engine/state.js';
import type { CheckedCommand } from '../../types/commands.js';

/** The battery level at which the light goes out. */
export const FLAT: Threshold = { is: 'atMost', level: 0 };

export function batteryOf(state: State): number {
  return state.rules.gaugeNamed.get('battery')?.index as number;
}

export function flashlightChart(): RegionChart {
  return regionChart({
    states: {
      off: { on: { flashlight: { guard: 'switchesOn', target: 'on' } } },
      on: {
        on: { flashlight: { guard: 'switchesOff', target: 'off' } },
        respawned: { target: 'off' },
        settle: [
          { guard: 'isOverpowered', target: 'off' },
          { guard: 'batteryIsFlat', target: 'off' },
        ],
      },
    },
    guards: {
      isOverpowered,
      switchesOn: (_, { on }: CheckedCommand<'flashlight'>) => on,
      switchesOff: (_, { on }: CheckedCommand<'flashlight'>) => !on,
      batteryIsFlat: (state) => passes(state, batteryOf(state), FLAT),
    },
  });
}
