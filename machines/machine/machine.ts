import { type AnyActorScope, type AnyMachineSnapshot, type AnyStateMachine, type Snapshot, StateMachine } from 'xstate';
import * as z from 'zod';
import { blame, quote, VitalchartError } from '../engine/basics/error.js';
import { isRecord } from '../engine/basics/own.js';
import { milliseconds, text, validate } from '../engine/basics/validate.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import type { Host, Notice } from '../engine/host.js';
import { saveState } from '../engine/saves/save.js';
import type { SaveData } from '../engine/settings/save-format.js';
import type { Settings } from '../engine/specs.js';
import { draftAt, type State } from '../engine/state.js';
import { newStep, type Step } from '../engine/step.js';
import type { Result } from '../engine/stepping/cause.js';
import { chartOf } from '../engine/stepping/chart.js';
import { checkCommand } from '../engine/stepping/check-command.js';
import { Engine } from '../engine/stepping/engine.js';
import { implementationsOf } from '../engine/stepping/implementations.js';
import { closeStep, commandStep, foresee, noticeStep, timeStep } from '../engine/stepping/steps.js';
import { TableInterpreter } from '../engine/stepping/table-interpreter.js';
import { tellInspectors } from '../engine/stepping/xstate-internals.js';
import { XStateInterpreter } from '../engine/stepping/xstate-interpreter.js';
import { compileRules } from '../rules/resolve.js';
import { withData } from '../systems/data/system.js';
import { type CheckedCommand, refusal } from '../types/commands.js';
import { begin, beginAgain } from './begin.js';
import { parseSave } from './parse-save.js';
import { checkProvided, type Provided, parseProvided, withProvided } from './provide.js';

export type Tick = { type: 'tick'; ms: number };
export type MachineEvent = CheckedCommand | Notice | Tick;

export interface MachineOptions {
  readonly interpreter: 'table' | 'xstate';
  /** Serves the actors that have no world. */
  readonly host: Host<State>;
  readonly provided?: Provided | undefined;
}

/** The input with which a world starts an actor. It gives the first state. */
export class WorldInput {
  first: ((step: Step) => State) | undefined;

  constructor(first: (step: Step) => State) {
    this.first = first;
  }
}

export const seedSchema = z.union([z.number(), z.string()], 'expected a finite number or text');
const tickSchema = z.strictObject({ type: z.literal('tick'), ms: milliseconds });
const inputSchema = z.strictObject({ id: text.optional(), seed: seedSchema.optional(), save: z.unknown().optional() });

const Base = StateMachine as unknown as new (config: object, implementations: object) => AnyStateMachine;

/**
 * The XState machine of one set of rules. Its `transition` wraps the chart's: it checks the event, stamps the time,
 * lets every region settle, rates the gauges, and never throws.
 */
export class Machine extends Base {
  readonly rules: CompiledRules;
  readonly engine: Engine;
  /** XState's interpreter takes some or all of its transitions, which it can do only for an actor. */
  readonly needsActor: boolean;
  readonly #options: MachineOptions;
  readonly #xstate: XStateInterpreter;

  constructor(settings: Settings, options: MachineOptions) {
    const rules = compileRules(settings);
    const [chart, own] = [chartOf(rules), implementationsOf(rules)];
    const { guards, actions, delays } = options.provided ?? {};
    super(chart.config, {
      guards: { ...own.guards, ...guards },
      actions: { ...own.actions, ...actions },
      delays,
    });
    const provided = new Set(Object.keys({ ...guards, ...actions }));
    const isTable = options.interpreter === 'table';
    this.rules = rules;
    this.needsActor = !isTable || provided.size > 0;
    this.#options = options;
    this.#xstate = new XStateInterpreter(this, chart);
    const xstate = { root: this.root, provided, interpreter: this.#xstate };
    this.engine = new Engine(rules, isTable ? new TableInterpreter(rules, xstate) : this.#xstate);
  }

  /** XState's own `provide` would return a bare chart, without the wrapper. */
  override provide(implementations: object): AnyStateMachine {
    const { settings } = this.rules;
    const provided = withProvided(
      implementationsOf(this.rules),
      this.#options.provided ?? {},
      parseProvided(implementations),
    );
    checkProvided([settings], provided);
    return new Machine(settings, { ...this.#options, provided });
  }

  override getInitialSnapshot(scope: AnyActorScope, input: unknown = {}): AnyMachineSnapshot {
    if (input instanceof WorldInput) return this.#publish({ state: input.first?.(newStep(scope)) as State }, scope);
    const options = validate(inputSchema, input, 'invalidArgument', ['input']);
    return this.#beginAlone(scope, options, false, null);
  }

  /** Restoring it is no relog, so the character comes back exactly as it was. */
  override getPersistedSnapshot({ status, context }: AnyMachineSnapshot): Snapshot<unknown> {
    const { assigned } = context as State;
    return { status, save: saveAlone(context), ...(assigned && { assigned }) } as unknown as Snapshot<unknown>;
  }

  override restoreSnapshot(persisted: Snapshot<unknown>, scope: AnyActorScope): AnyMachineSnapshot {
    const { save = null, assigned } = persisted as { save?: unknown; assigned?: unknown };
    return this.#beginAlone(scope, { save }, true, isRecord(assigned) ? assigned : null);
  }

  #beginAlone(
    scope: AnyActorScope,
    input: z.output<typeof inputSchema>,
    resume: boolean,
    assigned: object | null,
  ): AnyMachineSnapshot {
    const save = input.save === undefined ? undefined : parseSave(input.save);
    const id = input.id ?? save?.id ?? 'character';
    const identity = { id, profile: save?.profile ?? null, seed: input.seed ?? 0, host: this.#options.host, assigned };
    const beginning = { save, resume, offset: (save?.offset ?? 0) % this.rules.tick };
    return this.#publish({ state: begin(this.engine, identity, beginning, newStep(scope)) }, scope);
  }

  override transition(snapshot: AnyMachineSnapshot, event: { type: string }, scope: AnyActorScope): AnyMachineSnapshot {
    if (event?.type === 'xstate.stop') return { ...snapshot, status: 'stopped' } as AnyMachineSnapshot;
    const before: State = snapshot.context;
    const result = this.step(before, event, scope);
    if (result.state === before) {
      before.host.accept(closeStep(result));
      return snapshot;
    }
    // A transition on the root moves no region, so there is nothing to draw.
    const taken = result.state.step.taken.filter(({ source }) => source.parent);
    const next = this.#publish(result, scope);
    if (taken.length > 0)
      tellInspectors(scope.system, {
        type: '@xstate.microstep',
        actorRef: scope.self,
        event,
        snapshot: next,
        _transitions: taken,
      });
    return next;
  }

  /** What an event makes of a state. A failure is reported to the host, and changes nothing. */
  step(before: State, event: { type: string }, scope?: AnyActorScope): Result {
    try {
      return this.#step(
        before,
        before.host.isValidated(event) ? (event as MachineEvent) : this.#check(event),
        newStep(scope),
      );
    } catch (error) {
      before.host.report(
        error instanceof VitalchartError ? error : blame('internal', `A step of ${quote(before.id)} failed`, error),
      );
      return { state: skipFailedTick(before, event), verdict: refusal('rules', 'error') };
    }
  }

  #check(event: { type: string }): MachineEvent {
    return event?.type === 'tick' ? validate(tickSchema, event, 'invalidCommand') : checkCommand(this.rules, event);
  }

  #step(before: State, event: MachineEvent, step: Step): Result {
    switch (event.type) {
      case 'tick':
        return timeStep(this.engine, before, event.ms, step);
      case 'retuned':
        return { state: beginAgain(this.engine, before, step, event.awayMs) };
      case 'dataSet':
        return { state: withData(before, event.data, step) };
      default:
        return this.rules.commands.has(event.type)
          ? commandStep(this.engine, before, event as CheckedCommand, step)
          : noticeStep(this.engine, before, event as Notice, step);
    }
  }

  /** Hands over the step's verdict and cues, and makes the state a snapshot. */
  #publish(result: Result, scope: AnyActorScope): AnyMachineSnapshot {
    const { host } = result.state;
    const told = closeStep(result);
    if (!host.accept(told)) {
      for (const each of told.cues) scope.defer(() => scope.emit(each));
      for (const effect of told.deferred) scope.defer(() => runDeferred(host, effect));
    }
    return this.snapshotOf(result.state);
  }

  snapshotOf(state: State): AnyMachineSnapshot {
    const snapshot = this.#xstate.snapshotOf(state);
    snapshot.can = can;
    return snapshot;
  }
}

/** An action that throws must not stop the actor. */
export function runDeferred(host: Host<State>, effect: () => void): void {
  try {
    effect();
  } catch (error) {
    host.report(blame('listener', 'A provided action failed', error));
  }
}

/** A machine with no world keeps its own remainder of a tick, so that goes into its save. */
export function saveAlone(state: State): SaveData {
  return { ...saveState(state), offset: state.host.offsetOf(state) };
}

/** `snapshot.can()`. XState's own would neither check the event nor bring the state up to the present. */
function can(this: AnyMachineSnapshot, event: { type: string }): boolean {
  try {
    if (event.type === 'tick') return tickSchema.safeParse(event).success;
    const { engine, rules } = this.machine as Machine;
    return foresee(engine, this.context, checkCommand(rules, event)).ok;
  } catch {
    return false;
  }
}

/** Time must pass even when a world's tick fails, or the character would be due for ever. */
function skipFailedTick(before: State, event: { type: string }): State {
  if (event?.type !== 'tick' || !before.host.isValidated(event)) return before;
  const state = draftAt(before, before.host.ageOf(before), 0);
  state.due = state.age;
  return state;
}
