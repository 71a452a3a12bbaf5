/** What a character remembers of its activities. One with a target is a link, of which each side holds a copy. */

import { Field } from '../../engine/field.js';
import { draftNow, type State } from '../../engine/state.js';
import { resituate } from '../../engine/timers.js';

export interface Link {
  activity: string;
  actor: string;
  target: string | null;
  /** Tells this activity from the actor's next, since news of it may arrive after that has begun. */
  serial: number;
}

interface Links {
  /** Its own activity. */
  doing: Link | null;
  targetOf: Link[];
  /** How many it has begun. */
  begun: number;
  /** While it is its own target: how many of `targetOf` began before that. */
  earlier?: number | undefined;
}

export const NO_LINKS: Links = { doing: null, targetOf: [], begun: 0 };
export const linksField = new Field<Links, Links | undefined>({
  key: 'activities',
  // A serial counts what its actor has begun, which is not this client's business.
  forPrediction: {
    pick: ({ doing, targetOf, ...rest } = NO_LINKS) => ({
      ...rest,
      doing: doing && { ...doing, serial: 0 },
      targetOf: targetOf.map((link) => ({ ...link, serial: 0 })),
      begun: 0,
    }),
  },
  isOptional: true,
  initial: NO_LINKS,
});

export const ACTIVITY_TIMER = 'activity';
/** Then the activity's name. The target has a timer only for its bar. */
export const TARGET_TIMER = 'target.';

/** The links of which it is the target, the earliest first. One to itself is held only as its own activity. */
export function linksAsTarget(state: State): Link[] {
  const { doing, targetOf, earlier = 0 } = linksField.of(state);
  return doing && doing.target === doing.actor ? targetOf.toSpliced(earlier, 0, doing) : targetOf;
}

/** Whoever is doing the activity of this name to the character. */
export function actorOf(state: State, activity: string): string | undefined {
  return linksAsTarget(state).find((link) => link.activity === activity)?.actor;
}

/** Its target is told nothing of it. */
export function isSecret(
  { rules }: State,
  { activity, actor, target }: Pick<Link, 'activity' | 'actor' | 'target'>,
): boolean {
  return actor !== target && rules.settings.activities[activity]?.seenBy === 'self';
}

/** The character as its own player knows it: without what is being done to it in secret. Only for reading. */
export function withoutSecrets(state: State): State {
  const { earlier, ...links } = linksField.of(state);
  const secrets = links.targetOf.filter((link) => isSecret(state, link));
  if (secrets.length === 0) return state;
  const known = (list: Link[]): Link[] => list.filter((link) => !secrets.includes(link));
  const draft = draftNow(state);
  const place = earlier !== undefined && { earlier: known(links.targetOf.slice(0, earlier)).length };
  linksField.set(draft, { ...links, targetOf: known(links.targetOf), ...place });
  draft.timers = state.timers.filter(({ name }) => !secrets.some(({ activity }) => name === TARGET_TIMER + activity));
  resituate(draft);
  return draft;
}
