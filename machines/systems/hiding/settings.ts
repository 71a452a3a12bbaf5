import * as z from 'zod';
import * as f from '../../engine/settings/fields.js';

const spotKind = f.section({
  fixed: f.setting(f.toggle, true, 'If true, the hider cannot move, and the spot absorbs hits.'),
  posture: f.optional(z.enum(['standing', 'crouching', 'prone']), 'The posture that the hider takes.'),
  peeking: f.setting(f.toggle, false, 'If true, the hider can peek.'),
  concealment: f.setting(f.fraction, 1, "The share of a watcher's range that the spot takes away."),
  blocksStress: f.setting(f.toggle, false, 'If true, stressors do nothing to someone who is hidden here.'),
});

const hiding = f.section({
  spots: f.setting(f.map(spotKind), {}, 'The kinds of spot.'),
  enter: f.setting(f.duration, 1000, 'The time it takes to get in.'),
  exit: f.setting(f.duration, 1000, 'The time it takes to get out.'),
  peek: f.group(
    f.section({
      duration: f.setting(f.period, 3000, 'The longest peek.'),
      cooldown: f.setting(f.duration, 2000, 'How long after a peek the hider must wait to peek again.'),
      exposure: f.setting(f.fraction, 0.5, 'The share of concealment lost while peeking.'),
    }),
    'Peeking.',
  ),
  holdBreath: f.group(
    f.section({
      duration: f.setting(f.period, 8000, 'How long a breath is held.'),
      cooldown: f.setting(f.duration, 8000, 'How long the hider must wait to hold its breath again.'),
      noise: f.setting(f.multiplier, 0.1, 'Multiplies the noise of a character that is holding its breath.'),
    }),
    'Holding breath.',
  ),
  spottedStress: f.setting(f.amount, 20, 'Stress added by being spotted.'),
});

export const hidingSettings = {
  hiding: f.group(hiding.nullable(), 'Hiding. With null, nobody can hide.'),
};

export type SpotKind = z.output<typeof spotKind>;
