import * as z from 'zod';
import * as f from '../../engine/settings/fields.js';

const allowed = z.enum(['act', 'sleep', 'consume', 'tie', 'begin']);
export type AllowedInCustody = z.output<typeof allowed>;

const custody = f.section({
  allows: f.setting(
    f.list(allowed),
    [],
    'Commands that an arrest would usually refuse or interrupt, and that are allowed all the same.',
  ),
  sentence: f.setting(f.duration.nullable(), 300_000, 'How long an arrest lasts. With null, it lasts until `release`.'),
  survivesDeath: f.setting(f.toggle, true, 'If true, the sentence runs on through death and respawn.'),
});

export const custodySettings = {
  custody: f.group(custody.nullable(), 'Arrest. With null, nobody can be arrested.'),
};
