/** The names that a set of rules has: as types, and as lists. A test holds the two together. */

import type { Settings } from '../engine/specs.js';
import type { RegionDefinition, System } from '../engine/system.js';
import { regionsOn, systemsOn } from '../systems/list.js';
import { BUILT_IN_FLAGS } from '../types/names.js';
import { sitesOf } from './sites.js';

/** The names that a set of rules has, each kind as a union. `NamesOf` and `vitalchart rules FILE --types` give these. */
export interface RuleNames {
  tag: string;
  gauge: string;
  stat: string;
  effect: string;
  flag: string;
  action: string;
  activity: string;
  damageKind: string;
  region: string;
  /** The regions that `enter` moves. */
  ownRegion: string;
  /** As `region.state`. */
  state: string;
}

/**
 * Rules, labelled with their names for `createWorld({ strict: true })`. The label adds no key, so they are used like
 * any other rules. A spread, which may change the names, drops it.
 */
export type WithNames<Input, _Names> = { [Key in keyof Input]: Input[Key] };

/** What some systems and regions bring, whatever their settings. */
export function namesOfParts(
  systems: readonly System[],
  regions: readonly RegionDefinition[],
): Record<'tag' | 'gauge' | 'region' | 'state', string[]> {
  const state = regions.flatMap(({ name, states }) => Object.keys(states).map((it) => `${name}.${it}`));
  const ofStates = regions.flatMap(({ states }) => Object.values(states).flatMap(({ tags = [] }) => tags));
  const ofTimers = systems.flatMap(({ timers = {} }) => Object.values(timers).flatMap(({ tag }) => tag ?? []));
  return {
    tag: [...new Set([...state, ...ofStates, ...ofTimers])],
    gauge: systems.flatMap(({ gaugeNames = [] }) => gaugeNames),
    region: regions.map(({ name }) => name),
    state,
  };
}

/** Each list is sorted. Unlike the names that rules may mention, these leave out whatever is removed or switched off. */
export function namesOf(rules: Settings): Record<keyof RuleNames, string[]> {
  const parts = namesOfParts(systemsOn(rules), regionsOn(rules));
  const flag = [...BUILT_IN_FLAGS, ...rules.flags];
  const effect = Object.keys(rules.effects);
  const asTarget = Object.entries(rules.activities).flatMap(([name, { target }]) => (target ? `target.${name}` : []));
  const granted = sitesOf(rules).traits.flatMap(({ value }) => value.tags ?? []);
  const sorted = (names: string[]): string[] => [...new Set(names)].sort();
  return {
    tag: sorted([...parts.tag, ...flag, ...effect, ...Object.keys(rules.modifiers), ...asTarget, ...granted]),
    gauge: sorted([...parts.gauge, ...Object.keys(rules.needs)]),
    stat: sorted(Object.keys(rules.stats)),
    effect: sorted(effect),
    flag: sorted(flag),
    action: sorted(Object.keys(rules.actions)),
    activity: sorted(Object.keys(rules.activities)),
    damageKind: sorted(['physical', ...Object.keys(rules.damage.kinds)]),
    region: sorted(parts.region),
    ownRegion: sorted(Object.keys(rules.regions)),
    state: sorted(parts.state),
  };
}
