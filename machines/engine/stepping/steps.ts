/** One step of a character for each kind of event: the event itself, and then the commands that it sets off. */

import type { CheckedCommand, Verdict } from '../../types/commands.js';
import { wholeTicks } from '../basics/numbers.js';
import type { Delivery, Notice, StepResult } from '../host.js';
import { draftAt, draftNow, type State } from '../state.js';
import { NO_STEP, newStep, type Step } from '../step.js';
import { definitionOf, outcomeOf } from '../system.js';
import { decide, finish, type Result } from './cause.js';
import { newDecision, refusalOf } from './decision.js';
import type { Engine } from './engine.js';
import { followUp, MAX_CHAIN, setOffBy } from './follow-up.js';
import { runTick, splitTicks, TICK } from './tick.js';
import type { Cause } from './triggers.js';

/** Takes what a finished step has to tell out of its state. */
export function closeStep({ state, verdict }: Result): StepResult {
  const { cues, followUps, letters, deferred } = state.step;
  state.step = NO_STEP;
  return { verdict, cues, followUps, letters, deferred };
}

export function commandStep(engine: Engine, before: State, command: CheckedCommand, step = newStep()): Result {
  const result = decide(engine, before, newDecision(command), step);
  if (result.state === before) return result;
  const state = conclude(engine, before, result.state, 0, command);
  return state === result.state ? result : { state, verdict: result.verdict };
}

/** The verdict that sending the command would give. Changes nothing. */
export function foresee(engine: Engine, state: State, command: CheckedCommand): Verdict {
  const draft = draftNow(state);
  const decision = newDecision(command, { dryRun: true });
  draft.step.decision = decision;
  if (!engine.interpreter.accepts(draft, command)) return refusalOf(draft, command, decision);
  return { ok: true, ...outcomeOf(draft, command) };
}

/** Runs the ticks of a span in which something is due, and always its last. */
export function timeStep(engine: Engine, before: State, spanMs: number, step = newStep()): Result {
  const { tick } = before.rules;
  const [ticks, remainder] = splitTicks(before.offset + spanMs, tick);
  const end = before.age + ticks * tick;
  let state = ticks === 0 ? draftAt(before, end, remainder, step) : before;
  while (state.age < end) {
    const wait = Math.max(tick, wholeTicks(state.due - state.age, tick));
    const draft = draftAt(state, Math.min(end, state.age + wait), 0, step);
    const firstCue = step.cues.length;
    runTick(engine, draft);
    finish(engine, state, draft);
    state = conclude(engine, state, draft, firstCue, TICK);
  }
  state.offset = remainder;
  return { state };
}

export function noticeStep(engine: Engine, before: State, notice: Notice, step: Step): Result {
  const delivery = notice.type === 'delivery' ? notice.delivery : undefined;
  if (delivery?.command) return deliveryStep(engine, before, delivery, step);
  const firstCue = step.cues.length;
  const draft = draftNow(before, step);
  if (notice.type === 'leaving') step.isAbsent = true;
  for (const system of engine.rules.systems) system.onNotice?.(draft, notice);
  // A cue changes nothing that the chart or the gauges read.
  if (delivery?.cue) step.cues.push({ id: draft.id, age: draft.age, ...delivery.cue });
  else {
    engine.settle(draft);
    finish(engine, before, draft);
  }
  const isQuiet = notice.type === 'news' && notice.isQuiet;
  return {
    state: isQuiet ? draft : followUp(engine, draft, setOffBy(before, draft, firstCue, notice, delivery?.secondary)),
  };
}

/** A command from another character's rules. It is skipped if it names what these rules lack. */
function deliveryStep(engine: Engine, before: State, delivery: Delivery, step: Step): Result {
  const { reaction = '', secondary: isSecondary = false } = delivery;
  const command = delivery.command as CheckedCommand;
  try {
    definitionOf(before, command).checkNames?.(before.rules, command);
  } catch {
    return { state: before };
  }
  const { state, verdict } = decide(engine, before, newDecision(command, { isFollowUp: true, isSecondary }), step);
  step.followUps = [{ command, verdict, reaction, firstCue: 0 }];
  if (state === before) return { state: draftAt(before, before.age, before.offset, step) };
  return { state: followUp(engine, state, setOffBy(before, state, 0, command, isSecondary)) };
}

/** Runs what a finished cause has set off, and completes an activity whose time is up, unless the host does that. */
function conclude(engine: Engine, before: State, after: State, firstCue: number, cause: Cause): State {
  let state = followUp(engine, after, setOffBy(before, after, firstCue, cause));
  for (let left = state.host.deliversLetters ? 0 : MAX_CHAIN; left > 0 && waitsToComplete(state); left--)
    ({ state } = noticeStep(engine, state, { type: 'activityDue' }, state.step));
  return state;
}

function waitsToComplete(state: State): boolean {
  return state.rules.hooks.isReadyToComplete.some((isReady) => isReady(state));
}
