/** Starting and ending. Each side changes its own copy of a link, fires the cue, and leaves word for the other. */

import { DURATION, numberOf, readsOther } from '../../engine/evaluate.js';
import type { ActivityNews } from '../../engine/host.js';
import { readOther } from '../../engine/scope.js';
import { cue, post, type State } from '../../engine/state.js';
import { isRunning, prolongTimer, resituate, startTimer, stopTimer } from '../../engine/timers.js';
import { pluginsAllow } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';
import type { CueBody } from '../../types/cues.js';
import { faultyPriceVeto, lackingVetoes, payFor } from '../actions/price.js';
import { unmetVeto } from '../actions/targets.js';
import { ACTIVITY_TIMER, actorOf, isSecret, type Link, linksField, TARGET_TIMER } from './links.js';
import { activityRules, actorObjections, isShared, targetObjections } from './objections.js';
import type { ActivityRules } from './settings.js';

export type Side = 'actor' | 'target';
export type Ending =
  { readonly event: 'completed' } | { readonly event: 'interrupted'; readonly reason: string; readonly side: Side };

export function interruption(reason: string, side: Side): Ending {
  return { event: 'interrupted', reason, side };
}

export function sidesOf({ id }: State, { actor, target }: Link): Side[] {
  return actor !== id ? ['target'] : target === id ? ['actor', 'target'] : ['actor'];
}

/** Its own activity first. */
export function linksOf(state: State): Link[] {
  const { doing, targetOf } = linksField.of(state);
  return doing ? [doing, ...targetOf] : targetOf;
}

export function hasPartner(state: State): boolean {
  return linksOf(state).some(({ target }) => target !== null);
}

function tell(state: State, link: Link, what: Pick<ActivityNews, 'event' | 'duration' | 'reason' | 'side'>): void {
  if (link.target === null || link.target === link.actor) return;
  const to = link.actor === state.id ? link.target : link.actor;
  post(state, to, { type: 'news', news: { ...link, target: link.target, ...what } });
}

export function startActivity(state: State, { activity, target, duration }: CheckedCommand<'begin'>): void {
  const links = linksField.of(state);
  const link = { activity, actor: state.id, target: target ?? null, serial: links.begun + 1 };
  const rules = activityRules(state, activity) as ActivityRules;
  const usual = rules.duration;
  const lasts =
    duration === undefined && usual !== null ? numberOf(state, usual, DURATION, { other: target }) : (duration ?? null);
  const place = target === state.id && { earlier: links.targetOf.length };
  linksField.set(state, { ...links, doing: link, begun: link.serial, ...place });
  startTimer(state, ACTIVITY_TIMER, lasts);
  if (target === state.id) resituate(state);
  cue(state, { type: 'begun', activity, actor: link.actor, target: link.target });
  if (lasts === null) payFor(state, activity, rules, { other: target });
  tell(state, link, { event: 'begun', duration: lasts });
}

/** Forgets a link, with no cue. The region follows when the chart settles. */
function dropLink(state: State, link: Link): void {
  const { earlier, ...links } = linksField.of(state);
  const isOwn = link === links.doing;
  const others = (list: Link[]): Link[] => list.filter((it) => it !== link);
  const place = earlier && { earlier: others(links.targetOf.slice(0, earlier)).length };
  linksField.set(
    state,
    isOwn ? { ...links, doing: null } : { ...links, targetOf: others(links.targetOf), ...(place || {}) },
  );
  if (isOwn) stopTimer(state, ACTIVITY_TIMER);
  else if (!linksField.of(state).targetOf.some((it) => it.activity === link.activity))
    stopTimer(state, TARGET_TIMER + link.activity);
  resituate(state);
}

/** `isNews` is true when the other side has ended it, and so needs no word. */
function endLink(state: State, link: Link, ending: Ending, isNews = false): void {
  const { event: type, ...why } = ending;
  dropLink(state, link);
  if (link.actor === state.id || !isSecret(state, link))
    cue(state, { type, activity: link.activity, actor: link.actor, target: link.target, ...why } as CueBody);
  if (!isNews) tell(state, link, ending);
}

/** Interrupts each link for which `reasonFor` has a reason, as this side's doing. */
export function interruptLinks(state: State, reasonFor: (link: Link, side: Side) => string | false | undefined): void {
  for (const link of linksOf(state)) {
    for (const side of sidesOf(state, link)) {
      const reason = reasonFor(link, side);
      if (!reason) continue;
      endLink(state, link, interruption(reason, side));
      break;
    }
  }
}

/** Why this side cannot go on with a link, if it cannot. */
export function faultOf(state: State, link: Link, side: Side): string | undefined {
  return (side === 'actor' ? actorObjections : targetObjections)(state, link.activity)[0]?.reason;
}

/** Its time is up, and it waits for everyone to have had the tick. */
export function isReadyToComplete(state: State): boolean {
  return linksField.of(state).doing !== null && !isRunning(state, ACTIVITY_TIMER);
}

export function completeActivity(state: State): void {
  const link = linksField.of(state).doing as Link;
  const { activity, target } = link;
  const rules = activityRules(state, activity) as ActivityRules;
  const refused = target === null ? undefined : state.host.standIn(target)?.interrupts;
  const ending = refused ? interruption(refused, 'target') : lastFaultOf(state, link, rules);
  if (!ending) payFor(state, activity, rules, { other: target });
  endLink(state, link, ending ?? { event: 'completed' }, !!refused);
  if (!ending && target === state.id && state.host.deliversLetters)
    post(state, target, { type: 'delivery', delivery: { do: { of: 'activities', name: activity, by: target } } });
}

/** What keeps an activity from completing when its time is up. */
function lastFaultOf(state: State, { activity, actor, target }: Link, rules: ActivityRules): Ending | undefined {
  const scope = { other: target };
  if (unmetVeto(state, rules.requires, 'activities', scope)) return interruption('unmet', 'actor');
  const isUnmet = (other: State): boolean =>
    !!unmetVeto(other, activityRules(other, activity)?.target?.requires, 'target', { other: actor });
  if (readsOther(state, rules.target?.requires) && readOther<boolean>(state, target, 'unmet', isUnmet, false))
    return interruption('unmet', 'target');
  const fault = faultyPriceVeto(state, rules, scope) || lackingVetoes(state, rules, scope)[0];
  if (fault) return interruption(fault.reason, 'actor');
  const isAllowed = pluginsAllow(state, { type: 'begin', activity, ...(target !== null && { target }) }, 'complete');
  return isAllowed ? undefined : interruption(state.step.objection, 'actor');
}

/** Follows what the other side has done. */
export function onPartnerEvent(
  state: State,
  { event, duration = null, reason = 'gone', side = 'actor', doLater: _, ...link }: ActivityNews,
): void {
  if (event === 'begun') {
    join(state, link, duration);
    return;
  }
  const held = linksOf(state).find(({ actor, serial }) => actor === link.actor && serial === link.serial);
  if (held) endLink(state, held, event === 'completed' ? { event } : interruption(reason, side), true);
}

/** Reactions of several characters may have begun in one tick, each unaware of the others. The first to arrive wins. */
function join(state: State, link: Link, duration: number | null): void {
  const { activity, actor, target } = link;
  const isBusy = !isShared(state, activity) && (actorOf(state, activity) || leadsTo(state, actor));
  if (!activityRules(state, activity)?.target || isBusy) {
    tell(state, link, interruption('busy', 'target'));
    return;
  }
  const links = linksField.of(state);
  linksField.set(state, { ...links, targetOf: [...links.targetOf, link] });
  prolongTimer(state, TARGET_TIMER + activity, duration);
  resituate(state);
  if (!isSecret(state, link)) cue(state, { type: 'begun', activity, actor, target });
}

/** Whether following each actor to its target, from this character on, comes to `id`. */
function leadsTo(state: State, id: string): boolean {
  const seen = new Set<State | undefined>([state]);
  for (const each of seen) {
    const doing = each && linksField.of(each).doing;
    const target = each && doing && !isShared(each, doing.activity) && doing.target;
    if (target === id) return true;
    if (target) seen.add(state.host.stateOf(target));
  }
  return false;
}
