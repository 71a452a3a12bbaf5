import * as f from '../../engine/settings/fields.js';
import { exertionLimits } from '../gait/settings.js';

function capsule(halfHeight: number) {
  return {
    halfHeight: f.setting(
      f.amount,
      halfHeight,
      "Half the height of the character's collision shape. vitalchart only passes it on in the view.",
    ),
  };
}

function lasts(durationMs: number) {
  return { duration: f.setting(f.period, durationMs, 'How long it takes.') };
}

const posture = f.section({
  standing: f.group(f.section(capsule(96)), 'Standing.'),
  crouching: f.group(f.section(capsule(60)), 'Crouching.'),
  prone: f.group(f.section(capsule(30)), 'Lying down.'),
  sliding: f.group(f.section({ ...capsule(60), ...lasts(800) }), 'A slide, which drains like a sprint.'),
  vaulting: f.group(f.section({ ...capsule(96), ...lasts(600) }), 'A vault.'),
  climbing: f.group(
    f.section({ ...capsule(96), drain: f.setting(f.amount, 5, 'Stamina spent each second.'), ...exertionLimits }),
    'Climbing.',
  ),
  cooldown: f.setting(f.duration, 0, 'The least time between two changes that a player asks for.'),
  knockDown: f.setting(f.duration, 1000, 'How long `knockDown` keeps a character prone.'),
});

export const postureSettings = {
  posture: f.group(posture, 'The postures.'),
};
