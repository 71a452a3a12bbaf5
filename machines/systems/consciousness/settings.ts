import * as f from '../../engine/settings/fields.js';

const consciousness = f.section({
  doze: f.setting(f.duration, 5000, 'The time it takes to fall asleep.'),
  sleepHealing: f.group(
    f.section({
      amount: f.setting(f.amount, 1, 'Health gained on each pulse.'),
      every: f.setting(f.period, 2000, 'The time between pulses.'),
    }),
    'Passive healing while asleep.',
  ),
  knockOut: f.setting(f.duration, 30_000, 'How long a knock-out lasts.'),
  wakesByItself: f.setting(
    f.toggle,
    false,
    'If true, the character wakes as soon as a knock-out ends, and need not send `wake`. This suits NPCs.',
  ),
});

export const consciousnessSettings = {
  consciousness: f.group(consciousness.nullable(), 'Sleep and knock-outs. With null, there are none.'),
};
