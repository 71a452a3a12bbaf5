/**
 * The character plays both sides of each activity. A second one stands in for the other side: it is always willing to be
 * the target, and as the actor it begins, completes and lets go.
 */

import { DURATION, holds, numberOf } from '../../../../machines/engine/evaluate.js';
import type { ActivityNews } from '../../../../machines/engine/host.js';
import { is, type State } from '../../../../machines/engine/state.js';
import type { CheckerHints } from '../../../../machines/engine/system.js';
import { isRunning } from '../../../../machines/engine/timers.js';
import { linksField, TARGET_TIMER } from '../../../../machines/systems/activities/links.js';
import { targetObjections } from '../../../../machines/systems/activities/objections.js';
import type { ActivityRules } from '../../../../machines/systems/activities/settings.js';
import type { CheckedCommand } from '../../../../machines/types/commands.js';

/** The second character. */
export const PARTNER = 'bob';

/** What the second character does to the first. */
export interface PartnerMove {
  readonly type: 'news';
  readonly news: ActivityNews;
}

export type Move = CheckedCommand | PartnerMove;

export interface Hints extends CheckerHints {
  readonly partnerMoves?: readonly PartnerMove[];
}

/** The host's `cancel`, which ignores `mayCancel`. The sandbox tells it from the player's by comparing with this object. */
export const HOST_CANCEL: CheckedCommand = { type: 'cancel' };

export function activityParts(fresh: State): [name: string, hints: Hints][] {
  return Object.entries(fresh.rules.settings.activities).flatMap(([name, rules], index): [string, Hints][] => {
    const own: [string, Hints] = [`activity ${name}`, actorPart(name, rules)];
    return rules.target ? [own, [`targetOf ${name}`, targetPart(fresh, name, rules, index + 1)]] : [own];
  });
}

export function beginOf(activity: string, { target }: ActivityRules): CheckedCommand<'begin'> {
  return { type: 'begin', activity, ...(target && { target: PARTNER }) };
}

function actorPart(name: string, rules: ActivityRules): Hints {
  // Only the host can put someone within reach, so a way out must not rely on a target.
  const isOwnDoing = rules.intent && !rules.target;
  const begin = beginOf(name, rules);
  return {
    tags: [`activity.${name}`, ...(rules.tags ?? [])],
    timers: ['activity'],
    intents: [...(isOwnDoing ? [begin] : []), { type: 'cancel' }],
    commands: [...(isOwnDoing ? [] : [begin]), ...(rules.mayCancel ? [] : [HOST_CANCEL])],
    dependsOn: ['helpless'],
    memory: (state) => `${state.situation.stateOf('activity')} ${holds(state, rules.requires ?? [])}`,
    isFrozen: (state) => !isOwnDoing && !is(state, `activity.${name}`),
  };
}

function targetPart(fresh: State, activity: string, rules: ActivityRules, serial: number): Hints {
  const link = { activity, actor: PARTNER, target: fresh.id, serial };
  const duration =
    rules.duration === null ? null : Math.max(fresh.rules.tick, numberOf(fresh, rules.duration, DURATION));
  const isTarget = (state: State): boolean => is(state, `target.${activity}`);
  return {
    tags: [`target.${activity}`, ...(rules.target?.tags ?? [])],
    timers: [TARGET_TIMER + activity],
    intents: [{ type: 'cancel' }],
    partnerMoves: [
      { type: 'news', news: { ...link, event: 'begun', duration } },
      { type: 'news', news: { ...link, event: 'interrupted', reason: 'cancelled', side: 'actor' } },
    ],
    memory: isTarget,
    isFrozen: (state) => !isTarget(state),
  };
}

/** Whether the actor can end it by an intent of its own. If so, its target does not count as trapped. */
export function mayLetGo({ mayCancel, blocks = [], interruptedBy, fastest }: ActivityRules): boolean {
  const mayWalkOff = interruptedBy.includes('moving') && fastest !== 'idle' && !blocks.includes('move');
  return mayWalkOff || (mayCancel && !blocks.includes('cancel'));
}

/** Whether a real second character could have done this now. */
export function isPossible(state: State, { event, activity }: ActivityNews): boolean {
  const { doing, targetOf } = linksField.of(state);
  const isTarget = targetOf.some((link) => link.activity === activity);
  if (event !== 'begun') return isTarget;
  return !isTarget && doing?.target !== PARTNER && targetObjections(state, activity).length === 0;
}

/** A `completed` event for each activity of the second character whose time is up. */
export function completions(state: State): ActivityNews[] {
  return linksField
    .of(state)
    .targetOf.filter(({ activity }) => !isRunning(state, TARGET_TIMER + activity))
    .map((link) => ({ ...link, target: state.id, event: 'completed' }));
}
