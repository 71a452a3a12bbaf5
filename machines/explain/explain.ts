/** Says where a number comes from, by asking the code that works it out. Steps run none of this. */

import { entryOf } from '../engine/basics/entries.js';
import { invalid } from '../engine/basics/error.js';
import { unknownName } from '../engine/basics/nearest.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { lineAt } from '../engine/gauges.js';
import { baseMaxOf } from '../engine/maxima.js';
import { type GaugeSpec, HEALTH } from '../engine/specs.js';
import type { State } from '../engine/state.js';
import { amountOf, entryIn, factorOf, type TraitPicker } from '../engine/traits.js';
import { pacesOf, speedOf } from '../systems/gait/speed.js';
import { baseOfStat, statBasesField, statOf } from '../systems/stats/value.js';
import { type Explanation, Tally } from './explanation.js';
import { explainHealthRate } from './health-rate.js';
import { explainRate } from './rate.js';
import { bySource } from './sources.js';

/** `state` is a draft of its own, which this may change. */
export function explain(state: State, name: string): Explanation {
  const { rules } = state;
  if (Object.hasOwn(rules.settings.stats, name)) return explainStat(state, name);
  if (name === 'speed' || name === 'speed.now') return explainSpeed(state);
  const [, gaugeName = '', part] = /^(\w+)\.(rate|max)$/.exec(name) ?? [];
  const gauge = rules.gaugeNamed.get(gaugeName);
  if (!gauge) throw invalid('invalidArgument', ['name'], notExplained(rules, name));
  if (part === 'max') return explainMax(state, gauge);
  return gauge.index === HEALTH ? explainHealthRate(state) : explainRate(state, gauge);
}

/** Everything that can be explained under these rules. */
export function explainedNames({ settings, gauges }: CompiledRules): string[] {
  return [
    'speed.now',
    ...Object.keys(settings.stats),
    ...gauges.flatMap(({ name }) => [`${name}.rate`, `${name}.max`]),
  ];
}

function notExplained(rules: CompiledRules, name: string): string {
  const [gauge = ''] = name.split('.');
  if (rules.gaugeNamed.has(gauge)) return `for this gauge, ask for ${gauge}.rate or ${gauge}.max`;
  return unknownName('number', name, ['speed', ...explainedNames(rules)]);
}

function addAll(state: State, tally: Tally, pick: TraitPicker): void {
  for (const [source, amount] of bySource(state, pick, amountOf)) tally.add(source, amount);
}

function multiplyAll(state: State, tally: Tally, pick: TraitPicker): void {
  for (const [source, factor] of bySource(state, pick, factorOf)) tally.multiply(source, factor);
}

/** The engine keeps sums and products within range. */
function withinLimits(tally: Tally, value: number): Explanation {
  if (Math.abs(tally.total - value) > 1e-7 * Math.max(1, Math.abs(value))) tally.reach('limit', value);
  return tally.finish(value);
}

function explainSpeed(state: State): Explanation {
  const able = pacesOf(state, 1, false);
  const tally = new Tally(`gait.${state.situation.gait}`, able.now[0] + able.now[1]);
  tally.reach('stamina', speedOf(state, state.age, able));
  tally.reach('incapacitated', speedOf(state, state.age, pacesOf(state, 1)));
  multiplyAll(state, tally, ({ speed }) => speed);
  return withinLimits(tally, speedOf(state, state.age));
}

function explainStat(state: State, name: string): Explanation {
  const isDerived = typeof state.rules.settings.stats[name] === 'string';
  const isSet = entryOf(statBasesField.of(state), name) !== undefined;
  const tally = new Tally(isDerived ? 'formula' : isSet ? 'setStat' : 'rules', baseOfStat(state, name));
  addAll(state, tally, entryIn('add', name));
  for (const addsToStat of state.rules.hooks.addsToStat)
    for (const [source, amount] of addsToStat(state, name)) tally.add(source, amount);
  multiplyAll(state, tally, entryIn('multiply', name));
  return withinLimits(tally, statOf(state, name));
}

function explainMax(state: State, gauge: GaugeSpec): Explanation {
  const isSet = entryOf(state.ownMaxima, gauge.name) !== undefined;
  const tally = new Tally(isSet ? 'setMax' : gauge.maxFormula ? 'formula' : 'rules', baseMaxOf(state, gauge));
  addAll(state, tally, entryIn('addMax', gauge.name));
  return withinLimits(tally, lineAt(state, gauge.index).max);
}
