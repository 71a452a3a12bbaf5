import { holds } from '../../engine/evaluate.js';
import type { Condition } from '../../engine/formulas/term.js';
import type { Guard, RegionChart } from '../../engine/region-chart.js';
import type { RegionSpec } from '../../engine/specs.js';
import { isDead, type State } from '../../engine/state.js';
import { isRunning, REGION_TIMER, stopTimer } from '../../engine/timers.js';
import type { CheckedCommand } from '../../types/commands.js';
import type { RegionRules } from './settings.js';
import { startRegionTimer } from './timer.js';

/** A region from the user's rules: `enter` moves it to any state, and a state with a duration or transitions moves on by itself. */
export function customChart({ name, index }: RegionSpec, { initial, states }: RegionRules): RegionChart {
  const names = Object.keys(states).length > 1 ? Object.keys(states) : [];
  const [isReset, timeIsUp, start, stop] = [
    `${name} is reset`,
    `${name} time is up`,
    `start ${name} timer`,
    `stop ${name} timer`,
  ];
  const enters =
    (target: string): Guard =>
    (state, command: CheckedCommand<'enter'>) =>
      command.region === name && command.state === target && state.situation.states[index] !== target;
  // The inspector shows a guard by its name, so that is the condition itself.
  const guardOf = (when: Condition): string => `when ${typeof when === 'string' ? when : when.join(' or ')}`;
  const conditions = Object.values(states).flatMap(({ transitions = [] }) => transitions.map(({ when }) => when));
  return {
    on: { enter: names.map((target) => ({ guard: `${name} enters ${target}`, target })) },
    settle: [names.length > 0 && { guard: isReset, target: initial }],
    states: Object.fromEntries(
      Object.entries(states).map(([state, { duration, next = initial, transitions = [] }]) => {
        const settle = transitions.map(({ when, to }) => ({ guard: guardOf(when), target: to }));
        const respawned = [state !== initial && { target: initial }];
        if (duration === undefined) return [state, { respawned, settle }];
        return [state, { respawned, entry: start, exit: stop, settle: [...settle, { guard: timeIsUp, target: next }] }];
      }),
    ),
    guards: {
      ...Object.fromEntries(names.map((target) => [`${name} enters ${target}`, enters(target)])),
      ...Object.fromEntries(
        conditions.map((when) => [guardOf(when), (state: State) => !isDead(state) && holds(state, when)]),
      ),
      [isReset]: (state) => state.situation.states[index] !== initial && isDead(state),
      [timeIsUp]: (state) => !isRunning(state, REGION_TIMER + name) && !isDead(state),
    },
    actions: {
      [start]: (state) => startRegionTimer(state, name),
      [stop]: (state) => stopTimer(state, REGION_TIMER + name),
    },
  };
}
