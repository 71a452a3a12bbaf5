import { type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { Settings } from '../../engine/specs.js';
import { cue, is, isDead, type State } from '../../engine/state.js';
import { isRunning, startTimer, stopTimer } from '../../engine/timers.js';
import { pluginsAllow } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';
import { isDirectHit } from '../life/health.js';
import { captorFault, hasMoved, type Tie, tieField } from './tie.js';

function tieOf(state: State): Tie {
  return tieField.of(state) as Tie;
}

function faultOfCaptor(state: State): string | undefined {
  const { by } = tieOf(state);
  return by === null ? undefined : captorFault(state, by);
}

function interrupt(state: State, reason: string): void {
  cue(state, { type: 'interrupted', activity: 'tie', reason });
}

export function bondsChart(rules: Settings): RegionChart {
  const { tie, struggle, struggles, survivesDeath } = rules.bonds as NonNullable<Settings['bonds']>;
  const freedBy = { untie: { target: 'free' }, arrest: { target: 'free' } } as const;
  const freedByDeath = { guard: 'isDead', target: 'free' } as const;
  const respawned = { target: 'free' } as const;
  return regionChart({
    states: {
      free: { entry: 'dropRope', on: { tie: { target: 'beingTied', action: 'startTying' } } },
      beingTied: {
        exit: 'stopTying',
        respawned,
        on: {
          ...freedBy,
          arrest: [!rules.custody?.allows.includes('tie') && freedBy.arrest],
          tick: [
            { guard: 'victimMoved', target: 'free', action: 'blameVictim' },
            { guard: 'captorFaltered', target: 'free', action: 'blameCaptor' },
          ],
        },
        settle: [
          freedByDeath,
          { guard: 'captorCannotTie', target: 'free', action: 'blameCaptor' },
          { guard: 'knotHolds', target: 'tied', action: 'partFromCaptor' },
          { guard: 'knotIsVetoed', target: 'free', action: 'blamePlugin' },
        ],
      },
      tied: {
        on: { ...freedBy, struggle: { target: 'struggling' } },
        respawned,
        settle: [!survivesDeath && freedByDeath],
      },
      struggling: {
        entry: 'startStruggle',
        exit: 'stopStruggle',
        on: { ...freedBy, damage: { guard: 'isDirectHit', target: 'tied' } },
        respawned,
        settle: [
          !survivesDeath && freedByDeath,
          { guard: 'isDown', target: 'tied' },
          { guard: 'breaksFree', target: 'free' },
          struggles > 1 && { guard: 'loosensRope', target: 'tied', action: 'countStruggle' },
        ],
      },
    },
    guards: {
      isDirectHit,
      isDead,

      victimMoved: (state) => !tieOf(state).force && hasMoved(state),
      captorFaltered: (state) => faultOfCaptor(state) !== undefined,
      // An instant tie checks the captor now.
      captorCannotTie: (state) =>
        state.step.decision?.command.type === 'tie' && !isRunning(state, 'tie') && faultOfCaptor(state) !== undefined,
      knotHolds(state) {
        const { by, force, escapable } = tieOf(state);
        return (
          !isRunning(state, 'tie') &&
          pluginsAllow(state, { type: 'tie', ...(by !== null && { by }), force, escapable }, 'complete')
        );
      },
      // Reached only when the gate has just said no.
      knotIsVetoed: (state) => !isRunning(state, 'tie'),
      isDown: (state) => is(state, 'down'),
      breaksFree: (state) => !isRunning(state, 'struggle') && tieOf(state).struggles + 1 >= struggles,
      loosensRope: (state) => !isRunning(state, 'struggle'),
    },
    actions: {
      startTying(state, { by, duration = tie, force = false, escapable = true }: CheckedCommand<'tie'>) {
        tieField.set(state, { by: by ?? null, force, escapable, struggles: 0 });
        startTimer(state, 'tie', duration);
      },
      stopTying: (state) => stopTimer(state, 'tie'),
      blameVictim: (state) => interrupt(state, 'moving'),
      blameCaptor: (state) => interrupt(state, faultOfCaptor(state) as string),
      blamePlugin: (state) => interrupt(state, state.step.objection),
      partFromCaptor: (state) => tieField.set(state, { ...tieOf(state), by: null }),
      startStruggle: (state) => startTimer(state, 'struggle', struggle),
      stopStruggle: (state) => stopTimer(state, 'struggle'),
      countStruggle: (state) => tieField.set(state, { ...tieOf(state), struggles: tieOf(state).struggles + 1 }),
      dropRope: (state) => tieField.set(state, null),
    },
  });
}
