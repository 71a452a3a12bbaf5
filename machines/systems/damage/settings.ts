import * as f from '../../engine/settings/fields.js';
import { reactionList } from '../../engine/settings/reactions.js';

const stage = f.section({
  if: f.optional(f.conditionOnDemand, 'The stage applies only if this holds.'),
  amount: f.optional(f.orFormula(f.amount), "The hit's new amount."),
  absorb: f.optional(f.name, 'In place of `amount`: a gauge or an effect that pays for as much of the hit as it can.'),
  atMost: f.optional(f.orFormula(f.amount), 'With `absorb`: the most that it pays for one hit.'),
  do: f.optional(reactionList, 'Commands that run after the hit, before its other reactions.'),
});

const damage = f.section({
  kinds: f.setting(
    f.map(
      f.section({
        stress: f.setting(f.multiplier, 1, 'Multiplies the stress that a hit of this kind causes.'),
        unstoppable: f.setting(
          f.toggle,
          false,
          'If true, resistances, armour and hiding spots do not reduce this kind of damage.',
        ),
      }),
    ),
    {},
    'The kinds of damage. `physical` always exists.',
  ),
  armour: f.setting(
    f.map(f.map(f.multiplier)),
    {},
    'The classes of armour. Each gives the share of damage that it lets through, for a kind of damage, a tag of the hit, or `all`.',
  ),
  zone: f.setting(
    f.name,
    'torso',
    'The part of the body that a hit lands on, if the `damage` command names none. Armour with no `zones` covers such a hit in any slot.',
  ),
  stages: f.optional(
    f.map(stage),
    'What all damage passes through, in order, after the built-in defences and before health.',
  ),
  invincibleWhen: f.setting(f.condition, ['invincible'], 'While this holds, the character takes no damage.'),
});

export const damageSettings = {
  damage: f.group(damage, 'Kinds of damage, armour, stages and invincibility.'),
};
