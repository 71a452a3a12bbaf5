/** Numbers that were probably written in the wrong unit. */

import type { Path } from '../engine/basics/error.js';
import { round9 } from '../engine/basics/numbers.js';
import { own } from '../engine/basics/own.js';
import { COMPARISONS } from '../engine/basics/threshold.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { fixedValueOf } from '../engine/formulas/compile.js';
import { commandsIn } from '../engine/settings/reactions.js';
import { partsOfCommand } from '../schema/command-schemas.js';
import { isDuration, labelTables, sitesOf } from '../schema/sites.js';
import { type Doubt, isSpeltOut, type Search, type Written } from './doubt.js';

/** From here up, a bare number is as likely to be meant as milliseconds. */
const SHORT_MS = 100;

/** Each duration that its author wrote with no unit, with the milliseconds that it comes to. */
function bareDurations(rules: CompiledRules, written: Written): { path: Path; text: string; ms: number }[] {
  const { settings } = rules;
  // Resolved rules give every duration in milliseconds.
  if (isSpeltOut(rules, written, [])) return [];
  const ofCommands = sitesOf(settings)
    .reaction.flatMap(({ path, value }) => commandsIn(value, path))
    .flatMap(({ path, command }) => partsOfCommand(command, path));
  const stats = new Map<string, number | undefined>();
  const bareValueOf = (amount: unknown): number | undefined => {
    if (typeof amount !== 'string') return typeof amount === 'number' ? amount : undefined;
    return /\d(?!e[+-]?\d)[a-z]/i.test(amount) ? undefined : fixedValueOf(amount, statNamed);
  };
  const statNamed = (name: string): number | undefined => {
    if (!stats.has(name) && !rules.gaugeNamed.has(name)) stats.set(name, bareValueOf(own(settings.stats, name)));
    return stats.get(name);
  };
  return [...sitesOf(settings).duration, ...ofCommands.filter(({ schema }) => isDuration(schema))].flatMap(
    ({ path }) => {
      const given = written(path);
      const ms = Math.abs(bareValueOf(given) ?? 0);
      return ms > 0 ? { path, text: String(given).trim(), ms } : [];
    },
  );
}

function withUnit(text: string, ms: number): string {
  if (Number.isFinite(Number(text)))
    return `${text} is ${text} ms; write ${text}s for seconds, or ${text}ms if you mean it`;
  return `this formula has no unit, so it comes to ${round9(ms)} ms; write (${text}) * 1s for seconds, or * 1ms if you mean it`;
}

export const subTickDurations: Search = (rules, written) =>
  bareDurations(rules, written).flatMap(({ path, text, ms }) =>
    ms < rules.tick ? { path, problem: withUnit(text, ms) } : [],
  );

export const shortDurations: Search = (rules, written) =>
  bareDurations(rules, written).flatMap(({ path, text, ms }) =>
    ms < SHORT_MS && ms % rules.tick !== 0 ? { path, problem: withUnit(text, ms) } : [],
  );

/** From here up, a multiplier of damage is more likely a percentage. */
const LARGE_SHARE = 10;

export const largeResistances: Search = ({ settings }) =>
  labelTables(settings).flatMap(({ path, value: table }) =>
    Object.entries(table).flatMap(([label, share]) => {
      if (path.at(-1) === 'outgoing' || typeof share !== 'number' || share < LARGE_SHARE) return [];
      const advice = share <= 100 ? `; to stop ${share}% of it, write ${round9(1 - share / 100)}` : '';
      return { path: [...path, label], problem: `this lets through ${share} times the damage${advice}` };
    }),
  );

/** Most percentages over 100 are refused. These settings are percentages for some gauges only. */
export const percentages: Search = ({ settings, gaugeNamed }) => {
  const doubts: Doubt[] = [];
  const check = (gauge: string | undefined, level: number | undefined, path: Doubt['path']): void => {
    if (gauge !== undefined && gaugeNamed.get(gauge)?.inPercent && level !== undefined && level > 100)
      doubts.push({
        path,
        problem: `this is a percentage of ${gauge}, not points, and ${level} is over 100; write it as a share of 100`,
      });
  };
  for (const [name, { until }] of Object.entries(settings.effects))
    for (const key of COMPARISONS) check(until?.gauge, until?.[key], ['effects', name, 'until', key]);
  for (const [name, { respawnPenalty }] of Object.entries(settings.needs))
    for (const [gauge, level] of Object.entries(respawnPenalty?.start ?? {}))
      check(gauge, level, ['needs', name, 'respawnPenalty', 'start', gauge]);
  return doubts;
};
