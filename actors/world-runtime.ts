import { NONE } from '../machines/engine/basics/entries.js';
import { nextPulse, pulsesBetween, wholeTicks } from '../machines/engine/basics/numbers.js';
import type { Letter, StandIn } from '../machines/engine/host.js';
import { splitTicks, TICK } from '../machines/engine/stepping/tick.js';
import type { Beginning } from '../machines/machine/begin.js';
import type { Machine } from '../machines/machine/machine.js';
import { Gates } from '../machines/machine/plugins.js';
import type { Rules } from '../machines/schema/schema.js';
import { hasPartner } from '../machines/systems/activities/progress.js';
import { spotField } from '../machines/systems/hiding/spot.js';
import type { Cue } from '../machines/types/cues.js';
import type { Character } from './character.js';
import { CharacterHandle } from './character-handle.js';
import { CharacterRuntime, type RuntimeWorld } from './character-runtime.js';
import { DueQueue } from './due-queue.js';
import type { MachinesByProfile } from './machines-by-profile.js';
import { Mail } from './mail.js';
import { type Probes, pollProbes, probesDue } from './probes.js';
import type { Snapshots } from './snapshots.js';
import { byId, SpotRegistry } from './spots.js';
import { Outbox } from './streams/outbox.js';
import { Stream } from './streams/stream.js';
import { WorldCounters } from './world-stats.js';

/** The inside of a world: its members and its clock. `create-world.ts` checks what users pass before it gets here. */
export class WorldRuntime implements RuntimeWorld {
  readonly outbox: Outbox = new Outbox();
  readonly gates: Gates = new Gates(this.outbox.report);
  readonly queue: DueQueue<CharacterRuntime> = new DueQueue();
  /** The actors with a subscriber, by the next tick in which something of theirs moves. */
  readonly subscribed: DueQueue<Snapshots> = new DueQueue();
  readonly spots: SpotRegistry<CharacterRuntime> = new SpotRegistry();
  readonly members: Map<string, CharacterRuntime> = new Map();
  readonly mail: Mail = new Mail(this.members, this.outbox.report);
  /** Captors, attackers and targets that a scenario plays without their being here. */
  readonly standIns: Map<string, StandIn> = new Map();
  /** What they do in the next tick. */
  readonly withNextTick: Letter[] = [];
  readonly cues: Stream<Cue> = new Stream(this.outbox.blameListener);
  readonly ticks: Stream<number> = new Stream(this.outbox.blameListener);
  readonly seconds: Stream<number> = new Stream(this.outbox.blameListener);
  readonly spawns: Stream<Character> = new Stream(this.outbox.blameListener);
  readonly despawns: Stream<Character> = new Stream(this.outbox.blameListener);
  readonly retunes: Stream<Rules> = new Stream(this.outbox.blameListener);
  readonly counters: WorldCounters = new WorldCounters();
  readonly seed: number | string;
  readonly probes: Probes;
  machines: MachinesByProfile;
  tick: number;
  /** The time of the latest tick, and the milliseconds since. */
  now = 0;
  offset = 0;
  isAdvancing = false;
  /** Set while `run()` drives the world: advances it to the present. */
  catchUp: (() => void) | undefined;
  readonly #deliversEveryTick: boolean;

  #inOrder: readonly CharacterRuntime[] | undefined;
  #characters: readonly Character[] | undefined;

  constructor(machines: MachinesByProfile, seed: number | string, probes: Probes, deliversEveryTick: boolean) {
    this.machines = machines;
    this.tick = machines.rules.tick;
    this.seed = seed;
    this.probes = probes;
    this.#deliversEveryTick = deliversEveryTick;
  }

  get characters(): readonly Character[] {
    this.#characters ??= Object.freeze([...this.members.values()].map(({ character }) => character));
    return this.#characters;
  }

  get inOrder(): readonly CharacterRuntime[] {
    this.#inOrder ??= [...this.members.values()].sort(byId);
    return this.#inOrder;
  }

  spawn(id: string, profile: string | null, machine: Machine, beginning: Beginning): Character {
    const member = new CharacterRuntime(this, machine, { id, profile }, beginning, (it) => new CharacterHandle(it));
    this.members.set(id, member);
    this.#inOrder = this.#characters = undefined;
    this.spots.move(member, null, spotField.of(member.state));
    this.#publish(this.spawns, member.character);
    member.announce();
    this.flush();
    return member.character;
  }

  despawn(id: string): boolean {
    this.outbox.expectIdle('despawn');
    const member = this.members.get(id);
    if (!member) return false;
    if (hasPartner(member.state)) member.notify({ type: 'leaving' });
    this.members.delete(id);
    this.#inOrder = this.#characters = undefined;
    member.stop();
    this.mail.forget(id);
    this.#publish(this.despawns, member.character);
    this.flush();
    return true;
  }

  removeSpot(id: string): boolean {
    this.outbox.expectIdle('spots.remove');
    const hiders = this.spots.remove(id);
    for (const hider of hiders ?? NONE) hider.notify({ type: 'spotRemoved' });
    this.flush();
    return hiders !== undefined;
  }

  flush(): void {
    // Even errors must wait, or a listener could see one side of an activity without the other.
    if (!this.mail.isEmpty) this.outbox.hold(() => this.mail.deliver());
    this.outbox.deliver();
  }

  retune(machines: MachinesByProfile): void {
    // Looked up first, so that a missing profile changes nothing.
    for (const member of this.inOrder) machines.machineFor(member.state.profile, 'invalidRules');
    // A shorter tick winds the offset back, so each character first records its pending drains.
    const [ticksDropped, offset] = splitTicks(this.offset, machines.rules.tick);
    if (ticksDropped > 0) for (const member of this.inOrder) member.notify({ type: 'retuned' });
    this.machines = machines;
    this.tick = machines.rules.tick;
    this.offset = offset;
    for (const member of this.inOrder) member.notify({ type: 'retuned' });
    this.#publish(this.retunes, machines.rules as Rules);
    this.flush();
  }

  /** The time of the next tick in which a character or a probe has something to do, or Infinity. */
  get nextDueAt(): number {
    if ((this.#deliversEveryTick && this.members.size > 0) || this.withNextTick.length > 0) return this.now + this.tick;
    return Math.min(this.queue.next, this.#tickAtOrAfter(probesDue(this)));
  }

  /** Jumps from one tick that matters to the next, so the cost follows the events in the span and not its length. */
  advance(spanMs: number): void {
    this.isAdvancing = true;
    try {
      let left = this.offset + spanMs;
      for (;;) {
        // A listener may retune, so the length of a tick is read afresh.
        const [ticks, remainder] = splitTicks(left, this.tick);
        this.offset = ticks === 0 ? remainder : 0;
        if (ticks === 0) return;
        const end = this.now + ticks * this.tick;
        this.now = Math.min(end, this.nextDueAt, this.subscribed.next, this.#nextListenedAt());
        left = end - this.now + remainder;
        this.#runTick();
      }
    } finally {
      this.isAdvancing = false;
    }
  }

  #nextListenedAt(): number {
    if (this.ticks.hasListeners) return this.now + this.tick;
    return this.seconds.hasListeners ? this.#tickAtOrAfter(nextPulse(this.now, 1000)) : Infinity;
  }

  #tickAtOrAfter(time: number): number {
    return this.now + wholeTicks(time - this.now, this.tick);
  }

  #runTick(): void {
    const { now, tick } = this;
    this.counters.startTick();
    const queued = this.queue.take(now);
    const due = this.#deliversEveryTick ? this.inOrder : queued.sort(byId);
    // Those whose tick depends on another character go last, so that they see that one as it is after the tick.
    const dependent: CharacterRuntime[] = [];
    for (const member of due) {
      if (member.machine.engine.partnerOf(member.state, TICK)) dependent.push(member);
      else member.tick();
    }
    for (const member of dependent) member.tick();
    for (const { to, notice } of this.withNextTick.splice(0)) this.mail.post(to, notice);
    this.flush();
    pollProbes(this);
    if (this.subscribed.next === now) for (const snapshots of this.subscribed.take(now)) snapshots.publish();
    this.#publish(this.ticks, now);
    for (let left = pulsesBetween(now - tick, now, 1000); left > 0; left--) this.#publish(this.seconds, now);
    this.outbox.deliver();
    this.counters.endTick(due.length);
  }

  #publish<T>(stream: Stream<T>, value: T): void {
    if (stream.hasListeners) this.outbox.post(() => stream.subject.next(value));
  }

  close(): void {
    for (const id of [...this.members.keys()]) this.despawn(id);
    const streams = [this.cues, this.ticks, this.seconds, this.spawns, this.despawns, this.retunes, this.outbox.errors];
    this.outbox.post(() => {
      for (const { subject } of streams) subject.complete();
    });
    this.outbox.deliver();
  }
}
