import * as f from '../../engine/settings/fields.js';

export const flagsSettings = {
  flags: f.setting(
    f.list(f.name),
    [],
    'Flags of your own, which the `flag` command switches on and off. A flag that is on is also a tag.',
  ),
};
