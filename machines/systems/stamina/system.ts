/** Stamina drains while anything drains it, and otherwise recovers. Its states are bands with hysteresis. */

import { bandOf } from '../../engine/bands.js';
import { DYING } from '../../engine/basics/tags.js';
import { bandDue, lineAt } from '../../engine/gauges.js';
import { checkBand, demand } from '../../engine/settings/checks.js';
import type { GaugeSpec } from '../../engine/specs.js';
import type { System } from '../../engine/system.js';
import { maximumOf } from '../stats/maximum.js';
import { staminaChart } from './chart.js';
import {
  drainedAtField,
  hasDrainedUpTo,
  rateStamina,
  recoversFrom,
  staminaFlows,
  staminaGauge,
  windedAtField,
} from './gauge.js';
import type { StaminaRules } from './settings.js';

export const staminaSystem: System = {
  name: 'stamina',
  isOptional: true,
  regions: [
    {
      name: 'stamina',
      states: {
        normal: {},
        low: { traits: ({ stamina }) => stamina?.low },
        exhausted: { tags: ['exhausted'], traits: ({ stamina }) => stamina?.exhausted },
      },
      chart: staminaChart,
    },
  ],
  fields: [drainedAtField, windedAtField],
  cues: { winded: { fields: {}, firedBy: ['stamina'] } },
  gaugeNames: ['stamina'],
  gauges(rules) {
    const { low, exhausted, pausedWhen, ...stamina } = rules.stamina as StaminaRules;
    const bands = [bandOf('low', low), bandOf('exhausted', exhausted)];
    return [
      {
        ...stamina,
        ...maximumOf(stamina.max, rules.stats),
        name: 'stamina',
        inPercent: true,
        pausedWhen: [[DYING], pausedWhen],
        bands,
      },
    ];
  },
  afterStep(state, before) {
    if (!state.step.isNewLife && hasDrainedUpTo(before, state.age)) drainedAtField.set(state, state.age);
  },
  ownFlows: (state, gauge) => (gauge === staminaGauge(state) ? staminaFlows(state, gauge) : undefined),
  rate: rateStamina,
  due(state) {
    const gauge = staminaGauge(state) as GaugeSpec;
    const recovery = recoversFrom(state);
    const isWaiting = recovery > state.age && lineAt(state, gauge.index).perSecond >= 0;
    return Math.min(bandDue(state, gauge), isWaiting ? recovery : Infinity);
  },
  checkRules({ stamina }) {
    const { low, exhausted } = stamina as StaminaRules;
    for (const [name, band] of Object.entries({ low, exhausted })) {
      checkBand(band, ['stamina', name]);
      demand(band.leaveAbove < 100, ['stamina', name, 'leaveAbove'], 'must be under 100, or the state is never left');
    }
    demand(exhausted.atMost < low.atMost, ['stamina', 'exhausted', 'atMost'], `must be under low's ${low.atMost}`);
  },
  checkerHints: ({ actions, gaits, posture, stamina }) => ({
    stamina: {
      regions: ['stamina'],
      gauge: 'stamina',
      minimums: { stamina: [...Object.values(actions), gaits.sprint, posture.climbing].map(({ minimum }) => minimum) },
      dependsOn: ['gait', 'posture'],
      reads: [stamina?.recovery.pausedWhen],
      follows: stamina?.injury ? ['health'] : [],
      roles: ['still'],
      memory: (state) => state.age < recoversFrom(state),
      changesAt: recoversFrom,
    },
  }),
};
