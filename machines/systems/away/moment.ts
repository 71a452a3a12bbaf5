/**
 * Time away, from one change to the next. Age stands still meanwhile, so ticks and pulses are counted on the total of
 * all time away, the `clock`. That makes any slicing of an absence come to the same.
 */

import { NONE } from '../../engine/basics/entries.js';
import { exactValueAt, isStill, stopped } from '../../engine/basics/line.js';
import { nextPulse, pulsesBetween, wholeTicks } from '../../engine/basics/numbers.js';
import { DYING } from '../../engine/basics/tags.js';
import { lineAt, setValue } from '../../engine/gauges.js';
import { draftAt, is, isDead, type State } from '../../engine/state.js';
import { markOf } from '../../engine/step.js';
import { LOAD, settleIn } from '../../engine/stepping/cause.js';
import type { Engine } from '../../engine/stepping/engine.js';
import { followUp, setOffBy } from '../../engine/stepping/follow-up.js';
import { requirementsDue } from '../activities/objections.js';
import { endsDue } from '../effects/doses.js';
import { formulasDue } from '../modifiers/system.js';
import { needDue } from '../needs/rates.js';
import { transitionsDue } from '../regions/transitions.js';
import { atRest, type Running, runningGauges, timerRuns } from './running.js';

export interface Moment {
  readonly clock: number;
  readonly running: Running;
  readonly state: State;
  /** The same, with the rates that it has while away. */
  readonly rest: State;
  /** How many steps so far have done more than move needs and timers. */
  readonly events: number;
  /** By the gauge's index: the last clock at which it was on the move. */
  readonly movedAt: readonly number[];
  /** How many cues the absence has fired so far. */
  readonly cueCount: number;
}

export function momentOf(state: State, clock: number, running: Running, from?: Moment, isEvent = true): Moment {
  const rest = atRest(state, running);
  const movedAt = rest.lines.map((line, index) => (isStill(line) ? (from?.movedAt[index] ?? -1) : clock));
  const events = (from?.events ?? 0) + Number(isEvent);
  return { clock, running, state, rest, events, movedAt, cueCount: state.step.cues.length };
}

/** Settles a draft of a later clock, and runs the reactions to what has changed. */
export function arrive(engine: Engine, from: Moment, draft: State, clock: number): Moment {
  const firstCue = draft.step.cues.length;
  settleIn(engine, draft);
  const reactions = setOffBy(from.state, draft, firstCue, LOAD);
  const isEvent = draft.step.cues.length > firstCue || draft.situation.key !== from.state.situation.key;
  return momentOf(followUp(engine, draft, reactions), clock, from.running, from, isEvent);
}

/** The moment after a span in which nothing changes before the last tick. */
export function nextMoment(engine: Engine, from: Moment, span: number): Moment {
  const { tick } = engine.rules;
  const next = survived(engine, from, span);
  if (next) return next;
  if (span > tick) return nextMoment(engine, from, span - tick);
  // Time away never kills. What would kill waits at its last tick, and so is not dodged either.
  const { timers, needs } = from.running;
  const fewer = [
    ...timers.map((_, index) => ({ timers: timers.toSpliced(index, 1), needs })),
    ...needs.map((_, index) => ({ timers, needs: needs.toSpliced(index, 1) })),
  ];
  for (const running of fewer) {
    const spared = survived(engine, momentOf(from.state, from.clock, running, from), tick);
    if (spared) return spared;
  }
  return momentOf(from.state, from.clock, { timers: NONE, needs: NONE }, from);
}

/** The moment after a span at the present rates. Undefined, with nothing told, if the character would be nearer to death. */
export function survived(engine: Engine, from: Moment, span: number): Moment | undefined {
  const forget = markOf(from.state.step);
  const next = arrive(engine, from, passed(from, span), from.clock + span);
  const nearness = ({ state }: Moment): number => (isDead(state) ? 2 : Number(is(state, DYING)));
  if (nearness(next) <= nearness(from)) return next;
  forget();
  return undefined;
}

/** What a timer must have left. */
function leastLeft({ rules }: State, timer: string): number {
  return rules.timers.get(timer)?.mayRunAway === 'toLastTick' ? rules.tick : 0;
}

/** The time to the next deadline or band at the present rates, and to the next change of a formula. In whole ticks. */
export function waitsOf({ state, rest, running, clock }: Moment): { deadline: number; formula: number } {
  const { age, rules } = state;
  let [deadline, formula] = [Infinity, Infinity];
  for (const { name, until } of state.timers)
    if (timerRuns(state, running, name) && leastLeft(state, name) === 0) deadline = Math.min(deadline, until - age);
  const doses = state.effects.filter(({ effect }) => running.timers.includes(effect));
  for (const { until } of doses) deadline = Math.min(deadline, until - age);

  const formulaDue = (lines: State['lines']): number => {
    const [real, resting] = [state, rest].map((it) => Object.assign(draftAt(it, age, 0), { lines })) as [State, State];
    return Math.min(
      formulasDue(real),
      transitionsDue(real),
      endsDue(real),
      requirementsDue(real),
      formulasDue(resting),
    );
  };
  if (doses.length > 0 && rules.doseFormulas.size > 0)
    formula = formulaDue(rest.lines.map((line) => stopped(line, age))) - age;
  const due = formulaDue(rest.lines);
  for (const gauge of runningGauges(state, running)) {
    if (isStill(lineAt(rest, gauge.index))) continue;
    // What is due is given by age. The need's pulses fall elsewhere on the clock, so they are counted.
    const waitFor = (dueAge: number): number =>
      nextPulse(clock, gauge.every) + Math.max(0, pulsesBetween(age, dueAge, gauge.every) - 1) * gauge.every - clock;
    deadline = Math.min(deadline, waitFor(needDue(rest, gauge)));
    formula = Math.min(formula, waitFor(due));
  }
  const inTicks = (wait: number): number => wholeTicks(Math.max(1, wait), rules.tick);
  return { deadline: inTicks(deadline), formula: inTicks(formula) };
}

/** A draft in which a span has passed at the present rates. */
export function passed({ state, rest, running, clock }: Moment, span: number): State {
  const { age } = state;
  const draft = draftAt(state, age, state.offset, state.step);
  draft.timers = state.timers.map((timer) =>
    timerRuns(state, running, timer.name)
      ? { ...timer, until: Math.max(age + leastLeft(state, timer.name), timer.until - span) }
      : timer,
  );
  draft.effects = state.effects.map((dose) => {
    if (!running.timers.includes(dose.effect)) return dose;
    const older = state.rules.agingEffects.has(dose.effect) && { appliedAt: (dose.appliedAt ?? dose.since) - span };
    return { ...dose, ...older, until: Math.max(age, dose.until - span) };
  });
  for (const { index, every } of runningGauges(state, running)) {
    const [line, pulses] = [lineAt(rest, index), pulsesBetween(clock, clock + span, every)];
    if (pulses > 0 && !isStill(line)) setValue(draft, index, exactValueAt(line, age + pulses * every));
  }
  return draft;
}
