import type * as z from 'zod';
import { RESTRAINTS } from '../../engine/basics/tags.js';
import * as f from '../../engine/settings/fields.js';
import { gaugeSettings, withTraits } from '../../engine/settings/traits.js';

function staminaBand(atMost: number, leaveAbove: number) {
  return withTraits({
    atMost: f.setting(f.percent, atMost, 'The state is entered when stamina is at this percentage or less.'),
    leaveAbove: f.setting(f.percent, leaveAbove, 'The state is left only when stamina is over this percentage.'),
  });
}

const stamina = f.section({
  max: f.setting(f.orFormula(f.positive), 100, 'Full stamina. A formula may read stats.'),
  every: f.optional(f.period, 'The time between pulses. By default, every tick.'),
  low: f.group(staminaBand(30, 35), 'The `low` state.'),
  exhausted: f.group(staminaBand(1, 50), 'The `exhausted` state.'),
  recovery: f.group(
    f.section({
      perSecond: f.setting(f.amount, 1.5, 'Stamina gained each second while nothing drains it.'),
      delay: f.setting(f.duration, 0, 'How long after the last drain or cost recovery starts.'),
      exhaustedScale: f.setting(f.multiplier, 1, 'Multiplies recovery while exhausted.'),
      exhaustedDelay: f.optional(
        f.duration,
        'The delay to use while exhausted. By default, it is the same as `delay`.',
      ),
      pausedWhen: f.setting(
        f.condition,
        [],
        'While this holds, stamina does not recover. With `[gait.jog]`, for example, it does not recover during a jog.',
      ),
    }),
    'How stamina comes back.',
  ),
  injury: f.group(
    f
      .section({
        below: f.setting(f.percent, 50, 'The percentage of health under which injury counts.'),
        drain: f.setting(
          f.amount,
          0.5,
          'The extra stamina that a sprint drains each second, for each percentage point that health is under `below`.',
        ),
        recovery: f.setting(
          f.amount,
          0.025,
          'The recovery that is lost each second, for each percentage point that health is under `below`.',
        ),
      })
      .nullable(),
    'How wounds tire a character. With null, they do not.',
  ),
  pausedWhen: f.setting(
    f.condition,
    [...RESTRAINTS, 'carrying', 'noclip'],
    'While this holds, stamina does not change and actions cost none. That is always so for a dying or dead character.',
  ),
  windedEvery: f.setting(f.duration, 5000, 'The least time between two `winded` cues.'),
  ...gaugeSettings('whenChanged'),
});

export type StaminaRules = z.output<typeof stamina>;

export const staminaSettings = {
  stamina: f.group(
    stamina.nullable(),
    'The stamina gauge and its region. With null there is no stamina, and characters move as if theirs were full.',
  ),
};
