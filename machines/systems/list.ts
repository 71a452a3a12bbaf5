/** The one list of systems. Commands, regions, gauges, saves and views are all derived from it. */

import type { Field } from '../engine/field.js';
import type { Settings } from '../engine/specs.js';
import type { CueDefinition, RegionDefinition, System } from '../engine/system.js';
import { actionsSettings } from './actions/settings.js';
import { actionsSystem } from './actions/system.js';
import { activitiesSettings } from './activities/settings.js';
import { activitiesSystem } from './activities/system.js';
import { bondsSettings } from './bonds/settings.js';
import { bondsSystem } from './bonds/system.js';
import { consciousnessSettings } from './consciousness/settings.js';
import { consciousnessSystem } from './consciousness/system.js';
import { custodySettings } from './custody/settings.js';
import { custodySystem } from './custody/system.js';
import { damageSettings } from './damage/settings.js';
import { damageSystem } from './damage/system.js';
import { dataSystem } from './data/system.js';
import { effectsSettings } from './effects/settings.js';
import { effectsSystem } from './effects/system.js';
import { flagsSettings } from './flags/settings.js';
import { flagsSystem } from './flags/system.js';
import { flashlightSettings } from './flashlight/settings.js';
import { flashlightSystem } from './flashlight/system.js';
import { gaitSettings } from './gait/settings.js';
import { gaitSystem } from './gait/system.js';
import { hidingSettings } from './hiding/settings.js';
import { hidingSystem } from './hiding/system.js';
import { lifeSettings } from './life/settings.js';
import { lifeSystem } from './life/system.js';
import { metricsSystem } from './metrics/system.js';
import { mobilitySettings } from './mobility/settings.js';
import { mobilitySystem } from './mobility/system.js';
import { modifiersSettings } from './modifiers/settings.js';
import { modifiersSystem } from './modifiers/system.js';
import { needsSettings } from './needs/settings.js';
import { needsSystem } from './needs/system.js';
import { postureSettings } from './posture/settings.js';
import { postureSystem } from './posture/system.js';
import { reactionsSystem } from './reactions/system.js';
import { regionsSettings } from './regions/settings.js';
import { regionsSystem } from './regions/system.js';
import { sensesSettings } from './senses/settings.js';
import { sensesSystem } from './senses/system.js';
import { staminaSettings } from './stamina/settings.js';
import { staminaSystem } from './stamina/system.js';
import { statsSettings } from './stats/settings.js';
import { statsSystem } from './stats/system.js';
import { stressSettings } from './stress/settings.js';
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

/** In the order in which the reference lists them. */
export const SYSTEM_SETTINGS = {
  ...flagsSettings,
  ...lifeSettings,
  ...damageSettings,
  ...staminaSettings,
  ...actionsSettings,
  ...mobilitySettings,
  ...gaitSettings,
  ...postureSettings,
  ...consciousnessSettings,
  ...bondsSettings,
  ...custodySettings,
  ...flashlightSettings,
  ...stressSettings,
  ...hidingSettings,
  ...needsSettings,
  ...effectsSettings,
  ...regionsSettings,
  ...activitiesSettings,
  ...statsSettings,
  ...modifiersSettings,
  ...sensesSettings,
};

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
