/** Fills a fresh state from a save, under rules that may have changed since. The chart settles afterwards. */

import type { Line } from '../../types/view.js';
import { type Entries, entryOf, NONE } from '../basics/entries.js';
import { invalid } from '../basics/error.js';
import { copyOfLine, exactValueAt, lineOf, stopped } from '../basics/line.js';
import { expectName } from '../basics/nearest.js';
import { clamp } from '../basics/numbers.js';
import type { CompiledRules } from '../compiled-rules.js';
import { freshLine } from '../gauges.js';
import type { SaveData, SetAside } from '../settings/save-format.js';
import type { GaugeSpec, RegionSpec } from '../specs.js';
import { ASIDE, OWN_REGION } from '../specs.js';
import type { State } from '../state.js';
import { setSwitches } from '../switches.js';
import type { RegionDefinition } from '../system.js';
import { REGION_TIMER, resituate } from '../timers.js';
import { withStatesSorted } from './set-aside.js';

/** Gives what the rules know, and adds the rest to `aside`. */
function known<T>(all: readonly T[], aside: T[], isKnown: (item: T) => boolean): readonly T[] {
  for (const item of all) if (!isKnown(item)) aside.push(item);
  return aside.length === 0 ? all : all.filter(isKnown);
}

/** Characters with nothing in a list share one, which saves memory and time. */
function orNone<T>(list: readonly T[]): readonly T[] {
  return list.length > 0 ? list : NONE;
}

export function restore(state: State, saved: SaveData): void {
  const { rules } = state;
  const save = withStatesSorted(saved, rules);
  const aside: SetAside = { states: [], gauges: [], ownMaxima: [], timers: [], flags: [], effects: [] };
  const hasGauge = (entry: readonly [string, unknown]): boolean => rules.gaugeNamed.has(entry[0]);
  const states = known(save.states, aside.states, (entry) => rules.regionSavedAs.has(entry[0]));
  const lines = known(save.gauges, aside.gauges, hasGauge);
  const maxima = known(save.ownMaxima, aside.ownMaxima, hasGauge);
  const flags = known(save.flags, aside.flags, ([name]) => rules.flags.has(name));
  const effects = known(save.effects, aside.effects, ({ effect }) => Object.hasOwn(rules.traits.effect, effect));
  const timers = known(save.timers, aside.timers, ([name]) =>
    name.startsWith(REGION_TIMER)
      ? rules.regionSavedAs.has(OWN_REGION + name.slice(REGION_TIMER.length))
      : (rules.timers.get(name)?.isOn ?? !name.startsWith(ASIDE)),
  );
  aside.gauges = aside.gauges.map(([name, line]) => [name, line && stopped(line, save.age)]);

  state.age = save.age;
  state.random = save.random;
  state.awayMs = save.awayMs ?? 0;
  state.setAside = Object.values(aside).some((list) => list.length > 0) ? aside : null;
  state.ownMaxima = orNone(maxima.filter(([name, max]) => max > (rules.gaugeNamed.get(name) as GaugeSpec).min));
  state.lines = restoredLines(state, lines);
  state.pendingDrains = orNone(save.owed.filter(({ perSecond }) => perSecond !== 0));
  state.movedUntil = save.movedUntil ?? -Infinity;
  state.timers = orNone(
    timers.map(([name, { until, length }]) => ({ name, until: until ?? Infinity, length: length ?? Infinity })),
  );
  state.flags = orNone(flags);
  state.effects = orNone(effects.map((dose) => ({ ...dose, until: dose.until ?? Infinity })));
  state.situation = rules.situations.of(restoredStates(rules, save, states), NONE);
  resituate(state);

  const fields = rules.initialFields.slice();
  for (const { index, definition } of rules.fields) {
    const value = (save as Record<string, unknown>)[definition.key];
    if (value === undefined) continue;
    const loaded = definition.load ? definition.load(value, state) : value;
    fields[index] = Array.isArray(loaded) ? orNone(loaded) : loaded;
  }
  state.fields = fields;
  for (const system of rules.systems) system.onLoad?.(state);
  setSwitches(state);
  for (const afterLoad of rules.hooks.afterLoad) afterLoad(state, states);
}

/** A copy of the fresh list, since `map` may give a list of another shape, which slows all code that reads lines. */
function restoredLines({ rules, age, ownMaxima }: State, saved: Entries<Line | null>): Line[] {
  const lines = rules.initialLines.slice();
  for (const gauge of rules.gauges) {
    const line = entryOf(saved, gauge.name);
    // What `addMax` gave stays until the chart has settled, or loading would cut the value.
    const isStretched = line && line.max > gauge.min && rules.stretchedGauges.includes(gauge);
    lines[gauge.index] = restoredLine(gauge, line, age, isStretched ? line.max : entryOf(ownMaxima, gauge.name));
  }
  return lines;
}

/** The saved line itself where it still fits, so that not even the last decimal changes. */
function restoredLine(gauge: GaugeSpec, saved: Line | null | undefined, age: number, max = gauge.max): Line {
  if (!saved) return freshLine(gauge, age, max);
  const { min, every } = gauge;
  if (saved.min === min && saved.max === max && saved.every === every) return copyOfLine(saved);
  const value = clamp(exactValueAt(saved, age), min, max);
  return lineOf(value, age, 0, value, { every, min, max });
}

/** By the region's index. One that was not saved, or whose gauge was not, is in its initial state. */
function restoredStates(rules: CompiledRules, save: SaveData, saved: Entries<string>): string[] {
  const states = rules.situations.first.states.slice();
  for (const [key, state] of saved) {
    const region = rules.regionSavedAs.get(key) as RegionSpec;
    if (state === region.initial) continue;
    if (region.kind === 'builtIn')
      checkSavedState(save, rules.regionDefinitions[region.index] as RegionDefinition, state);
    if (region.states.has(state) && (!region.gauge || entryOf(save.gauges, region.name))) states[region.index] = state;
  }
  return states;
}

/** Checks the state of a built-in region against the rest of the save. */
function checkSavedState(save: SaveData, { name: region, states }: RegionDefinition, state: string): void {
  const path = ['states', save.states.findIndex(([name]) => name === region)];
  expectName('invalidSave', `state of ${region}`, states, path, state);
  const timer = states[state]?.timer;
  if (timer && !entryOf(save.timers, timer))
    throw invalid('invalidSave', path, `${region} is ${state}, but its timer is missing`);
}
