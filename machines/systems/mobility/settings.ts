import { RESTRAINTS } from '../../engine/basics/tags.js';
import * as f from '../../engine/settings/fields.js';

const mobility = f.section({
  causes: f.setting(
    f.tags,
    ['exhausted', ...RESTRAINTS, 'carrying'],
    'A character with any of these tags is incapacitated, and `recapacitate` is refused.',
  ),
});

export const mobilitySettings = {
  mobility: f.group(mobility, 'What incapacitates a character.'),
};
