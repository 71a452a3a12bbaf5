/** Where rules have traits, conditions, formulas and reactions. The schema marks each, so a new setting needs no entry here. */

import * as z from 'zod';
import type { Path } from '../engine/basics/error.js';
import { perObject } from '../engine/basics/per-object.js';
import type { Amount, Condition } from '../engine/formulas/term.js';
import type { ReactionEntry } from '../engine/settings/reactions.js';
import type { Traits } from '../engine/settings/traits.js';
import type { Settings } from '../engine/specs.js';
import { rulesSchema } from './schema.js';
import { walk } from './walk.js';

export interface Site<T> {
  readonly path: Path;
  readonly value: T;
}

interface Sites {
  readonly traits: Site<Traits>[];
  readonly tags: Site<readonly string[]>[];
  readonly condition: Site<Condition>[];
  readonly conditionOnDemand: Site<Condition>[];
  readonly amount: Site<Amount>[];
  readonly duration: Site<Amount>[];
  readonly reaction: Site<readonly ReactionEntry[]>[];
}

export type SitesToCompile = Omit<Sites, 'tags' | 'duration'>;

export const sitesOf = perObject((rules: Settings): Sites => {
  const sites: Sites = {
    traits: [],
    tags: [],
    condition: [],
    conditionOnDemand: [],
    amount: [],
    duration: [],
    reaction: [],
  };
  for (const { path, value, schema } of walk(rulesSchema, rules)) {
    const role = schema.meta()?.role as keyof Sites | undefined;
    if (role) sites[role].push({ path, value: value as never });
    if (isDuration(schema)) sites.duration.push({ path, value: value as Amount });
  }
  return sites;
});

/** A setting that may be a formula is a union. */
export function isDuration(schema: z.ZodType): boolean {
  if (schema instanceof z.ZodUnion) return (schema.options as z.ZodType[]).some(isDuration);
  return schema.meta()?.format === 'duration';
}

/** The tables whose keys are kinds of damage, tags of a hit, or `all`. */
export function labelTables(rules: Settings): Site<Readonly<Record<string, Amount>>>[] {
  const ofTraits = sitesOf(rules).traits.flatMap(({ path, value: traits }) =>
    (['resistances', 'outgoing'] as const).map((key) => ({ path: [...path, key], value: traits[key] ?? {} })),
  );
  const ofArmour = Object.entries(rules.damage.armour).map(([name, value]) => ({
    path: ['damage', 'armour', name],
    value,
  }));
  return [...ofTraits, ...ofArmour];
}
