/** What checking the rules found out, as JSON. With it, a predicting client compiles them and needs no schema. */

import type { Path } from '../engine/basics/error.js';
import { text } from '../engine/basics/kinds.js';
import { LenientNames } from '../engine/basics/nearest.js';
import { deepFreeze, valueAtPath } from '../engine/basics/own.js';
import { readFields } from '../engine/basics/read-fields.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import type { KnownNames } from '../engine/settings/checks.js';
import type { Settings } from '../engine/specs.js';
import { commandTable } from '../schema/command-table.js';
import type { Site, SitesToCompile } from '../schema/sites.js';
import { compile } from './compile.js';

export interface Outline {
  readonly paths: Record<keyof SitesToCompile, Path[]>;
  readonly gauges: string[];
  readonly tags: string[];
}

/** It leaves out the sites that `compile` passes over, which are most. */
export function outlineOf(sites: SitesToCompile, known: KnownNames): Outline {
  const formulasIn = (all: Site<unknown>[]): Path[] =>
    all.flatMap((it) => (typeof it.value === 'string' ? [it.path] : []));
  return {
    paths: {
      traits: sites.traits.flatMap(({ path, value }) => (value.addMax || value.blocks ? [path] : [])),
      condition: formulasIn(sites.condition),
      conditionOnDemand: formulasIn(sites.conditionOnDemand),
      amount: formulasIn(sites.amount),
      reaction: sites.reaction.map(({ path }) => path),
    },
    gauges: [...known.gauge],
    tags: [...known.tag],
  };
}

export function compileOutlined(settings: Settings, { paths, gauges, tags }: Outline): CompiledRules {
  const sites = Object.entries(paths).map(([role, all]) => [
    role,
    all.map((path) => ({ path, value: valueAtPath(settings, path) })),
  ]);
  const known = {
    gauge: new Set(gauges),
    effect: new Set(Object.keys(settings.effects)),
    tag: new LenientNames(tags, () => tags),
  };
  const commands = commandTable(
    (_, fields) => (input) => readFields({ type: text, ...fields }, input, 'invalidCommand'),
  );
  return compile(deepFreeze(settings), Object.fromEntries(sites), known, commands);
}
