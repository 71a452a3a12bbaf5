/** What refuses an activity. All of it but `busy` also interrupts one that is under way. */

import { NONE } from '../../engine/basics/entries.js';
import { own } from '../../engine/basics/own.js';
import { dueOf, holds, whileNaN } from '../../engine/evaluate.js';
import { draftNow, is, type State } from '../../engine/state.js';
import { HELPLESS } from '../../engine/tags.js';
import { narrowVetoes, type Objections, standingVetoes, veto, whileAny } from '../../engine/vetoes.js';
import type { CheckedCommand, Veto } from '../../types/commands.js';
import { unlessAllowed } from '../custody/allows.js';
import { actorOf, linksField } from './links.js';
import type { ActivityRules, SideRules } from './settings.js';

export function activityRules({ rules }: State, name: string): ActivityRules | undefined {
  return own(rules.settings.activities, name);
}

function ofSide(state: State, { interruptedBy, requires }: SideRules, source: string): Veto[] {
  const found = interruptedBy.filter((tag) => tag !== 'hit' && is(state, tag)).map((tag) => veto(source, tag));
  return requires === undefined || holds(state, requires) ? found : [...found, veto(source, 'unmet')];
}

export function actorObjections(state: State, name: string): Veto[] {
  const rules = activityRules(state, name) as ActivityRules;
  const blockers = [...standingVetoes(state, 'begin'), ...narrowVetoes(state, 'begin', [name])];
  return [
    ...whileAny(state, rules.whileRestrained ? ['down'] : unlessAllowed(state.rules.settings, 'begin', HELPLESS)),
    ...ofSide(state, rules, 'activities'),
    ...blockers.filter(({ source, reason }) => source !== 'activity' || reason !== name),
  ];
}

/** A target goes by its own rules, which a profile may have changed. */
export function targetObjections(target: State, name: string): Veto[] {
  const rules = activityRules(target, name)?.target;
  return rules ? ofSide(target, rules, 'target') : [veto('target', 'disabled')];
}

/** Why the character `id` cannot become the target. */
export function targetVetoes({ host, id: actor }: State, name: string, id: string): Veto[] {
  const target = id === actor ? undefined : host.stateOf(id);
  if (!target) {
    const answer = (id !== actor && host.standIn(id)?.asTarget) || 'noTarget';
    return answer === true ? [] : [veto('target', answer)];
  }
  const isTaken = (actorOf(target, name) ?? actor) !== actor;
  return [...targetObjections(draftNow(target), name), ...(isTaken ? [veto('target', 'busy')] : [])];
}

export function beginVetoes(state: State, { activity, target, duration }: CheckedCommand<'begin'>): Objections {
  const { doing, targetOf } = linksField.of(state);
  if (doing?.activity === activity && doing.target === (target ?? null)) return NONE;
  return [
    ...actorObjections(state, activity),
    duration === undefined && whileNaN(state, activityRules(state, activity)?.duration),
    // Someone who is out of the world has nobody within reach.
    target !== undefined && state.step.isAbsent && veto('target', 'noTarget'),
    // A target takes no target of its own, so links never form a circle.
    (doing !== null || (target !== undefined && targetOf.length > 0)) && veto('activities', 'busy'),
    ...(target === undefined ? NONE : targetVetoes(state, activity, target)),
  ];
}

/** The next age at which time alone can break what an activity requires of this character. */
export function requirementsDue(state: State): number {
  const { doing, targetOf } = linksField.of(state);
  let due = doing ? dueOf(state, activityRules(state, doing.activity)?.requires) : Infinity;
  for (const { activity } of targetOf)
    due = Math.min(due, dueOf(state, activityRules(state, activity)?.target?.requires));
  return due;
}
