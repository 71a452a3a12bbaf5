/** What the systems use to refuse rules that contradict themselves, or that name something unknown. */

import { invalid, type Path } from '../basics/error.js';
import { expectName, type LenientNames } from '../basics/nearest.js';
import { COMPARISONS, isFalling, thresholdOf } from '../basics/threshold.js';
import type { BandLimits } from './traits.js';

/** The names that rules may use. Those of the `default` preset stay valid, so that removing a need breaks nothing else. */
export interface KnownNames {
  readonly gauge: ReadonlySet<string>;
  readonly effect: ReadonlySet<string>;
  readonly tag: LenientNames;
}

export function demand(holds: boolean, path: Path, problem: string): void {
  if (!holds) throw invalid('invalidRules', path, problem);
}

export function demandKnown(known: KnownNames, kind: keyof KnownNames, path: Path, name: string | undefined): void {
  expectName('invalidRules', kind, known[kind], path, name);
}

/** For a map by gauge. */
export function demandGauges(known: KnownNames, path: Path, amounts: object = {}): void {
  for (const gauge of Object.keys(amounts)) demandKnown(known, 'gauge', [...path, gauge], gauge);
}

export function checkBand(band: BandLimits, path: Path): void {
  demandOneComparison(band, path);
  const enter = thresholdOf(band);
  const [leave, wrong] = isFalling(enter)
    ? (['leaveAbove', 'leaveBelow'] as const)
    : (['leaveBelow', 'leaveAbove'] as const);
  demand(band[wrong] === undefined, [...path, wrong], `does not go with ${enter.is}; use ${leave}`);
  const level = band[leave] ?? enter.level;
  demand(
    isFalling(enter) ? level >= enter.level : level <= enter.level,
    [...path, leave],
    `the band would be left (at ${level}) before it is entered (${enter.is} ${enter.level})`,
  );
}

export function demandOneComparison(settings: BandLimits, path: Path): void {
  const given = COMPARISONS.filter((key) => settings[key] !== undefined);
  const advice = given.length > 1 ? `; it has ${given.join(' and ')} (null removes a preset's)` : '';
  demand(given.length === 1, path, `needs exactly one of ${COMPARISONS.join(', ')}${advice}`);
}
