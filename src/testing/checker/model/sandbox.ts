/** Runs the real engine on single states, with no world and no actor, so that a search can branch from any of them. */

import { NONE } from '../../../../machines/engine/basics/entries.js';
import { invalid, type Path, type VitalchartError } from '../../../../machines/engine/basics/error.js';
import type { CompiledRules } from '../../../../machines/engine/compiled-rules.js';
import type { ActivityNews, GatePhase, Host, Spot, StandIn } from '../../../../machines/engine/host.js';
import { freshState } from '../../../../machines/engine/saves/fresh.js';
import type { Settings } from '../../../../machines/engine/specs.js';
import { draftAt, type State } from '../../../../machines/engine/state.js';
import { NO_STEP, newStep } from '../../../../machines/engine/step.js';
import { commandStep, noticeStep, timeStep } from '../../../../machines/engine/stepping/steps.js';
import { begin } from '../../../../machines/machine/begin.js';
import { Machine } from '../../../../machines/machine/machine.js';
import { Gates, type Plugin } from '../../../../machines/machine/plugins.js';
import type { CheckedCommand, Veto } from '../../../../machines/types/commands.js';
import { completions, HOST_CANCEL, isPossible, type Move, PARTNER } from './activities.js';
import { type Level, levelsOf } from './levels.js';
import { linkRules } from './link-rules.js';
import { Links } from './links.js';
import { partsOf } from './parts.js';
import { Script } from './script.js';
import { TracingReader } from './tracing-reader.js';

/** The character of a search, and of the scenarios that it writes. */
export const WHO = 'ada';

/** A copy of a state between steps, to change by hand. */
export function copyOf(state: State): State {
  return draftAt(state, state.age, 0, NO_STEP);
}

export class Sandbox implements Host<State> {
  readonly rules: CompiledRules;
  readonly links: Links;
  readonly hasPlugins: boolean;
  readonly start: State;
  /** What went wrong as it spawned. */
  readonly startError: Error | undefined;
  /** The thresholds inside formulas. */
  readonly levels: readonly Level[];
  /** The states that each region has been in, if only within a step. */
  readonly reached: ReadonlyMap<string, Set<string>>;
  readonly modifiersHeld: Set<string> = new Set();
  /** The reactions that have sent a command, by their place in the rules. */
  readonly reactionsRun: Set<string> = new Set();
  /** The latest failure of a gate or of the rules, until someone takes it. */
  error: Error | undefined;
  steps = 0;
  readonly #machine: Machine;
  readonly #gates = new Gates((error) => this.report(error));

  constructor(rules: Settings, plugins: readonly Plugin[]) {
    for (const plugin of plugins) this.#gates.add(plugin);
    this.hasPlugins = plugins.length > 0;
    this.#machine = new Machine(rules, { interpreter: 'table', host: this });
    this.rules = this.#machine.rules;
    // A search meets as many situations as the largest world does.
    this.rules.situations.count(Infinity);
    const identity = { id: WHO, profile: null, seed: 1, host: this };
    const script = new Script(this.rules);
    const fresh = freshState(this.rules, identity, newStep());
    this.levels = levelsOf(fresh, script);
    this.links = new Links(partsOf(fresh, script, this.levels), script);
    linkRules(this.links, this.rules);
    this.error = undefined;
    this.start = begin(this.#machine.engine, identity, { offset: 0 });
    this.startError = this.error;
    const { states } = this.start.situation;
    this.reached = new Map(this.rules.regions.map(({ name, index }) => [name, new Set([states[index] as string])]));
    this.#close(this.start);
  }

  /** The next state; the same one if the command is refused. */
  send(state: State, move: Move): State {
    const { engine } = this.#machine;
    if (move.type !== 'news') return this.#step(state, () => commandStep(engine, state, move).state);
    return isPossible(state, move.news) ? this.#hear(state, move.news) : state;
  }

  #hear(state: State, news: ActivityNews): State {
    return this.#step(state, () => noticeStep(this.#machine.engine, state, { type: 'news', news }, newStep()).state);
  }

  /** Runs the one tick at or after `age`. Anything that was due earlier happens late, or not at all. */
  leap(state: State, age: number): State {
    const spanMs = Math.max(1, Math.ceil((age - state.age) / this.rules.tick)) * this.rules.tick;
    const from = copyOf(state);
    from.due = Math.max(state.due, age);
    const next = this.#step(from, () => timeStep(this.#machine.engine, from, spanMs).state);
    // As in a world, time passes even when its tick fails.
    if (next === from) next.age += spanMs;
    return completions(next).reduce((before, news) => this.#hear(before, news), next);
  }

  #step(state: State, run: () => State): State {
    this.steps++;
    try {
      const next = run();
      if (next !== state) this.#close(next);
      return next;
    } catch (error) {
      this.error = error as Error;
      return state;
    }
  }

  /** Notes what a step has covered. */
  #close(state: State): void {
    const { cues, followUps } = state.step;
    for (const cue of cues) if (cue.type === 'changed') this.reached.get(cue.region)?.add(cue.to);
    for (const { reaction } of followUps) this.reactionsRun.add(reaction);
    for (const [index, { modifier }] of this.rules.switches.entries())
      if (modifier && state.situation.switches[index] === '1') this.modifiersHeld.add(modifier);
    state.step = NO_STEP;
  }

  askPlugins(state: State, command: CheckedCommand, dryRun: boolean, phase: GatePhase = 'start'): readonly Veto[] {
    if (!this.#gates.isJoined(command.type)) return NONE;
    const reader = new TracingReader(state, this.links);
    const vetoes = this.#gates.ask(reader, command, { phase, dryRun });
    const gated = this.links.gatedBy(command.type);
    this.links.add([...reader.read], gated);
    if (reader.isOpaque) this.links.addOpaque(gated);
    return vetoes;
  }

  consultPlugins(state: State, command: CheckedCommand, phase: GatePhase): readonly Veto[] {
    return this.askPlugins(state, command, false, phase);
  }

  ageOf(state: State): number {
    return state.age;
  }

  offsetOf(): number {
    return 0;
  }

  isValidated(): boolean {
    return true;
  }

  spot(id: string): Spot {
    return { id, kind: id };
  }

  hasRoom(): boolean {
    return true;
  }

  stateOf(): undefined {
    return undefined;
  }

  standIn(id: string): StandIn {
    return id === PARTNER ? { id, asTarget: true } : { id };
  }

  isFromPlayer(command: CheckedCommand): boolean {
    return command !== HOST_CANCEL;
  }

  accept(): boolean {
    return true;
  }

  reportOnce(path: Path, problem: string): void {
    this.report(invalid('invalidRules', path, problem));
  }

  report(error: VitalchartError): void {
    this.error = error;
  }
}
