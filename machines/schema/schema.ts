import * as z from 'zod';
import { asDuration } from '../engine/basics/validate.js';
import * as f from '../engine/settings/fields.js';
import { SYSTEM_SETTINGS } from './system-settings.js';

const tick = asDuration(z.number().positive().int().max(60_000)).meta({ format: 'duration' });

const away = f.section({
  timers: f.setting(
    f.list(f.name),
    [],
    'The timers that keep running: arrest, knockOut, panic, dying, cooldowns (those of actions and activities), or the name of an effect or a region. Dying stops one tick before its end.',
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
  ...SYSTEM_SETTINGS,
  public: f.setting(f.tags, [], 'The tags that appear in the public view, which other players are sent.'),
  cycles: f.optional(
    f.tags,
    'Tags that are meant to come and go by themselves. The checker does not report these as flapping.',
  ),
  away: f.group(away, 'What goes on while a character is out of the world. By default nothing does.'),
});

type Sections = z.output<typeof rulesSchema>;

declare module '../engine/specs.js' {
  interface Settings extends Sections {}
}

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
export type Rules = Plain<
  { extends: null } & Omit<Sections, 'stamina'> & { stamina: NonNullable<Sections['stamina']> }
>;
