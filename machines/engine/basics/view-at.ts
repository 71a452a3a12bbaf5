/** Works out a view from a forecast. It needs no rules, so a client can do it. */

import { factsOf } from '../../types/systems.js';
import type { Bar, Forecast, GaugeView, Line, Pace, PublicForecast, PublicView, View } from '../../types/view.js';
import { valueAt } from './line.js';
import { round9 } from './numbers.js';

export function speedAt(pace: Pace, stamina: Line | undefined, age: number): number {
  return round9(pace[0] + (stamina && pace[1] !== 0 ? (pace[1] * valueAt(stamina, age)) / stamina.max : 0));
}

function mapValues<From, To>(source: Record<string, From>, convert: (value: From) => To): Record<string, To> {
  // Copying the keys at once is quicker than adding them one by one.
  const result: Record<string, unknown> = { ...source };
  for (const key in result) result[key] = convert(result[key] as From);
  return result as Record<string, To>;
}

export function gaugeAt(line: Line, age: number): GaugeView {
  const value = valueAt(line, age);
  return { value, min: line.min, max: line.max, perSecond: value === round9(line.stop) ? 0 : round9(line.perSecond) };
}

function fractionOf({ value, min, max }: GaugeView): number {
  return round9((value - min) / (max - min));
}

function effectAt<Effect extends { until: number | null }>({ until, ...effect }: Effect, age: number) {
  return { ...effect, remaining: until === null ? null : Math.max(0, until - age) };
}

/** V8 forgets the shape of objects that have all been collected, and with it the fast code that makes them. */
const latest: object[] = [];

/** The view at an age from the forecast's own up to the character's next change. It shares lists with the forecast. */
export function viewAt(forecast: Forecast, age: number): View {
  const { lines, paces, deadlines, readyAt, hud, effects, smellGauge, stressClock, states } = forecast;
  const left = (until: number): number => Math.max(0, until - age);
  const gauges = mapValues(lines, (line) => gaugeAt(line, age)) as View['gauges'];
  const bars: Bar[] = [];
  for (const { gauge: id, hiddenAt } of hud) {
    const gauge = gauges[id] as GaugeView;
    const state = Object.hasOwn(states, id) ? (states[id] as string) : null;
    if (gauge.value !== hiddenAt) bars.push({ id, kind: 'gauge', fraction: fractionOf(gauge), state });
  }
  for (const [id, { until, length }] of Object.entries(deadlines)) {
    if (length !== null)
      bars.push({ id, kind: 'timer', fraction: round9(Math.min(1, left(until) / length)), state: null });
  }
  const view = factsOf(forecast) as View;
  view.age = age;
  view.gauges = gauges;
  view.speed = {
    now: speedAt(paces.now, lines.stamina, age),
    walk: speedAt(paces.walk, lines.stamina, age),
    run: speedAt(paces.run, lines.stamina, age),
  };
  view.timers = mapValues(deadlines, ({ until }) => left(until));
  view.cooldowns = mapValues(readyAt, left);
  view.cooldownLengths = forecast.cooldownLengths;
  view.bars = bars;
  view.effects = effects.map((effect) => effectAt(effect, age));
  view.smell = smellGauge === null ? 0 : round9(1 - fractionOf(gauges[smellGauge] as GaugeView));
  view.stressTime = { ...stressClock };
  if (states.stress && Object.hasOwn(stressClock, states.stress))
    view.stressTime[states.stress] = (stressClock[states.stress] as number) + age;
  latest[0] = forecast;
  latest[1] = view;
  return view;
}

/** The public view at a time, which is counted as the forecast's own times are. */
export function publicViewAt(forecast: PublicForecast, time: number): PublicView {
  const { id, visible, states, weapons, activity, targetOf, tags, team = null, lines, effects = [] } = forecast;
  return {
    id,
    visible,
    states,
    weapons,
    activity: activity?.until ? activityAt({ ...activity, until: activity.until }, time) : activity,
    targetOf,
    tags,
    team,
    gauges: lines ? mapValues(lines, (line) => gaugeAt({ ...line, since: 0 }, Math.max(0, time - line.since))) : {},
    effects: effects.map((effect) => effectAt(effect, time)),
  };
}

function activityAt<Activity extends { until: number }>({ until, ...activity }: Activity, time: number) {
  return { ...activity, remaining: Math.max(0, until - time) };
}
