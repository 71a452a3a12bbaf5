import * as f from '../../engine/settings/fields.js';

export const statsSettings = {
  stats: f.setting(
    f.map(f.orFormula(f.statValue)),
    {},
    'Named numbers, such as strength. Give a number for a stat that `setStat` can change, or a formula for one that is worked out from other values.',
  ),
};
