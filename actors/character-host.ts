import { NONE } from '../machines/engine/basics/entries.js';
import type { Path, VitalchartError } from '../machines/engine/basics/error.js';
import type { Value } from '../machines/engine/formulas/term.js';
import type { GatePhase, Host, Spot, StandIn, StepResult } from '../machines/engine/host.js';
import type { State } from '../machines/engine/state.js';
import type { MachineEvent } from '../machines/machine/machine.js';
import type { Gates } from '../machines/machine/plugins.js';
import type { CheckedCommand, CommandType, Verdict, Veto } from '../machines/types/commands.js';
import type { Character } from './character.js';
import type { MachinesByProfile } from './machines-by-profile.js';
import type { SpotRegistry } from './spots.js';
import type { CommandRecord } from './streams/character-streams.js';
import type { Outbox } from './streams/outbox.js';

/** What the rules may ask about the world that a character is in. */
export interface HostWorld {
  /** The time of the latest tick, and the milliseconds since. */
  readonly now: number;
  readonly offset: number;
  readonly outbox: Outbox;
  readonly gates: Gates;
  readonly spots: Pick<SpotRegistry<{ readonly id: string }>, 'get' | 'hasRoomFor'>;
  readonly members: ReadonlyMap<string, { readonly state: State }>;
  readonly standIns: ReadonlyMap<string, StandIn>;
  readonly machines: MachinesByProfile;
}

/** Sees each event of one character, as a journal does. */
export interface StepWatcher {
  before?(event: MachineEvent, origin: 'send' | 'request'): void;
  asked?(gate: CommandType, phase: GatePhase, vetoes: readonly Veto[]): void;
  read?(id: string, key: string, value: Value): void;
  after(event: MachineEvent, result: StepResult): void;
}

/** Answers what one character's rules ask of its world: the time, plugins, spots and other characters. */
export abstract class CharacterHost<World extends HostWorld> implements Host<State> {
  readonly id: string;
  readonly world: World;
  readonly deliversLetters = true;
  abstract readonly character: Character;
  state!: State;
  protected watchers: readonly StepWatcher[] = NONE;
  /** The character's age minus the world's time. */
  readonly #ageOffset: number;
  /** Its clock at despawn. */
  #stopped: { readonly age: number; readonly offset: number } | undefined;
  /** What gates see in the middle of a step. */
  #draft: State | undefined;

  constructor(world: World, id: string, age: number) {
    this.id = id;
    this.world = world;
    this.#ageOffset = age - world.now;
  }

  abstract isValidated(event: object): boolean;
  abstract accept(result: StepResult): boolean;
  protected abstract record(
    command: CheckedCommand,
    verdict: Verdict,
    origin: CommandRecord['origin'],
    phase: GatePhase,
  ): void;

  get visibleState(): State {
    return this.#draft ?? this.state;
  }

  protected get isStopped(): boolean {
    return this.#stopped !== undefined;
  }

  protected stopClock(): void {
    this.#stopped = { age: this.ageOf(this.state), offset: this.world.offset };
  }

  ageOf(state: State): number {
    return state === this.state ? (this.#stopped?.age ?? this.#ageOffset + this.world.now) : state.age;
  }

  offsetOf(state: State): number {
    return state === this.state ? (this.#stopped?.offset ?? this.world.offset) : state.offset;
  }

  hasProfile(name: string | null): boolean {
    return this.world.machines.has(name);
  }

  askPlugins(state: State, command: CheckedCommand, dryRun: boolean, phase: GatePhase = 'start'): readonly Veto[] {
    const vetoes = this.#askGates(state, command, dryRun, phase);
    if (!dryRun) for (const watcher of this.watchers) watcher.asked?.(command.type, phase, vetoes);
    return vetoes;
  }

  #askGates(state: State, command: CheckedCommand, dryRun: boolean, phase: GatePhase): readonly Veto[] {
    const { gates, outbox } = this.world;
    if (!gates.isJoined(command.type)) return NONE;
    const outer = this.#draft;
    this.#draft = state;
    try {
      return outbox.hold(() => gates.ask(this.character, command, { phase, dryRun }));
    } finally {
      this.#draft = outer;
    }
  }

  consultPlugins(state: State, command: CheckedCommand, phase: GatePhase): readonly Veto[] {
    const vetoes = this.askPlugins(state, command, false, phase);
    if (!this.world.gates.isJoined(command.type)) return vetoes;
    this.record(command, vetoes.length > 0 ? { ok: false, vetoes: [...vetoes] } : { ok: true }, 'self', phase);
    return vetoes;
  }

  spot(id: string): Spot | undefined {
    return this.world.spots.get(id);
  }

  hasRoom(spot: Spot): boolean {
    return this.world.spots.hasRoomFor(this, spot);
  }

  stateOf(id: string): State | undefined {
    return this.world.members.get(id)?.state;
  }

  standIn(id: string): StandIn | undefined {
    return this.world.standIns.get(id);
  }

  /** Gives the function that stops watching. */
  watch(watcher: StepWatcher): () => void {
    this.watchers = [...this.watchers, watcher];
    return () => {
      this.watchers = this.watchers.filter((other) => other !== watcher);
    };
  }

  noteRead(id: string, key: string, value: Value): void {
    for (const watcher of this.watchers) watcher.read?.(id, key, value);
  }

  report(error: VitalchartError): void {
    this.world.outbox.report(error);
  }

  reportOnce(path: Path, problem: string): void {
    this.world.outbox.reportOnce(path, problem);
  }

  /** Inspectors serialise a snapshot's context, which must not lead them to the whole world. */
  toJSON(): undefined {
    return undefined;
  }
}
