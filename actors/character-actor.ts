import { type AnyMachineSnapshot, type InspectionEvent, type Observer, type Subscription, toObserver } from 'xstate';
import type { VitalchartError } from '../machines/engine/basics/error.js';
import type { State } from '../machines/engine/state.js';
import type { Step } from '../machines/engine/step.js';
import { InterceptingActor, tellInspectors } from '../machines/engine/stepping/xstate-internals.js';
import { type Machine, WorldInput } from '../machines/machine/machine.js';
import type { Command } from '../machines/types/commands.js';
import type { Character } from './character.js';
import { type SnapshotSource, Snapshots } from './snapshots.js';
import type { Outbox } from './streams/outbox.js';
import { guarded } from './streams/stream.js';

/** What an actor needs of its character. */
interface Owner extends SnapshotSource {
  readonly id: string;
  readonly world: SnapshotSource['world'] & { readonly outbox: Outbox };
  readonly character: Pick<Character, 'send' | 'cues$'>;
  leave(): void;
}

/** An XState actor that cannot bypass the world: events are checked as commands, and observers are called after the step. */
export class CharacterActor extends InterceptingActor {
  readonly #owner: Owner;
  readonly #snapshots: Snapshots;

  /** Throws whatever `first` does. */
  constructor(machine: Machine, owner: Owner, first: (step: Step) => State) {
    const input = new WorldInput(first);
    super(machine, { id: owner.id, input });
    // XState keeps the input for ever.
    input.first = undefined;
    const { status, error } = super.getSnapshot();
    if (status === 'error') throw error;
    this.#owner = owner;
    const snapshots = new Snapshots(owner, () => super.getSnapshot());
    this.#snapshots = snapshots;
    const { system } = this;
    const { inspect } = system;
    // An inspector that throws must not stop the actor's event queue.
    system.inspect = (inspector: Observer<InspectionEvent> | ((event: InspectionEvent) => void)) => {
      const observer = toObserver(inspector);
      const tell = (event: InspectionEvent): unknown =>
        observer.next?.(
          'snapshot' in event ? { ...event, snapshot: snapshots.present(event.snapshot as AnyMachineSnapshot) } : event,
        );
      return inspect(guarded(tell, owner.world.outbox.blameListener));
    };
    this.start();
    super.subscribe({ next: () => snapshots.publish(), complete: () => snapshots.schedule() });
  }

  /** For the world alone: the state after the last step. */
  get liveState(): State {
    return super.getSnapshot().context;
  }

  override getSnapshot(): AnyMachineSnapshot {
    return this.#snapshots.present();
  }

  /** Runs an event that the world has validated and timed, and gives the state after it. */
  deliver(event: { type: string }): State {
    tellInspectors(this.system, { type: '@xstate.event', sourceRef: undefined, actorRef: this, event });
    this.enqueue(event);
    return this.liveState;
  }

  /** Catches up with a context that has been changed in place. */
  refresh(): void {
    const snapshot = super.getSnapshot();
    Object.assign(snapshot, (this.logic as Machine).snapshotOf(snapshot.context));
    this.#snapshots.forget();
    this.#snapshots.publish();
  }

  follow(machine: Machine): void {
    this.logic = machine;
    this.src = machine;
  }

  /** Stops the actor without despawning. */
  retire(): void {
    super.stop();
  }

  /** XState's `send` does not throw, so neither does this. */
  override send(event: object): void {
    try {
      this.#owner.character.send(event as Command);
    } catch (error) {
      this.#owner.world.outbox.report(error as VitalchartError);
    }
  }

  /** Despawns, since a world cannot hold a character whose actor has stopped. */
  override stop(): this {
    this.#owner.leave();
    return this;
  }

  override subscribe(
    next?: Observer<never> | ((snapshot: never) => void),
    error?: (error: unknown) => void,
    complete?: () => void,
  ): Subscription {
    const observer = toObserver(next, error, complete);
    const { outbox } = this.#owner.world;
    let isActive = true;
    const later = (call: () => unknown): void => outbox.post(guarded(() => isActive && call(), outbox.blameListener));
    const stopListening =
      observer.next && this.#snapshots.listen((snapshot) => later(() => observer.next?.(snapshot as never)));
    const subscription = super.subscribe({ complete: () => later(() => observer.complete?.()) });
    return {
      unsubscribe() {
        isActive = false;
        stopListening?.();
        subscription.unsubscribe();
      },
    };
  }

  /** Hears cues, and whatever provided actions emit. */
  override on(type: string, handler: (event: never) => void): Subscription {
    const { character, world } = this.#owner;
    const subscription = character.cues$.subscribe(
      (cue) => (type === '*' || type === cue.type) && handler(cue as never),
    );
    subscription.add(super.on(type, guarded(handler, world.outbox.blameListener) as never));
    return subscription;
  }
}
