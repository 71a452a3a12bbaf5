/** Which reactions a command or a tick sets off. `follow-up.ts` runs them. */

import type { Cue } from '../../types/cues.js';
import { type Entries, entryOf, NONE } from '../basics/entries.js';
import { nextPulse, pulsesBetween } from '../basics/numbers.js';
import { own } from '../basics/own.js';
import { Field } from '../field.js';
import type { Reaction } from '../formulas/reaction.js';
import type { ReactionEntry } from '../settings/reactions.js';
import { moment, savedEntries } from '../settings/save-format.js';
import type { Influence } from '../situation.js';
import { is, perSituation, type State } from '../state.js';

/** A reaction that waits for its turn. */
export interface Triggered {
  readonly reaction: Reaction<State>;
  readonly cue?: Cue | undefined;
  /** On the target's side of an activity: the actor, who is behind its damage and effects. */
  readonly by?: string | undefined;
}

/** When each thing that has a `repeat` began to hold, by its key. */
export const rhythmsField = new Field<Entries<number>>({
  key: 'rhythms',
  forPrediction: 'all',
  schema: savedEntries(moment).optional(),
  initial: NONE,
});

/** The active things that have reactions. A paused band is among them, but has no `traits`. */
export const reactors = perSituation(({ situation }) =>
  situation.influences.filter(({ settings: it }) => it && (it.onEnter || it.onExit || it.repeat || it.on)),
);

function triggered({ rules }: State, list: readonly ReactionEntry[] | undefined, by?: string, cue?: Cue): Triggered[] {
  return list
    ? (rules.reactions.get(list) as readonly Reaction<State>[]).map((reaction) => ({ reaction, cue, by }))
    : [];
}

function actorBehind(state: State, { veto }: Influence): string | undefined {
  const extras = state.rules.hooks.extras.flatMap((extrasOf) => extrasOf(state));
  return extras.find(({ kind, name }) => kind === veto.source && name === veto.reason)?.by;
}

function except(all: readonly Influence[], others: readonly Influence[]): Influence[] {
  const keys = new Set(others.map(({ key }) => key));
  return all.filter(({ key }) => !keys.has(key));
}

/** The `onEnter` or `onExit` of each. */
export function triggeredBy(state: State, key: 'onEnter' | 'onExit', all: readonly Influence[]): Triggered[] {
  return all.flatMap((it) => triggered(state, it.settings?.[key], actorBehind(state, it)));
}

/** In the order in which they run. */
export function reactionsTo(
  before: State,
  after: State,
  cues: readonly Cue[],
  cause: { readonly type: string },
): Triggered[] {
  const [held, holding] = [reactors(before), reactors(after)];
  const all: Triggered[] = [];
  for (const cue of cues)
    for (const it of held)
      if (it.traits?.on) all.push(...triggered(after, own(it.traits.on, cue.type), actorBehind(before, it), cue));
  if (cause.type === 'tick' && isLiving(before) && isLiving(after)) {
    for (const influence of held) {
      const { key, traits } = influence;
      if (!traits?.repeat) continue;
      const elapsed = after.age - (entryOf(rhythmsField.of(before), key) as number);
      const times = pulsesBetween(Math.max(0, elapsed - after.rules.tick), elapsed, traits.repeat.every);
      for (let left = times; left > 0; left--)
        all.push(...triggered(after, traits.repeat.do, actorBehind(before, influence)));
    }
  }
  if (held !== holding) {
    const isNewLife = cues.some(({ type }) => type === 'died' || type === 'respawned');
    all.push(...triggeredBy(before, 'onExit', isNewLife ? NONE : except(held, holding)));
    all.push(...triggeredBy(after, 'onEnter', except(holding, held)));
  }
  for (const setOff of after.rules.hooks.setOff)
    for (const [list, by] of setOff(after, cause, cues)) all.push(...triggered(after, list, by));
  return all;
}

function isLiving(state: State): boolean {
  return is(state, 'life.alive');
}

/** Starts the rhythm of whatever has begun to hold, and drops that of whatever has stopped. */
export function keepRhythms(state: State): void {
  if (state.rules.reactions.size === 0) return;
  const old = rhythmsField.of(state);
  const keys = reactors(state).flatMap(({ key, settings }) => (settings?.repeat ? key : []));
  if (keys.length === old.length && keys.every((key, index) => key === old[index]?.[0])) return;
  const since = (key: string): number => Math.min(state.age, entryOf(old, key) ?? state.age);
  rhythmsField.set(state, keys.length > 0 ? keys.map((key) => [key, since(key)]) : NONE);
}

export function repeatsDue(state: State): number {
  let due = Infinity;
  for (const { key, traits } of isLiving(state) ? reactors(state) : NONE) {
    const since = traits?.repeat && entryOf(rhythmsField.of(state), key);
    if (traits?.repeat && since !== undefined)
      due = Math.min(due, since + nextPulse(state.age - since, traits.repeat.every));
  }
  return due;
}
