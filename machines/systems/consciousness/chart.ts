import { type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { Settings } from '../../engine/specs.js';
import { cue, is, isDead } from '../../engine/state.js';
import { isRunning, prolongTimer, startTimer, stopTimer } from '../../engine/timers.js';
import { pluginsAllow } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';
import { isDirectHit } from '../life/health.js';

export function consciousnessChart(rules: Settings): RegionChart {
  const { doze, knockOut, wakesByItself } = rules.consciousness as NonNullable<Settings['consciousness']>;
  const endsSleep = {
    wake: { target: 'awake' },
    rouse: { target: 'awake' },
    arrest: [!rules.custody?.allows.includes('sleep') && { target: 'awake' }],
    damage: { guard: 'isDirectHit', target: 'awake' },
    knockOut: { target: 'knockedOut', action: 'startKnockOut' },
  } as const;
  const respawned = { target: 'awake' } as const;
  return regionChart({
    states: {
      awake: { on: { sleep: { target: 'dozing' }, knockOut: endsSleep.knockOut } },
      dozing: {
        entry: 'startDozing',
        exit: 'stopDozing',
        on: endsSleep,
        respawned,
        settle: [
          { guard: 'isDisturbed', target: 'awake' },
          { guard: 'fallsAsleep', target: 'sleeping' },
          { guard: 'isKeptAwake', target: 'awake', action: 'interruptSleep' },
        ],
      },
      sleeping: { on: endsSleep, respawned, settle: { guard: 'isDead', target: 'awake' } },
      knockedOut: {
        exit: 'stopKnockOut',
        on: { wake: { target: 'awake' }, rouse: { target: 'awake' }, knockOut: { action: 'startKnockOut' } },
        respawned,
        settle: [{ guard: 'isDead', target: 'awake' }, wakesByItself && { guard: 'comesRound', target: 'awake' }],
      },
    },
    guards: {
      isDirectHit,
      isDead,
      isDisturbed: (state) => is(state, 'moving') || is(state, 'down'),
      fallsAsleep: (state) => !isRunning(state, 'sleep') && pluginsAllow(state, { type: 'sleep' }, 'complete'),
      // Reached only when the gate has just said no.
      isKeptAwake: (state) => !isRunning(state, 'sleep'),
      comesRound: (state) => !isRunning(state, 'knockOut'),
    },
    actions: {
      startDozing: (state) => startTimer(state, 'sleep', doze),
      stopDozing: (state) => stopTimer(state, 'sleep'),
      interruptSleep: (state) => cue(state, { type: 'interrupted', activity: 'sleep', reason: state.step.objection }),
      startKnockOut: (state, { duration = knockOut }: CheckedCommand<'knockOut'>) =>
        prolongTimer(state, 'knockOut', duration),
      stopKnockOut: (state) => stopTimer(state, 'knockOut'),
    },
  });
}
