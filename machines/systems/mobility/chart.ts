import { type Entries, NONE } from '../../engine/basics/entries.js';
import { nextPulse } from '../../engine/basics/numbers.js';
import { Field } from '../../engine/field.js';
import { type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { Settings } from '../../engine/specs.js';
import type { State } from '../../engine/state.js';
import { isRunning, setTimer, stopTimer } from '../../engine/timers.js';
import { pluginsAllow, standingVetoes } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';

/** The wait before a character asks the `recapacitate` gate again. */
export const RETRY = 'wait.retry';

/** Each hold's source and deadline. */
export const holdsField = new Field<Entries<number>, Entries<number | null>>({
  key: 'holds',
  forPrediction: 'all',
  initial: NONE,
  clearedBy: 'respawn',
  load: (saved) => saved.map(([source, until]) => [source, until ?? Infinity]),
});

/** A plugin has objected to its getting up by itself. */
export const isRecoveryVetoedField = new Field({
  key: 'rebuffed',
  forPrediction: 'all',
  initial: false,
  clearedBy: 'respawn',
});

export function mobilityChart({ mobility: { causes } }: Settings): RegionChart {
  const isHeldBack = (state: State): boolean => holdsField.of(state).length > 0 || state.situation.meets(causes);
  const isUnopposed = (state: State): boolean =>
    holdsField.of(state).length === 0 && standingVetoes(state, 'recapacitate').length === 0;
  const isDueToTry = (state: State): boolean => isUnopposed(state) && !isRunning(state, RETRY);
  return regionChart({
    states: {
      able: { settle: { guard: 'isHeldBack', target: 'incapacitated' } },
      incapacitated: {
        exit: 'stopRetrying',
        on: { recapacitate: { guard: 'dropsAllHolds', target: 'able' } },
        respawned: { guard: 'hasRespawnedFree', target: 'able' },
        settle: [
          { guard: 'passesGate', target: 'able' },
          { guard: 'isRebuffed', action: 'retryNextSecond' },
          { guard: 'isHeldBackAgain', action: 'stopRetrying' },
        ],
      },
    },
    guards: {
      isHeldBack,
      dropsAllHolds: (_, { source }: CheckedCommand<'recapacitate'>) => source === undefined,
      hasRespawnedFree: (state) => !isHeldBack(state),
      passesGate: (state) =>
        isDueToTry(state) &&
        pluginsAllow(state, { type: 'recapacitate' }, isRecoveryVetoedField.of(state) ? 'retry' : 'start'),
      // Reached only when the gate has just said no.
      isRebuffed: isDueToTry,
      isHeldBackAgain: (state) => isRecoveryVetoedField.of(state) && !isUnopposed(state),
    },
    actions: {
      retryNextSecond(state) {
        isRecoveryVetoedField.set(state, true);
        setTimer(state, RETRY, nextPulse(state.age, 1000));
      },
      stopRetrying(state) {
        isRecoveryVetoedField.set(state, false);
        stopTimer(state, RETRY);
      },
    },
  });
}
