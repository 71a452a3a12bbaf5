import type * as z from 'zod';
import * as f from '../../engine/settings/fields.js';
import { reactionList } from '../../engine/settings/reactions.js';

const action = f.section({
  cost: f.setting(f.orFormula(f.amount), 0, 'Stamina spent.'),
  minimum: f.setting(f.percent, 0, 'Under this percentage of stamina, the action is refused with `tired`.'),
  cooldown: f.setting(f.orFormula(f.duration), 0, 'The time before it can be done again.'),
  costs: f.setting(
    f.map(f.orFormula(f.signed)),
    {},
    'What the action takes from other gauges, by the name of the gauge.',
  ),
  effect: f.optional(f.name, 'An effect that it applies.'),
  effectDuration: f.optional(f.duration, 'How long that effect lasts. By default, it has its own duration.'),
  refusedWhen: f.setting(
    f.tags,
    [],
    'The action is refused while the character has any of these tags. Some states, such as being tied, refuse every action.',
  ),
  requires: f.optional(f.conditionOnDemand, 'Unless this holds, the action is refused with `unmet`.'),
  intent: f.optional(f.toggle, 'If false, only your game can do it. By default a player can too.'),
  target: f.optional(
    f.section({
      requires: f.optional(f.conditionOnDemand, 'Unless this holds of the target, the action is refused with `unmet`.'),
      do: f.optional(reactionList, "Commands that are sent to the target. They run after the action's own `do`."),
    }),
    'The settings for the character to whom it is done. If left out, the action has no target.',
  ),
  do: f.optional(reactionList, "Commands that run after the action's costs have been paid."),
  meta: f.meta,
  needsHelp: f.optional(
    f.toggle,
    'If true, the checker accepts that a character can lose this action until your game helps.',
  ),
});

export const actionsSettings = {
  actions: f.setting(f.map(action), {}, 'What the `act` intent can do.'),
};

export type ActionRules = z.output<typeof action>;
