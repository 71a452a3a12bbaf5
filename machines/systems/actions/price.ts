/** Costs and cooldowns, for actions and activities alike. */

import { round9 } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { AMOUNT, DURATION, numberOf, readsOther, SIGNED, whileNaN } from '../../engine/evaluate.js';
import type { Amount } from '../../engine/formulas/term.js';
import { gaugeValue } from '../../engine/gauges.js';
import type { Scope } from '../../engine/scope.js';
import { isPresent } from '../../engine/scope.js';
import type { GaugeSpec } from '../../engine/specs.js';
import type { State } from '../../engine/state.js';
import { ACTION_COOLDOWN, extendTimer, isRunning, startTimer, stopTimer } from '../../engine/timers.js';
import { product } from '../../engine/traits.js';
import { veto } from '../../engine/vetoes.js';
import type { Veto } from '../../types/commands.js';
import { adjust } from '../life/health.js';
import { isStaminaPaused, spendStamina } from '../stamina/gauge.js';

export interface Price {
  /** In stamina. */
  readonly cost?: Amount | undefined;
  readonly costs?: Readonly<Record<string, Amount>> | undefined;
  readonly cooldown?: Amount | undefined;
}

function scaleOf(state: State, gauge: string): number {
  return product(state, ({ costScale }) => costScale && own(costScale, gauge));
}

/** What it takes from each gauge now. While stamina is paused, only the needs that cannot be overdrawn are charged. */
function costsOf(state: State, { costs = {} }: Price, scope: Scope): [GaugeSpec, number][] {
  return Object.entries(costs).flatMap(([name, amount]): [GaugeSpec, number][] => {
    const gauge = state.rules.gaugeNamed.get(name);
    if (!gauge || (isStaminaPaused(state) && gauge.need?.overdraw !== false)) return [];
    return [[gauge, numberOf(state, amount, SIGNED, scope) * scaleOf(state, name)]];
  });
}

export function cooldownVeto(state: State, name: string): Veto | false {
  return isRunning(state, ACTION_COOLDOWN + name) && veto('stamina', 'cooldown');
}

export function faultyPriceVeto(state: State, { cost, cooldown, costs = {} }: Price, scope: Scope): Veto | false {
  return faultyVeto(state, [cost, cooldown, ...Object.values(costs)], scope);
}

/** As `whileNaN`, but a formula that reads the target is not read when that is missing. */
export function faultyVeto(state: State, amounts: readonly (Amount | null | undefined)[], scope: Scope): Veto | false {
  const canBeRead = (amount: Amount | null | undefined): boolean =>
    !readsOther(state, amount) || isPresent(state, scope.other);
  return whileNaN(state, amounts.filter(canBeRead), scope);
}

/** A cost that follows the target is refused in the target's name, so that a client is told of it only if it may be. */
export function lackingVetoes(state: State, price: Price, scope: Scope): Veto[] {
  return costsOf(state, price, scope).flatMap(([{ name, index, min, need }, cost]) =>
    need?.overdraw === false && round9(gaugeValue(state, index) - cost) < min
      ? veto(readsOther(state, price.costs?.[name]) ? 'target' : name, 'lacking')
      : [],
  );
}

export function payFor(state: State, name: string, price: Price, scope: Scope): void {
  // Every formula is read before anything is paid.
  const stamina = numberOf(state, price.cost ?? 0, AMOUNT, scope) * scaleOf(state, 'stamina');
  const [costs, cooldown] = [costsOf(state, price, scope), numberOf(state, price.cooldown ?? 0, DURATION, scope)];
  spendStamina(state, stamina);
  for (const [{ index }, cost] of costs) adjust(state, index, -cost, name);
  if (cooldown > 0) startTimer(state, ACTION_COOLDOWN + name, cooldown);
}

/** With no `addMs` it ends. One that is not running stays so. */
export function changeCooldown(state: State, name: string, addMs: number | undefined): void {
  if (addMs === undefined) stopTimer(state, ACTION_COOLDOWN + name);
  else extendTimer(state, ACTION_COOLDOWN + name, addMs);
}
