/** Checks that every tag, gauge, effect and command that the rules name exists. */

import { invalid, type Path } from '../engine/basics/error.js';
import { expectName, LenientNames } from '../engine/basics/nearest.js';
import { demand, demandGauges, type KnownNames } from '../engine/settings/checks.js';
import { GAUGE_TRAITS } from '../engine/settings/traits.js';
import type { Settings } from '../engine/specs.js';
import type { System } from '../engine/system.js';
import { COMMAND_TYPES, commandOfType } from '../schema/command-table.js';
import { namesOf, namesOfParts } from '../schema/rule-names.js';
import { sitesOf } from '../schema/sites.js';
import { damageKinds } from '../systems/damage/kinds.js';
import { effectTags } from '../systems/effects/doses.js';
import { BUILT_IN_REGIONS, SYSTEMS, systemsOn } from '../systems/list.js';
import { BUILT_IN_FLAGS, CORE_REGIONS, GAITS_BY_SPEED } from '../types/names.js';

const BUILT_IN = namesOfParts(SYSTEMS, BUILT_IN_REGIONS);

/** Gauges that the rules have, or that a preset has and these rules switch off. */
export function knownGauges(rules: Settings, standard: Settings): Set<string> {
  return new Set([...BUILT_IN.gauge, ...Object.keys({ ...standard.needs, ...rules.needs })]);
}

/** Those of systems that are off included. */
export const BUILT_IN_TAGS: ReadonlySet<string> = new Set([...BUILT_IN_FLAGS, ...BUILT_IN.tag]);

/** Every tag that the rules could grant, with the built-in ones of systems that are off. */
export function knownTags(rules: Settings): string[] {
  return [...namesOf(rules).tag, ...BUILT_IN_TAGS];
}

export function knownNames(rules: Settings, standard: Settings): KnownNames {
  return {
    gauge: new LenientNames(knownGauges(rules, standard), () => namesOf(rules).gauge),
    effect: new Set(Object.keys(rules.effects)),
    tag: new LenientNames([...knownTags(rules), ...knownTags(standard)], () => namesOf(rules).tag),
  };
}

/** Throws a VitalchartError that names the setting at fault. Formulas and reactions are checked as they are compiled. */
export function checkRules(rules: Settings, standard: Settings): void {
  const known = knownNames(rules, standard);
  const { tags, condition, conditionOnDemand, traits } = sitesOf(rules);
  checkReservedNames(rules);
  for (const { path, value } of [...tags, ...condition, ...conditionOnDemand])
    if (typeof value !== 'string') expectNames('tag', known.tag, path, value);
  checkAway(rules);
  const kinds = damageKinds(rules);
  const subjects = COMMAND_TYPES.flatMap(
    (type) =>
      commandOfType(type)
        .subjects?.all(rules)
        .map((it) => `${type}.${it}`) ?? [],
  );
  const blockable = new Set([...COMMAND_TYPES, ...subjects]);
  for (const { path, value } of traits) {
    for (const key of GAUGE_TRAITS) demandGauges(known, [...path, key], value[key]);
    for (const key of ['add', 'multiply'] as const)
      for (const stat of Object.keys(value[key] ?? {}))
        expectName('invalidRules', 'stat', rules.stats, [...path, key, stat], stat);
    expectName('invalidRules', 'kind of damage', kinds, [...path, 'damage', 'kind'], value.damage?.kind);
    for (const label of Object.keys(value.durationScale ?? {}))
      expectName('invalidRules', 'effect or tag of one', effectTags(rules), [...path, 'durationScale', label], label);
    for (const key of path[0] === 'effects' ? [] : (['damage', 'heal'] as const))
      demand(
        value[key]?.first === undefined,
        [...path, key, 'first'],
        'is only for an effect, whose pulses count from when it is applied',
      );
    for (const [index, name] of (value.blocks ?? []).entries())
      demand(
        !GAITS_BY_SPEED.some((gait) => gait === String(name)),
        [...path, 'blocks', index],
        `${name} is a gait, not a command; use \`fastest\``,
      );
    expectNames('value', blockable, [...path, 'blocks'], value.blocks ?? []);
  }
  for (const system of systemsOn(rules)) system.checkRules?.(rules, known);
}

function checkReservedNames(rules: Settings): void {
  for (const group of ['needs', 'regions'] as const) {
    const taken = ['health', ...CORE_REGIONS].find((name) => Object.hasOwn(rules[group], name));
    if (taken) throw invalid('invalidRules', [group, taken], `every character has a ${taken} of its own; rename this`);
    const problem = 'every character has a stamina of its own; rename this, or remove that with `stamina: null`';
    demand(!rules.stamina || !Object.hasOwn(rules[group], 'stamina'), [group, 'stamina'], problem);
  }
}

function checkAway(rules: Settings): void {
  const { away, needs, effects, regions } = rules;
  const timersOf = (systems: readonly System[]): string[] => [
    ...systems.flatMap(({ timers = {} }) => Object.keys(timers).filter((name) => timers[name]?.mayRunAway)),
    ...Object.keys({ ...effects, ...regions }),
    'cooldowns',
  ];
  expectNames('need', new Set(Object.keys(needs)), ['away', 'needs'], away.needs);
  expectNames(
    'timer',
    new LenientNames(timersOf(SYSTEMS), () => timersOf(systemsOn(rules))),
    ['away', 'timers'],
    away.timers,
  );
}

function expectNames(kind: string, known: ReadonlySet<string>, path: Path, names: readonly string[]): void {
  for (const [index, name] of names.entries()) expectName('invalidRules', kind, known, [...path, index], name);
}
