/** Two values of a gauge count as the same when no threshold of the rules lies between them. */

import { round9 } from '../../../../machines/engine/basics/numbers.js';
import { own } from '../../../../machines/engine/basics/own.js';
import { compare, isFalling, type Threshold, thresholdOf } from '../../../../machines/engine/basics/threshold.js';
import { type GaugeSpec, HEALTH, type Settings } from '../../../../machines/engine/specs.js';
import { systemsOn } from '../../../../machines/systems/list.js';

/** A gauge's thresholds as values. Coarse ones start something; fine ones also end it, or bound the gauge. */
export interface Cuts {
  readonly coarse: readonly Threshold[];
  readonly fine: readonly Threshold[];
}

export function cutsOf(rules: Settings, gauge: GaugeSpec): Cuts {
  const below = (...levels: (number | undefined)[]): Threshold[] =>
    levels.flatMap((level) => (level ? [{ is: 'below' as const, level }] : []));
  const ends = Object.values(rules.effects).flatMap(({ until }) => (until?.gauge === gauge.name ? [until] : []));
  const starts = [...gauge.bands.map(({ enter }) => enter), ...ends.map(thresholdOf)];
  const others = gauge.bands.map(({ stay }) => stay);
  if (gauge.index === HEALTH) starts.push(...below(rules.stamina?.injury?.below, rules.stress?.hurtBelow));
  for (const system of systemsOn(rules)) {
    for (const { minimums = {} } of Object.values(system.checkerHints?.(rules) ?? {}))
      others.push(...below(...(own(minimums, gauge.name) ?? [])));
  }
  const asValue = ({ is, level }: Threshold): Threshold => ({ is, level: valueOfLevel(gauge, level) });
  const bounds: Threshold[] = [
    { is: 'atMost', level: gauge.min },
    { is: 'atLeast', level: gauge.max },
  ];
  return { coarse: starts.map(asValue), fine: [...[...starts, ...others].map(asValue), ...bounds] };
}

/** The levels of health and stamina are percentages. */
export function valueOfLevel({ inPercent, max }: GaugeSpec, level: number): number {
  return inPercent ? round9((level * max) / 100) : level;
}

/** How many of the thresholds lie under the value. */
export function bucketOf(value: number, cuts: readonly Threshold[]): number {
  let count = 0;
  for (const cut of cuts) if (compare(value, cut.is, cut.level) !== isFalling(cut)) count++;
  return count;
}

/** A value in each bucket, the ends of the range first, and the edge of each band, where it would flap. */
export function samplesOf(gauge: GaugeSpec, cuts: readonly Threshold[]): number[] {
  const { max } = gauge;
  const min = gauge.index === HEALTH ? valueOfLevel(gauge, 1) : gauge.min;
  const isInRange = (value: number): boolean => value >= min && value <= max;
  const levels = [...new Set([min, max, ...cuts.map(({ level }) => level)])].filter(isInRange);
  const sorted = levels.toSorted((a, b) => a - b);
  const between = sorted.slice(1).map((level, index) => round9((level + (sorted[index] as number)) / 2));
  const byBucket = new Map([...levels, ...between].reverse().map((value) => [bucketOf(value, cuts), value]));
  const edges = gauge.bands.map(({ enter }) => valueOfLevel(gauge, enter.level)).filter(isInRange);
  return [...new Set([...[...byBucket.values()].sort((a, b) => a - b), ...edges])];
}
