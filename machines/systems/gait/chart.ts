import { type Guard, type RegionChart, regionChart } from '../../engine/region-chart.js';
import type { Settings } from '../../engine/specs.js';
import { startCooldown } from '../../engine/timers.js';
import type { Gait } from '../../types/names.js';
import { effectiveGait } from './effective-gait.js';

function becomes(gait: Gait): Guard {
  return (state) => state.situation.gait !== gait && effectiveGait(state) === gait;
}

/** Holds the effective gait. `move` only records a wish; `effectiveGait` says what comes of it. */
export function gaitChart({ gaits }: Settings): RegionChart {
  return regionChart({
    isAtRest: (state) => effectiveGait(state) === state.situation.gait,
    settle: [
      { guard: 'comesToRest', target: 'idle' },
      { guard: 'sneaks', target: 'sneak' },
      { guard: 'walks', target: 'walk' },
      { guard: 'jogs', target: 'jog' },
      { guard: 'sprints', target: 'sprint' },
      { guard: 'movesCrouched', target: 'crouchWalk' },
    ],
    states: { sprint: { exit: 'restFromSprint' } },
    guards: {
      comesToRest: becomes('idle'),
      sneaks: becomes('sneak'),
      walks: becomes('walk'),
      jogs: becomes('jog'),
      sprints: becomes('sprint'),
      movesCrouched: becomes('crouchWalk'),
    },
    actions: { restFromSprint: (state) => startCooldown(state, 'sprint', gaits.sprint.cooldown) },
  });
}
