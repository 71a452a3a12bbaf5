import { type Entries, entryOf, NONE } from '../../engine/basics/entries.js';
import { bounded } from '../../engine/basics/numbers.js';
import { Field } from '../../engine/field.js';
import { is, type State } from '../../engine/state.js';
import { STRESS_TIERS } from '../../types/names.js';

const TIMED_STATES: readonly string[] = [
  'gait.sprint',
  'hiding.hidden',
  'stress.calm',
  ...STRESS_TIERS.map((tier) => `stress.${tier}`),
];
const STOPWATCH_OF = new Map(TIMED_STATES.map((tag, index) => [tag, index]));

interface Totals {
  readonly deaths: number;
  readonly damageDealt: number;
  readonly damageTaken: number;
  readonly recorded: Entries<number>;
  /**
   * Time in each of `TIMED_STATES`, at no cost per tick. Entering a state subtracts the age from its stopwatch and
   * leaving adds it, so the total is the number itself, plus the age while the state lasts.
   */
  readonly stopwatches: readonly number[];
}

type SavedTotals = Omit<Totals, 'stopwatches'> & { readonly timeIn: Entries<number> };

export const totalsField: Field<Totals> = new Field<Totals, SavedTotals>({
  key: 'metrics',
  // A view shows only the time in each stress tier.
  forPrediction: { pick: ({ timeIn }) => ({ timeIn: timeIn.filter(([tag]) => tag.startsWith('stress.')) }) },
  initial: { deaths: 0, damageDealt: 0, damageTaken: 0, recorded: NONE, stopwatches: TIMED_STATES.map(() => 0) },
  save: ({ deaths, damageDealt, damageTaken, recorded }, state) => ({
    deaths,
    damageDealt,
    damageTaken,
    timeIn: TIMED_STATES.map((tag) => [tag, timeIn(state, tag)]),
    recorded: recorded.map(([key, total]) => [key, total]),
  }),
  load: ({ deaths, damageDealt, damageTaken, recorded, timeIn: times }, state) => ({
    deaths,
    damageDealt,
    damageTaken,
    recorded,
    stopwatches: TIMED_STATES.map((tag) => (entryOf(times, tag) ?? 0) - (is(state, tag) ? state.age : 0)),
  }),
});

export function addToTotal(state: State, key: 'deaths' | 'damageDealt' | 'damageTaken', amount: number): void {
  const totals = totalsField.of(state);
  totalsField.set(state, { ...totals, [key]: bounded(totals[key] + amount) });
}

/** Call when the state `tag` is entered (-1) or left (1). */
export function clickStopwatch(state: State, tag: string, direction: 1 | -1): void {
  const index = STOPWATCH_OF.get(tag);
  if (index === undefined) return;
  const totals = totalsField.of(state);
  const stopwatches = totals.stopwatches.with(index, (totals.stopwatches[index] as number) + direction * state.age);
  totalsField.set(state, { ...totals, stopwatches });
}

export function stopwatchOf(state: State, tag: string): number {
  return totalsField.of(state).stopwatches[STOPWATCH_OF.get(tag) as number] as number;
}

export function timeIn(state: State, tag: string): number {
  return stopwatchOf(state, tag) + (is(state, tag) ? state.age : 0);
}
