import type { Guard, RegionChart } from '../../engine/region-chart.js';
import type { RegionSpec, Settings } from '../../engine/specs.js';
import type { State } from '../../engine/state.js';
import type { CheckedCommand } from '../../types/commands.js';
import { isDirectHit } from '../life/health.js';
import { type Link, linksField } from './links.js';
import { activityRules } from './objections.js';
import { faultOf, interruptLinks, linksOf, type Side, sidesOf, startActivity } from './progress.js';

/** The region shows the character's own activity. Its transitions also end the links of which it is the target. */
export function activityChart({ activities }: Settings, { index }: RegionSpec): RegionChart {
  const names = Object.keys(activities);
  const isIdle = (state: State): boolean => state.situation.states[index] === 'idle';
  const begins =
    (name: string): Guard =>
    (_, { activity }: CheckedCommand<'begin'>) =>
      activity === name;
  const mindsHits = (state: State, { activity }: Link, side: Side): boolean => {
    const rules = activityRules(state, activity);
    return !!(side === 'actor' ? rules : rules?.target)?.interruptedBy.includes('hit');
  };
  return {
    isAtRest: (state) => isIdle(state) && linksField.of(state).targetOf.length === 0,
    states: {
      idle: {
        on: { begin: names.map((name) => ({ guard: `begins ${name}`, target: name, action: 'startActivity' })) },
      },
    },
    on: { damage: { guard: 'isHitInActivity', action: 'interruptByHit' } },
    respawned: { guard: 'hasRespawnedInActivity', action: 'abandonActivity' },
    settle: [
      { guard: 'activityIsOver', target: 'idle' },
      { guard: 'activityIsInterrupted', action: 'interruptActivity' },
    ],
    guards: {
      ...Object.fromEntries(names.map((name) => [`begins ${name}`, begins(name)])),
      isHitInActivity: (state, hit: CheckedCommand<'damage'>) => linksOf(state).length > 0 && isDirectHit(state, hit),
      hasRespawnedInActivity: (state) => linksOf(state).length > 0,
      activityIsOver: (state) => !isIdle(state) && linksField.of(state).doing === null,
      activityIsInterrupted: (state) =>
        linksOf(state).some((link) => sidesOf(state, link).some((side) => faultOf(state, link, side))),
    },
    actions: {
      startActivity,
      interruptByHit: (state) => interruptLinks(state, (link, side) => mindsHits(state, link, side) && 'hit'),
      abandonActivity: (state) => interruptLinks(state, () => 'gone'),
      interruptActivity: (state) => interruptLinks(state, (link, side) => faultOf(state, link, side)),
    },
  };
}
