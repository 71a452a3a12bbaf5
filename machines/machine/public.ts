/** What the rules let other players know of a character. Nothing gets out unless it is listed here. */

import { exactValueAt, lineOf } from '../engine/basics/line.js';
import { round9 } from '../engine/basics/numbers.js';
import { perObject } from '../engine/basics/per-object.js';
import { lineAt } from '../engine/gauges.js';
import type { Settings } from '../engine/specs.js';
import type { State } from '../engine/state.js';
import { timerOf } from '../engine/timers.js';
import { ACTIVITY_TIMER, linksAsTarget, linksField, withoutSecrets } from '../systems/activities/links.js';
import { forecastOfDose } from '../systems/effects/doses.js';
import { isConcealed } from '../systems/hiding/spot.js';
import { teamField } from '../systems/life/death.js';
import type { Line, Meta, PublicForecast } from '../types/view.js';
import { sortedTags, weaponsOf } from './forecast.js';

type GaugeRules = Pick<Settings['health'], 'seenBy' | 'meta'>;

/** By the gauge's name. Null for one that is switched off. */
const gaugeRules = perObject(
  ({ health, stamina, stress, flashlight, needs }: Settings): ReadonlyMap<string, GaugeRules | null> =>
    new Map(Object.entries({ health, stamina, stress, battery: flashlight, ...needs })),
);

/** Of several rules together, since a client also draws characters of other profiles. The last one wins. */
export function metaOf(all: readonly Settings[]): Meta {
  const table = (entriesOf: (rules: Settings) => Iterable<[string, Pick<GaugeRules, 'meta'> | null]>): Meta['gauges'] =>
    Object.fromEntries(
      all.flatMap((rules) => [...entriesOf(rules)].flatMap(([name, it]) => (it?.meta ? [[name, it.meta]] : []))),
    );
  return {
    gauges: table(gaugeRules),
    effects: table(({ effects }) => Object.entries(effects)),
    actions: table(({ actions }) => Object.entries(actions)),
    activities: table(({ activities }) => Object.entries(activities)),
  };
}

/** Nobody is on the same team as one who has none. */
export function areTeammates(a: string | null, b: string | null | undefined): boolean {
  return a !== null && a === b;
}

/** The line from its latest pulse on, so that it tells nothing of the time before. */
function lineFrom(line: Line, age: number, shiftMs: number): Line {
  const value = exactValueAt(line, age);
  if (line.perSecond === 0 || value === line.stop) return lineOf(round9(value), 0, 0, round9(value), line);
  return lineOf(value, age - (age % line.every) + shiftMs, line.perSecond, line.stop, line);
}

/** What `publicForecastOf` gave, as of a later `age`, and on a clock that then reads `time`. */
export function publicForecastAt(forecast: PublicForecast, age: number, time = age): PublicForecast {
  const { activity, lines, effects } = forecast;
  if (!lines && !effects && !activity?.until) return forecast;
  const shifted = <T extends { until?: number | null }>(it: T): T =>
    it.until ? { ...it, until: it.until + time - age } : it;
  return {
    ...forecast,
    activity: activity && shifted(activity),
    ...(lines && {
      lines: Object.fromEntries(Object.entries(lines).map(([name, line]) => [name, lineFrom(line, age, time - age)])),
    }),
    ...(effects && { effects: effects.map(shifted) }),
  };
}

/** Pass it through `publicForecastAt` before anyone sees it. A hider's team still sees its gauges and effects. */
export function publicForecastOf(whole: State, isTeammate: boolean): PublicForecast {
  const state = withoutSecrets(whole);
  const { regions, gauges, settings } = state.rules;
  const visible = !isConcealed(state);
  const sees = (seenBy: string | undefined): boolean =>
    isTeammate ? seenBy === 'team' || seenBy === 'everyone' : visible && seenBy === 'everyone';
  const seenByOf = (activity: string): string | undefined => settings.activities[activity]?.seenBy;

  const { doing } = linksField.of(state);
  const shown = visible && doing && sees(seenByOf(doing.activity) ?? 'everyone') ? doing : undefined;
  const timer = shown && seenByOf(shown.activity) ? timerOf(state, ACTIVITY_TIMER) : undefined;
  const states: Record<string, string | undefined> = {};
  for (const { name, index, initial, isPublic, kind } of regions) {
    if (isPublic) states[name] = (kind === 'activity' ? shown : visible) ? state.situation.states[index] : initial;
  }
  const forecast: PublicForecast = {
    id: state.id,
    visible,
    states: states as PublicForecast['states'],
    weapons: weaponsOf(state),
    activity: shown
      ? {
          name: shown.activity,
          target: shown.target,
          ...(timer && timer.until < Infinity && { until: timer.until, length: timer.length }),
        }
      : null,
    targetOf: (visible ? linksAsTarget(state) : [])
      .filter(({ activity }) => (seenByOf(activity) ?? 'everyone') === 'everyone')
      .map(({ activity, actor }) => ({ activity, by: actor })),
    tags: visible ? sortedTags(state).filter((tag) => settings.public.includes(tag)) : [],
  };

  const team = teamField.of(state);
  if (team !== null && sees(settings.team.seenBy)) forecast.team = team;
  const seen = gauges.filter(({ name }) => sees(gaugeRules(settings).get(name)?.seenBy));
  if (seen.length > 0) forecast.lines = Object.fromEntries(seen.map(({ name, index }) => [name, lineAt(state, index)]));
  // The source may be a caster whom the viewer cannot see.
  const doses = state.effects.filter(({ effect }) => sees(settings.effects[effect]?.seenBy)).map(forecastOfDose);
  if (doses.length > 0) forecast.effects = doses.map(({ source: _, ...dose }) => dose);
  return forecast;
}
