import * as f from '../../engine/settings/fields.js';

export const sensesSettings = {
  idle: f.setting(
    f.period.nullable(),
    900_000,
    'How long a player must send no intent before the cue `idle` fires. With null, it never fires.',
  ),
};
