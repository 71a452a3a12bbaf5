/** Stamina's states, stress tiers and the bands of every need are this one mechanism. */

import { isFalling, type Threshold, thresholdOf } from './basics/threshold.js';
import type { BandLimits } from './settings/traits.js';

export interface Band {
  readonly name: string;
  readonly enter: Threshold;
  /** Once entered, the band holds while the value passes this. */
  readonly stay: Threshold;
}

/** What a band's gauge must pass, right now, for that band to apply. */
export interface BandTest extends Threshold {
  readonly band: string;
}

export function bandOf(name: string, rules: BandLimits): Band {
  const enter = thresholdOf(rules);
  const leave = rules.leaveAbove ?? rules.leaveBelow;
  return {
    name,
    enter,
    stay: leave === undefined ? enter : { is: isFalling(enter) ? 'atMost' : 'atLeast', level: leave },
  };
}

/**
 * The tests that decide the next band, the last band first. A band that surrounds the current one counts as entered
 * too, so that leaving `exhausted` at 33 still lands in `low`.
 */
export function bandTests(bands: readonly Band[], current: string | undefined): BandTest[] {
  const inner = bands.find((band) => band.name === current)?.enter;
  const isEntered = ({ enter }: Band): boolean => {
    if (!inner || isFalling(inner) !== isFalling(enter)) return false;
    return isFalling(enter) ? inner.level <= enter.level : inner.level >= enter.level;
  };
  return bands
    .map((band) => {
      const { is, level } = isEntered(band) ? band.stay : band.enter;
      return { band: band.name, is, level };
    })
    .reverse();
}
