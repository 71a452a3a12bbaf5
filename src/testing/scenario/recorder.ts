import { watchSteps } from '../../../actors/scenario-hooks.js';
import { invalid } from '../../../machines/engine/basics/error.js';
import { own } from '../../../machines/engine/basics/own.js';
import type { Cue, EffectView, View, World } from '../../index.js';
import type { Happening, StepPlace, TimelineEntry } from './timeline.js';
import { pathOfStep } from './unroll.js';

/** The most entries that a timeline may hold, samples included. */
export const MAX_ENTRIES = 500_000;
/** The most ticks in which something is due. Rules can keep a character busy without adding to the timeline. */
const MAX_BUSY_TICKS = 250_000;

/** Moves a scenario's world through time, and writes down what happens. */
export class Recorder {
  readonly timeline: TimelineEntry[] = [];
  /** The step that is acting; absent while time passes. */
  step: number | undefined;
  readonly #world: World;
  readonly #ids: readonly string[];
  readonly #sampleEveryMs: number | undefined;
  readonly #keepsTimeline: boolean;
  /** Each character's stats as last noted, and the characters that have had a step since. */
  readonly #stats = new Map<string, View['stats']>();
  readonly #stepped = new Set<string>();
  /** Reactions wait for the cue that came just before them, so that a cause is noted ahead of its effect. */
  readonly #reactionsAfter = new WeakMap<Cue, Happening[]>();
  #nowMs = 0;
  #samples = 0;
  #busyTicks = 0;

  constructor(world: World, ids: readonly string[], sampleEveryMs: number | undefined, keepsTimeline: boolean) {
    this.#world = world;
    this.#ids = ids;
    this.#sampleEveryMs = sampleEveryMs;
    this.#keepsTimeline = keepsTimeline;
  }

  get nowMs(): number {
    return this.#nowMs;
  }

  /** `place` is the step to blame if the play gets too long. */
  passTime(untilMs: number, place: StepPlace): void {
    const { step } = this;
    this.step = undefined;
    while (this.#nowMs < untilMs) {
      const sampleAtMs = (this.#samples + 1) * (this.#sampleEveryMs ?? Number.POSITIVE_INFINITY);
      const { dueAtMs } = this;
      const toMs = Math.min(untilMs, sampleAtMs, dueAtMs);
      if (toMs === dueAtMs) this.#busyTicks++;
      this.#world.advance(toMs - this.#nowMs);
      this.#nowMs = toMs;
      this.noteStats();
      if (toMs === sampleAtMs) this.#sample();
      this.checkLength(place);
    }
    this.step = step;
  }

  /** When the next tick comes in which anything happens, or Infinity. */
  get dueAtMs(): number {
    const { tick } = this.#world.rules;
    // Rounded to the tick, because a time with a fraction leaves the sum a hair off.
    return Math.max(this.nextTickMs, Math.round((this.#nowMs + this.#world.nextDue()) / tick) * tick);
  }

  get nextTickMs(): number {
    return this.#world.now + this.#world.rules.tick;
  }

  checkLength(place: StepPlace): void {
    const isLong = this.timeline.length > MAX_ENTRIES;
    if (!isLong && this.#busyTicks <= MAX_BUSY_TICKS) return;
    const limit = isLong ? `${MAX_ENTRIES} timeline entries` : `${MAX_BUSY_TICKS} ticks in which something is due`;
    throw invalid('invalidScenario', pathOfStep(place), `passes the limit of ${limit}; shorten the scenario`);
  }

  /** Takes the last sample. */
  finish(): void {
    this.step = undefined;
    const last = this.timeline.at(-1);
    if (this.#sampleEveryMs && !(last?.type === 'sample' && last.atMs === this.#nowMs)) this.#sample();
  }

  /** Notes a character's reactions and stats from now on. Call it after each spawn. */
  watch(id: string): void {
    if (!this.#keepsTimeline) return;
    this.#stepped.add(id);
    this.noteStats();
    watchSteps(this.#world, id, ({ followUps, cues }) => {
      this.#stepped.add(id);
      for (const { reaction, command, verdict, firstCue } of followUps) {
        const happening = { type: 'reaction', reaction, command, verdict } as const;
        const before = cues[firstCue - 1];
        if (!before) this.note(happening, id);
        else if (!this.#reactionsAfter.get(before)?.push(happening)) this.#reactionsAfter.set(before, [happening]);
      }
    });
  }

  hear(cue: Cue): void {
    if (!this.#keepsTimeline) return;
    if (cue.type === 'changed') this.note({ type: 'changed', region: cue.region, from: cue.from, to: cue.to }, cue.id);
    else {
      const dose = cue.type === 'effectApplied' && this.#doseOf(cue);
      this.note({ type: 'cue', cue, ...(dose && { dose }) }, cue.id);
    }
    for (const reaction of this.#reactionsAfter.get(cue) ?? []) this.note(reaction, cue.id);
  }

  #doseOf({ id, effect, source }: Extract<Cue, { type: 'effectApplied' }>): EffectView | undefined {
    const doses = this.#world.get(id)?.view().effects;
    return doses?.findLast((dose) => dose.effect === effect && dose.source === source);
  }

  /** No cue tells of a stat, so they are compared. */
  noteStats(): void {
    for (const id of this.#stepped) {
      const stats = this.#world.get(id)?.view().stats;
      if (!stats) continue;
      const before = this.#stats.get(id) ?? stats;
      this.#stats.set(id, stats);
      for (const [stat, to] of Object.entries(stats)) {
        const from = own(before, stat) ?? to;
        if (from !== to) this.note({ type: 'stat', stat, from, to }, id);
      }
    }
    this.#stepped.clear();
  }

  /** `index` puts an entry ahead of those that came about while its own details were not yet known. */
  note(happening: Happening, who?: string, index: number = this.timeline.length): void {
    if (!this.#keepsTimeline) return;
    const view = who === undefined ? undefined : this.#world.get(who)?.view();
    const each = (key: 'value' | 'max'): Record<string, number> =>
      Object.fromEntries(Object.entries(view?.gauges ?? {}).map(([name, gauge]) => [name, gauge[key]]));
    this.timeline.splice(index, 0, {
      // Within a span, the world's clock is at the tick that is running.
      atMs: Math.max(this.#nowMs, this.#world.now),
      ...(this.step !== undefined && { step: this.step }),
      ...(who !== undefined && { who }),
      ...happening,
      ...(view && { gauges: each('value') }),
      ...(view && Object.keys(view.stats).length > 0 && { stats: view.stats }),
      ...(view && view.effects.length > 0 && { effects: stacksOf(view.effects) }),
      ...(happening.type === 'sample' && { maxima: each('max') }),
    });
  }

  #sample(): void {
    this.#samples++;
    for (const id of this.#ids) if (this.#world.get(id)) this.note({ type: 'sample' }, id);
  }
}

function stacksOf(doses: readonly EffectView[]): Record<string, number> {
  const sums = new Map<string, number>();
  for (const { effect, stacks } of doses) sums.set(effect, (sums.get(effect) ?? 0) + stacks);
  return Object.fromEntries(sums);
}
