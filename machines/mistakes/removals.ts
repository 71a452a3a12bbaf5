/** A null takes a setting back to its default. On a part of every character it would look as if it removed it. */

import type { Path } from '../engine/basics/error.js';
import { valueAtPath } from '../engine/basics/own.js';
import { demand } from '../engine/settings/checks.js';
import { rulesSchema } from '../schema/schema.js';
import { GAITS_BY_SPEED, POSTURES, STRESS_TIERS } from '../types/names.js';

const ESSENTIAL: readonly Path[] = [
  ...['health', 'life', 'mobility', 'speed', 'gaits', 'posture'].map((key) => [key]),
  ...GAITS_BY_SPEED.map((gait) => ['gaits', gait]),
  ...POSTURES.map((posture) => ['posture', posture]),
  ...['low', 'exhausted'].map((state) => ['stamina', state]),
  ...STRESS_TIERS.map((tier) => ['stress', 'tiers', tier]),
];

/** Refuses such a null, unless it undoes a change that the extended rules have made. */
export function checkRemovals(base: object, overrides: object): void {
  for (const path of ESSENTIAL) {
    if (valueAtPath(overrides, path) !== null) continue;
    const [inherited, usual] = [valueAtPath(base, path), valueAtPath(rulesSchema.parse({}), path)];
    demand(inherited !== undefined && JSON.stringify(inherited) !== JSON.stringify(usual), path, 'cannot be removed');
  }
}
