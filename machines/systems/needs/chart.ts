import { bandFor } from '../../engine/gauges.js';
import type { Guard, RegionChart } from '../../engine/region-chart.js';
import type { GaugeSpec, RegionSpec, Settings } from '../../engine/specs.js';
import { areNeedsQuiet } from './rates.js';

/** Any need: its region goes straight to the band that its gauge is in. */
export function needChart(_: Settings, { name, index, states, gauge }: RegionSpec): RegionChart {
  const bands = states.size > 1 ? [...states.keys()] : [];
  const reaches =
    (band: string): Guard =>
    (state) =>
      state.situation.states[index] !== band && (bandFor(state, gauge as GaugeSpec) ?? 'ok') === band;
  return {
    isAtRest: areNeedsQuiet,
    settle: bands.map((band) => ({ guard: `${name} is ${band}`, target: band })),
    guards: Object.fromEntries(bands.map((band) => [`${name} is ${band}`, reaches(band)])),
  };
}
