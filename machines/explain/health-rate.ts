/** Health moves in pulses and not along a line, so its rate is their average. */

import { AMOUNT, numberOf, periodOf } from '../engine/evaluate.js';
import { gaugeValue } from '../engine/gauges.js';
import { HEALTH } from '../engine/specs.js';
import { is, type State } from '../engine/state.js';
import { activeTraits, sourceOf } from '../engine/traits.js';
import { DEFAULT_PULSE_MS, damageOf, type Harm, harmOf, healingOf } from '../systems/life/health.js';
import { type Healing, isWounded, pulsesOf } from '../systems/life/pulses.js';
import { type Explanation, Tally } from './explanation.js';

export function explainHealthRate(state: State): Explanation {
  const tally = new Tally('none', 0);
  if (!is(state, 'life.alive')) return tally.finish(0);
  const actives = activeTraits(state);
  // A pulse is named for its need, region or modifier alone, as its cue is.
  const inFull = (source: string): string => {
    const holder = actives.find(
      ({ influence: { region, veto }, dose }) => !dose && (region?.name ?? veto.reason) === source,
    );
    return holder ? sourceOf(holder) : source;
  };
  const harm = (source: string, it: Harm, strength = 1): void => {
    if (it.lethal || gaugeValue(state, HEALTH) > 1)
      tally.add(source, -damageOf(state, it, (strength * 1000) / it.every));
  };
  const heal = (source: string, { amount, every, waitsUntil }: Omit<Healing, 'source'>): void => {
    if (state.age >= (waitsUntil?.(state) ?? 0)) tally.add(source, healingOf(state, (amount * 1000) / every));
  };

  const { harms, healings } = pulsesOf(state);
  for (const it of harms) harm(inFull(it.source), it);
  for (const it of healings) heal(inFull(it.source), it);
  for (const active of actives) {
    const { traits, strength, dose } = active;
    if (dose && traits.damage)
      harm(sourceOf(active), harmOf(state, dose.effect, traits.damage, DEFAULT_PULSE_MS, dose), strength);
    if (dose && traits.heal)
      heal(sourceOf(active), {
        amount: numberOf(state, traits.heal.amount, AMOUNT, dose) * strength,
        every: periodOf(state, traits.heal.every ?? DEFAULT_PULSE_MS, dose),
      });
  }
  if (tally.total > 0 && !isWounded(state)) tally.multiply('full', 0);
  return tally.finish(tally.total);
}
