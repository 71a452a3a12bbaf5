/** One set of rules at work: the chart's interpreter, and what runs round it. */

import type { CheckedCommand } from '../../types/commands.js';
import { VitalchartError } from '../basics/error.js';
import type { CompiledRules } from '../compiled-rules.js';
import { dropPastDrains } from '../drains.js';
import type { StandIn } from '../host.js';
import { fitMaxima } from '../maxima.js';
import type { State } from '../state.js';
import { moveSwitches, setSwitches } from '../switches.js';
import { expireTimers } from '../timers.js';
import { respawnedEvent, settleEvent } from './chart.js';
import type { Interpreter } from './interpreter.js';

/** Far more than any real chain of consequences, besides one move of everything. */
const MAX_SETTLE_MOVES = 2000;

export class Engine {
  readonly rules: CompiledRules;
  readonly interpreter: Interpreter;

  constructor(rules: CompiledRules, interpreter: Interpreter) {
    this.rules = rules;
    this.interpreter = interpreter;
  }

  /**
   * Moves one region at a time, the earliest in the settle order first, until all are where their guards want them.
   * Modifiers go before any region, so that each guard sees them as they are.
   */
  settle(state: State): void {
    for (let count = 0; count < MAX_SETTLE_MOVES + this.rules.regions.length + this.rules.switches.length; count++) {
      if (!(moveSwitches(state) || this.interpreter.settleOne(state) || settleSystems(state) || fitMaxima(state)))
        return;
    }
    const moved = state.step.cues.flatMap((cue) => (cue.type === 'changed' ? cue.region : []));
    const regions = new Set(moved.length > 100 ? moved.slice(-20) : ['modifiers', 'maxima']);
    const problem = `The rules never settle: ${[...regions].join(' and ')} keep changing each other`;
    throw new VitalchartError('invalidRules', problem);
  }

  /** Tells each region of a respawn, in the settle order. Each finds its place before the next hears. */
  startNewLife(state: State): void {
    for (const { name, kind } of this.rules.settleOrder) {
      setSwitches(state);
      this.interpreter.take(state, { type: respawnedEvent(name) });
      // A designer's transitions may read any region, so they wait until all have heard.
      for (let left = kind === 'custom' ? 0 : MAX_SETTLE_MOVES; left > 0; left--)
        if (!this.interpreter.take(state, { type: settleEvent(name) })) break;
    }
  }

  /** Ends whatever is past its deadline, and says whether the chart must settle. */
  expire(state: State): boolean {
    let hasChanged = false;
    for (const expire of this.rules.hooks.expire) if (expire(state)) hasChanged = true;
    return expireTimers(state) || hasChanged;
  }

  /** Gives the gauges their rates, and notes the earliest age at which a tick can change anything. */
  schedule(state: State): void {
    dropPastDrains(state);
    for (const rate of this.rules.hooks.rate) rate(state);
    let due = Infinity;
    for (const systemDue of this.rules.hooks.due) due = Math.min(due, systemDue(state));
    for (const { until } of state.timers) due = Math.min(due, until);
    for (const { until } of state.pendingDrains) due = Math.min(due, until);
    state.due = Math.max(due, state.age + 1);
  }

  /** The other character that an event depends on, and what that one contributes now. */
  partnerOf(state: State, event: CheckedCommand | { type: 'tick' }): StandIn | undefined {
    for (const partner of this.rules.hooks.partner) {
      const found = partner(state, event);
      if (found) return found;
    }
    return undefined;
  }
}

function settleSystems(state: State): boolean {
  for (const settle of state.rules.hooks.settle) if (settle(state)) return true;
  return false;
}
