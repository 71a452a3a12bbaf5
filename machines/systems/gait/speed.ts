/** Speed is derived from all active states whenever it is asked for. Nothing sets it, so nothing has to restore it. */

import { speedAt } from '../../engine/basics/view-at.js';
import { lineAt } from '../../engine/gauges.js';
import type { Settings } from '../../engine/specs.js';
import { is, type State } from '../../engine/state.js';
import { product } from '../../engine/traits.js';
import type { Pace, Paces } from '../../types/view.js';
import { staminaGauge } from '../stamina/gauge.js';

/** `explain` gives a scale of its own, and asks what the paces would be but for incapacity. */
export function pacesOf(
  state: State,
  scale = product(state, (traits) => traits.speed),
  isIncapacitated = is(state, 'incapacitated'),
): Paces {
  const { speed, gaits, stamina } = state.rules.settings;
  const scaled = ({ base, rested }: Settings['speed']['walk']): Pace => {
    if (isIncapacitated) return [speed.incapacitated * scale, 0];
    // With no stamina, a character is always fully rested.
    return stamina ? [base * scale, rested * scale] : [(base + rested) * scale, 0];
  };
  const walk = scaled(speed.walk);
  const run = scaled(speed.run);
  const { walkShare, runShare } = gaits[state.situation.gait];
  return { now: [walk[0] * walkShare + run[0] * runShare, walk[1] * walkShare + run[1] * runShare], walk, run };
}

export function speedOf(state: State, age: number, { now }: Paces = pacesOf(state)): number {
  const stamina = staminaGauge(state);
  return speedAt(now, stamina && lineAt(state, stamina.index), age);
}
