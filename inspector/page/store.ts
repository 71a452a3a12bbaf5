import type { Clock, Message, Order, Reply, RosterPage, RosterQuery } from '../protocol.js';
import { History } from './history.js';
import { Link, type LinkStatus } from './link.js';

/** All that the page knows. It calls `onChange` whenever there is something new to draw. */
export class Store {
  status: LinkStatus = 'connecting';
  hasControl = false;
  clock: Clock | undefined;
  /** The speed to resume at. */
  lastSpeed = 1;
  roster: RosterPage | undefined;
  query: RosterQuery = { search: '', state: null, from: 0 };
  history: History | undefined;
  /** Why the last press of a button failed. */
  problem: string | undefined;
  #cursor: number | undefined;
  readonly #link: Link;
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.#link = new Link({
      onStatus: (status) => {
        this.status = status;
        onChange();
      },
      onMessage: (message) => this.#receive(message),
    });
    const id = new URLSearchParams(location.hash.slice(1)).get('id');
    if (id) this.history = new History(id);
  }

  get mayControl(): boolean {
    return this.hasControl && this.status === 'live';
  }

  get isScrubbing(): boolean {
    return this.#cursor !== undefined;
  }

  /** The age at which the character is shown. */
  get shownAge(): number {
    const { start = 0, age = 0 } = this.history ?? {};
    return Math.max(start, Math.min(this.#cursor ?? age, age));
  }

  select(id: string): void {
    if (id === this.history?.id) return;
    this.history = new History(id);
    this.#link.tell({ type: 'watch', id });
    // So that a reload, or a copied address, shows the same character.
    history.replaceState(null, '', `#${new URLSearchParams({ id })}`);
    this.scrubTo(undefined);
  }

  /** Undefined follows the present again. */
  scrubTo(age: number | undefined): void {
    this.#cursor = age;
    this.#onChange();
  }

  look(change: Partial<RosterQuery>): void {
    this.query = { ...this.query, ...change };
    this.#link.tell({ type: 'roster', ...this.query });
    this.#onChange();
  }

  ask(order: Order): Promise<Reply> {
    return this.#link.ask(order);
  }

  /** As `ask`, for a button with no place of its own to show a failure. */
  async press(order: Order): Promise<Reply> {
    const reply = await this.ask(order);
    this.problem = reply.error;
    this.#onChange();
    return reply;
  }

  #receive(message: Exclude<Message, Reply>): void {
    if (message.type === 'hello') {
      this.hasControl = message.hasControl;
      this.problem = undefined;
      this.look({});
      this.history?.interrupt();
      if (this.history) this.#link.tell({ type: 'watch', id: this.history.id });
      return;
    }
    const { clock, roster, watch } = message;
    this.clock = clock;
    this.lastSpeed = clock.timeScale || this.lastSpeed;
    this.roster = roster ?? this.roster;
    if (watch && watch.id === this.history?.id) this.history.add(watch);
    if (!this.history && roster?.rows[0]) this.select(roster.rows[0].id);
    this.#onChange();
  }
}
