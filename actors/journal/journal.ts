import * as z from 'zod';
import { invalid, quote } from '../../machines/engine/basics/error.js';
import { validate } from '../../machines/engine/basics/validate.js';
import type { Value } from '../../machines/engine/formulas/term.js';
import type { GatePhase, Notice, StepResult } from '../../machines/engine/host.js';
import type { SaveData } from '../../machines/engine/settings/save-format.js';
import { TICK } from '../../machines/engine/stepping/tick.js';
import { type MachineEvent, saveAlone, type Tick } from '../../machines/machine/machine.js';
import type { Scenario } from '../../machines/scenario.js';
import { isReadyToComplete } from '../../machines/systems/activities/progress.js';
import { findSpot, spotField } from '../../machines/systems/hiding/spot.js';
import type { CheckedCommand, CommandType, Veto } from '../../machines/types/commands.js';
import type { Character } from '../character.js';
import { CharacterHandle, runtimeOf } from '../character-handle.js';
import type { StepWatcher } from '../character-host.js';
import type { CharacterRuntime } from '../character-runtime.js';
import type { Entry, Occasion, Segment } from './entry.js';
import { scenarioOf } from './scenario.js';

/** The options of `startJournal`. */
export interface JournalOptions {
  /** The most entries to keep, from 2 to 10,000; 2,000 by default. When it is full, the older half is dropped. */
  limit?: number;
}

/** A record of one character's recent past. */
export interface Journal {
  /** The entries that it holds: commands, and changes in what plugins, spots and other characters answered. */
  readonly size: number;
  /** A scenario, as plain JSON, that replays the entries and expects the view as it is now, or was at `stop`. */
  scenario(): Scenario;
  /** Stops recording. Despawning does too. What is recorded can still be exported. */
  stop(): void;
}

const optionsSchema = z.strictObject({ limit: z.int().min(2).max(10_000).default(2000) });

/** These keep an export within what a scenario may hold. */
const SEGMENT_CUES = 100_000;
const SEGMENT_MS = 10 * 86_400_000;

/**
 * Starts recording what happens to a character, so that a live bug can be played again as a test.
 *
 * @example
 * const journal = startJournal(ada);
 * writeFileSync('bug.json', JSON.stringify(journal.scenario())); // later; then `vitalchart run bug.json`
 */
export function startJournal(character: Character, options: JournalOptions = {}): Journal {
  if (!(character instanceof CharacterHandle))
    throw invalid('invalidArgument', ['character'], `expected a character of a world, got ${quote(character)}`);
  const { limit } = validate(optionsSchema, options, 'invalidArgument');
  const member = runtimeOf(character);
  member.prepareFor('startJournal');
  const recorder = new JournalRecorder(member, Math.floor(limit / 2));
  const stopWatching = member.watch(recorder);
  let last: string | undefined;
  return {
    get size() {
      return recorder.size;
    },
    scenario() {
      if (last !== undefined) return JSON.parse(last);
      member.world.outbox.expectIdle('journal.scenario');
      return JSON.parse(recorder.export());
    },
    stop() {
      member.world.outbox.expectIdle('journal.stop');
      last ??= recorder.export();
      stopWatching();
    },
  };
}

/** Watches each step of a member. It keeps two segments, so that a full journal drops only its older half. */
class JournalRecorder implements StepWatcher {
  readonly #member: CharacterRuntime;
  readonly #segmentLength: number;
  #older: Segment | undefined;
  #segment: Segment;
  #entry: Entry | undefined;
  /** The export from just before a despawn ended its activities, which a replay does not do. */
  #atLeaving: string | undefined;

  constructor(member: CharacterRuntime, segmentLength: number) {
    this.#member = member;
    this.#segmentLength = segmentLength;
    this.#segment = this.#open();
  }

  get size(): number {
    return (this.#older?.entries.length ?? 0) + this.#segment.entries.length;
  }

  before(event: MachineEvent, origin: 'send' | 'request'): void {
    const member = this.#member;
    const { state, id } = member;
    this.#entry = undefined;
    if (event.type === 'leaving') this.#atLeaving ??= this.export();
    if (event.type === 'retuned' || event.type === 'dataSet' || event.type === 'leaving') return;
    const last = this.#segment.entries.at(-1);
    const isOwn = event.type === 'delivery' && !!event.isOwn;
    const isInstant = !!last && isNow(last, member) && commandOf(last.occasion)?.type === 'begin';
    if (last && ((event.type === 'activityDue' && isInstant) || (isOwn && isNow(last, member)))) {
      // A replay brings this about by itself, so the answers that it gets belong to its cause.
      this.#entry = last;
      return;
    }
    const entry: Entry = {
      occasion: isOwn ? TICK : occasionOf(event, origin, spotField.of(state)?.id),
      age: member.ageOf(state),
      offset: member.offsetOf(state),
      answers: [],
      others: [],
      isWithTick: (event.type === 'news' || event.type === 'delivery') && !isInstant && isReadyToComplete(state),
    };
    const { occasion } = entry;
    const cause = commandOf(occasion) ?? (event.type === 'tick' && event);
    const partner = cause ? member.machine.engine.partnerOf(state, cause) : undefined;
    if (partner && partner.id !== id) entry.others.push(partner);
    if (event.type === 'news' && event.news.actor === id && isReadyToComplete(state)) {
      // A replay would have completed it by now, so the interruption is recorded before the tick.
      this.#entry = { ...entry, occasion: TICK, others: [{ id: event.news.target, interrupts: event.news.reason }] };
      return;
    }
    if (event.type === 'hide') {
      entry.spot = findSpot(state, event.spot);
      entry.isOccupied = !!entry.spot && !member.hasRoom(entry.spot);
    }
    this.#entry = entry;
  }

  asked(gate: CommandType, phase: GatePhase, vetoes: readonly Veto[]): void {
    this.#entry?.answers.push({ gate, phase, reasons: vetoes.map(({ reason }) => reason) });
  }

  read(id: string, key: string, value: Value): void {
    const others = this.#entry?.others;
    if (!others) return;
    const other = others.find((it) => it.id === id) ?? { id };
    if (!others.includes(other)) others.push(other);
    // JSON has no infinity, which `remaining` can give.
    other.values = { ...other.values, [key]: value === Infinity ? Number.MAX_VALUE : value };
  }

  after(event: MachineEvent, { verdict, cues }: StepResult): void {
    const entry = this.#entry;
    this.#entry = undefined;
    if (event.type === 'retuned') {
      // A scenario has one set of rules.
      this.#older = undefined;
      this.#segment = this.#open();
      return;
    }
    if (entry && entry !== this.#segment.entries.at(-1) && this.#isWorthKeeping(entry)) {
      // The caller gets the verdict itself, and may change it.
      entry.verdict = verdict && (verdict.ok ? { ...verdict } : { ok: false, vetoes: verdict.vetoes.slice(0, 1) });
      this.#segment.entries.push(entry);
    }
    this.#segment.cues += cues.length;
    this.#rotateIfFull();
  }

  export(): string {
    if (this.#atLeaving !== undefined) return this.#atLeaving;
    this.#rotateIfFull();
    const { state, character } = this.#member;
    const { save, spot } = this.#older ?? this.#segment;
    const entries = [...(this.#older?.entries ?? []), ...this.#segment.entries];
    const end = { view: character.view(), offset: this.#member.offsetOf(state) };
    return JSON.stringify(scenarioOf(character.rules, { save, spot, entries }, end));
  }

  /** A tick is kept only for the answers of plugins and partners, and only if they differ from the last tick's. */
  #isWorthKeeping({ occasion, answers, others }: Entry): boolean {
    if (occasion.type !== 'tick') return true;
    if (answers.length + others.length === 0) return false;
    const last = this.#segment.entries.at(-1);
    return (
      last?.occasion.type !== 'tick' ||
      JSON.stringify([last.answers, last.others]) !== JSON.stringify([answers, others])
    );
  }

  #rotateIfFull(): void {
    const { entries, cues, save } = this.#segment;
    const spanMs = this.#member.character.age - save.age;
    if (entries.length < this.#segmentLength && cues < SEGMENT_CUES && spanMs < SEGMENT_MS) return;
    this.#older = spanMs < 2 * SEGMENT_MS ? this.#segment : undefined;
    this.#segment = this.#open();
  }

  #open(): Segment {
    const { state } = this.#member;
    // An export is passed around, and the host's data is private.
    const { data: _, ...save }: SaveData & { data?: unknown } = saveAlone(state);
    return { save, spot: spotField.of(state), entries: [], cues: 0 };
  }
}

function isNow({ age, offset }: Entry, member: CharacterRuntime): boolean {
  return age === member.ageOf(member.state) && offset === member.offsetOf(member.state);
}

function commandOf(occasion: Occasion): CheckedCommand | undefined {
  return occasion.type === 'delivery'
    ? occasion.delivery.command
    : 'command' in occasion
      ? occasion.command
      : undefined;
}

function occasionOf(
  event: CheckedCommand | Tick | Exclude<Notice, { type: 'retuned' | 'dataSet' | 'leaving' }>,
  origin: 'send' | 'request',
  spot = '',
): Occasion {
  if (event.type === 'tick' || event.type === 'activityDue') return TICK;
  if (event.type === 'news') return { type: 'news', news: event.news };
  if (event.type === 'spotRemoved') return { type: 'spotRemoved', spot };
  return event.type === 'delivery' ? { type: 'delivery', delivery: event.delivery } : { type: origin, command: event };
}
