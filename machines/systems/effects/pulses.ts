/** An effect's damage, healing and cues come on pulses that count from when it was first applied. */

import { nextPulse, pulsesBetween } from '../../engine/basics/numbers.js';
import { AMOUNT, numberOf, periodOf } from '../../engine/evaluate.js';
import type { Amount } from '../../engine/formulas/term.js';
import { cue, type Dose, is, type State } from '../../engine/state.js';
import { doseCounts, powerOf } from '../../engine/traits.js';
import { DEFAULT_PULSE_MS, fatalityField, harmOf, heal, suffer } from '../life/health.js';
import { effectRules } from './doses.js';

interface Rhythm {
  readonly every?: Amount | undefined;
  readonly first?: number | undefined;
}

/** The age from which a dose's pulses count, and their period. */
function beatOf(state: State, dose: Dose, { every = DEFAULT_PULSE_MS, first }: Rhythm): [from: number, period: number] {
  const period = periodOf(state, every, dose);
  return [dose.since + (first === undefined ? 0 : Math.max(first, state.rules.tick) - period), period];
}

/** Applies the pulses of one dose that fall in the latest tick, and says whether there was damage or healing. */
export function pulseEffect(state: State, dose: Dose): boolean {
  if (!doseCounts(state, dose)) return false;
  const { effect, source } = dose;
  const { damage, heal: healing, cueEvery } = effectRules(state, effect);
  const count = (rhythm: Rhythm): number => {
    const [from, period] = beatOf(state, dose, rhythm);
    return pulsesBetween(Math.max(0, state.age - state.rules.tick - from), Math.max(0, state.age - from), period);
  };
  const power = powerOf(state, dose);
  const { lines, effects } = state;
  if (cueEvery && count({ every: cueEvery }) > 0) cue(state, { type: 'effectPulse', effect, source });
  if (damage && count(damage) > 0)
    suffer(state, harmOf(state, effect, damage, DEFAULT_PULSE_MS, dose), count(damage) * power);
  if (healing && count(healing) > 0 && is(state, 'life.alive') && !fatalityField.of(state))
    heal(state, numberOf(state, healing.amount, AMOUNT, dose) * count(healing) * power, effect, dose.by);
  return state.lines !== lines || state.effects !== effects;
}

/** The age of a dose's next pulse, or of its end. */
export function effectDue(state: State, dose: Dose): number {
  const { damage, heal: healing, cueEvery } = effectRules(state, dose.effect);
  const next = (rhythm: Rhythm | undefined): number => {
    if (!rhythm) return Infinity;
    const [from, period] = beatOf(state, dose, rhythm);
    return from + nextPulse(Math.max(0, state.age - from), period);
  };
  return Math.min(dose.until, next(damage), next(healing), cueEvery ? next({ every: cueEvery }) : Infinity);
}
