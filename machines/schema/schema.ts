import { z } from 'zod';
import { asDuration } from '../engine/basics/validate.js';
import * as f from '../engine/settings/fields.js';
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

const tick = asDuration(z.number().positive().int().max(60_000)).meta({ format: 'duration' });

const away = f.section({
  timers: f.setting(
    f.list(f.name),
    [],
    'The timers that keep running: arrest, knockOut, panic, dying, or the name of an effect or a region. Dying stops one tick before its end.',
  ),
  needs: f.setting(
    f.list(f.name),
    [],
    'Needs that keep moving. Their bands do no periodic damage until the character is back.',
  ),
});

/** The rules once `extends` has been followed. The defaults in it are those of the `default` preset. */
export const rulesSchema = f.section({
  tick: f.setting(
    tick,
    100,
    'The length of a tick, which is the step by which game time moves. It must be whole milliseconds.',
  ),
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
  public: f.setting(f.tags, [], 'The tags that appear in the public view, which other players are sent.'),
  cycles: f.optional(
    f.tags,
    'Tags that are meant to come and go by themselves. The checker does not report these as flapping.',
  ),
  ...sensesSettings,
  away: f.group(away, 'What goes on while a character is out of the world. By default nothing does.'),
});

/** Complete rules, as the engine reads them. */
export type Settings = { extends: null } & z.output<typeof rulesSchema>;

/** Each setting without the forms that a formula gives it. */
type Plain<T> = number extends T
  ? Exclude<T, string>
  : string[] extends T
    ? unknown extends T
      ? T
      : Exclude<T, string>
    : T extends `${string}.${string}`
      ? never
      : T extends object
        ? { [Key in keyof T]: Plain<T[Key]> }
        : T;

/**
 * Complete rules, with every duration in milliseconds. They extend nothing, and are valid input themselves.
 * The type describes rules with stamina and no formulas. Where you wrote a formula, its text is there instead.
 */
export type Rules = Plain<Omit<Settings, 'stamina'> & { stamina: NonNullable<Settings['stamina']> }>;
