/** What a character does for a while, alone or to one other: eating, picking a lock, reviving, escorting, carrying. */

import { optionalDuration, optionalText, text } from '../../engine/basics/kinds.js';
import { expectName } from '../../engine/basics/nearest.js';
import { fieldsOf } from '../../engine/basics/shape.js';
import type { Reactions } from '../../engine/scope.js';
import { demand, demandGauges, demandKnown } from '../../engine/settings/checks.js';
import type { RegionSpec } from '../../engine/specs.js';
import { place } from '../../engine/state.js';
import { type System, statesWithTraits } from '../../engine/system.js';
import { resituate, stopTimer } from '../../engine/timers.js';
import { veto } from '../../engine/vetoes.js';
import { BUILT_IN_ACTIVITIES } from '../../types/systems.js';
import type { View } from '../../types/view.js';
import { checkTarget, targetDo } from '../actions/targets.js';
import { activityChart } from './chart.js';
import { ACTIVITY_TIMER, actorOf, isSecret, type Link, linksAsTarget, linksField } from './links.js';
import { activityRules, beginVetoes, requirementsDue, vetoesOfTarget } from './objections.js';
import { completeActivity, interruptLinks, isReadyToComplete, linksOf, onPartnerEvent } from './progress.js';

const RESERVED: readonly string[] = ['idle', ...BUILT_IN_ACTIVITIES];

const ofLink = { activity: 'string', actor: 'string', target: 'string' } as const;

export const activitiesSystem: System = {
  name: 'activities',
  isOn: ({ activities }) => Object.keys(activities).length > 0,
  fields: [linksField],
  timers: { [ACTIVITY_TIMER]: { shown: 'withBar' } },
  addedRegions: ({ activities }) => [
    {
      name: 'activity',
      kind: 'activity',
      isPublic: true,
      states: statesWithTraits({ idle: {}, ...activities }),
      chart: activityChart,
    },
  ],
  cues: {
    begun: { fields: ofLink, firedBy: ['activity', 'targetOf'] },
    completed: { fields: ofLink, firedBy: ['activity', 'targetOf'] },
    interrupted: {
      fields: { ...ofLink, reason: 'string', side: 'string' },
      firedBy: ['activity', 'targetOf', 'bonds', 'consciousness', 'hiding'],
    },
  },
  commands: {
    begin: {
      from: 'player',
      writes: ({ activity }) => [`activity:${activity}`],
      isIntent: ({ activity, duration }, { activities }) => duration === undefined && !!activities[activity]?.intent,
      fields: { activity: text, target: optionalText, duration: optionalDuration },
      checkNames({ settings: { activities } }, { activity, target }) {
        expectName('invalidCommand', 'activity', activities, ['activity'], activity);
        checkTarget(activity, !!activities[activity]?.target, target);
      },
      subjects: { all: ({ activities }) => Object.keys(activities), of: ({ activity }) => [activity] },
      vetoes: beginVetoes,
    },
    cancel: {
      from: 'player',
      vetoes(state, command) {
        const { doing } = linksField.of(state);
        const isBound = doing && !activityRules(state, doing.activity)?.mayCancel && state.host.isFromPlayer?.(command);
        return [!!isBound && veto('activity', doing.activity)];
      },
      run(state, command) {
        const { doing } = linksField.of(state);
        const mayCancel = (link: Link): boolean =>
          doing ? link === doing : !!activityRules(state, link.activity)?.target?.mayCancel;
        interruptLinks(state, (link) => (!state.host.isFromPlayer?.(command) || mayCancel(link)) && 'cancelled');
      },
    },
  },
  extras: (state) => linksAsTarget(state).map(({ activity }) => ({ kind: 'targetOf', name: activity })),
  scopeOf(state, { region, veto }) {
    if (region?.kind === 'activity') return { other: linksField.of(state).doing?.target };
    const actor = veto.source === 'targetOf' && actorOf(state, veto.reason);
    return actor ? { other: actor, by: actor } : undefined;
  },
  setOff(state, cause, cues) {
    const news = cause.type === 'news' ? cause.news : undefined;
    const isDoLater = news ? news.doLater : state.host.deliversLetters;
    // The target of a secret one has no cue of it.
    const unheard = news?.event === 'completed' && isSecret(state, news) ? [news] : [];
    return [...cues.filter((cue) => cue.type === 'completed'), ...unheard].flatMap(
      ({ activity: name, actor, target }) => {
        const asActor: Reactions[] = actor === state.id ? [[activityRules(state, name)?.do, { other: target }]] : [];
        return target === state.id && !isDoLater
          ? [...asActor, targetDo(state, { of: 'activities', name, by: actor })]
          : asActor;
      },
    );
  },
  onNotice(state, notice) {
    if (notice.type === 'news') onPartnerEvent(state, notice.news);
    else if (notice.type === 'leaving') interruptLinks(state, ({ target }) => target !== null && 'gone');
    else if (notice.type === 'activityDue' && isReadyToComplete(state)) completeActivity(state);
  },
  isReadyToComplete,
  due: (state) => (isReadyToComplete(state) ? state.age + 1 : requirementsDue(state)),
  partner(state, event) {
    if (event.type !== 'begin' || event.target === undefined) return undefined;
    return { id: event.target, asTarget: vetoesOfTarget(state, event.activity, event.target)[0]?.reason ?? true };
  },
  onLoad(state) {
    const { doing, ...links } = linksField.of(state);
    // A save may be loaded under another id.
    const target = doing && doing.target === doing.actor ? state.id : doing?.target;
    if (doing) linksField.set(state, { ...links, doing: { ...doing, actor: state.id, target: target ?? null } });
    interruptLinks(state, ({ activity, target }) => {
      const rules = activityRules(state, activity);
      return (!rules || !rules.target !== (target === null)) && 'gone';
    });
    const going = linksField.of(state).doing;
    if (going) place(state, state.rules.regionNamed.get('activity') as RegionSpec, going.activity);
    else stopTimer(state, ACTIVITY_TIMER);
    if (linksOf(state).length > 0) resituate(state);
  },
  viewShape: {
    activity: fieldsOf<NonNullable<View['activity']>>({ name: 'string', target: 'string' }),
    targetOf: { items: fieldsOf<View['targetOf'][number]>({ activity: 'string', by: 'string' }) },
  },
  view(state, view) {
    const { doing } = linksField.of(state);
    view.activity = doing && { name: doing.activity, target: doing.target };
    view.targetOf = linksAsTarget(state).map(({ activity, actor }) => ({ activity, by: actor }));
  },
  checkRules({ actions, activities, needs, regions }, known) {
    for (const [group, entries] of Object.entries({ needs, regions }))
      demand(!Object.hasOwn(entries, 'activity'), [group, 'activity'], 'is the region of the activities; rename this');
    for (const [name, activity] of Object.entries(activities)) {
      const path = ['activities', name];
      demand(!RESERVED.includes(name), path, 'is a reserved name; rename this');
      demandGauges(known, [...path, 'costs'], activity.costs);
      demand(
        activity.cooldown === undefined || !Object.hasOwn(actions, name),
        [...path, 'cooldown'],
        'an action has this name too, and they would share one cooldown; rename one',
      );
      for (const [at, side] of [
        [path, activity],
        [[...path, 'target'], activity.target],
      ] as const) {
        for (const [index, tag] of (side?.interruptedBy ?? []).entries())
          if (tag !== 'hit') demandKnown(known, 'tag', [...at, 'interruptedBy', index], tag);
      }
    }
  },
};
