import * as f from '../../engine/settings/fields.js';
import { gaugeSettings } from '../../engine/settings/traits.js';

const health = f.section({
  max: f.setting(f.orFormula(f.positive), 100, 'Full health. A formula may read stats.'),
  low: f.setting(f.percent, 25, 'Falling to this percentage or less fires the cue `lowHealth`.'),
  regeneration: f.setting(
    f
      .section({
        amount: f.setting(f.amount, 1, 'Health gained on each pulse.'),
        every: f.setting(f.period, 5000, 'The time between pulses.'),
        delay: f.setting(f.duration, 0, 'How long after a direct hit regeneration starts again.'),
      })
      .nullable(),
    null,
    'Health that comes back by itself over time. With null, none does.',
  ),
  ...gaugeSettings('always'),
});

const life = f.section({
  dying: f.setting(f.duration, 0, 'How long a character at 0 health can still be rescued. With 0, it dies at once.'),
  crawl: f.setting(f.toggle, false, 'If true, a dying character can still move, at a sneak.'),
  finishAt: f.setting(f.amount, 0, 'A direct hit of at least this much kills a character that is dying.'),
  reviveHealth: f.setting(f.percent, 25, 'The percentage of health that `revive` gives.'),
  respawnEffect: f.optional(f.name, 'An effect applied on respawn.'),
});

const team = f.section({
  seenBy: f.optional(f.audience, "Whose public view has the team's name. By default only its own player sees it."),
});

export const lifeSettings = {
  health: f.group(health, 'The health gauge.'),
  life: f.group(life, 'Dying, revival and respawn.'),
  team: f.group(team, 'The team that a spawn or the command `team` gives.'),
};
