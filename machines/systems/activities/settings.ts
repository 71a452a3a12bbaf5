import * as z from 'zod';
import * as f from '../../engine/settings/fields.js';
import { reactionList } from '../../engine/settings/reactions.js';
import { withTraits } from '../../engine/settings/traits.js';

const interruptions = f.list(z.string().max(129));

const target = withTraits({
  requires: f.optional(f.conditionOnDemand, 'What must be true of the target, from start to end.'),
  interruptedBy: f.setting(
    interruptions,
    [],
    'While the target has any of these tags, it cannot begin or go on. `hit` stands for the target taking a direct hit.',
  ),
  shared: f.optional(f.toggle, 'If true, any number can do it to one target at once, and the target may be the actor.'),
  mayCancel: f.setting(f.toggle, false, 'If true, the target can end it with `cancel`.'),
  do: f.optional(
    reactionList,
    "Commands that are sent to the target when it completes. They run after the activity's own `do`.",
  ),
});

const activity = withTraits({
  duration: f.setting(
    f.orFormula(f.duration).nullable(),
    null,
    'How long the activity takes. With null, it goes on until something ends it.',
  ),
  costs: f.optional(
    f.map(f.orFormula(f.signed)),
    'What it takes from each named gauge as it completes or, with no end, as it starts.',
  ),
  cooldown: f.optional(
    f.orFormula(f.duration),
    'The time before it can be begun again, counted from when it is paid for.',
  ),
  intent: f.setting(f.toggle, false, 'If true, a player may begin it. Otherwise only your game can.'),
  requires: f.optional(f.conditionOnDemand, 'What must be true of the character who does it, from start to end.'),
  refusedWhen: f.optional(f.tags, 'With any of these tags, the character cannot begin it. They do not interrupt it.'),
  interruptedBy: f.setting(
    interruptions,
    ['moving', 'hit'],
    'With any of these tags, the character cannot begin it or go on with it. `hit` stands for taking a direct hit.',
  ),
  whileRestrained: f.setting(f.toggle, false, 'If true, being restrained neither refuses nor ends it.'),
  mayCancel: f.setting(f.toggle, true, 'If true, the player can end it with `cancel`.'),
  seenBy: f.optional(
    z.enum(['self', 'target', 'team', 'everyone']),
    'Who sees it and its time. Each choice includes those before it. By default everyone sees it, but only its target sees its time.',
  ),
  meta: f.meta,
  needsHelp: f.optional(
    f.toggle,
    'If true, the checker accepts that only your game can end it, or make it possible again.',
  ),
  do: f.optional(reactionList, 'Commands that are sent to the character who does it, when it completes.'),
  target: f.optional(
    target,
    'The settings for the target, the character to whom it is done. If left out, the activity has no target.',
  ),
});

export const activitiesSettings = {
  activities: f.setting(f.map(activity), {}, 'What a character does for a while, alone or to one other.'),
};

export type ActivityRules = z.output<typeof activity>;
export type SideRules = z.output<typeof target>;
