/** The recent past of a watched character. The server keeps none: it lives here, and is bounded. */

import { valueAt } from '../../../machines/engine/basics/line.js';
import { own } from '../../../machines/engine/basics/own.js';
import { viewAt } from '../../../machines/engine/basics/view-at.js';
import type { Forecast, Line, View } from '../../../machines/types/view.js';
import type { ActiveModifier, Answer, Entry, Moment, Setup, WatchUpdate } from '../../protocol.js';
import { endOf, indexAt, isBefore } from './moments.js';

const KEEP_MS = 5 * 60_000;
const KEEP_ENTRIES = 2000;
const MAX_REPEATS = 1000;

type Of<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

/** A null forecast starts a stretch about which nothing is known. */
interface Frame extends Moment {
  forecast: Forecast | null;
  modifiers?: ActiveModifier[];
  casters?: (string | null)[];
}

export type Taken = Of<'taken'> & { receivedAt: number };

export interface LogLine {
  key: number;
  entry: Of<'cue' | 'hit' | 'command' | 'reactions' | 'gap' | 'arrived' | 'left' | 'retuned'>;
  /** Each time that it came, with nothing else in between. */
  times: Moment[];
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
  /** Of the latest entry. */
  step = 0;
  /** Goes up when another character takes the id, and the history starts again. */
  life = 0;
  log: LogLine[] = [];
  taken: Taken[] = [];
  #frames: Frame[] = [];
  #answers: Of<'answers'>[] = [];
  #setups: Of<'setup'>[] = [];
  #nextKey = 0;
  /** The key of the first line that came over this connection. */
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
    const { id, isPresent, age, step, life } = this;
    const copy = Object.assign(new History(id), { isPresent, age, step, life });
    copy.log = this.log.map((line) => ({ ...line, times: [...line.times] }));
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
    if (this.#frames.at(-1)?.forecast) this.#record({ kind: 'gap', age: this.age, step: this.step });
    this.#journalKey = this.#nextKey;
  }

  /** Inside a gap, this is the last view before it. */
  viewAt(moment: Moment): View | undefined {
    const index = this.#frameIndexAt(moment);
    const forecast = this.#frames[index]?.forecast;
    return forecast ? viewAt(forecast, Math.min(moment.age, this.#frames[index + 1]?.age ?? Infinity)) : undefined;
  }

  /** What the page shows beside the view. */
  extrasAt(moment: Moment): Pick<Of<'forecast'>, 'modifiers' | 'casters'> {
    const { modifiers = [], casters = [] } = this.#frames[this.#frameIndexAt(moment)] ?? {};
    return { modifiers, casters };
  }

  #frameIndexAt(moment: Moment): number {
    return this.#frames.findLastIndex((frame) => frame.forecast !== null && !isBefore(moment, frame));
  }

  setupAt(moment: Moment = endOf(this.age)): Setup | undefined {
    return this.#setups[indexAt(this.#setups, moment)]?.setup;
  }

  verdictsAt(moment: Moment): Verdicts {
    const index = indexAt(this.#answers, moment);
    const [last, next] = [this.#answers[index], this.#answers[index + 1]];
    if (!last) return { answers: [] };
    const confirmedAt = Math.max(last.age, next?.confirmedAt ?? moment.age);
    return { answers: last.answers, asOf: confirmedAt < moment.age ? confirmedAt : undefined };
  }

  /** The moments at which a region changed its state. */
  changes(): Moment[] {
    const { start } = this;
    const all = this.taken.filter((it) => it.transition.to !== null && it.age >= start);
    return all.filter((it, index) => it.step !== all[index - 1]?.step).map(({ age, step }) => ({ age, step }));
  }

  /** How many of the log's commands are missing from a journal whose commands start at this step. */
  commandsBefore(fromStep: number): number {
    return this.log
      .filter(({ entry }) => entry.kind === 'command' && entry.origin !== 'self')
      .flatMap(({ key, times }) => times.filter(({ step }) => key < this.#journalKey || step < fromStep)).length;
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
      this.#frames.push({ age: entry.kind === 'gap' ? this.age : entry.age, step: entry.step, forecast: null });
    }
    this.age = Math.max(this.age, entry.age);
    this.step = entry.step;
    if (entry.kind === 'forecast') this.#frames.push(entry);
    else if (entry.kind === 'setup') this.#setups.push(entry);
    else if (entry.kind === 'answers') this.#answers.push(entry);
    else if (entry.kind === 'taken') this.taken.push({ ...entry, receivedAt: performance.now() });
    else this.#write(entry);
  }

  #write(entry: LogLine['entry']): void {
    const gist = (it: Entry): string =>
      JSON.stringify(it, (key, value) => (['age', 'step', 'firstCue'].includes(key) ? undefined : value));
    const last = this.log.at(-1);
    const time = { age: entry.age, step: entry.step };
    if (last && last.times.length < MAX_REPEATS && gist(last.entry) === gist(entry)) last.times.push(time);
    else this.log.push({ key: this.#nextKey++, entry, times: [time] });
  }

  #trim(): void {
    const trim = <Item>(list: Item[], ageOf: (item: Item) => number): void => {
      // The last of the old ones still describes the start.
      const old = list.findLastIndex((item) => ageOf(item) <= this.age - KEEP_MS);
      list.splice(0, Math.max(0, old, list.length - KEEP_ENTRIES));
    };
    for (const list of [this.#frames, this.#answers, this.#setups, this.taken])
      trim<{ age: number }>(list, ({ age }) => age);
    trim(this.log, ({ times }) => (times.at(-1) as Moment).age);
  }
}

function lineIn(forecast: Forecast | null, gauge: string): Line | undefined {
  return forecast ? own(forecast.lines, gauge) : undefined;
}
