/** When each `repeat` runs. */

import type { Entries } from '../basics/entries.js';
import { entryOf, NONE } from '../basics/entries.js';
import { nextPulse, pulsesBetween } from '../basics/numbers.js';
import { periodOf } from '../evaluate.js';
import { Field } from '../field.js';
import type { Amount } from '../formulas/term.js';
import type { Scope } from '../scope.js';
import type { Influence } from '../situation.js';
import { is, perSituation, type State } from '../state.js';

/** The active things that have reactions. A paused band is among them, but has no `traits`. */
export const reactors = perSituation(({ situation }) =>
  situation.influences.filter(({ settings: it }) => it && (it.onEnter || it.onExit || it.repeat || it.on)),
);

/** When each thing that has a `repeat` began to hold, by its key. If `every` is a formula, when its present period began. */
export const rhythmsField = new Field<Entries<number>>({
  key: 'rhythms',
  forPrediction: 'all',
  isOptional: true,
  initial: NONE,
});

/** The present period of each whose `every` is a formula. */
export const periodsField = new Field<Entries<number>>({
  key: 'periods',
  forPrediction: 'all',
  isOptional: true,
  initial: NONE,
});

export function isLiving(state: State): boolean {
  return is(state, 'life.alive');
}

export function scopeOf(state: State, influence: Influence): Scope | undefined {
  return state.rules.hooks.scopeOf.map((scopeIn) => scopeIn(state, influence)).find(Boolean);
}

export function periodIn(state: State, key: string, every: Amount): number {
  return typeof every === 'number' ? every : (entryOf(periodsField.of(state), key) as number);
}

/** How often a `repeat` of `before` runs in the tick that ends at `age`. */
export function timesToRepeat(before: State, key: string, every: Amount, age: number): number {
  const elapsed = age - (entryOf(rhythmsField.of(before), key) as number);
  return pulsesBetween(Math.max(0, elapsed - before.rules.tick), elapsed, periodIn(before, key, every));
}

/** Starts the rhythm of whatever has begun to hold, drops that of whatever has stopped, and begins each new period. */
export function keepRhythms(state: State): void {
  if (state.rules.reactions.size === 0) return;
  const [starts, periods]: [[string, number][], [string, number][]] = [[], []];
  for (const influence of reactors(state)) {
    const { key, settings } = influence;
    if (!settings?.repeat) continue;
    const { every } = settings.repeat;
    let since = Math.min(state.age, entryOf(rhythmsField.of(state), key) ?? state.age);
    if (typeof every === 'string') {
      const old = entryOf(periodsField.of(state), key);
      const goesOn = old !== undefined && state.age < since + old;
      if (!goesOn) since = old ? state.age - ((state.age - since) % old) : state.age;
      const period = goesOn ? old : periodOf(state, every, scopeOf(state, influence)?.dose);
      // A period that has got shorter may not end in the past.
      if (since + period <= state.age) since = state.age;
      periods.push([key, period]);
    }
    starts.push([key, since]);
  }
  keep(state, rhythmsField, starts);
  keep(state, periodsField, periods);
}

function keep(state: State, field: Field<Entries<number>>, entries: Entries<number>): void {
  const old = field.of(state);
  if (entries.length !== old.length || entries.some(([key, value]) => entryOf(old, key) !== value))
    field.set(state, entries.length > 0 ? entries : NONE);
}

/** A period that is a formula ends on time even where nothing runs, so that it is read at the same ages under any delivery. */
export function repeatsDue(state: State): number {
  let due = Infinity;
  for (const { key, settings, traits } of reactors(state)) {
    const every = settings?.repeat?.every;
    if (every === undefined || (typeof every === 'number' && !(traits && isLiving(state)))) continue;
    const since = entryOf(rhythmsField.of(state), key) as number;
    due = Math.min(due, since + nextPulse(state.age - since, periodIn(state, key, every)));
  }
  return due;
}
