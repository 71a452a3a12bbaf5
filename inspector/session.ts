import * as z from 'zod';
import type { World } from '../actors/world.js';
import { invalid, quote, VitalchartError } from '../machines/engine/basics/error.js';
import { LIMITS } from '../machines/engine/basics/limits.js';
import { isRecord } from '../machines/engine/basics/own.js';
import { text, validate } from '../machines/engine/basics/validate.js';
import { explainedNames } from '../machines/explain/explain.js';
import type { Command } from '../machines/types/commands.js';
import type { Conversation, Peer } from './peer.js';
import {
  MAX_RULES_LENGTH,
  MAX_WATCHED,
  type Message,
  type Order,
  type Reply,
  type Request,
  type RosterQuery,
  type Subject,
  type Update,
} from './protocol.js';
import type { Roster } from './roster.js';
import { stateOf } from './state-of.js';
import type { Tuner } from './tuner.js';
import { Watch } from './watch.js';

const ROSTER_EVERY_MS = 500;

const MAX_SPOTS = 500;
/** Less than the silence after which the page gives up, so that nothing runs once it has stopped listening. */
const ORDER_EXPIRES_MS = 5000;

const order = { ref: z.int().min(0), asOf: z.number().optional() };
const rulesText = z.string().max(MAX_RULES_LENGTH);
const requestSchema: z.ZodType<Request> = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('roster'),
    search: z.string().max(LIMITS.text),
    state: text.nullable(),
    from: z.int().min(0),
  }),
  z.strictObject({ type: z.literal('watch'), ids: z.array(text).max(MAX_WATCHED), target: text.optional() }),
  z.strictObject({ type: z.literal('explain'), subject: z.strictObject({ id: text, name: text }).nullable() }),
  z.strictObject({ type: z.literal('send'), ...order, id: text, command: z.unknown() }),
  z.strictObject({ type: z.literal('speed'), ...order, timeScale: z.number() }),
  z.strictObject({ type: z.literal('step'), ...order }),
  z.strictObject({ type: z.literal('journal'), ...order, id: text }),
  z.strictObject({ type: z.literal('rules'), ...order }),
  z.strictObject({ type: z.literal('check'), ...order, text: rulesText }),
  z.strictObject({ type: z.literal('retune'), ...order, text: rulesText }),
  z.strictObject({ type: z.literal('undo'), ...order }),
]);

/** One open page. */
export class Session implements Conversation {
  readonly #world: World;
  readonly #peer: Peer;
  readonly #hasControl: boolean;
  readonly #roster: Roster;
  readonly #tuner: Tuner;
  readonly #watches = new Map<string, Watch>();
  #query: RosterQuery = { search: '', state: null, from: 0 };
  #rosterSentAt = -Infinity;
  #sentSpots = '';
  #subject: Subject | null = null;

  constructor(world: World, peer: Peer, hasControl: boolean, roster: Roster, tuner: Tuner) {
    this.#world = world;
    this.#peer = peer;
    this.#hasControl = hasControl;
    this.#roster = roster;
    this.#tuner = tuner;
    this.#send({ type: 'hello', hasControl });
  }

  receive(message: unknown): void {
    try {
      const request = validate(requestSchema, message, 'invalidArgument');
      if (request.type === 'roster') {
        this.#query = request;
        this.#rosterSentAt = -Infinity;
      } else if (request.type === 'watch') {
        this.#watch(request.ids);
        for (const watch of this.#watches.values()) watch.target = request.target;
      } else if (request.type === 'explain') {
        this.#subject = request.subject;
      } else {
        this.#send({ type: 'reply', ref: request.ref, ...this.#obey(request) });
      }
    } catch (error) {
      if (!(error instanceof VitalchartError)) throw error;
      const asked = isRecord(message) && typeof message.ref === 'number' ? message.ref : null;
      this.#send({ type: 'reply', ref: asked, error: error.message });
    }
  }

  flush(): void {
    // First, because it brings the clock up to the present.
    const watches = [...this.#watches.values()].map((watch) => watch.take());
    const { now, timeScale, isRunning } = this.#world;
    this.#send({
      type: 'update',
      sentAt: performance.now(),
      clock: { now, timeScale, isRunning },
      rulesRevision: this.#tuner.revision,
      watches,
      explained: this.#explain(),
      ...this.#listsIfDue(),
    });
  }

  end(): void {
    this.#watch([]);
  }

  #explain(): Update['explained'] {
    if (!this.#subject) return undefined;
    const { id, name } = this.#subject;
    const character = this.#world.get(id);
    const exists = character && explainedNames(stateOf(character).rules).includes(name);
    return { id, name, explanation: exists ? character.explain(name) : undefined };
  }

  #watch(ids: readonly string[]): void {
    for (const [id, watch] of this.#watches) {
      if (ids.includes(id)) continue;
      watch.end();
      this.#watches.delete(id);
    }
    for (const id of ids) if (!this.#watches.has(id)) this.#watches.set(id, new Watch(this.#world, id));
  }

  #obey(order: Order & { asOf?: number }): Partial<Reply> {
    if (order.type === 'journal') {
      const journal = this.#watches.get(order.id)?.exportJournal();
      if (!journal) throw new VitalchartError('misuse', `There is no journal: ${quote(order.id)} has not been seen.`);
      return journal;
    }
    if (!this.#hasControl) {
      throw new VitalchartError('misuse', 'This inspector is read-only. The option control: true allows changes.');
    }
    if (order.type === 'rules') return { tuning: this.#tuner.tuning };
    if (order.type === 'check') {
      const { problem, warnings } = this.#tuner.read(order.text);
      return { problem, warnings };
    }
    if (performance.now() - (order.asOf ?? Infinity) > ORDER_EXPIRES_MS) {
      throw new VitalchartError('misuse', 'Not run: it reached the server too late. Try again.');
    }
    return this.#change(order);
  }

  #change(order: Exclude<Order, { type: 'journal' | 'rules' | 'check' }>): Partial<Reply> {
    const world = this.#world;
    switch (order.type) {
      case 'send': {
        const character = world.get(order.id);
        if (!character) throw invalid('invalidArgument', ['id'], `${quote(order.id)} is not in the world`);
        return { verdict: character.send(order.command as Command) };
      }
      case 'retune':
        return { problem: this.#tuner.apply(order.text), tuning: this.#tuner.tuning };
      case 'undo':
        this.#tuner.undo();
        return { tuning: this.#tuner.tuning };
      case 'step':
        if (world.isRunning) world.timeScale = 0;
        world.advance(world.rules.tick);
        return {};
      case 'speed':
        if (!world.isRunning) {
          throw new VitalchartError(
            'misuse',
            'The host calls advance itself: only world.run() can be paused or scaled.',
          );
        }
        world.timeScale = order.timeScale;
        return {};
    }
  }

  #listsIfDue(): Pick<Update, 'roster' | 'spots'> {
    if (performance.now() - this.#rosterSentAt < ROSTER_EVERY_MS) return {};
    this.#rosterSentAt = performance.now();
    const { all } = this.#world.spots;
    const spots = all.length > MAX_SPOTS ? [] : all.map(({ id }) => id);
    const fingerprint = JSON.stringify(spots);
    const isNew = fingerprint !== this.#sentSpots;
    this.#sentSpots = fingerprint;
    return { roster: this.#roster.page(this.#query), spots: isNew ? spots : undefined };
  }

  #send(message: Message): void {
    this.#peer.send(message);
  }
}
