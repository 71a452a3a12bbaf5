import * as f from '../../engine/settings/fields.js';
import { withTraits } from '../../engine/settings/traits.js';

const modifier = withTraits({
  when: f.optional(f.conditionOnDemand, 'When the modifier applies. If left out, it always does.'),
  needsHelp: f.optional(f.toggle, 'If true, the checker accepts that only your game can end this modifier.'),
});

export const modifiersSettings = {
  modifiers: f.setting(
    f.map(modifier),
    {},
    'Sets of traits that apply for as long as a condition holds. An active modifier is also a tag.',
  ),
};
