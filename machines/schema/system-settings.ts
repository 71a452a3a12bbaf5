import { actionsSettings } from '../systems/actions/settings.js';
import { activitiesSettings } from '../systems/activities/settings.js';
import { bondsSettings } from '../systems/bonds/settings.js';
import { consciousnessSettings } from '../systems/consciousness/settings.js';
import { custodySettings } from '../systems/custody/settings.js';
import { damageSettings } from '../systems/damage/settings.js';
import { effectsSettings } from '../systems/effects/settings.js';
import { flagsSettings } from '../systems/flags/settings.js';
import { flashlightSettings } from '../systems/flashlight/settings.js';
import { gaitSettings } from '../systems/gait/settings.js';
import { hidingSettings } from '../systems/hiding/settings.js';
import { lifeSettings } from '../systems/life/settings.js';
import { mobilitySettings } from '../systems/mobility/settings.js';
import { modifiersSettings } from '../systems/modifiers/settings.js';
import { needsSettings } from '../systems/needs/settings.js';
import { postureSettings } from '../systems/posture/settings.js';
import { regionsSettings } from '../systems/regions/settings.js';
import { sensesSettings } from '../systems/senses/settings.js';
import { staminaSettings } from '../systems/stamina/settings.js';
import { statsSettings } from '../systems/stats/settings.js';
import { stressSettings } from '../systems/stress/settings.js';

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
