/** XState's own interpreter, fed one event at a time. */

import { type AnyActorScope, type AnyMachineSnapshot, type AnyStateMachine, StateMachine } from 'xstate';
import { VitalchartError } from '../basics/error.js';
import type { Situation } from '../situation.js';
import type { RegionSpec } from '../specs.js';
import { overwrite, State } from '../state.js';
import type { Step } from '../step.js';
import { type Chart, settleEvent } from './chart.js';
import type { Interpreter } from './interpreter.js';
import { withoutInspectors } from './xstate-internals.js';

type ChartEvent = { readonly type: string };

/** What is left of a context once the engine's own keys are taken out is the user's. */
const ENGINE_KEYS: ReadonlySet<string> = new Set(Object.keys(new State()));

export class XStateInterpreter implements Interpreter {
  readonly #machine: AnyStateMachine;
  /** The machine as XState's interpreter sees it: it notes each choice, and holds back raised events. */
  readonly #watched: AnyStateMachine;
  readonly #settling: readonly { readonly region: RegionSpec; readonly event: ChartEvent }[];
  readonly #snapshots = new WeakMap<Situation, AnyMachineSnapshot>();
  #event: ChartEvent | undefined;

  constructor(machine: AnyStateMachine, { settling }: Chart) {
    this.#machine = machine;
    // `xstate/graph` tries only the events that active nodes list, and a character takes a tick in every state.
    Object.defineProperty(machine.root, 'ownEvents', {
      value: [...machine.root.ownEvents, 'tick'],
      configurable: true,
    });
    this.#settling = settling.map(({ region }) => ({ region, event: { type: settleEvent(region.name) } }));
    this.#watched = Object.create(machine);
    this.#watched.getTransitionData = (snapshot, event) => {
      const { step } = snapshot.context as State;
      // A raised event is a command like any other: it must be checked, and wait until this one has settled.
      if (event !== this.#event) {
        step.raised = [...step.raised, event];
        return [];
      }
      const chosen = machine.getTransitionData(snapshot, event);
      step.taken.push(...chosen);
      return chosen;
    };
  }

  /** The state as an XState snapshot. */
  snapshotOf(state: State, machine = this.#machine): AnyMachineSnapshot {
    const { situation, rules } = state;
    let snapshot = this.#snapshots.get(situation);
    if (!snapshot) {
      const value = Object.fromEntries(rules.regions.map(({ name, index }) => [name, situation.states[index]]));
      snapshot = {
        ...this.#machine.resolveState({ value, context: {} }),
        value: Object.freeze(value),
        tags: situation.tags as Set<string>,
      };
      this.#snapshots.set(situation, snapshot as AnyMachineSnapshot);
    }
    return { ...snapshot, machine, context: state } as AnyMachineSnapshot;
  }

  accepts(state: State, event: ChartEvent): boolean {
    return this.#machine.getTransitionData(this.snapshotOf(state), event).length > 0;
  }

  take(state: State, event: ChartEvent): boolean {
    const { step } = state;
    const count = step.taken.length;
    // A gate may command a character of another world on this same machine.
    const outer = this.#event;
    this.#event = event;
    try {
      const snapshot = this.snapshotOf(state, this.#watched);
      const next = StateMachine.prototype.transition.call(this.#watched, snapshot, event, deferringScope(step));
      if (Object.keys(next.children).length > 0) throw new VitalchartError('misuse', 'A character cannot spawn actors');
      if (next.context !== state) adopt(state, next.context);
    } finally {
      this.#event = outer;
    }
    return step.taken.length > count;
  }

  settleOne(state: State): boolean {
    for (const { region, event } of this.#settling) {
      const node = this.#machine.root.states[region.name];
      const source = node?.states[state.situation.states[region.index] as string];
      const listens = node?.transitions.has(event.type) || source?.transitions.has(event.type);
      if (listens && this.take(state, event)) return true;
    }
    return false;
  }
}

function adopt(state: State, context: State): void {
  const assigned = Object.entries(context).filter(([key]) => !ENGINE_KEYS.has(key));
  if (context.id !== state.id) throw new VitalchartError('misuse', "An action cannot assign a character's id");
  overwrite(state, assigned.length > 0 ? { ...context, assigned: Object.fromEntries(assigned) } : context);
}

/** The actor's scope, but with every effect on the outside put off until the step has succeeded. */
function deferringScope(step: Step): AnyActorScope {
  const scope = step.scope as AnyActorScope;
  return {
    ...scope,
    system: withoutInspectors(scope.system),
    defer: (effect) => effect(),
    actionExecutor({ exec, info, params }) {
      if (exec) step.deferred = [...step.deferred, () => exec(info, params)];
    },
  };
}
