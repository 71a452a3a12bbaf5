/** The one list of systems. Commands, regions, gauges, saves and views are all derived from it. */

import type { Field } from '../engine/field.js';
import type { Settings } from '../engine/specs.js';
import type { CueDefinition, RegionDefinition, System } from '../engine/system.js';
import { actionsSystem } from './actions/system.js';
import { activitiesSystem } from './activities/system.js';
import { bondsSystem } from './bonds/system.js';
import { consciousnessSystem } from './consciousness/system.js';
import { custodySystem } from './custody/system.js';
import { damageSystem } from './damage/system.js';
import { dataSystem } from './data/system.js';
import { effectsSystem } from './effects/system.js';
import { flagsSystem } from './flags/system.js';
import { flashlightSystem } from './flashlight/system.js';
import { gaitSystem } from './gait/system.js';
import { hidingSystem } from './hiding/system.js';
import { lifeSystem } from './life/system.js';
import { metricsSystem } from './metrics/system.js';
import { mobilitySystem } from './mobility/system.js';
import { modifiersSystem } from './modifiers/system.js';
import { needsSystem } from './needs/system.js';
import { postureSystem } from './posture/system.js';
import { reactionsSystem } from './reactions/system.js';
import { regionsSystem } from './regions/system.js';
import { sensesSystem } from './senses/system.js';
import { staminaSystem } from './stamina/system.js';
import { statsSystem } from './stats/system.js';
import { stressSystem } from './stress/system.js';

/** The order is that of the chart's regions and of the gauges, which views show. */
export const SYSTEMS: readonly System[] = [
  lifeSystem,
  damageSystem,
  mobilitySystem,
  staminaSystem,
  actionsSystem,
  gaitSystem,
  postureSystem,
  consciousnessSystem,
  bondsSystem,
  custodySystem,
  stressSystem,
  hidingSystem,
  flashlightSystem,
  needsSystem,
  regionsSystem,
  activitiesSystem,
  effectsSystem,
  flagsSystem,
  statsSystem,
  modifiersSystem,
  reactionsSystem,
  sensesSystem,
  metricsSystem,
  dataSystem,
];

/**
 * When several regions want to move, the earliest here goes first and the rest look again. Causes come before their
 * effects, so a character that dies in the tick in which it would escape is not seen to escape. Any other goes last.
 */
export const SETTLE_ORDER: readonly string[] = [
  'life',
  'need',
  'stamina',
  'stress',
  'perception',
  'custom',
  'custody',
  'bonds',
  'consciousness',
  'mobility',
  'hiding',
  'flashlight',
  'posture',
  'gait',
  'activity',
];

export const BUILT_IN_REGIONS: readonly RegionDefinition[] = SYSTEMS.flatMap(({ regions = [] }) => regions);
export const FIELDS: readonly Field<unknown>[] = SYSTEMS.flatMap(({ fields = [] }) => fields);

export function systemsOn(rules: Settings): System[] {
  return SYSTEMS.filter(
    ({ name, isOptional, isOn }) => isOn?.(rules) ?? (!isOptional || rules[name as keyof Settings] !== null),
  );
}

export function regionsOn(rules: Settings): RegionDefinition[] {
  return systemsOn(rules)
    .flatMap(({ regions = [], addedRegions }) => [...regions, ...(addedRegions?.(rules) ?? [])])
    .filter(({ isOn }) => isOn?.(rules) !== false);
}

/** By type. */
export const CUES: Readonly<Record<string, CueDefinition<Record<string, string | number | boolean | string[]>>>> =
  Object.assign(
    { changed: { fields: { region: 'string', from: 'string', to: 'string' }, firedBy: ['region'] } },
    ...SYSTEMS.map(({ cues }) => cues),
  );
