/** What refuses an activity. Its tags and requirements also interrupt one that is under way. */

import { NONE } from '../../engine/basics/entries.js';
import { own } from '../../engine/basics/own.js';
import { HELPLESS } from '../../engine/basics/tags.js';
import { dueOf, readsOther } from '../../engine/evaluate.js';
import type { Scope } from '../../engine/scope.js';
import { NO_SCOPE } from '../../engine/scope.js';
import { is, type State } from '../../engine/state.js';
import { narrowVetoes, type Objections, standingVetoes, veto, whileAny } from '../../engine/vetoes.js';
import type { CheckedCommand, Veto } from '../../types/commands.js';
import { cooldownVeto, faultyPriceVeto, faultyVeto, lackingVetoes } from '../actions/price.js';
import { givenTarget, targetVetoes, unmetVeto } from '../actions/targets.js';
import { unlessAllowed } from '../custody/allows.js';
import { actorOf, linksAsTarget, linksField } from './links.js';
import type { ActivityRules, SideRules } from './settings.js';

export function activityRules({ rules }: State, name: string): ActivityRules | undefined {
  return own(rules.settings.activities, name);
}

export function isShared(state: State, name: string): boolean {
  return !!activityRules(state, name)?.target?.shared;
}

/** A `requires` that reads the other side is checked only when `scope` is given: as it starts and as it completes. */
function ofSide(state: State, { interruptedBy, requires }: SideRules, source: string, scope?: Scope): Veto[] {
  const found = interruptedBy.filter((tag) => tag !== 'hit' && is(state, tag)).map((tag) => veto(source, tag));
  const unmet = (scope || !readsOther(state, requires)) && unmetVeto(state, requires, source, scope ?? NO_SCOPE);
  return unmet ? [...found, unmet] : found;
}

export function actorObjections(state: State, name: string, scope?: Scope): Veto[] {
  const rules = activityRules(state, name) as ActivityRules;
  const blockers = [...standingVetoes(state, 'begin'), ...narrowVetoes(state, 'begin', [name])];
  return [
    ...whileAny(state, rules.whileRestrained ? ['down'] : unlessAllowed(state.rules.settings, 'begin', HELPLESS)),
    ...ofSide(state, rules, 'activities', scope),
    ...blockers.filter(({ source, reason }) => source !== 'activity' || reason !== name),
  ];
}

/** A target goes by its own rules, which a profile may have changed. */
export function targetObjections(target: State, name: string, scope?: Scope): Veto[] {
  const rules = activityRules(target, name)?.target;
  return rules ? ofSide(target, rules, 'target', scope) : [veto('target', 'disabled')];
}

/** Why the character `id` cannot become the target. */
export function vetoesOfTarget(state: State, name: string, id: string): Veto[] {
  if (id === state.id && !isShared(state, name)) return [veto('target', 'noTarget')];
  return targetVetoes(state, id, (target) => [
    ...targetObjections(target, name, { other: state.id }),
    !isShared(target, name) && (actorOf(target, name) ?? state.id) !== state.id && veto('target', 'busy'),
  ]);
}

export function beginVetoes(state: State, { activity, target, duration }: CheckedCommand<'begin'>): Objections {
  const { doing, targetOf } = linksField.of(state);
  if (doing?.activity === activity && doing.target === (target ?? null)) return NONE;
  const [rules, scope] = [activityRules(state, activity) as ActivityRules, { other: target }];
  const ofTarget = target === undefined ? NONE : vetoesOfTarget(state, activity, target);
  // A target takes no target of its own, so links that are not shared never form a circle.
  const isHeld =
    target !== undefined && !isShared(state, activity) && targetOf.some((it) => !isShared(state, it.activity));
  return [
    ...givenTarget(ofTarget, [
      ...actorObjections(state, activity, scope),
      duration === undefined && faultyVeto(state, [rules.duration], scope),
      rules.cooldown !== undefined && cooldownVeto(state, activity),
      faultyPriceVeto(state, rules, scope),
      ...lackingVetoes(state, rules, scope),
    ]),
    ...whileAny(state, rules.refusedWhen ?? NONE),
    (doing !== null || isHeld) && veto('activities', 'busy'),
    ...ofTarget,
  ];
}

/** The next age at which time alone can break what an activity requires of this character. */
export function requirementsDue(state: State): number {
  const { doing } = linksField.of(state);
  const dueFor = (side: SideRules | undefined): number =>
    readsOther(state, side?.requires) ? Infinity : dueOf(state, side?.requires);
  let due = doing ? dueFor(activityRules(state, doing.activity)) : Infinity;
  for (const { activity } of linksAsTarget(state)) due = Math.min(due, dueFor(activityRules(state, activity)?.target));
  return due;
}
