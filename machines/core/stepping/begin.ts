/** A character's first state: fresh, from a save, or carried over to new rules. */

import { forgetLastStep } from '../../gait/wish.js';
import { spawnTeamField, teamField } from '../../life/death.js';
import { setSwitches } from '../../modifiers/system.js';
import { reactors, triggeredBy } from '../../reactions/triggers.js';
import { startRegionTimers } from '../../regions/timer.js';
import { NONE } from '../entries.js';
import { freshLine } from '../gauges.js';
import { checkMax, setMax } from '../maxima.js';
import type { SaveData } from '../saves/format.js';
import type { Identity } from '../saves/fresh.js';
import { freshState } from '../saves/fresh.js';
import { restore } from '../saves/restore.js';
import { saveState } from '../saves/save.js';
import type { Influence } from '../situation.js';
import type { State } from '../state.js';
import type { Step } from '../step.js';
import { newStep } from '../step.js';
import { spendTimeAway } from './away.js';
import type { Engine } from './engine.js';
import { followUp, takeRaised } from './follow-up.js';

export interface Beginning {
  readonly save?: SaveData | undefined;
  /** The save is of a character that never left, as in a journal. */
  readonly resume?: boolean | undefined;
  readonly team?: string | null | undefined;
  readonly max?: Readonly<Record<string, number>> | undefined;
  readonly awayMs?: number | undefined;
  /** The milliseconds since the host's latest tick. */
  readonly offset: number;
}

/** Throws if the save or an option is bad. */
export function begin(engine: Engine, identity: Identity, beginning: Beginning, step = newStep()): State {
  const { save, resume, team, max = {}, awayMs = 0, offset } = beginning;
  const state = freshState(engine.rules, identity, step);
  state.offset = offset;
  if (save) restore(state, save);
  else setSwitches(state);
  if (team !== undefined) teamField.set(state, team);
  if (!save) spawnTeamField.set(state, teamField.of(state));
  for (const [name, value] of Object.entries(max)) {
    checkMax(state.rules, name, value, 'invalidArgument', ['max', name]);
    const gauge = state.rules.gaugeNamed.get(name);
    if (!gauge) continue;
    if (!save) state.lines = state.lines.with(gauge.index, freshLine(gauge, 0, value));
    setMax(state, gauge, value, false);
  }
  if (!save) startRegionTimers(state);
  let ranOut: readonly Influence[] = NONE;
  if (save && !resume) {
    // What is owed counts for the tick in which it left, and not for the whole absence.
    const { pendingDrains } = state;
    state.pendingDrains = NONE;
    // Under changed rules, or with a gauge that is not saved, the saved states may no longer be the right ones.
    if (awayMs > 0) settleIn(engine, state);
    for (const onRelog of engine.hooks.onRelog) onRelog(state);
    ranOut = spendTimeAway(engine, state, awayMs);
    state.pendingDrains = pendingDrains;
  }
  settleIn(engine, state);
  // The save has already counted the drains up to its own moment.
  if (save && resume) state.situatedAt = state.age + save.offset;
  // Where a new character starts is not news.
  if (!save) step.cues.length = 0;
  const reactions = save ? triggeredBy(state, 'onExit', ranOut) : triggeredBy(state, 'onEnter', reactors(state));
  return followUp(engine, state, [...takeRaised(state), ...reactions]);
}

/** The same character under other rules. Unlike a relog, it keeps its captor and the gauges that are not saved. */
export function beginAgain(engine: Engine, old: State, step: Step): State {
  const { id, profile, host, assigned } = old;
  const state = freshState(engine.rules, { id, profile, seed: 0, host, assigned }, step);
  state.offset = host.offsetOf(old);
  restore(state, saveState(old, true));
  forgetLastStep(state, old);
  settleIn(engine, state);
  return followUp(engine, state, takeRaised(state));
}

/** Something may be past its deadline: after time away, or after being set aside by rules that lacked it. */
function settleIn(engine: Engine, state: State): void {
  state.situatedAt = state.age + state.offset;
  state.needsDue = 0;
  engine.expire(state);
  engine.settle(state);
  engine.schedule(state);
}
