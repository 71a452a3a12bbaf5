import * as f from '../../engine/settings/fields.js';

const bonds = f.section({
  tie: f.setting(f.duration, 5000, 'The time it takes to tie someone.'),
  struggle: f.setting(f.period, 30_000, 'The time one struggle takes.'),
  survivesDeath: f.setting(
    f.toggle,
    false,
    'If true, bonds last through death and `revive`, though not through `respawn`.',
  ),
  struggles: f.setting(f.count, 1, 'The number of struggles needed to get free.'),
});

export const bondsSettings = {
  bonds: f.group(bonds.nullable(), 'Tying and struggling. With null, nobody can be tied.'),
};
