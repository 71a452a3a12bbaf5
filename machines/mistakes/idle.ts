/** Settings that do nothing. Only those that the author wrote count, so that removing a gauge breaks no preset. */

import type { Path } from '../engine/basics/error.js';
import { valueAtPath } from '../engine/basics/own.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { GAUGE_TRAITS } from '../engine/settings/traits.js';
import { sitesOf } from '../schema/sites.js';
import { type Doubt, isSpeltOut, type Search, type Written } from './doubt.js';

export const needlessStacks: Search = (rules, written) =>
  Object.entries(rules.settings.effects).flatMap(([name, { reapply }]) => {
    const path = ['effects', name, 'maxStacks'];
    if (
      reapply === 'stack' ||
      reapply === 'independent' ||
      !written(path) ||
      isSpeltOut(rules, written, ['effects', name])
    )
      return [];
    return { path, problem: 'this effect does not stack; add `reapply: stack`, or remove this' };
  });

/** The entries of a table by gauge that name one which the rules lack. */
function lacking(rules: CompiledRules, written: Written, owner: Path, key: string): Doubt[] {
  return Object.keys(valueAtPath(rules.settings, [...owner, key]) ?? {}).flatMap((gauge) => {
    const path = [...owner, key, gauge];
    if (rules.gaugeNamed.has(gauge) || !written(path)) return [];
    return {
      path,
      problem: `these rules have no ${gauge}, so this does nothing; add it under \`needs\`, or remove this`,
    };
  });
}

export const idleCosts: Search = (rules, written) => {
  const { actions, activities, gaits } = rules.settings;
  const payers = [
    ...Object.keys(actions).map((name) => [['actions', name], 'cost'] as const),
    ...Object.keys(gaits).map((name) => [['gaits', name], 'drain'] as const),
  ];
  const ofActivities = Object.keys(activities).flatMap((name) =>
    lacking(rules, written, ['activities', name], 'costs'),
  );
  const ofPayers = payers.flatMap(([owner, key]) => {
    if (isSpeltOut(rules, written, owner)) return [];
    const problem = `this is paid in the built-in stamina, which these rules lack; write \`stamina: {}\`, or name a need under \`${key}s\``;
    const isFree = !rules.settings.stamina && !!written([...owner, key]);
    return [...(isFree ? [{ path: [...owner, key], problem }] : []), ...lacking(rules, written, owner, `${key}s`)];
  });
  return [...ofPayers, ...ofActivities];
};

export const idleTraits: Search = (rules, written) =>
  isSpeltOut(rules, written, [])
    ? []
    : sitesOf(rules.settings).traits.flatMap(({ path }) =>
        GAUGE_TRAITS.flatMap((key) => lacking(rules, written, path, key)),
      );
