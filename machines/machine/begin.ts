/** A character's first state: fresh, from a save, or carried over to new rules. */

import { checkMax, setMax, startWithMax } from '../engine/maxima.js';
import { freshState, type Identity } from '../engine/saves/fresh.js';
import { restore } from '../engine/saves/restore.js';
import { saveState } from '../engine/saves/save.js';
import type { SaveData } from '../engine/settings/save-format.js';
import { draftAt, type State } from '../engine/state.js';
import { markOf, newStep, type Step } from '../engine/step.js';
import { LOAD, settleIn } from '../engine/stepping/cause.js';
import type { Engine } from '../engine/stepping/engine.js';
import { followUp, setOffBy, takeRaised } from '../engine/stepping/follow-up.js';
import { reactors } from '../engine/stepping/rhythms.js';
import { noticeStep } from '../engine/stepping/steps.js';
import { entering } from '../engine/stepping/triggers.js';
import { setSwitches } from '../engine/switches.js';
import { hasPartner } from '../systems/activities/progress.js';
import { spendTimeAway } from '../systems/away/absence.js';
import { spawnTeamField, teamField } from '../systems/life/death.js';
import { startRegionTimers } from '../systems/regions/timer.js';
import { checkBase, setBase } from '../systems/stats/system.js';

export interface Beginning {
  readonly save?: SaveData | undefined;
  /** The save is of a character that never left, as in a journal. */
  readonly resume?: boolean | undefined;
  readonly team?: string | null | undefined;
  readonly max?: Readonly<Record<string, number>> | undefined;
  readonly stats?: Readonly<Record<string, number>> | undefined;
  readonly awayMs?: number | undefined;
  /** The milliseconds since the host's latest tick. */
  readonly offset: number;
}

/** Throws if the save or an option is bad. */
export function begin(engine: Engine, identity: Identity, beginning: Beginning, step = newStep()): State {
  const { save, resume, team, max = {}, stats = {}, awayMs = 0, offset } = beginning;
  const state = freshState(engine.rules, identity, step);
  state.offset = offset;
  if (save) restore(state, save);
  else setSwitches(state);
  const asSaved = draftAt(state, state.age, offset, step);
  if (save && !resume) {
    for (const onRelog of engine.rules.hooks.onRelog) onRelog(state);
    renewUnsavedGauges(state);
  }
  if (team !== undefined) teamField.set(state, team);
  for (const [name, value] of Object.entries(stats)) {
    checkBase(state.rules, name, 'invalidArgument', ['stats', name]);
    setBase(state, name, value);
  }
  for (const [name, value] of Object.entries(max)) {
    checkMax(state.rules, name, value, 'invalidArgument', ['max', name]);
    const gauge = state.rules.gaugeNamed.get(name);
    if (gauge && save) setMax(state, gauge, value, false);
    else if (gauge) startWithMax(state, gauge, value);
  }
  if (!save) return firstSpawn(engine, state);
  settleIn(engine, state);
  if (!resume) return spendTimeAway(engine, comeBack(engine, asSaved, state), awayMs, true);
  // The save has already counted the drains up to its own moment.
  state.situatedAt = state.age + save.offset;
  return followUp(engine, state, takeRaised(state));
}

function firstSpawn(engine: Engine, state: State): State {
  const { step } = state;
  spawnTeamField.set(state, teamField.of(state));
  startRegionTimers(state);
  step.isNewLife = true;
  settleIn(engine, state);
  step.isNewLife = false;
  // Where a new character starts is not news.
  step.cues.length = 0;
  return followUp(engine, state, [...takeRaised(state), ...entering(state, reactors(state))]);
}

/** By way of a save, so that their regions start afresh too. */
function renewUnsavedGauges(state: State): void {
  const { gauges, gaugeNamed } = state.rules;
  if (gauges.every(({ saved }) => saved)) return;
  state.situatedAt = state.age + state.offset;
  const save = saveState(state);
  restore(state, {
    ...save,
    gauges: save.gauges.map(([name, line]) => [name, gaugeNamed.get(name)?.saved === false ? null : line]),
  });
}

/** Runs the reactions to whatever a relog has ended, so that it cannot be used to skip an `onExit`. */
function comeBack(engine: Engine, asSaved: State, settled: State): State {
  const { step } = settled;
  step.isAbsent = true;
  let state = followUp(engine, settled, setOffBy(asSaved, settled, 0, LOAD));
  if (hasPartner(state)) {
    // The game and the partner heard of this when the character despawned.
    const [forget, firstCue] = [markOf(step), step.cues.length];
    ({ state } = noticeStep(engine, state, { type: 'leaving' }, step));
    // But the save had its other regions as they were before, and any change from a save is told.
    const changes = step.cues.slice(firstCue).filter((cue) => cue.type === 'changed' && cue.region !== 'activity');
    forget();
    step.cues.push(...changes);
  }
  step.isAbsent = false;
  return state;
}

/** The same character under other rules. Unlike a relog, it keeps its captor and the gauges that are not saved. */
export function beginAgain(engine: Engine, old: State, step: Step, awayMs = 0): State {
  const { id, profile, host, assigned } = old;
  const state = freshState(engine.rules, { id, profile, seed: 0, host, assigned }, step);
  state.offset = host.offsetOf(old);
  restore(state, saveState(old));
  settleIn(engine, state);
  return spendTimeAway(engine, followUp(engine, state, takeRaised(state)), awayMs, false);
}
