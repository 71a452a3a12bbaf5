import { type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { Settings } from '../../engine/specs.js';
import { cue, isDead, type State } from '../../engine/state.js';
import { extendTimer, isRunning, startTimer, stopTimer } from '../../engine/timers.js';
import type { CheckedCommand } from '../../types/commands.js';

/** null makes it endless. With no time left the timer stops, and the chart releases. */
export function changeSentence(state: State, addMs: number | null): void {
  extendTimer(state, 'arrest', addMs);
}

export function custodyChart(rules: Settings): RegionChart {
  const { sentence, survivesDeath } = rules.custody as NonNullable<Settings['custody']>;
  return regionChart({
    states: {
      free: { on: { arrest: { target: 'arrested', action: 'startSentence' } } },
      arrested: {
        entry: 'confiscate',
        exit: 'endSentence',
        on: { release: { target: 'free' }, arrest: { action: 'extendSentence' } },
        respawned: [!survivesDeath && { target: 'free' }],
        settle: [{ guard: 'hasServedTime', target: 'free' }, !survivesDeath && { guard: 'isDead', target: 'free' }],
      },
    },
    guards: { isDead, hasServedTime: (state) => !isRunning(state, 'arrest') },
    actions: {
      startSentence: (state, { duration = sentence }: CheckedCommand<'arrest'>) =>
        startTimer(state, 'arrest', duration),
      extendSentence: (state, { duration = sentence }: CheckedCommand<'arrest'>) => changeSentence(state, duration),
      confiscate: (state) => cue(state, { type: 'confiscate' }),
      endSentence: (state) => stopTimer(state, 'arrest'),
    },
  });
}
