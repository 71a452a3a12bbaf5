/** What death ends, and what respawn resets. The regions follow by their own transitions. */

import { NONE } from '../../engine/basics/entries.js';
import { setPendingDrains } from '../../engine/drains.js';
import { Field } from '../../engine/field.js';
import { freshLine, levelOf, setLine, setValue } from '../../engine/gauges.js';
import { baseMaxOf } from '../../engine/maxima.js';
import { forgetSetAside } from '../../engine/saves/set-aside.js';
import { HEALTH } from '../../engine/specs.js';
import { cue, is, isDead, post, type State } from '../../engine/state.js';
import { ACTION_COOLDOWN, resituate } from '../../engine/timers.js';
import { addToTotal } from '../metrics/totals.js';
import { fatalityField } from './health.js';

export const teamField = new Field({
  key: 'team',
  forPrediction: 'all',
  initial: null as string | null,
});
/** The team at the previous spawn. */
export const spawnTeamField = new Field({
  key: 'spawnTeam',
  forPrediction: 'all',
  initial: null as string | null,
});

declare module '../../engine/system.js' {
  interface Hooks {
    /** Hears of a death or a respawn, before fields and timers are cleared. */
    onLifeEnd(state: State, cause: 'death' | 'respawn'): void;
    /** Hears of a respawn, once the gauges are fresh and before the regions follow. */
    onRespawn(state: State): void;
  }
}

function clear(state: State, cause: 'death' | 'respawn'): void {
  const { hooks, fields, timers, initialFields } = state.rules;
  const isEnded = (by: string | undefined): boolean => by === 'death' || by === cause;
  for (const onLifeEnd of hooks.onLifeEnd) onLifeEnd(state, cause);
  // What is cleared may have held a gauge in its band.
  state.step.settledLines = NONE;
  setPendingDrains(state, NONE);
  for (const field of fields) if (isEnded(field.definition.clearedBy)) field.set(state, initialFields[field.index]);
  state.timers = state.timers.filter(
    ({ name }) => name.startsWith(ACTION_COOLDOWN) || !isEnded(timers.get(name)?.endedBy ?? 'respawn'),
  );
  resituate(state);
  forgetSetAside(state, cause);
}

export function die(state: State): void {
  setValue(state, HEALTH, 0);
  clear(state, 'death');
  addToTotal(state, 'deaths', 1);
  const fatality = fatalityField.of(state) ?? { cause: 'unknown', by: null };
  fatalityField.set(state, fatality);
  cue(state, { type: 'died', ...fatality, permanent: is(state, 'life.permadead') });
  const { by, cause } = fatality;
  if (by !== null && by !== state.id)
    post(state, by, { type: 'delivery', delivery: { cue: { type: 'killed', victim: state.id, cause } } });
}

/** The starting values that dying of neglect, or on purpose, earns. A change of team forgives it. */
function respawnPenalties(state: State): [gauge: string, level: number][] {
  if (teamField.of(state) !== spawnTeamField.of(state)) return [];
  const cause = isDead(state) ? fatalityField.of(state)?.cause : undefined;
  return state.rules.gauges.flatMap(({ need }) => {
    const penalty = need?.respawnPenalty;
    const applies = penalty && (state.situation.meets(penalty.when) || penalty.causes.some((it) => it === cause));
    return applies ? Object.entries(penalty.start) : [];
  });
}

export function respawn(state: State): void {
  const { rules } = state;
  const penalties = respawnPenalties(state);
  state.step.isNewLife = true;
  clear(state, 'respawn');
  state.movedUntil = -Infinity;
  for (const gauge of rules.gauges) setLine(state, gauge.index, freshLine(gauge, state.age, baseMaxOf(state, gauge)));
  for (const [name, level] of penalties) {
    const gauge = rules.gaugeNamed.get(name);
    if (gauge) setValue(state, gauge.index, levelOf(state, gauge.index, level));
  }
  spawnTeamField.set(state, teamField.of(state));
  cue(state, { type: 'respawned', penalty: penalties.length > 0 });
  for (const onRespawn of rules.hooks.onRespawn) onRespawn(state);
}
