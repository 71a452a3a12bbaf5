import { NONE } from '../../engine/basics/entries.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { finiteOrNull, round9 } from '../../engine/basics/numbers.js';
import { perObject } from '../../engine/basics/per-object.js';
import { thresholdOf } from '../../engine/basics/threshold.js';
import { DURATION, dueOf, holds, numberOf, whileNaN } from '../../engine/evaluate.js';
import { crossing, passes } from '../../engine/gauges.js';
import { readOther } from '../../engine/scope.js';
import type { GaugeSpec, Settings } from '../../engine/specs.js';
import { cue, type Dose, isDead, type State } from '../../engine/state.js';
import { deadline, extended, resituate } from '../../engine/timers.js';
import { productByLabel } from '../../engine/traits.js';
import { narrowVetoes, OVER_LIMIT } from '../../engine/vetoes.js';
import type { CheckedCommand, Veto } from '../../types/commands.js';
import type { Cue } from '../../types/cues.js';
import { DEFAULT_SOURCE } from '../../types/names.js';
import type { Forecast } from '../../types/view.js';
import type { EffectRules } from './settings.js';

export function effectRules(state: State, effect: string): EffectRules {
  return state.rules.settings.effects[effect] as EffectRules;
}

/** Its name, and the tags that it grants. */
export function tagsOfEffect({ effects }: Settings, effect: string): string[] {
  return [effect, ...(effects[effect]?.tags ?? [])];
}

export const effectTags = perObject(
  (rules: Settings): ReadonlySet<string> =>
    new Set(Object.keys(rules.effects).flatMap((effect) => tagsOfEffect(rules, effect))),
);

/** The dose that a new one from this source takes the place of. */
function find(state: State, effect: string, source: string): Dose | undefined {
  const { overlap, reapply, maxStacks } = effectRules(state, effect);
  const own = state.effects.filter(
    (dose) => dose.effect === effect && (overlap === 'shared' || dose.source === source),
  );
  if (reapply !== 'independent') return own[0];
  return own.length < maxStacks ? undefined : soonestFirst(own)[0];
}

function soonestFirst(doses: readonly Dose[]): Dose[] {
  return doses.toSorted((a, b) => (a.until === b.until ? 0 : a.until - b.until));
}

function appliedAt(dose: Dose): number {
  return dose.appliedAt ?? dose.since;
}

export function forecastOfDose(dose: Dose): Forecast['effects'][number] {
  const { effect, source, strength, stacks, until } = dose;
  const length = finiteOrNull(until - appliedAt(dose));
  return { effect, source, strength: strength + 0, stacks, until: finiteOrNull(until), length };
}

export function newestFirst(doses: readonly Dose[]): Dose[] {
  return doses.toReversed().sort((a, b) => appliedAt(b) - appliedAt(a) || (b.turn ?? 0) - (a.turn ?? 0));
}

/** A dose that is applied again keeps its place in the list, so then the list does not tell which came last. */
function nextTurn({ effects, age }: State, old: Dose | undefined): number {
  const turns = effects.flatMap((dose) => (dose !== old && appliedAt(dose) === age ? (dose.turn ?? 0) : []));
  const last = Math.max(0, ...turns);
  return last > 0 || (old && turns.length > 0) ? last + 1 : 0;
}

/** A stand-in is there unless it says otherwise. */
function isGone(state: State, caster: string): boolean {
  return readOther(state, caster, 'gone', isDead, !state.host.standIn(caster));
}

export function endsWithCaster(state: State, { effect, by }: Dose): boolean {
  return by !== undefined && !!effectRules(state, effect).endsWithCaster;
}

/** Why an effect cannot be applied from this source, if it cannot. */
export function effectVeto(state: State, effect: string, source: string): Veto | undefined {
  if (!find(state, effect, source)) return state.effects.length >= LIMITS.effects ? OVER_LIMIT : undefined;
  return effectRules(state, effect).reapply === 'refuse' ? { source: 'effect', reason: effect } : undefined;
}

/** An effect's own duration is read only where no other is given. */
export function durationVeto(state: State, effect: string, given?: number | null): Veto | false {
  return given === undefined && whileNaN(state, [effectRules(state, effect).duration]);
}

/** Each caster has a dose of its own, unless the command names a source. */
export function sourceOfDose({ source, by }: CheckedCommand<'apply'>): string {
  return source ?? by ?? DEFAULT_SOURCE;
}

/** Something `blocks` this effect by its name or a tag. That holds however it is applied. */
export function isEffectBlocked(state: State, effect: string): boolean {
  return narrowVetoes(state, 'apply', tagsOfEffect(state.rules.settings, effect)).length > 0;
}

export function applyEffect(
  state: State,
  effect: string,
  source: string,
  { duration, strength = 1, by }: Pick<CheckedCommand<'apply'>, 'duration' | 'strength' | 'by'> = {},
): void {
  if (effectVeto(state, effect, source) || isEffectBlocked(state, effect)) return;
  const { duration: usual, reapply, maxStacks } = effectRules(state, effect);
  const given = duration === undefined && usual !== null ? numberOf(state, usual, DURATION) : (duration ?? null);
  const lasts = given && given * productByLabel(state, 'durationScale', tagsOfEffect(state.rules.settings, effect));
  const old = find(state, effect, source);
  const goesOn = old && reapply !== 'independent';
  const turn = nextTurn(state, old);
  const until = old && reapply === 'extend' ? extended(state, old.until, lasts) : deadline(state, lasts);
  if (old && reapply === 'keepLonger' && old.until > until) return;
  if (old && reapply === 'keepStronger' && (old.strength - strength || old.until - until) > 0) return;
  const applied: Dose = {
    effect,
    source,
    strength,
    stacks: old && reapply === 'stack' ? Math.min(old.stacks + 1, maxStacks) : 1,
    since: goesOn ? old.since : state.age,
    until,
    // Left out unless they are needed, so that a save has them only then.
    ...(goesOn && { appliedAt: state.age }),
    ...(turn > 0 && { turn }),
    ...(by !== undefined && { by }),
  };
  state.effects = old ? state.effects.map((dose) => (dose === old ? applied : dose)) : [...state.effects, applied];
  if (!old) resituate(state);
  cue(state, { type: 'effectApplied', effect, source });
  if (until <= state.age) endEffects(state, 'expired', (dose) => dose === applied);
  else if (endsWithCaster(state, applied) && isGone(state, by as string))
    endEffects(state, 'gone', (dose) => dose === applied);
}

/** Takes an amount of `strength` or of `stacks` from the doses in turn, ends those that it empties, and gives what it took. */
export function takeFrom(state: State, doses: readonly Dose[], key: 'strength' | 'stacks', amount: number): number {
  let left = amount;
  for (const dose of doses) {
    if (left <= 0) break;
    const rest = round9(dose[key] - left);
    const weaker = { ...dose, [key]: Math.max(0, rest) };
    state.effects = state.effects.map((it) => (it === dose ? weaker : it));
    if (rest <= 0) endEffects(state, key === 'strength' ? 'spent' : 'removed', (it) => it === weaker);
    left = Math.max(0, -rest);
  }
  return amount - left;
}

/** Pays for a hit from the doses of a shield. */
export function spendDoses(state: State, effect: string, amount: number): number {
  return takeFrom(state, soonestFirst(state.effects.filter((dose) => dose.effect === effect)), 'strength', amount);
}

/** Ends the doses that match, and says whether there were any. */
export function endEffects(
  state: State,
  reason: Extract<Cue, { type: 'effectEnded' }>['reason'],
  matches: (dose: Dose) => boolean,
): boolean {
  const ended = state.effects.filter(matches);
  if (ended.length === 0) return false;
  state.effects = state.effects.filter((dose) => !ended.includes(dose));
  if (state.rules.reactions.size > 0) state.step.endedDoses = [...newestFirst(ended), ...state.step.endedDoses];
  resituate(state);
  for (const { effect, source } of ended) cue(state, { type: 'effectEnded', effect, source, reason });
  return true;
}

function endingGauge(state: State, until: EffectRules['until']): GaugeSpec | undefined {
  return until?.gauge === undefined ? undefined : state.rules.gaugeNamed.get(until.gauge);
}

/** Ends the effects whose `until` has come true. */
export function endFinishedEffects(state: State): boolean {
  if (state.effects.length === 0) return false;
  return endEffects(state, 'until', (dose) => {
    const { until } = effectRules(state, dose.effect);
    const gauge = endingGauge(state, until);
    return (
      !!until && (holds(state, until.when ?? NONE, dose) || (!!gauge && passes(state, gauge.index, thresholdOf(until))))
    );
  });
}

/** The next age at which an effect's `until` can come true. */
export function endsDue(state: State): number {
  let due = Infinity;
  for (const dose of state.effects) {
    const { until } = effectRules(state, dose.effect);
    const gauge = endingGauge(state, until);
    if (until)
      due = Math.min(
        due,
        dueOf(state, until.when, dose),
        gauge ? crossing(state, gauge.index, thresholdOf(until)) : due,
      );
  }
  return due;
}
