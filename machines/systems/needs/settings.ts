import * as z from 'zod';
import * as f from '../../engine/settings/fields.js';
import { bandLimits, gaugeSettings, withTraits } from '../../engine/settings/traits.js';

const band = withTraits({
  ...bandLimits,
  needsHelp: f.optional(f.toggle, 'If true, the checker accepts that only your game can end this band.'),
});

const rate = f.section({
  when: f.optional(f.condition, 'When this rate applies. If left out, it always does.'),
  perSecond: f.optional(f.orFormula(f.signed), 'The change in each second. Under 0, the need falls.'),
  delay: f.optional(
    f.duration,
    'After a command has moved the need the other way, this rate waits so long before it applies again.',
  ),
  emptyIn: f.optional(f.period, 'Instead of perSecond: the time to fall from max to min.'),
  fillIn: f.optional(f.period, 'Instead of perSecond: the time to rise from min to max.'),
});

const drift = f.section({
  toward: f.signed.describe('The value it settles at, in the starting ambient temperature and wearing nothing.'),
  perSecond: f.amount.describe('How fast it moves there.'),
  perAmbient: f.setting(f.signed, 0, 'How far each degree of ambient temperature moves the target.'),
  perWarmth: f.setting(f.signed, 0, 'How far each point of warmth worn moves the target.'),
});

const respawnPenalty = f.section({
  when: f.setting(f.condition, [], 'The penalty applies if this holds when the character respawns.'),
  causes: f.setting(f.list(z.string().max(256)), [], 'Causes of death that bring the penalty.'),
  start: f.map(f.signed).describe('The value at which each gauge starts. For health and stamina it is a percentage.'),
});

const need = f.section({
  min: f.setting(f.signed, 0, 'The lowest value.'),
  max: f.setting(f.orFormula(f.signed), 100, 'The highest value. A formula may read stats.'),
  start: f.optional(f.signed, 'The value at spawn. By default, max.'),
  every: f.optional(f.period, 'The time between pulses. By default, every tick.'),
  rates: f.setting(f.list(rate), [], 'How fast the need rises or falls. Only the first rate that applies is used.'),
  drift: f.optional(drift, 'Movement toward a target, added to the rates.'),
  bands: f.setting(
    f.map(band),
    {},
    'Ranges of the need, each of which is a state of its region. Where several apply, the last one wins. Where none does, the state is `ok`.',
  ),
  pausedWhen: f.setting(
    f.condition,
    [],
    'While this holds, the need is paused: it stands still, does no harm and has no bar. That is always so for a dying or dead character.',
  ),
  overdraw: f.setting(
    f.toggle,
    true,
    'If false, an action or an activity that would take the need under its minimum is refused with `lacking`.',
  ),
  fullAbove: f.optional(f.signed, 'While the need is over this value, `consume` is refused with `full`.'),
  fullBelow: f.optional(f.signed, 'For a need that rises: `consume` is refused with `full` under this value.'),
  respawnPenalty: f.optional(
    respawnPenalty,
    'Worse starting values after a respawn. There is no penalty if the character has changed its team.',
  ),
  ...gaugeSettings('always'),
});

const ambient = f.section({
  start: f.setting(f.signed, 20, 'The ambient temperature until your game sends one.'),
  min: f.setting(f.signed, -40, 'Anything colder counts as this.'),
  max: f.setting(f.signed, 60, 'Anything hotter counts as this.'),
});

const smell = f.section({
  gauge: f.setting(
    f.name,
    'hygiene',
    'The emptier this gauge is, the more a character smells. If the rules lack the gauge, nobody smells.',
  ),
  range: f.setting(f.positive, 500, 'The distance at which someone with no skill senses nothing.'),
  rangePerSkill: f.setting(f.amount, 100, 'What each point of skill adds to that.'),
});

export const needsSettings = {
  needs: f.setting(
    f.map(need),
    {},
    'Gauges that move by themselves, such as hunger. Each is also a region, whose states are its bands.',
  ),
  ambient: f.group(ambient, 'The temperature around a character, which your game sets with the `ambient` command.'),
  smell: f.group(smell, 'How far a dirty character can be smelled.'),
};

export type NeedRules = z.output<typeof need>;
