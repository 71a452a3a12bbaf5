/** One cause from start to end: work on a draft, let the chart settle, then rate the gauges. */

import type { Verdict } from '../../types/commands.js';
import { NONE } from '../basics/entries.js';
import { keepDrains } from '../drains.js';
import { hasPersonalFlows } from '../flows.js';
import { HEALTH } from '../specs.js';
import { draftNow, type State } from '../state.js';
import type { Decision, Step } from '../step.js';
import { refusalOf } from './decision.js';
import type { Engine } from './engine.js';

/** The next state, with its cues still in `state.step`. A refused command gives the old state. */
export interface Result {
  readonly state: State;
  readonly verdict?: Verdict | undefined;
}

export const LOAD = { type: 'load' } as const;

/** For a state that was built outside a step. Something in it may be past its deadline. */
export function settleIn(engine: Engine, state: State): void {
  state.situatedAt = state.age + state.offset;
  state.needsDue = 0;
  engine.expire(state);
  engine.settle(state);
  engine.schedule(state);
}

export function finish(engine: Engine, before: State, draft: State): void {
  // Wounds add to a sprint's drain.
  const mayHaveOtherFlows =
    (draft.situation !== before.situation && draft.situation.key !== before.situation.key) ||
    draft.lines[HEALTH] !== before.lines[HEALTH] ||
    hasPersonalFlows(before);
  if (mayHaveOtherFlows) keepDrains(before, draft);
  for (const afterStep of engine.rules.hooks.afterStep) afterStep(draft, before);
  engine.schedule(draft);
  endCause(draft.step);
}

function endCause(step: Step): void {
  step.decision = undefined;
  step.settledLines = NONE;
  step.isNewLife = false;
}

export function decide(engine: Engine, before: State, decision: Decision, step: Step): Result & { verdict: Verdict } {
  const draft = draftNow(before, step);
  step.decision = decision;
  if (draft.age < before.due) step.settledLines = before.lines;
  if (!engine.interpreter.take(draft, decision.command)) {
    endCause(step);
    return { state: before, verdict: refusalOf(draft, decision.command, decision) };
  }
  if (step.isNewLife) engine.startNewLife(draft);
  engine.settle(draft);
  finish(engine, before, draft);
  const { outcome } = decision;
  return { state: draft, verdict: outcome ? Object.assign({ ok: true as const }, outcome) : { ok: true } };
}
