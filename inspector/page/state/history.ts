/** The recent past of a watched character. The server keeps none: it lives here, and is bounded. */

import { valueAt } from '../../../machines/engine/basics/line.js';
import { own } from '../../../machines/engine/basics/own.js';
import { viewAt } from '../../../machines/engine/basics/view-at.js';
import type { Forecast, Line, View } from '../../../machines/types/view.js';
import type { ActiveModifier, Answer, Entry, Setup, WatchUpdate } from '../../protocol.js';

const KEEP_MS = 5 * 60_000;
const KEEP_ENTRIES = 2000;
const MAX_REPEATS = 1000;

type Of<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

/** A null forecast starts a stretch about which nothing is known. */
interface Frame {
  age: number;
  forecast: Forecast | null;
  modifiers?: ActiveModifier[];
}

export type Taken = Of<'taken'> & { receivedAt: number };

export interface LogLine {
  key: number;
  entry: Of<'cue' | 'command' | 'reactions' | 'gap' | 'arrived' | 'left' | 'retuned'>;
  /** Each time that it came, with nothing else in between. */
  ages: number[];
}

export interface Verdicts {
  answers: Answer[];
  /** Set when they may have changed by the moment that was asked for: the last age at which they surely held. */
  asOf?: number;
}

export class History {
  readonly id: string;
  /** Undefined until the server has answered. */
  isPresent: boolean | undefined;
  /** The latest age that the server has told of. The page never guesses a later one, so time cannot run backwards. */
  age = 0;
  /** Goes up when another character takes the id, and the history starts again. */
  life = 0;
  log: LogLine[] = [];
  taken: Taken[] = [];
  #frames: Frame[] = [];
  #answers: Of<'answers'>[] = [];
  #setups: Of<'setup'>[] = [];
  #nextKey = 0;
  /** The key of the first line that the server's journal can have. */
  #journalKey = 0;

  constructor(id: string) {
    this.id = id;
  }

  get start(): number {
    const firsts = [this.#frames, this.#answers, this.#setups].map((list) => list[0]?.age ?? this.age);
    return Math.max(...firsts, this.age - KEEP_MS);
  }

  /** A copy that nothing is added to or dropped from. */
  frozen(): History {
    const { id, isPresent, age, life } = this;
    const copy = Object.assign(new History(id), { isPresent, age, life });
    copy.log = this.log.map((line) => ({ ...line, ages: [...line.ages] }));
    copy.taken = [...this.taken];
    copy.#frames = [...this.#frames];
    copy.#answers = [...this.#answers];
    copy.#setups = [...this.#setups];
    return copy;
  }

  add({ isPresent, age, entries }: WatchUpdate): void {
    this.isPresent = isPresent;
    for (const entry of entries) this.#record(entry);
    if (isPresent) this.age = age;
    this.#trim();
  }

  /** Marks that the connection broke. */
  interrupt(): void {
    if (this.#frames.at(-1)?.forecast) this.#record({ kind: 'gap', age: this.age });
    this.#journalKey = this.#nextKey;
  }

  /** Inside a gap, this is the last view before it. */
  viewAt(age: number): View | undefined {
    const index = this.#frames.findLastIndex((frame) => frame.age <= age && frame.forecast !== null);
    const forecast = this.#frames[index]?.forecast;
    return forecast ? viewAt(forecast, Math.min(age, this.#frames[index + 1]?.age ?? age)) : undefined;
  }

  modifiersAt(age: number): ActiveModifier[] {
    return this.#frames.findLast((frame) => frame.age <= age && frame.forecast !== null)?.modifiers ?? [];
  }

  setupAt(age: number): Setup | undefined {
    return this.#setups.findLast((entry) => entry.age <= age)?.setup;
  }

  verdictsAt(age: number): Verdicts {
    const index = this.#answers.findLastIndex((entry) => entry.age <= age);
    const [last, next] = [this.#answers[index], this.#answers[index + 1]];
    if (!last) return { answers: [] };
    const confirmedAt = Math.max(last.age, next?.confirmedAt ?? age);
    return { answers: last.answers, asOf: confirmedAt < age ? confirmedAt : undefined };
  }

  /** The ages at which a region changed its state. */
  changes(): number[] {
    const { start } = this;
    return [...new Set(this.taken.filter((it) => it.transition.to !== null && it.age >= start).map((it) => it.age))];
  }

  /** How many of the log's commands are missing from a journal that starts at this age. */
  commandsBefore(journalAge: number): number {
    return this.log
      .filter(({ entry }) => entry.kind === 'command' && entry.origin !== 'self')
      .flatMap(({ key, ages }) => ages.filter((age) => key < this.#journalKey || age < journalAge)).length;
  }

  /** The least minimum and the greatest maximum that a gauge had in a span. */
  bounds(gauge: string, from: number, to: number): [number, number] {
    const first = Math.max(
      0,
      this.#frames.findLastIndex(({ age, forecast }) => age <= from && forecast !== null),
    );
    const lines = this.#frames
      .slice(first)
      .flatMap(({ age, forecast }) => (age <= to && lineIn(forecast, gauge)) || []);
    return [Math.min(...lines.map(({ min }) => min)), Math.max(...lines.map(({ max }) => max))];
  }

  /** A gauge's values, every `stepMs` and at each change, so that no peak falls between two samples. */
  series(gauge: string, from: number, to: number, stepMs: number): [number[], (number | null)[]] {
    const ages: number[] = [];
    const values: (number | null)[] = [];
    this.#frames.forEach(({ age: since, forecast }, index) => {
      const until = this.#frames[index + 1]?.age ?? this.age;
      if (until < from || since > to) return;
      const line = lineIn(forecast, gauge);
      const end = Math.min(until, to);
      for (let age = Math.max(since, from); ; age = Math.min(end, (Math.floor(age / stepMs) + 1) * stepMs)) {
        ages.push(age);
        values.push(line ? valueAt(line, age) : null);
        if (age >= end) break;
      }
    });
    return [ages, values];
  }

  #record(entry: Entry): void {
    // Another life under the same id, or another server.
    if (
      entry.age < this.age &&
      (entry.kind === 'arrived' || (entry.kind === 'setup' && !this.#frames.at(-1)?.forecast))
    ) {
      this.#frames = [];
      this.#answers = [];
      this.#setups = [];
      this.taken = [];
      this.log = [];
      this.age = entry.age;
      this.life++;
    }
    if (entry.kind === 'gap' || entry.kind === 'left') {
      this.#frames.push({ age: entry.kind === 'gap' ? this.age : entry.age, forecast: null });
    }
    this.age = Math.max(this.age, entry.age);
    if (entry.kind === 'arrived' || entry.kind === 'retuned') this.#journalKey = this.#nextKey;
    if (entry.kind === 'forecast') this.#frames.push(entry);
    else if (entry.kind === 'setup') this.#setups.push(entry);
    else if (entry.kind === 'answers') this.#answers.push(entry);
    else if (entry.kind === 'taken') this.taken.push({ ...entry, receivedAt: performance.now() });
    else this.#write(entry);
  }

  #write(entry: LogLine['entry']): void {
    const gist = (it: Entry): string => JSON.stringify(it, (key, value) => (key === 'age' ? undefined : value));
    const last = this.log.at(-1);
    if (last && last.ages.length < MAX_REPEATS && gist(last.entry) === gist(entry)) last.ages.push(entry.age);
    else this.log.push({ key: this.#nextKey++, entry, ages: [entry.age] });
  }

  #trim(): void {
    const trim = <Item>(list: Item[], ageOf: (item: Item) => number): void => {
      // The last of the old ones still describes the start.
      const old = list.findLastIndex((item) => ageOf(item) <= this.age - KEEP_MS);
      list.splice(0, Math.max(0, old, list.length - KEEP_ENTRIES));
    };
    for (const list of [this.#frames, this.#answers, this.#setups, this.taken])
      trim<{ age: number }>(list, ({ age }) => age);
    trim(this.log, ({ ages }) => ages.at(-1) as number);
  }
}

function lineIn(forecast: Forecast | null, gauge: string): Line | undefined {
  return forecast ? own(forecast.lines, gauge) : undefined;
}
