/** An effect's damage, healing and cues come on pulses that count from when it was first applied. */

import { nextPulse, pulsesBetween } from '../../engine/basics/numbers.js';
import { AMOUNT, numberOf, periodOf } from '../../engine/evaluate.js';
import type { Amount } from '../../engine/formulas/term.js';
import { cue, type Dose, is, type State } from '../../engine/state.js';
import { doseCounts } from '../../engine/traits.js';
import { DEFAULT_PULSE_MS, fatalityField, harmOf, heal, suffer } from '../life/health.js';
import { effectRules } from './doses.js';

/** Applies the pulses of one dose that fall in the latest tick, and says whether health may have changed. */
export function pulseEffect(state: State, dose: Dose): boolean {
  if (!doseCounts(state, dose)) return false;
  const { effect, source, since } = dose;
  const { damage, heal: healing, cueEvery } = effectRules(state, effect);
  const count = (every: Amount = DEFAULT_PULSE_MS): number =>
    pulsesBetween(state.age - state.rules.tick - since, state.age - since, periodOf(state, every, dose));
  const power = dose.strength * dose.stacks;
  const { lines } = state;
  if (cueEvery && count(cueEvery) > 0) cue(state, { type: 'effectPulse', effect, source });
  if (damage && count(damage.every) > 0)
    suffer(state, harmOf(state, effect, damage, DEFAULT_PULSE_MS, dose), count(damage.every) * power);
  if (healing && count(healing.every) > 0 && is(state, 'life.alive') && !fatalityField.of(state))
    heal(state, numberOf(state, healing.amount, AMOUNT, dose) * count(healing.every) * power, effect);
  return state.lines !== lines;
}

/** The age of a dose's next pulse, or of its end. */
export function effectDue(state: State, dose: Dose): number {
  const { damage, heal: healing, cueEvery } = effectRules(state, dose.effect);
  const next = (every: Amount = DEFAULT_PULSE_MS): number =>
    dose.since + nextPulse(state.age - dose.since, periodOf(state, every, dose));
  return Math.min(
    dose.until,
    damage ? next(damage.every) : Infinity,
    healing ? next(healing.every) : Infinity,
    cueEvery ? next(cueEvery) : Infinity,
  );
}
