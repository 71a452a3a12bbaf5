import { own } from '../../engine/basics/own.js';
import { GAIT } from '../../engine/flows.js';
import type { GaugeSpec } from '../../engine/specs.js';
import type { State } from '../../engine/state.js';

/** What moving takes from a gauge each second, by source. */
export function exertion({ situation, rules: { settings } }: State, gauge: GaugeSpec): [string, number][] {
  const { gait, posture } = situation;
  const { drain, drains } = settings.gaits[posture === 'sliding' ? 'sprint' : gait];
  const other = own(drains, gauge.name) ?? 0;
  if (gauge.name !== 'stamina' || gauge.isPlain) return [[GAIT, -other]];
  // On tiles, each step is paid for instead.
  const steady = settings.steps ? 0 : drain;
  return [
    [GAIT, -steady - other],
    ['climbing', posture === 'climbing' ? -settings.posture.climbing.drain : 0],
  ];
}
