/** What a band, an effect, a modifier or a state of the user's own region does to a character while it is active. */

import * as z from 'zod';
import type { CommandType } from '../../types/commands.js';
import { GAITS_BY_SPEED } from '../../types/names.js';
import type { Amount } from '../formulas/term.js';
import * as f from './fields.js';
import { reactionSettings } from './reactions.js';

export const damageKind: z.ZodType<string> = z.preprocess((kind) => (kind === true ? 'true' : kind), f.name);

const [amount, signed, multiplier] = [f.amount, f.signed, f.multiplier].map(f.orFormula) as [
  z.ZodType<Amount>,
  z.ZodType<Amount>,
  z.ZodType<Amount>,
];
const every = f.optional(
  f.orFormula(f.period),
  "The time between pulses. By default the need's own period, or else 1 s.",
);

const first = f.optional(f.period, 'On an effect: the time to the first pulse, at least a tick. By default `every`.');

const periodicDamage = f.section({
  amount: amount.describe('Health lost on each pulse.'),
  every,
  first,
  kind: f.setting(damageKind, 'environmental', 'The kind of damage, for resistances.'),
  lethal: f.setting(f.toggle, true, 'If false, the damage stops at 1 health.'),
  multipliers: f.optional(
    f.list(
      f.section({
        when: f.conditionOnDemand.describe('When this multiplier applies.'),
        times: multiplier.describe('What the amount is multiplied by.'),
      }),
    ),
    'Multipliers of the amount. All that apply are used.',
  ),
});

const periodicHealing = f.section({ amount: amount.describe('Health gained on each pulse.'), every, first });

/** Which of these exist is checked once the rules are whole. */
const blocked = z.string().max(140).meta({ format: 'command' }) as z.ZodType<CommandType | `${CommandType}.${string}`>;

const traitSettings = {
  tags: f.optional(
    f.list(f.name),
    'Tags that the character has while this is active. Conditions and `is()` can test for them.',
  ),
  speed: f.optional(multiplier, 'Multiplies speed.'),
  fastest: f.optional(z.enum(GAITS_BY_SPEED), 'The fastest gait that the character can take.'),
  blocks: f.optional(
    f.list(blocked),
    'Commands that are refused, with this name as the reason. `act.NAME`, `posture.NAME`, `enter.REGION`, `begin.NAME` and `apply.NAME` refuse only those.',
  ),
  damage: f.optional(periodicDamage, 'Periodic damage.'),
  heal: f.optional(periodicHealing, 'Periodic healing.'),
  healScale: f.optional(multiplier, 'Multiplies all healing, `heal` and `consume` included.'),
  perSecond: f.optional(f.map(signed), 'What each named gauge gains (above 0) or loses (below 0) in a second.'),
  gainScale: f.optional(f.map(multiplier), 'Multiplies the rise of a gauge. `health: 0` stops passive healing.'),
  drainScale: f.optional(f.map(multiplier), 'Multiplies the fall of a gauge.'),
  costScale: f.optional(f.map(multiplier), 'Multiplies what actions and activities cost, by gauge.'),
  addMax: f.optional(f.map(signed), "Adds to a gauge's maximum. It never raises the value."),
  add: f.optional(f.map(f.orFormula(f.statValue)), 'Adds to a stat.'),
  multiply: f.optional(f.map(multiplier), 'Multiplies a stat, after everything has been added.'),
  resistances: f.optional(f.map(multiplier), 'Multiplies damage taken, by kind, by tag or for `all`.'),
  outgoing: f.optional(f.map(multiplier), 'Multiplies damage dealt to others, by kind, by tag or for `all`.'),
  durationScale: f.optional(
    f.map(multiplier),
    'Multiplies the duration of doses as they are applied, by effect or by tag.',
  ),
  ...reactionSettings,
};

/** The traits that are tables by gauge. */
export const GAUGE_TRAITS = ['perSecond', 'gainScale', 'drainScale', 'costScale', 'addMax'] as const;

/** A section that takes traits and reactions besides its own keys. */
export function withTraits<Shape extends Record<string, z.ZodType>>(shape: Shape) {
  return f.section({ ...shape, ...traitSettings }).meta({ role: 'traits' });
}

export type Traits = z.output<z.ZodObject<typeof traitSettings>>;
export type PeriodicDamage = z.output<typeof periodicDamage>;

/** The four ways to compare a gauge with a level. */
export const comparisons = {
  atMost: f.optional(f.signed, 'Applies at this value or less.'),
  below: f.optional(f.signed, 'Applies under this value.'),
  atLeast: f.optional(f.signed, 'Applies at this value or more.'),
  above: f.optional(f.signed, 'Applies over this value.'),
};

/** A range of a gauge's values that is a state of its region. */
export const bandLimits = {
  ...comparisons,
  leaveAbove: f.optional(f.signed, 'With atMost or below: once entered, the band holds until the value is over this.'),
  leaveBelow: f.optional(
    f.signed,
    'With atLeast or above: once entered, the band holds until the value is under this.',
  ),
};

export type BandLimits = z.output<z.ZodObject<typeof bandLimits>>;

const HUD_RULES = ['always', 'whenChanged', 'inBand', 'never'] as const;
/** When a gauge has a bar. */
export type HudRule = (typeof HUD_RULES)[number];

/** Settings that every gauge has. */
export function gaugeSettings(hud: HudRule) {
  return {
    saved: f.setting(f.toggle, true, 'If false, the gauge starts fresh whenever a save is loaded.'),
    hud: f.setting(
      z.enum(HUD_RULES),
      hud,
      'When it has a bar: always, when away from its start (whenChanged), while in a band (inBand), or never.',
    ),
    seenBy: f.optional(f.audience, 'Whose public view has the gauge. By default only its own player sees it.'),
    meta: f.meta,
  };
}
