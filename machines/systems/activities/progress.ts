/** Starting and ending. Each side changes its own copy of a link, fires the cue, and leaves word for the other. */

import { DURATION, numberOf } from '../../engine/evaluate.js';
import type { ActivityNews } from '../../engine/host.js';
import { cue, post, type State } from '../../engine/state.js';
import { isRunning, resituate, startTimer, stopTimer } from '../../engine/timers.js';
import { pluginsAllow } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';
import type { CueBody } from '../../types/cues.js';
import { ACTIVITY_TIMER, actorOf, type Link, linksField, TARGET_TIMER } from './links.js';
import { activityRules, actorObjections, targetObjections } from './objections.js';

export type Side = 'actor' | 'target';
export type Ending =
  { readonly event: 'completed' } | { readonly event: 'interrupted'; readonly reason: string; readonly side: Side };

export function interruption(reason: string, side: Side): Ending {
  return { event: 'interrupted', reason, side };
}

function sideOf({ id }: State, link: Link): Side {
  return link.actor === id ? 'actor' : 'target';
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
  if (link.target === null) return;
  const to = link.actor === state.id ? link.target : link.actor;
  post(state, to, { type: 'news', news: { ...link, target: link.target, ...what } });
}

export function startActivity(state: State, { activity, target, duration }: CheckedCommand<'begin'>): void {
  const links = linksField.of(state);
  const link = { activity, actor: state.id, target: target ?? null, serial: links.begun + 1 };
  const usual = activityRules(state, activity)?.duration ?? null;
  const lasts = duration === undefined && usual !== null ? numberOf(state, usual, DURATION) : (duration ?? null);
  linksField.set(state, { ...links, doing: link, begun: link.serial });
  startTimer(state, ACTIVITY_TIMER, lasts);
  cue(state, { type: 'begun', activity, actor: link.actor, target: link.target });
  tell(state, link, { event: 'begun', duration: lasts });
}

/** Forgets a link, with no cue. The region follows when the chart settles. */
function dropLink(state: State, link: Link): void {
  const links = linksField.of(state);
  const isOwn = link === links.doing;
  linksField.set(
    state,
    isOwn ? { ...links, doing: null } : { ...links, targetOf: links.targetOf.filter((it) => it !== link) },
  );
  stopTimer(state, isOwn ? ACTIVITY_TIMER : TARGET_TIMER + link.activity);
  resituate(state);
}

/** `isNews` is true when the other side has ended it, and so needs no word. */
function endLink(state: State, link: Link, ending: Ending, isNews = false): void {
  const { event: type, ...why } = ending;
  dropLink(state, link);
  cue(state, { type, activity: link.activity, actor: link.actor, target: link.target, ...why } as CueBody);
  if (!isNews) tell(state, link, ending);
}

/** Interrupts each link for which `reasonFor` has a reason, as this side's doing. */
export function interruptLinks(state: State, reasonFor: (link: Link, side: Side) => string | false | undefined): void {
  for (const link of linksOf(state)) {
    const side = sideOf(state, link);
    const reason = reasonFor(link, side);
    if (reason) endLink(state, link, interruption(reason, side));
  }
}

/** Why this side cannot go on with a link, if it cannot. */
export function faultOf(state: State, link: Link): string | undefined {
  return (sideOf(state, link) === 'actor' ? actorObjections : targetObjections)(state, link.activity)[0]?.reason;
}

/** Its time is up, and it waits for everyone to have had the tick. */
export function isReadyToComplete(state: State): boolean {
  return linksField.of(state).doing !== null && !isRunning(state, ACTIVITY_TIMER);
}

export function completeActivity(state: State): void {
  const link = linksField.of(state).doing as Link;
  const { activity, target } = link;
  const refused = target === null ? undefined : state.host.standIn(target)?.interrupts;
  if (refused) endLink(state, link, interruption(refused, 'target'), true);
  else if (pluginsAllow(state, { type: 'begin', activity, ...(target !== null && { target }) }, 'complete'))
    endLink(state, link, { event: 'completed' });
  else endLink(state, link, interruption(state.step.objection, 'actor'));
}

/** Follows what the other side has done. */
export function onPartnerEvent(
  state: State,
  { event, duration = null, reason = 'gone', side = 'actor', ...link }: ActivityNews,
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
  if (!activityRules(state, activity)?.target || actorOf(state, activity) || leadsTo(state, actor)) {
    tell(state, link, interruption('busy', 'target'));
    return;
  }
  const links = linksField.of(state);
  linksField.set(state, { ...links, targetOf: [...links.targetOf, link] });
  startTimer(state, TARGET_TIMER + activity, duration);
  resituate(state);
  cue(state, { type: 'begun', activity, actor, target });
}

/** Whether following each actor to its target, from this character on, comes to `id`. */
function leadsTo(state: State, id: string): boolean {
  const seen = new Set<State | undefined>([state]);
  for (const each of seen) {
    const target = each && linksField.of(each).doing?.target;
    if (target === id) return true;
    if (target) seen.add(state.host.stateOf(target));
  }
  return false;
}
