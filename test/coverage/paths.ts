/** Walks a preset's chart with xstate/graph, and finds a shortest way to take each transition. */
import type { AnyActorLogic, AnyMachineSnapshot, AnyStateNode, AnyTransitionDefinition, InspectionEvent } from 'xstate';
import { adjacencyMapToArray, getAdjacencyMap } from 'xstate/graph';
import { Machine } from '../../machines/machine/machine.js';
import { standaloneHost } from '../../machines/machine/standalone-host.js';
import { type Command, type Rules, viewOf } from '../../src/index.js';

/** A command, or something that the host does. `veto` has a plugin object at that gate from then on. */
export type Move = Command | { type: 'wait'; ms: number } | { type: 'veto'; gate: string } | { type: 'captorLeaves' };

interface Stop {
  character: AnyMachineSnapshot;
  vetoed: string | null;
  hasCaptor: boolean;
  /** How it was reached, and the transitions that the last move took. */
  path: Move[];
  taken: string[];
}

/** The same for a transition in any machine of the same rules. */
export function nameOf(transition: AnyTransitionDefinition) {
  const { source, eventType, guard, target } = transition;
  return `${source.path.join('.')}: ${eventType} [${guard ?? ''}] → ${target?.[0].key ?? 'stays'}`;
}

export function contentsOf(root: AnyStateNode) {
  const regions = Object.values(root.states);
  const states = regions.flatMap((region) => Object.values(region.states));
  return {
    states: states.map(({ path }) => path.join('.')),
    transitions: [...regions, ...states].flatMap((node) => [...node.transitions.values()].flat().map(nameOf)),
  };
}

/** There is no time in it, and each gauge is in it by its band, so the walk ends. */
function keyOf({ character, vetoed, hasCaptor }: Stop) {
  const { states, timers, cooldowns, wish, holds, gauges } = viewOf(character as never);
  const running = Object.keys({ ...timers, ...cooldowns }).sort();
  return JSON.stringify([states, running, wish, holds, gauges.battery?.value < 10, vetoed, hasCaptor]);
}

/** The character's machine, with a stand-in for a world that has one spot of each kind, a captor and a plugin. */
function stage(rules: Rules) {
  let now: Stop;
  const fail = (error: Error) => {
    throw error;
  };
  const ask = (_: unknown, { type }: { type: string }) =>
    type === now.vetoed ? [{ source: 'test', reason: 'no' }] : [];
  const host = {
    ...standaloneHost([], fail),
    askPlugins: ask,
    consultPlugins: ask,
    spot: (id) => ({ id, kind: id }),
    hasRoom: () => true,
    standIn: (id) => (now.hasCaptor ? { id } : undefined),
  };
  const machine = new Machine(rules, { interpreter: 'table', host });
  const listen = (event: InspectionEvent) => {
    if (event.type === '@xstate.microstep') now.taken.push(...event._transitions.map(nameOf));
  };
  const scope = { defer: () => {}, system: { _sendInspectionEvent: listen } } as never;
  const character = machine.getInitialSnapshot(scope);
  return {
    getInitialSnapshot: (): Stop => ({ character, vetoed: null, hasCaptor: true, path: [], taken: [] }),
    transition(from: Stop, move: Move): Stop {
      now = { ...from, path: [...from.path, move], taken: [] };
      if (move.type === 'veto') now.vetoed = move.gate;
      else if (move.type === 'captorLeaves') now.hasCaptor = false;
      else
        now.character = machine.transition(
          from.character,
          move.type === 'wait' ? { ...move, type: 'tick' } : move,
          scope,
        );
      return now;
    },
  } as unknown as AnyActorLogic;
}

/** Each path with the transitions that its last move should take, and the states that it should end in. */
export function pathsThrough(rules: Rules, groups: Move[][]) {
  const logic = stage(rules);
  const found = new Map<string, Stop>();
  for (const events of groups) {
    const graph = getAdjacencyMap(logic, { events, serializeState: keyOf, limit: 50_000 });
    for (const edge of adjacencyMapToArray(graph)) {
      const stop: Stop = edge.nextState;
      for (const name of stop.taken) {
        if (stop.path.length < (found.get(name)?.path.length ?? Infinity)) found.set(name, stop);
      }
    }
  }
  return [...new Set(found.values())].map(({ path, taken, character }) => ({ path, taken, states: character.value }));
}
