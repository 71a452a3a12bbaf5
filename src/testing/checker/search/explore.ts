/** Visits every state of one group that the player, the host and time can bring about. */

import type { State } from '../../../../machines/engine/state.js';
import { INTENT_TYPES } from '../../../../machines/schema/command-table.js';
import type { Move } from '../model/activities.js';
import type { Group } from '../model/groups.js';
import { keyOf } from '../model/parts.js';
import type { Sandbox } from '../model/sandbox.js';
import { waitExactly } from './waiting.js';

/** A state, and the way to it from a fresh character. */
export interface Visit {
  readonly state: State;
  readonly parent?: Visit;
  /** Absent where only time has passed. */
  readonly command?: Move;
  /** How many commands it took in all. The host's count a little more, so that a tie goes to the player's own. */
  readonly length: number;
}

export interface Visitor {
  /** Once for each key. */
  arrive(visit: Visit, group: Group): void;
  /** For each step, wherever it leads. */
  step(visit: Visit, group: Group): void;
}

/** Waiting is free, so states come in order of the commands that they take. Returns false if it met the limit. */
export function explore(sandbox: Sandbox, group: Group, visitor: Visitor, maxStates: number): boolean {
  const detail = group.length <= 2 ? 'fine' : 'coarse';
  const moves = group.flatMap((part) => (detail === 'fine' ? part.fineMoves : part.coarseMoves));
  const seen = new Set<string>();
  const queue: Visit[] = [];
  const enter = (first: Visit): void => {
    for (let visit: Visit | undefined = first; visit; ) {
      visitor.step(visit, group);
      const key = keyOf(visit.state, group, detail);
      if (seen.has(key)) return;
      seen.add(key);
      queue.push(visit);
      visitor.arrive(visit, group);
      sandbox.error = undefined;
      const state = waitExactly(sandbox, visit.state, group, detail);
      visit = state && { state, parent: visit, length: visit.length };
    }
  };
  sandbox.error = sandbox.startError;
  enter({ state: sandbox.start, length: 0 });
  for (const parent of queue) {
    if (seen.size > maxStates) return false;
    for (const command of moves) {
      sandbox.error = undefined;
      const state = sandbox.send(parent.state, command);
      if (state !== parent.state || sandbox.error)
        enter({ state, parent, command, length: parent.length + weightOf(command) });
    }
  }
  return true;
}

function weightOf({ type }: Move): number {
  return type === 'step' || INTENT_TYPES.some((intent) => intent === type) ? 1 : 1 + 1 / 64;
}

/** The commands on the way to a visit, each with its time. */
export function pathTo(visit: Visit): { atMs: number; command: Move }[] {
  const path = [];
  for (let at: Visit | undefined = visit; at; at = at.parent) {
    if (at.command) path.push({ atMs: at.state.age, command: at.command });
  }
  return path.reverse();
}
