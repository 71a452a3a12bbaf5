/** Stress rises with hits and stressors, and falls in safety. Its tiers end in catatonia, and bring hallucinations. */

import { bandOf } from '../../engine/bands.js';
import { NONE } from '../../engine/basics/entries.js';
import { durationOrEndless, modest, number, optional, optionalTags, text } from '../../engine/basics/kinds.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { bounded, nextPulse } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { fieldsOf, named } from '../../engine/basics/shape.js';
import { DEAD } from '../../engine/basics/tags.js';
import { bandDue, setRate } from '../../engine/gauges.js';
import { demand } from '../../engine/settings/checks.js';
import { is } from '../../engine/state.js';
import type { StateDefinition, System } from '../../engine/system.js';
import { isRunning, timerOf } from '../../engine/timers.js';
import { OVER_LIMIT, whileAny } from '../../engine/vetoes.js';
import { STRESS_TIERS } from '../../types/names.js';
import type { View } from '../../types/view.js';
import { stopwatchOf } from '../metrics/totals.js';
import { perceptionChart, stressChart } from './chart.js';
import {
  addStress,
  firstStressorEnds,
  hallucinate,
  panicEndedAtField,
  panicFloor,
  type StressRules,
  setStressor,
  startPanic,
  stressGauge,
  stressorsField,
  stressRate,
  weakenStressors,
} from './gauge.js';

/** The source of the stressor that the checker starts in the host's name. */
export const HOST_STRESSOR = 'host';

function tierState(name: (typeof STRESS_TIERS)[number]): StateDefinition {
  return { tags: [name], traits: ({ stress }) => stress?.tiers[name] };
}

const TIER_TAGS = ['calm', ...STRESS_TIERS].map((tier) => [tier, `stress.${tier}`] as const);

export const stressSystem: System = {
  name: 'stress',
  isOptional: true,
  regions: [
    {
      name: 'stress',
      states: {
        calm: {},
        uneasy: tierState('uneasy'),
        distressed: tierState('distressed'),
        panicked: tierState('panicked'),
        terrified: tierState('terrified'),
        catatonic: { ...tierState('catatonic'), timer: 'catatonic' },
      },
      chart: stressChart,
    },
    {
      name: 'perception',
      isOn: ({ stress }) => !!stress?.hallucinations,
      states: { clear: {}, hallucinating: { tags: ['hallucinating'] } },
      chart: perceptionChart,
    },
  ],
  fields: [stressorsField, panicEndedAtField],
  timers: { catatonic: { shown: 'withBar' }, panic: { tag: 'panicking', mayRunAway: true, endedBy: 'death' } },
  gaugeNames: ['stress'],
  gauges({ stress }) {
    const { tiers, hysteresis, saved, hud } = stress as StressRules;
    const bands = STRESS_TIERS.map((tier) => {
      const { atLeast } = tiers[tier];
      return bandOf(tier, { atLeast, leaveBelow: atLeast - hysteresis });
    });
    return [{ name: 'stress', start: 0, bands, saved, hud }];
  },
  cues: {
    hallucination: { fields: { kind: 'string' }, firedBy: ['stress'] },
  },
  commands: {
    stress: {
      from: 'server',
      writes: () => ['gauge:stress'],
      fields: { amount: number() },
      refusedWhile: DEAD,
      run: (state, { amount }) => addStress(state, bounded(amount)),
    },
    stressor: {
      from: 'server',
      isSolo: true,
      fields: { source: text, perSecond: modest, decay: optional(modest), tags: optionalTags },
      vetoes(state, { source, perSecond }) {
        if (perSecond === 0) return NONE;
        const stressors = stressorsField.of(state);
        const isNew = !stressors.some((stressor) => stressor.source === source);
        return [...whileAny(state, DEAD), isNew && stressors.length >= LIMITS.stressors && OVER_LIMIT];
      },
      run: setStressor,
    },
    panic: {
      from: 'server',
      fields: { duration: durationOrEndless },
      refusedWhile: DEAD,
      run: (state, { duration }) => startPanic(state, duration),
    },
  },
  onHit(state, { kind = 'physical' }, { dealt }) {
    const { damage, stress } = state.rules.settings;
    addStress(state, dealt * (stress as StressRules).hitShare * (own(damage.kinds, kind)?.stress ?? 1));
  },
  onTick: hallucinate,
  expire(state) {
    weakenStressors(state);
    const panicEnds = timerOf(state, 'panic')?.until ?? Infinity;
    if (panicEnds <= state.age) panicEndedAtField.set(state, panicEnds);
    return false;
  },
  rate: (state) => setRate(state, stressGauge(state), stressRate(state)),
  due(state) {
    // The floor of a fading panic sinks at every tick.
    if (panicFloor(state) > 0 && !isRunning(state, 'panic')) return state.age + 1;
    let due = bandDue(state, stressGauge(state));
    for (const { weakensAt } of stressorsField.of(state)) due = Math.min(due, weakensAt);
    return is(state, 'hallucinating') ? Math.min(due, nextPulse(state.age, 1000)) : due;
  },
  viewShape: {
    inputInverted: 'boolean',
    stressors: { items: fieldsOf<View['stressors'][number]>({ source: 'string', perSecond: 'number' }) },
    stressTime: named(['calm', ...STRESS_TIERS], 'duration'),
  },
  view(state, view) {
    const { stress } = state.rules.settings;
    view.inputInverted = !!stress && state.situation.meets(stress.invertsInputWhen);
    view.stressors = (stress ? stressorsField.of(state) : []).map(({ source, perSecond }) => ({ source, perSecond }));
    view.stressClock = {};
    if (stress) for (const [tier, tag] of TIER_TAGS) view.stressClock[tier] = stopwatchOf(state, tag);
  },
  checkRules(rules) {
    const { tiers, hysteresis, catatonia, panic, hallucinations } = rules.stress as StressRules;
    let previous = 0;
    for (const tier of STRESS_TIERS) {
      demand(tiers[tier].atLeast > previous, ['stress', 'tiers', tier, 'atLeast'], `must be above ${previous}`);
      previous = tiers[tier].atLeast;
    }
    const leavesAt = tiers.catatonic.atLeast - hysteresis;
    const endless = `must be under ${leavesAt}, or catatonia never ends`;
    demand(hysteresis < tiers.uneasy.atLeast, ['stress', 'hysteresis'], 'must be under the start of the first tier');
    demand(catatonia.dropsTo < leavesAt, ['stress', 'catatonia', 'dropsTo'], endless);
    demand(panic.floor < leavesAt, ['stress', 'panic', 'floor'], endless);
    demand(hallucinations?.kinds.length !== 0, ['stress', 'hallucinations', 'kinds'], 'must not be empty');
  },
  checkerHints(rules) {
    const { hallucinations, panic, relief } = rules.stress as StressRules;
    return {
      stress: {
        regions: hallucinations ? ['stress', 'perception'] : ['stress'],
        gauge: 'stress',
        timers: ['catatonic'],
        dependsOn: ['health', 'a panic', 'a stressor'],
        reads: [...relief.map(({ when }) => when), hallucinations?.startWhen, hallucinations?.stopWhen],
        roles: ['still'],
      },
      'a panic': {
        timers: ['panic'],
        tags: ['panicking'],
        commands: [{ type: 'panic', duration: 5000 }],
        memory: (state) => panicFloor(state) > 0,
        changesAt: (state) => panicEndedAtField.of(state) + (panic.floor / panic.sinks) * 1000,
      },
      'a stressor': {
        commands: [10, 0].map((perSecond) => ({ type: 'stressor', source: HOST_STRESSOR, perSecond })),
        memory: (state) =>
          stressorsField
            .of(state)
            .map(({ source, decay }) => `${source}${decay > 0 ? '' : '!'}`)
            .sort(),
        changesAt: firstStressorEnds,
        isFrozen: (state) => firstStressorEnds(state) === Infinity,
      },
    };
  },
};
