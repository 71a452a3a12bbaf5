import * as f from '../../engine/settings/fields.js';
import { gaugeSettings } from '../../engine/settings/traits.js';

const flashlight = f.section({
  drain: f.setting(f.amount, 7.5, 'Battery spent each second while on, out of 100.'),
  recharge: f.setting(f.amount, 5, 'Battery gained each second while off.'),
  minimum: f.setting(f.percent, 10, 'It will not switch on with less battery than this.'),
  ...gaugeSettings('whenChanged'),
});

export const flashlightSettings = {
  flashlight: f.group(flashlight.nullable(), 'The flashlight and its battery. With null, there is no flashlight.'),
};
