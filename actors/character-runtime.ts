import { NONE } from '../machines/engine/basics/entries.js';
import { wholeTicks } from '../machines/engine/basics/numbers.js';
import type { GatePhase, Notice, StepResult } from '../machines/engine/host.js';
import type { Identity } from '../machines/engine/saves/fresh.js';
import { overwrite, type State } from '../machines/engine/state.js';
import { newStep, type Step } from '../machines/engine/step.js';
import type { Result } from '../machines/engine/stepping/cause.js';
import { closeStep, foresee } from '../machines/engine/stepping/steps.js';
import { type Beginning, begin } from '../machines/machine/begin.js';
import { type Machine, type MachineEvent, runDeferred, type Tick } from '../machines/machine/machine.js';
import { spotField } from '../machines/systems/hiding/spot.js';
import { type CheckedCommand, refusal, type Verdict } from '../machines/types/commands.js';
import type { Cue } from '../machines/types/cues.js';
import type { Character } from './character.js';
import { CharacterActor } from './character-actor.js';
import { CharacterHost, type HostWorld } from './character-host.js';
import type { DueQueue, Queued } from './due-queue.js';
import type { Mail } from './mail.js';
import type { Snapshots } from './snapshots.js';
import type { SpotRegistry } from './spots.js';
import { CharacterStreams, type CommandRecord } from './streams/character-streams.js';
import type { Stream } from './streams/stream.js';
import type { WorldCounters } from './world-stats.js';

/** What a character needs of the world that it is in. */
export interface RuntimeWorld extends HostWorld {
  readonly seed: number | string;
  readonly tick: number;
  readonly counters: WorldCounters;
  readonly queue: DueQueue<CharacterRuntime>;
  readonly subscribed: DueQueue<Snapshots>;
  readonly spots: SpotRegistry<CharacterRuntime>;
  readonly members: ReadonlyMap<string, CharacterRuntime>;
  readonly cues: Stream<Cue>;
  readonly spawns: Stream<Character>;
  readonly catchUp: (() => void) | undefined;
  readonly mail: Mail;
  /** Finishes what characters have done to each other, then lets listeners hear. */
  flush(): void;
  despawn(id: string): boolean;
}

const NO_RESULT: StepResult = { verdict: undefined, cues: NONE, followUps: NONE, letters: NONE, deferred: NONE };

/** Runs one character's steps, passes on what they have to tell, and keeps its place in the due queue. */
export class CharacterRuntime extends CharacterHost<RuntimeWorld> implements Queued {
  readonly character: Character;
  machine: Machine;
  dueAt = Infinity;
  place = 0;
  /** Made when first asked for, unless XState's interpreter runs the chart. */
  #actor: CharacterActor | undefined;
  /** As of its last step. When `setProfile` changes it, the character is retuned. */
  #profile: string | null;
  #event: object | undefined;
  #origin: 'send' | 'request' = 'send';
  #result = NO_RESULT;
  #streams: CharacterStreams | undefined;

  constructor(
    world: RuntimeWorld,
    machine: Machine,
    { id, profile }: Pick<Identity, 'id' | 'profile'>,
    beginning: Beginning,
    handleOf: (runtime: CharacterRuntime) => Character,
  ) {
    super(world, id, beginning.save?.age ?? 0);
    this.machine = machine;
    this.#profile = profile;
    this.character = handleOf(this);
    const first = (step: Step): State =>
      begin(machine.engine, { id, profile, seed: world.seed, host: this }, beginning, step);
    if (machine.needsActor) this.#actor = new CharacterActor(machine, this, first);
    this.state = this.#actor ? this.#actor.liveState : this.#close({ state: first(newStep()) });
    machine.rules.situations.count(1);
  }

  get actor(): CharacterActor {
    if (this.#actor) return this.#actor;
    const result = this.#result;
    this.#actor = new CharacterActor(this.machine, this, () => this.state);
    this.#result = result;
    if (this.isStopped) this.#actor.retire();
    return this.#actor;
  }

  openStreams(): CharacterStreams {
    if (this.#streams) return this.#streams;
    this.#streams = new CharacterStreams(this.character, this.world.outbox);
    if (this.isStopped) this.#streams.close();
    return this.#streams;
  }

  /** Throws if `call` is not allowed now, and brings the world up to the present. */
  prepareFor(call: string): void {
    this.world.outbox.expectIdle(call);
    this.world.catchUp?.();
  }

  command(command: CheckedCommand, origin: 'send' | 'request'): Verdict {
    if (this.isStopped) return refusal('world', 'despawned');
    this.#run(command, origin);
    const verdict = this.#result.verdict as Verdict;
    this.record(command, verdict, origin, 'start');
    this.announce();
    this.world.flush();
    return verdict;
  }

  refuse(verdict: Verdict, origin: 'send' | 'request', command: CheckedCommand | null): Verdict {
    this.record(command, verdict, origin, 'start');
    this.world.outbox.deliver();
    return verdict;
  }

  foresee(command: CheckedCommand): Verdict {
    if (this.isStopped) return refusal('world', 'despawned');
    const verdict = foresee(this.machine.engine, this.visibleState, command);
    this.world.outbox.deliver();
    return verdict;
  }

  /** Runs the tick that the world has just reached. */
  tick(): void {
    this.notify({ type: 'tick', ms: this.ageOf(this.state) - this.state.age - this.state.offset });
  }

  notify(event: Notice | Tick): boolean {
    if (event.type === 'retuned') {
      const old = this.machine;
      this.machine = this.world.machines.machineFor(this.state.profile, 'invalidRules');
      this.machine.rules.situations.count(1);
      old.rules.situations.count(-1);
      this.#actor?.follow(this.machine);
    }
    this.#run(event);
    const isDone = this.#result.verdict?.ok !== false;
    this.announce();
    return isDone;
  }

  leave(): void {
    if (!this.isStopped) this.world.despawn(this.id);
  }

  stop(): void {
    const { queue, spots, outbox } = this.world;
    this.stopClock();
    this.machine.rules.situations.count(-1);
    queue.put(this, Infinity);
    spots.move(this, spotField.of(this.state), null);
    this.#actor?.retire();
    outbox.post(() => this.#streams?.close());
  }

  #run(event: MachineEvent, origin: 'send' | 'request' = 'send'): void {
    const { outbox, spots } = this.world;
    const spot = spotField.of(this.state);
    for (const watcher of this.watchers) watcher.before?.(event, origin);
    this.#event = event;
    this.#origin = origin;
    try {
      outbox.hold(() => {
        if (this.#actor) this.state = this.#actor.deliver(event);
        else this.#stepInPlace(event);
      });
    } finally {
      this.#event = undefined;
    }
    if (spotField.of(this.state) !== spot) spots.move(this, spot, spotField.of(this.state));
    for (const watcher of this.watchers) watcher.after(event, this.#result);
  }

  /** With no actor nobody holds a snapshot, and reusing the object spares the garbage collector. */
  #stepInPlace(event: MachineEvent): void {
    overwrite(this.state, this.#close(this.machine.step(this.state, event)));
    // A gate may have asked for the actor meanwhile.
    this.#actor?.refresh();
  }

  #close(result: Result): State {
    this.#result = closeStep(result);
    return result.state;
  }

  /** Queues the character for its next due tick, and posts what its last step has to tell. */
  announce(): void {
    const { world } = this;
    const wait = this.state.due - this.ageOf(this.state);
    world.queue.put(this, world.now + Math.max(world.tick, wholeTicks(wait, world.tick)));
    const streams = this.#streams;
    const { cues, followUps, deferred } = this.#result;
    world.mail.collect(this, this.#result);
    if (this.state.profile !== this.#profile) world.mail.post(this.id, { type: 'retuned' });
    this.#profile = this.state.profile;
    this.#result = NO_RESULT;
    for (const { command, verdict, reaction } of followUps) this.record(command, verdict, 'rules', 'start', reaction);
    if (streams?.wantsSteps) world.outbox.post(() => streams.publishStep());
    if (cues.length > 0 && (streams || world.cues.hasListeners || world.spawns.hasListeners)) {
      world.outbox.post(() => {
        for (const cue of cues) {
          this.#streams?.cues.subject.next(cue);
          world.cues.subject.next(cue);
        }
      });
    }
    for (const effect of deferred) world.outbox.post(() => runDeferred(this, effect));
  }

  protected record(
    command: CheckedCommand | null,
    verdict: Verdict,
    origin: CommandRecord['origin'],
    phase: GatePhase,
    reaction?: string,
  ): void {
    if (origin !== 'self') this.world.counters.countCommand(verdict);
    const commands = this.#streams?.commands;
    if (!commands?.hasListeners) return;
    const record = {
      age: this.ageOf(this.state),
      sinceTickMs: this.offsetOf(this.state),
      origin,
      phase,
      command,
      verdict,
      ...(reaction && { reaction }),
    };
    this.world.outbox.post(() => commands.subject.next(record));
  }

  isValidated(event: object): boolean {
    return event === this.#event;
  }

  isFromPlayer(command: CheckedCommand): boolean {
    return command === this.#event && this.#origin === 'request';
  }

  accept(result: StepResult): boolean {
    this.#result = result;
    return true;
  }
}
