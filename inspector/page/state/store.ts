import { LIMITS } from '../../../machines/engine/basics/limits.js';
import {
  type Clock,
  type Hit,
  MAX_WATCHED,
  type Message,
  type Moment,
  type Order,
  type Reply,
  type RosterPage,
  type RosterQuery,
  type Update,
} from '../../protocol.js';
import { Connection, type ConnectionStatus } from './connection.js';
import { History } from './history.js';
import { endOf, isBefore } from './moments.js';

/** All that the page knows. It calls `onChange` whenever there is something new to draw. */
export class Store {
  status: ConnectionStatus = 'connecting';
  hasControl = false;
  clock: Clock | undefined;
  /** The speed to resume at. */
  lastSpeed = 1;
  roster: RosterPage | undefined;
  query: RosterQuery = { search: '', state: null, from: 0 };
  spots: string[] = [];
  rulesRevision: number | undefined;
  /** Counts the connections. A restarted server numbers its revisions anew. */
  connections = 0;
  /** Why the last press of a button failed. */
  problem: string | undefined;
  /** The name of the number that is being explained. It stays when another character is selected. */
  explaining: string | undefined;
  /** The hit whose path is open. It takes the place of an explanation. */
  hit: Hit | undefined;
  /** Whom "Why not?" aims at, if the user has chosen. */
  target: string | undefined;
  #explained: Update['explained'];
  /** Of the last few characters, the selected one first. */
  #histories: History[] = [];
  /** A moment of the past, with a copy of the history round it, so that it stays however long it is held. */
  #held: { moment: Moment; history: History } | undefined;
  #wantsFirstMatch = false;
  readonly #connection: Connection;
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.#connection = new Connection({
      onStatus: (status) => {
        this.status = status;
        onChange();
      },
      onMessage: (message) => this.#receive(message),
    });
    this.#followAddress();
    addEventListener('hashchange', () => this.#followAddress());
  }

  /** The selected character's history, up to the present. */
  get history(): History | undefined {
    return this.#histories[0];
  }

  /** The history that is drawn. */
  get shown(): History | undefined {
    return this.#held?.history ?? this.history;
  }

  get mayControl(): boolean {
    return this.hasControl && this.status === 'live';
  }

  get isScrubbing(): boolean {
    return this.#held !== undefined;
  }

  /** The moment at which the character is shown. */
  get shownMoment(): Moment {
    return this.#held?.moment ?? endOf(this.history?.age ?? 0);
  }

  /** Undefined until the server has answered for this character and number. */
  get explained(): Update['explained'] {
    const explained = this.#explained;
    return explained?.id === this.history?.id && explained?.name === this.explaining ? explained : undefined;
  }

  /** Asking for the same number again puts it away. */
  toggleExplanation(name: string): void {
    this.explaining = name === this.explaining ? undefined : name;
    this.hit = undefined;
    this.#watch();
    this.#onChange();
  }

  openHit(hit: Hit | undefined): void {
    if (this.explaining !== undefined) this.toggleExplanation(this.explaining);
    this.hit = hit;
    this.#onChange();
  }

  /** With an empty id, the server chooses. */
  aimAt(id: string): void {
    this.target = id || undefined;
    this.#watch();
    this.scrubTo(undefined);
  }

  select(id: string): void {
    if (id === this.history?.id) return;
    const others = this.#histories.filter((it) => it.id !== id);
    const chosen = this.#histories.find((it) => it.id === id) ?? new History(id);
    this.#histories = [chosen, ...others].slice(0, MAX_WATCHED);
    this.#watch();
    // So that a reload, or a copied address, shows the same character.
    history.replaceState(null, '', `#${new URLSearchParams({ id })}`);
    this.scrubTo(undefined);
  }

  /** Selects the first match of the search, once the server has answered it. */
  selectFirstMatch(): void {
    this.look({ from: 0 });
    this.#wantsFirstMatch = true;
  }

  /** Undefined follows the present again. `seenIn` is a frozen history that may have the moment. */
  scrubTo(moment: Moment | undefined, seenIn = this.#held?.history): void {
    const hasIt = moment && seenIn && seenIn !== this.history && !isBefore(seenIn, moment);
    const source = hasIt ? seenIn : moment && this.history?.frozen();
    this.#held = moment &&
      source && { moment: moment.age < source.start ? endOf(source.start) : moment, history: source };
    this.#onChange();
  }

  look(change: Partial<RosterQuery>): void {
    if (change.search !== undefined) this.#wantsFirstMatch = false;
    this.query = { ...this.query, ...change };
    this.#connection.tell({ type: 'roster', ...this.query });
    this.#onChange();
  }

  ask(order: Order): Promise<Reply> {
    return this.#connection.ask(order);
  }

  /** As `ask`, for a button with no place of its own to show a failure. */
  async press(order: Order): Promise<Reply> {
    const reply = await this.ask(order);
    this.problem = reply.error;
    this.#onChange();
    return reply;
  }

  #followAddress(): void {
    const id = new URLSearchParams(location.hash.slice(1)).get('id');
    // The server would refuse a longer id, and with it the others that are watched.
    if (id) this.select(id.slice(0, LIMITS.text));
  }

  #watch(): void {
    this.#connection.tell({ type: 'watch', ids: this.#histories.map(({ id }) => id), target: this.target });
    const [id, name] = [this.history?.id, this.explaining];
    this.#connection.tell({ type: 'explain', subject: id && name ? { id, name } : null });
  }

  #receive(message: Exclude<Message, Reply>): void {
    if (message.type === 'hello') {
      this.hasControl = message.hasControl;
      this.problem = undefined;
      this.look({});
      this.connections++;
      for (const history of this.#histories) history.interrupt();
      this.#watch();
      return;
    }
    const { clock, roster, spots, watches } = message;
    this.clock = clock;
    this.#explained = message.explained;
    this.lastSpeed = clock.timeScale || this.lastSpeed;
    this.roster = roster ?? this.roster;
    if (roster?.lapsed === this.query.state) this.look({ state: null });
    this.spots = spots ?? this.spots;
    this.rulesRevision = message.rulesRevision;
    for (const watch of watches) this.#histories.find(({ id }) => id === watch.id)?.add(watch);
    if (roster?.search === this.query.search && (!this.history || (this.#wantsFirstMatch && roster.from === 0))) {
      this.#wantsFirstMatch = false;
      if (roster.rows[0]) this.select(roster.rows[0].id);
    }
    this.#onChange();
  }
}
