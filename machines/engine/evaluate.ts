/** Reads the settings that may be formulas. */

import type { Veto } from '../types/commands.js';
import type { Path } from './basics/error.js';
import { LIMITS } from './basics/limits.js';
import { clamp } from './basics/numbers.js';
import type { Amount, Condition, Formula } from './formulas/term.js';
import type { Scope } from './scope.js';
import type { Dose, State } from './state.js';
import { FAILED } from './vetoes.js';

/** The least and the most that a setting can be. A formula's result is clamped to it. */
export type Range = readonly [min: number, max: number];

export const SIGNED: Range = [-1e9, 1e9];
export const AMOUNT: Range = [0, 1e9];
export const MULTIPLIER: Range = [0, 1000];
export const DURATION: Range = [0, LIMITS.durationMs];
export const PERIOD: Range = [1, LIMITS.durationMs];

/** A formula in an effect's traits is compiled apart, because there `elapsed` and `remaining` mean the dose's. */
function formulaOf({ rules }: State, formula: string, locals?: Dose | Scope): Formula<State> {
  return (locals && 'effect' in locals ? rules.doseFormulas : rules.formulas).get(formula) as Formula<State>;
}

/** Whether a setting, which is not among an effect's traits, depends on the other character. */
export function readsOther(state: State, setting: Amount | Condition | null | undefined): boolean {
  return typeof setting === 'string' && formulaOf(state, setting).reads.has('other');
}

/** An infinity is clamped like any other number. NaN counts as 0. */
export function numberOf(state: State, amount: Amount, [min, max]: Range, locals?: Dose | Scope): number {
  if (typeof amount === 'number') return amount;
  const value = resultOf(state, formulaOf(state, amount, locals), locals);
  return clamp(value || 0, min, max) + 0;
}

/** Reports NaN, and gives it. */
export function resultOf(state: State, formula: Formula<State>, locals: object | undefined): number {
  const value = formula.read(state, locals) as number;
  if (Number.isNaN(value)) reportNaN(state, formula.path);
  return value;
}

/** Refuses a command if one of these settings of its own gives NaN. As 0, it would be free or take no time. */
export function whileNaN(state: State, amounts: readonly (Amount | null | undefined)[], scope?: Scope): Veto | false {
  const fails = (amount: unknown): boolean =>
    typeof amount === 'string' && Number.isNaN(resultOf(state, formulaOf(state, amount), scope));
  return amounts.some(fails) && FAILED;
}

export function periodOf(state: State, every: Amount, dose?: Dose): number {
  return Math.round(numberOf(state, every, PERIOD, dose));
}

/** For a condition that is read when it is needed. Most are kept in the situation instead: see `situation.meets`. */
export function holds(state: State, condition: Condition, locals?: Dose | Scope): boolean {
  if (typeof condition !== 'string') return state.situation.meets(condition);
  return formulaOf(state, condition, locals).read(state, locals) as boolean;
}

/** The next age at which time alone can change a setting. */
export function dueOf(state: State, setting: Amount | Condition | undefined, dose?: Dose): number {
  return typeof setting === 'string' ? formulaOf(state, setting, dose).due(state, dose) : Infinity;
}

export function reportNaN(state: State, path: Path): void {
  state.host.reportOnce(
    path,
    'this formula gave NaN, as 0 / 0 does; that refuses a command, and elsewhere counts as 0',
  );
}
