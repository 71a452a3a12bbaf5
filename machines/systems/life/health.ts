/** Every change of health passes through here. Dying and death follow in the life region. */

import { NONE } from '../../engine/basics/entries.js';
import { bounded, round9, wholeTicks } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { AMOUNT, holds, MULTIPLIER, numberOf, periodOf } from '../../engine/evaluate.js';
import { Field, pastMoment } from '../../engine/field.js';
import { delayRates } from '../../engine/flows.js';
import { addValue, gaugeValue, levelOf, lineAt, setValue } from '../../engine/gauges.js';
import type { Blow } from '../../engine/scope.js';
import type { PeriodicDamage } from '../../engine/settings/traits.js';
import { HEALTH } from '../../engine/specs.js';
import { cue, type Dose, type State } from '../../engine/state.js';
import { outcomeOf } from '../../engine/system.js';
import { product, productByLabel } from '../../engine/traits.js';
import type { CheckedCommand } from '../../types/commands.js';

type Fatality = { cause: string; by: string | null } | null;

/** What took the last of its health. */
export const fatalityField = new Field<Fatality, Fatality>({
  key: 'fatality',
  forPrediction: { pick: (fatality, _, mask) => mask(fatality) },
  initial: null,
  clearedBy: 'respawn',
});

/** The last direct hit. */
export const hitAtField = pastMoment('hitAt', { clearedBy: 'respawn' });

export const DEFAULT_PULSE_MS = 1000;

export interface Harm {
  /** The need, region or effect that does it. */
  readonly source: string;
  readonly amount: number;
  readonly every: number;
  readonly kind: string;
  readonly lethal: boolean;
  readonly by?: string | undefined;
}

export function setGauge(state: State, gauge: number, value: number, cause: string, by: string | null = null): void {
  const before = gaugeValue(state, gauge);
  setValue(state, gauge, value);
  if (gauge !== HEALTH) {
    delayRates(state, gauge, value - before);
    return;
  }
  const after = gaugeValue(state, HEALTH);
  const low = levelOf(state, HEALTH, state.rules.settings.health.low);
  if (before > low && after <= low) cue(state, { type: 'lowHealth', value: after });
  if (before > 0 && after <= 0) fatalityField.set(state, { cause, by });
}

/** Adds to any gauge, as it is: no multiplier or resistance applies. */
export function adjust(state: State, gauge: number, amount: number, cause: string): void {
  if (gauge !== HEALTH) {
    addValue(state, gauge, amount);
    delayRates(state, gauge, amount);
  } else if (amount > 0) addHealth(state, amount, cause);
  else setGauge(state, HEALTH, lineAt(state, HEALTH).value + amount, cause);
}

/** Gives what it could not add. */
export function heal(state: State, amount: number, source: string, by: string | null = null): number {
  const full = healingOf(state, amount);
  return round9(bounded(full) - addHealth(state, full, source, by));
}

export function healingOf(state: State, amount: number): number {
  return bounded(amount) * product(state, ({ healScale }) => healScale);
}

function addHealth(state: State, amount: number, source: string, by: string | null = null): number {
  const before = gaugeValue(state, HEALTH);
  addValue(state, HEALTH, amount);
  const gained = round9(gaugeValue(state, HEALTH) - before);
  if (gained > 0) cue(state, { type: 'healed', amount: gained, source, by });
  return gained;
}

export function regeneratesAfter(state: State): number {
  return hitAtField.of(state) + wholeTicks(state.rules.settings.health.regeneration?.delay ?? 0, state.rules.tick);
}

export function isUnstoppable(state: State, kind: string): boolean {
  return own(state.rules.settings.damage.kinds, kind)?.unstoppable ?? false;
}

/** The share of damage that invincibility and resistances let through. `labels` are its kind, then its tags. */
export function vulnerability(state: State, labels: readonly string[]): number {
  if (state.situation.meets(state.rules.settings.damage.invincibleWhen)) return 0;
  if (isUnstoppable(state, labels[0] as string)) return 1;
  return productByLabel(state, 'resistances', ['all', ...labels]);
}

export function harmOf(state: State, source: string, damage: PeriodicDamage, usualEvery: number, dose?: Dose): Harm {
  let amount = numberOf(state, damage.amount, AMOUNT, dose);
  for (const { when, times } of damage.multipliers ?? [])
    if (holds(state, when, dose)) amount = Math.min(1e12, amount * numberOf(state, times, MULTIPLIER, dose));
  const every = periodOf(state, damage.every ?? usualEvery, dose);
  return { source, amount, every, kind: damage.kind, lethal: damage.lethal, by: dose?.by };
}

/** What gets through of so many pulses. */
export function damageOf(state: State, { amount, kind }: Harm, times: number): number {
  return bounded(amount * times * vulnerability(state, [kind]));
}

declare module '../../engine/system.js' {
  interface Hooks {
    /** Takes periodic damage that has been through the resistances. `sent` is the amount before them. */
    onHarm(state: State, blow: Blow, isLethal: boolean, sent: number): void;
  }
}

/** Periodic damage: it skips armour, and wakes, exposes and frightens nobody. */
export function suffer(state: State, harm: Harm, times: number): void {
  const { source, kind, lethal, by = null } = harm;
  if (gaugeValue(state, HEALTH) <= 0) return;
  const blow = { amount: damageOf(state, harm, times), kind, zone: null, tags: NONE, source, by };
  for (const onHarm of state.rules.hooks.onHarm) onHarm(state, blow, lethal, harm.amount * times);
}

/** The health that a hit takes. */
export function dealtBy(state: State, hit: CheckedCommand<'damage'>): number {
  return outcomeOf(state, hit)?.dealt ?? 0;
}

/** A guard: the hit takes some health. */
export function isDirectHit(state: State, hit: CheckedCommand<'damage'>): boolean {
  return dealtBy(state, hit) > 0;
}
