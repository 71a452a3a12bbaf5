import * as z from 'zod';
import * as f from '../../engine/settings/fields.js';
import { comparisons, withTraits } from '../../engine/settings/traits.js';

const endCondition = f.section({
  when: f.optional(f.conditionOnDemand, 'The effect ends when this holds.'),
  gauge: f.optional(
    f.name,
    'The effect ends when this gauge passes the threshold. For health and stamina, the threshold is a percentage.',
  ),
  ...comparisons,
});

const effect = withTraits({
  duration: f.setting(
    f.orFormula(f.duration).nullable(),
    null,
    'How long the effect lasts. With null, it lasts until it is removed.',
  ),
  reapply: f.setting(
    z.enum(['replace', 'extend', 'keepLonger', 'keepStronger', 'stack', 'independent', 'refuse']),
    'replace',
    'What happens when the same source applies the effect again.',
  ),
  overlap: f.setting(
    z.enum(['add', 'strongest', 'shared']),
    'add',
    'When several sources have applied the effect, whether they all count (add), only the strongest does, or they have one dose between them (shared).',
  ),
  survivesDeath: f.setting(f.toggle, false, 'If true, neither death nor respawn ends the effect.'),
  endsWithCaster: f.optional(f.toggle, 'If true, a dose ends when its `by` dies or leaves the world, and at a relog.'),
  maxStacks: f.setting(
    f.count,
    5,
    'With `reapply: stack`, the most stacks. With `independent`, the most doses from one source.',
  ),
  until: f.optional(endCondition, 'Ends the effect early.'),
  cueEvery: f.optional(f.period, 'Fires the cue `effectPulse` this often, for decals and the like.'),
  seenBy: f.optional(f.audience, 'Whose public view has its doses. By default only its own player sees them.'),
  meta: f.meta,
  needsHelp: f.optional(f.toggle, 'If true, the checker accepts that only your game can end this effect.'),
});

export const effectsSettings = {
  effects: f.setting(f.map(effect), {}, 'What the `apply` command can apply. An active effect is also a tag.'),
};

export type EffectRules = z.output<typeof effect>;
