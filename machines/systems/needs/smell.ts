import { round9 } from '../../engine/basics/numbers.js';
import { gaugeValue, lineAt } from '../../engine/gauges.js';
import type { State } from '../../engine/state.js';

/** How strongly someone with smell detection senses a character, from 0 to 1. */
export function smellAt(state: State, distance: number, skill: number): number {
  const { gauge: name, range, rangePerSkill } = state.rules.settings.smell;
  const gauge = state.rules.gaugeNamed.get(name);
  if (!gauge) return 0;
  const { min, max } = lineAt(state, gauge.index);
  const smell = (max - gaugeValue(state, gauge.index)) / (max - min);
  return round9(smell * Math.max(0, 1 - distance / (range + skill * rangePerSkill)));
}
