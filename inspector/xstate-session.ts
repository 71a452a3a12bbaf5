/** The protocol of `@xstate/inspect`, whose receivers run XState 4. */
import type { AnyMachineSnapshot } from 'xstate';
import type { Character } from '../actors/character.js';
import type { World } from '../actors/world.js';
import { VitalchartError } from '../machines/engine/basics/error.js';
import { isRecord } from '../machines/engine/basics/own.js';
import type { Command } from '../machines/types/commands.js';
import { describeChart } from './chart/describe.js';
import { toXState4 } from './chart/xstate4.js';
import { outsideSnapshot } from './outside-snapshot.js';
import type { Conversation, Peer } from './peer.js';

const MAX_SERVICES = 16;
/** The most steps that wait for one character. The oldest go first, so the last state sent is always the true one. */
const MAX_STEPS = 100;

interface Service {
  readonly character: Character;
  readonly sessionId: string;
  readonly subscription: { unsubscribe(): void };
  /** The machine that the receiver knows. A retune replaces the character's. */
  machine: object | undefined;
  steps: { event: { type: string }; state: string }[];
}

/** One receiver. It shows the characters in `ids`, or the first few if there are none. */
export class XStateSession implements Conversation {
  readonly #world: World;
  readonly #peer: Peer;
  readonly #hasControl: boolean;
  readonly #ids: readonly string[];
  readonly #services = new Map<Character, Service>();
  #isInspecting = false;

  constructor(world: World, peer: Peer, hasControl: boolean, ids: readonly string[]) {
    this.#world = world;
    this.#peer = peer;
    this.#hasControl = hasControl;
    this.#ids = ids;
  }

  /** The protocol has no way to say no, so whatever cannot be obeyed is ignored. */
  receive(message: unknown): void {
    if (!isRecord(message)) return;
    if (message.type === 'xstate.inspecting') {
      this.#isInspecting = true;
      for (const service of this.#services.values()) service.machine = undefined;
    }
    if (message.type !== 'xstate.event' || !this.#hasControl || typeof message.event !== 'string') return;
    const service = [...this.#services.values()].find(({ sessionId }) => sessionId === message.service);
    try {
      const event: unknown = JSON.parse(message.event);
      service?.character.send((isRecord(event) && event.$$type === 'scxml' ? event.data : event) as Command);
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof VitalchartError)) throw error;
    }
  }

  flush(): void {
    if (!this.#isInspecting) return;
    const world = this.#world;
    const named = this.#ids.flatMap((id) => world.get(id) ?? []);
    const wanted = (this.#ids.length > 0 ? named : world.characters).slice(0, MAX_SERVICES);
    for (const character of wanted) if (!this.#services.has(character)) this.#follow(character);
    for (const service of this.#services.values()) {
      this.#report(service);
      if (wanted.includes(service.character)) continue;
      service.subscription.unsubscribe();
      this.#services.delete(service.character);
      this.#peer.send({ type: 'service.stop', sessionId: service.sessionId });
    }
  }

  end(): void {
    for (const { subscription } of this.#services.values()) subscription.unsubscribe();
  }

  #follow(character: Character): void {
    const { sessionId, system } = character.actor;
    const subscription = system.inspect((inspection) => {
      if (inspection.type !== '@xstate.snapshot' || inspection.event.type === 'xstate.stop') return;
      if (service.steps.length >= MAX_STEPS) service.steps.shift();
      service.steps.push({
        event: inspection.event,
        state: stateText(inspection.snapshot as AnyMachineSnapshot, inspection.event),
      });
    });
    const service: Service = { character, sessionId, subscription, machine: undefined, steps: [] };
    this.#services.set(character, service);
  }

  #report(service: Service): void {
    const { sessionId, character } = service;
    const { actor } = character;
    const steps = service.steps.splice(0);
    if (service.machine !== actor.logic) {
      service.machine = actor.logic;
      const machine = JSON.stringify(toXState4(describeChart(actor.logic)));
      const state = stateText(actor.getSnapshot() as AnyMachineSnapshot, { type: 'xstate.init' });
      this.#peer.send({ type: 'service.register', id: character.id, sessionId, machine, state });
      return;
    }
    for (const { event, state } of steps) {
      this.#peer.send({ type: 'service.event', sessionId, event: JSON.stringify(scxml(event)) });
      this.#peer.send({ type: 'service.state', sessionId, state });
    }
  }
}

function scxml(event: { type: string }): object {
  return { name: event.type, data: event, $$type: 'scxml', type: 'external' };
}

function stateText(snapshot: AnyMachineSnapshot, event: { type: string }): string {
  const { value, context, tags } = outsideSnapshot(snapshot);
  return JSON.stringify({ value, context, tags, event, _event: scxml(event), actions: [], children: {}, done: false });
}
