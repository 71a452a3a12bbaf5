/** Rates and bands that cannot do what they seem to. */

import { bandTests } from '../engine/bands.js';
import { quote } from '../engine/basics/error.js';
import { compare, isFalling, type Threshold } from '../engine/basics/threshold.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import type { Doubt, Search } from './doubt.js';

export const unusedRates: Search = ({ settings }) =>
  Object.entries(settings.needs).flatMap(([name, { rates }]) => {
    // The tags and formulas under which an earlier rate applies.
    const taken = new Set<string>();
    return rates.flatMap(({ when = 'true', delay }, index) => {
      const conditions = [when].flat();
      const isUnused = taken.has('true') || (conditions.length > 0 && conditions.every((it) => taken.has(it)));
      if (!delay) for (const condition of conditions) taken.add(condition);
      const problem = 'this rate is never used, because one before it applies whenever it would; put this one first';
      return isUnused ? { path: ['needs', name, 'rates', index], problem } : [];
    });
  });

/** The bands of needs whose threshold no value on that side of `bound` passes. */
function bandsBeyond({ gauges }: CompiledRules, bound: 'min' | 'max', advice: string): Doubt[] {
  return gauges.flatMap((gauge) =>
    gauge.bands.flatMap(({ name, enter }) => {
      if (!gauge.need || isFalling(enter) !== (bound === 'min') || compare(gauge[bound], enter.is, enter.level))
        return [];
      const problem = `with a ${bound} of ${gauge[bound]}, ${gauge.name} is never ${enter.is} ${enter.level}; ${advice}`;
      return { path: ['needs', gauge.name, 'bands', name], or: [['needs', gauge.name, bound]], problem };
    }),
  );
}

export const bandsUnderMin: Search = (rules) => bandsBeyond(rules, 'min', 'raise the threshold, or remove the band');

/** Only a doubt, because the game may raise a maximum. */
export const bandsOverMax: Search = (rules) =>
  bandsBeyond(rules, 'max', 'lower the threshold, unless your game raises the maximum').filter(
    ({ path }) => !rules.stretchedGauges.some(({ name }) => name === path[1]),
  );

/** A `start` inside a band is taken as meant, and so is a band for a full gauge, such as `wellFed`. */
export const spawnsInBand: Search = ({ gauges }) =>
  gauges.flatMap(({ name, need, max, start = max, bands }) => {
    const test = bandTests(bands, undefined).find(({ is, level }) => compare(start, is, level));
    if (!need || start < max || !test || !isFalling(test)) return [];
    const band = `${quote(test.band)} (${test.is} ${test.level})`;
    return {
      path: ['needs', name, 'max'],
      or: [['needs', name, 'bands', test.band]],
      problem: `even a full ${name} of ${max} is in the band ${band}, so characters spawn in it; a need's bands are points, not percentages`,
    };
  });

function covers(wide: Threshold, narrow: Threshold): boolean {
  if (isFalling(wide) !== isFalling(narrow)) return false;
  return compare(narrow.level, wide.is, wide.level) || (wide.level === narrow.level && wide.is === narrow.is);
}

export const coveredBands: Search = ({ gauges }) =>
  gauges.flatMap(({ name, need, bands }) =>
    bands.flatMap((band, index) => {
      const covered = bands.slice(0, index).filter(({ enter }) => covers(band.enter, enter));
      if (!need || covered.length === 0) return [];
      const names = covered.map((it) => quote(it.name)).join(' and ');
      return {
        path: ['needs', name, 'bands', band.name],
        or: covered.map((it) => ['needs', name, 'bands', it.name]),
        problem: `${quote(band.name)} comes later and covers ${names}, which can then never apply; name all the bands, from mild to severe`,
      };
    }),
  );
