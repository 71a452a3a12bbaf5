/** What comes of playing one scenario under many seeds. */
import type { Reading, ScenarioFailure, ScenarioResult } from '../../testing/scenario/timeline.js';
import { amountText } from './amount.js';
import { clockText } from './clock.js';
import { UsageError } from './failure.js';
import { fieldsText, stepText, untilText } from './timeline-text.js';
import type { Variant } from './variants.js';

/** The most numbers that are kept for one variant. */
const MAX_SAMPLES = 2_000_000;

export interface Sample {
  seed: number;
  rounds: number[] | undefined;
  /** For an `until`, those for whom it held. */
  who: string;
  /** Infinity for an `until` that gave up. */
  value: number;
}

/** One number of the scenario, in every seed and round that came to it. */
export interface Measure {
  /** `step 3 until states.life=dead`. */
  what: string;
  isTime: boolean;
  /** It is an `until` with `anyOf`, so it matters for whom it held. */
  isRace: boolean;
  samples: Sample[];
}

/** One check that failed. `first` is how it failed under the first of its seeds. */
export interface Fault {
  first: ScenarioFailure;
  seeds: number[];
}

export interface Survey extends Variant {
  seeds: number;
  hasChecks: boolean;
  failedSeeds: Set<number>;
  measures: Measure[];
  faults: Fault[];
}

/** Plays the seeds from 1 up. Those that fail are measured too, or the numbers would tell only of those that pass. */
export function surveyOf(
  variant: Variant,
  seeds: number,
  play: (seed: number, onReading: (reading: Reading) => void) => ScenarioResult,
): Survey {
  const { steps, characters } = variant.scenario;
  const races = new Set(steps.flatMap(({ anyOf, place }) => (anyOf ? stepText({ ...place, rounds: undefined }) : [])));
  const measures = new Map<string, Measure & { order: number[] }>();
  const played: Measure = { what: 'played', isTime: true, isRace: false, samples: [] };
  const faults = new Map<string, Fault>();
  const failedSeeds = new Set<number>();
  let hasChecks = false;
  let count = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const { failures, durationMs, checks } = play(seed, (reading) => {
      const { rounds, ...place } = reading.place;
      const step = stepText(place);
      const isRace = reading.check === 'until' && races.has(step);
      const what = `${step} ${characters.length > 1 && !isRace ? `${reading.who[0]}: ` : ''}${subjectOf(reading)}`;
      const order = [place.step, ...(place.inner ?? [])];
      const measure = measures.get(what) ?? { what, isTime: reading.isTime, isRace, samples: [], order };
      measures.set(what, measure);
      const who = isRace && reading.value === Infinity ? '' : reading.who.join(' and ');
      measure.samples.push({ seed, rounds, who, value: reading.value });
      count++;
    });
    if (count > MAX_SAMPLES)
      throw new UsageError(`--seeds passes the limit of ${MAX_SAMPLES} numbers at seed ${seed}; play fewer seeds`);
    played.samples.push({ seed, rounds: undefined, who: '', value: durationMs });
    hasChecks ||= checks > 0;
    for (const failure of failures) {
      failedSeeds.add(seed);
      const key = JSON.stringify([failure.step, failure.inner, failure.check, failure.path]);
      const fault = faults.get(key) ?? { first: failure, seeds: [] };
      faults.set(key, fault);
      if (fault.seeds.at(-1) !== seed) fault.seeds.push(seed);
    }
  }
  const all = [...measures.values()].sort((a, b) => compareSteps(a.order, b.order));
  // The time played is often that of the only wait.
  const isPlayed = ({ isTime, samples }: Measure): boolean =>
    isTime && samples.length === seeds && samples.every(({ value }, index) => value === played.samples[index]?.value);
  return {
    ...variant,
    seeds,
    hasChecks,
    failedSeeds,
    measures: all.some(isPlayed) ? all : [...all, played],
    faults: [...faults.values()].sort((a, b) => a.first.step - b.first.step),
  };
}

function compareSteps(a: number[], b: number[]): number {
  return a.map((number, depth) => number - (b[depth] ?? 0)).find(Boolean) ?? a.length - b.length;
}

function subjectOf({ check, expected }: Reading): string {
  if (check === 'until') return `until ${untilText(expected)}`;
  if (check !== 'cued') return Object.keys(expected).join();
  const { type, ...fields } = expected;
  return `cued ${type} ${fieldsText(fields)}`.trim();
}

/** The quantiles that tell a spread, by name. */
const QUANTILES = { min: 0, p5: 0.05, median: 0.5, p95: 0.95, max: 1 };
export type Spread = Record<keyof typeof QUANTILES, number>;

/** By nearest rank, so that each is a value that some seed gave. */
export function spreadOf(samples: readonly Sample[]): Spread {
  const sorted = Float64Array.from(samples, ({ value }) => value).sort();
  const at = (share: number): number => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] as number;
  return Object.fromEntries(Object.entries(QUANTILES).map(([name, share]) => [name, at(share)])) as Spread;
}

/** The samples of a race by whom it held for, the commonest first. Empty for any other measure. */
export function outcomesOf({ isRace, samples }: Measure): [who: string, samples: Sample[]][] {
  const groups = new Map<string, Sample[]>();
  for (const sample of isRace ? samples : [])
    if (!groups.get(sample.who)?.push(sample)) groups.set(sample.who, [sample]);
  return [...groups].sort((a, b) => b[1].length - a[1].length);
}

export function outcomeText(who: string): string {
  return who ? `${who} first` : 'nobody';
}

export function measureText({ isTime }: Pick<Measure, 'isTime'>, value: number): string {
  if (value === Infinity) return 'never';
  return isTime ? clockText(value) : amountText(value);
}

/** Only all is 100%, and only none is 0%. */
export function shareText(count: number, total: number): string {
  const percent = Math.round((1000 * count) / total) / 10;
  if (percent === 100 && count < total) return '>99.9%';
  return percent === 0 && count > 0 ? '<0.1%' : `${percent}%`;
}

export function passedText({ seeds, failedSeeds, hasChecks }: Survey): string {
  const all = `${seeds} ${seeds === 1 ? 'seed' : 'seeds'}`;
  if (!hasChecks) return `Played ${all}; the scenario checks nothing.`;
  const passed = seeds - failedSeeds.size;
  return `${passed} of ${all} passed (${shareText(passed, seeds)})${passed < seeds ? `; ${seeds - passed} FAILED` : ''}.`;
}
