import { bandFor, gaugeValue, isUndisturbed, setValue } from '../../engine/gauges.js';
import { type Guard, type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { GaugeSpec, RegionSpec, Settings } from '../../engine/specs.js';
import { isDead, type State } from '../../engine/state.js';
import { isRunning, startTimer, stopTimer } from '../../engine/timers.js';
import { hasPanicked, stressGauge, stressReading } from './gauge.js';

function tierFor(state: State): string {
  return bandFor(state, stressGauge(state), stressReading(state)) ?? 'calm';
}

/** A big fright or a big relief goes straight to its tier, without passing through those between. */
export function stressChart(rules: Settings, { index, gauge }: RegionSpec): RegionChart {
  const tierOf = (state: State): string => state.situation.states[index] as string;
  const reaches =
    (tier: string): Guard =>
    (state) =>
      tierOf(state) !== tier && tierFor(state) === tier;
  const { duration, dropsTo } = (rules.stress as NonNullable<Settings['stress']>).catatonia;
  return regionChart({
    isAtRest: (state) =>
      tierOf(state) !== 'catatonic' &&
      ((isUndisturbed(state, (gauge as GaugeSpec).index) && !hasPanicked(state)) || tierFor(state) === tierOf(state)),
    settle: [
      { guard: 'calmsDown', target: 'calm' },
      { guard: 'growsUneasy', target: 'uneasy' },
      { guard: 'growsDistressed', target: 'distressed' },
      { guard: 'panics', target: 'panicked' },
      { guard: 'growsTerrified', target: 'terrified' },
      { guard: 'freezes', target: 'catatonic' },
    ],
    states: {
      catatonic: { entry: 'startCatatonia', exit: 'stopCatatonia', settle: { guard: 'thaws', action: 'dropStress' } },
    },
    guards: {
      calmsDown: reaches('calm'),
      growsUneasy: reaches('uneasy'),
      growsDistressed: reaches('distressed'),
      panics: reaches('panicked'),
      growsTerrified: reaches('terrified'),
      freezes: reaches('catatonic'),
      thaws: (state) =>
        (!isRunning(state, 'catatonic') || isDead(state)) && gaugeValue(state, stressGauge(state).index) > dropsTo,
    },
    actions: {
      startCatatonia: (state) => startTimer(state, 'catatonic', duration),
      stopCatatonia: (state) => stopTimer(state, 'catatonic'),
      dropStress: (state) => setValue(state, stressGauge(state).index, dropsTo),
    },
  });
}

/** Hallucinations start in one tier and stop in a much lower one, so whether they are on is a state of its own. */
export function perceptionChart(rules: Settings): RegionChart {
  const { startWhen = [], stopWhen = [] } = rules.stress?.hallucinations ?? {};
  return regionChart({
    states: {
      clear: { settle: { guard: 'seesThings', target: 'hallucinating' } },
      hallucinating: { respawned: { target: 'clear' }, settle: { guard: 'comesToSenses', target: 'clear' } },
    },
    guards: {
      seesThings: (state) => state.situation.meets(startWhen) && !state.situation.meets(stopWhen) && !isDead(state),
      comesToSenses: (state) => state.situation.meets(stopWhen) || isDead(state),
    },
  });
}
