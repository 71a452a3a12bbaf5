/** Reads the settings that may be formulas. */

import type { Path } from '../error.js';
import { LIMITS } from '../limits.js';
import { clamp } from '../numbers.js';
import type { Dose, State } from '../state.js';
import type { Amount, Condition, Formula } from './term.js';

/** The least and the most that a setting can be. A formula's result is clamped to it. */
export type Range = readonly [min: number, max: number];

export const SIGNED: Range = [-1e9, 1e9];
export const AMOUNT: Range = [0, 1e9];
export const MULTIPLIER: Range = [0, 1000];
export const DURATION: Range = [0, LIMITS.durationMs];
export const PERIOD: Range = [1, LIMITS.durationMs];

/** A formula in an effect's traits is compiled apart, because there `elapsed` and `remaining` mean the dose's. */
function formulaOf({ rules }: State, formula: string, dose?: Dose): Formula<State> {
  return (dose ? rules.doseFormulas : rules.formulas).get(formula) as Formula<State>;
}

export function numberOf(state: State, amount: Amount, range: Range, dose?: Dose): number {
  return typeof amount === 'number' ? amount : readNumber(state, formulaOf(state, amount, dose), range, dose);
}

export function readNumber(
  state: State,
  formula: Formula<State>,
  [min, max]: Range,
  locals: object | undefined,
): number {
  const value = formula.read(state, locals) as number;
  if (!Number.isFinite(value)) reportNotFinite(state, formula.path);
  return clamp(Number.isFinite(value) ? value : 0, min, max) + 0;
}

export function periodOf(state: State, every: Amount, dose?: Dose): number {
  return Math.round(numberOf(state, every, PERIOD, dose));
}

/** For a condition that is read when it is needed. Most are kept in the situation instead: see `situation.meets`. */
export function holds(state: State, condition: Condition, dose?: Dose): boolean {
  if (typeof condition !== 'string') return state.situation.meets(condition);
  return formulaOf(state, condition, dose).read(state, dose) as boolean;
}

/** The next age at which time alone can change a setting. */
export function dueOf(state: State, setting: Amount | Condition | undefined, dose?: Dose): number {
  return typeof setting === 'string' ? formulaOf(state, setting, dose).due(state, dose) : Infinity;
}

export function reportNotFinite(state: State, path: Path): void {
  state.host.reportOnce(path, 'this formula did not give a finite number, so it counted as 0');
}
