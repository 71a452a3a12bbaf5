import * as f from '../../engine/settings/fields.js';
import { gaugeSettings, withTraits } from '../../engine/settings/traits.js';

function tier(atLeast: number) {
  return withTraits({ atLeast: f.setting(f.percent, atLeast, 'The stress at which it starts.') });
}

const tiers = f.section({
  uneasy: f.group(tier(20), 'The first tier after calm.'),
  distressed: f.group(tier(40), 'From here up, stress does not fall by itself.'),
  panicked: f.group(tier(60), 'The third tier.'),
  terrified: f.group(tier(80), 'The fourth tier.'),
  catatonic: f.group(tier(100), 'The last tier, which freezes the character.'),
});

const fromTerrified = ['stress.terrified', 'stress.catatonic'];

const stress = f.section({
  tiers: f.group(tiers, 'The states of the stress region.'),
  hysteresis: f.setting(f.percent, 5, 'A tier is left when the value is more than this under its start.'),
  hitShare: f.setting(f.multiplier, 0.5, 'The share of a direct hit that becomes stress.'),
  hurtBelow: f.setting(
    f.percent,
    50,
    'Under this percentage of health, every gain of stress is multiplied by `hurtScale`.',
  ),
  hurtScale: f.setting(f.multiplier, 1.5, 'What gains of stress are multiplied by while health is under `hurtBelow`.'),
  stressorCap: f.setting(f.amount, 50, 'The most that all stressors together add each second.'),
  relief: f.setting(
    f.list(
      f.section({
        when: f.condition.describe('When this relief applies.'),
        perSecond: f.amount.describe('Stress lost each second.'),
      }),
    ),
    [
      { when: ['hidden'], perSecond: 3 },
      { when: ['safeZone', 'sleeping'], perSecond: 1 },
    ],
    'Ways in which stress falls, even while stressors add to it. Only the first that applies is used.',
  ),
  decay: f.setting(
    f.amount,
    1,
    'The stress that a calm or uneasy character loses each second, when no relief applies and no stressor acts on it.',
  ),
  catatonia: f.group(
    f.section({
      duration: f.setting(f.period, 5000, 'How long the character is frozen.'),
      dropsTo: f.setting(f.percent, 70, 'The stress that the character has when it can move again.'),
    }),
    'What the catatonic tier does.',
  ),
  panic: f.group(
    f.section({
      floor: f.setting(f.percent, 60, 'During a panic, the tier is chosen as if stress were at least this high.'),
      sinks: f.setting(f.positive, 10, 'How far `floor` sinks each second, once the panic is over.'),
    }),
    'What the `panic` command does.',
  ),
  invertsInputWhen: f.setting(f.condition, fromTerrified, 'While this holds, `inputInverted` is true in the view.'),
  hallucinations: f.group(
    f
      .section({
        startWhen: f.setting(f.condition, fromTerrified, 'Hallucinations start when this holds.'),
        stopWhen: f.setting(f.condition, ['stress.calm', 'stress.uneasy'], 'Hallucinations stop when this holds.'),
        chance: f.setting(f.fraction, 0.1, 'The chance of a hallucination in each second, from 0 to 1.'),
        kinds: f.setting(f.list(f.name), ['visual', 'audio', 'dialogue'], 'The kinds that a cue may name.'),
      })
      .nullable(),
    'The perception region and its `hallucination` cues. With null, there are none.',
  ),
  ...gaugeSettings('whenChanged'),
});

export const stressSettings = {
  stress: f.group(stress.nullable(), 'Stress, panic and hallucinations. With null, there are none.'),
};
