/** Searches a span of numbers for one that passes, knowing nothing of scenarios. */

/** What came of one value. */
export interface Trial {
  value: number;
  /** Each way in which it failed, such as "step 2 took too long". None if it passed. */
  faults: ReadonlySet<string>;
}

/** The fault of a value that could not be tried, such as a fraction where a whole number is needed. */
export const REFUSED = 'refused';

/** The values that were found to pass, from the lowest to the highest next to it, and the one to use. */
export interface Solution {
  value: number;
  from: number;
  to: number;
}

/** The most trials before the search gives up. */
const MAX_TRIALS = 2000;
/** With no better lead, gaps are split until none is wider than this share of the span. */
const FINEST_SCAN = 1 / 50;
/** Significant digits: of the search, of the ends of a solution, and of a number that counts as round. */
const DIGITS = { search: 12, ends: 6, round: 4 };
/** The engine rounds to this many decimals. */
const DECIMALS = 9;

/**
 * Two neighbours that fail in the same way most likely have only failures between them. Two that do not, such as one
 * too slow and one too fast, are split until they meet. That is bisection where the scenario allows it, and a scan
 * elsewhere. An answer that is a multiple of `unit` is preferred.
 */
export function search<T extends Trial>(
  low: number,
  high: number,
  attempt: (value: number) => T,
  unit?: number,
): { solution: Solution | undefined; trials: T[] } {
  const trials: T[] = [];
  const passes = (value: number): boolean => {
    const trial = attempt(value);
    trials.push(trial);
    trials.sort((a, b) => a.value - b.value);
    return trial.faults.size === 0;
  };
  let hasPassed = [low, high].map(passes).includes(true);
  while (!hasPassed && trials.length < MAX_TRIALS) {
    const value = nextValue(trials, (high - low) * FINEST_SCAN);
    if (value === undefined) break;
    hasPassed = passes(value);
  }
  if (!hasPassed) return { solution: undefined, trials };

  // Both ends of the span may pass with a failure between them, so the middle is tried too.
  const middle = trials.length === 2 ? roundestBetween(low, high, DIGITS.ends) : undefined;
  if (middle !== undefined) passes(middle);
  const start = trials.findIndex(({ faults }) => faults.size === 0);
  const stop = trials.findIndex(({ faults }, index) => index > start && faults.size > 0);
  const valueAt = (index: number): number | undefined => trials[index]?.value;
  const [first, last] = [valueAt(start) as number, valueAt((stop === -1 ? trials.length : stop) - 1) as number];
  const [before, after] = [valueAt(start - 1), valueAt(stop)];
  const [from, to] = [edge(first, before, passes), edge(last, after, passes)];

  // A round end is likely the exact answer, and the values beside it pass only because time is rounded to ticks.
  // That does not hold for an end that is round only because nothing finer could be tried.
  const isExact = (end: number, outward: number): boolean => {
    const beyond = trials[trials.findIndex(({ value }) => value === end) + outward];
    return digitsOf(end) <= DIGITS.round && beyond !== undefined && !beyond.faults.has(REFUSED);
  };
  const byDigits = (values: (number | false | undefined)[]): number[] =>
    values.filter((value) => typeof value === 'number').sort((a, b) => digitsOf(a) - digitsOf(b));
  const inside = roundestBetween(from, to, DIGITS.search);
  const candidates = [...byDigits([isExact(from, -1) && from, isExact(to, 1) && to]), ...byDigits([inside, from, to])];
  const whole = unit ? [...candidates, Math.round((from + to) / 2 / unit) * unit].filter((it) => it % unit === 0) : [];
  const value = [...whole, ...candidates].find(
    (it) => it >= from && it <= to && (it === from || it === to || passes(it)),
  );
  return { solution: { value: value ?? first, from, to }, trials };
}

/** Splits the widest gap that is worth it. Those whose ends share no fault are the most promising, and go first. */
function nextValue(trials: readonly Trial[], finest: number): number | undefined {
  const gaps = trials.slice(1).flatMap((right, index) => {
    const left = trials[index] as Trial;
    const width = right.value - left.value;
    const shared = [...left.faults].filter((fault) => right.faults.has(fault)).length;
    const differs = shared < Math.max(left.faults.size, right.faults.size);
    return differs || width > finest ? [{ left, right, width, isLead: shared === 0 }] : [];
  });
  for (const { left, right } of gaps.sort((a, b) => Number(b.isLead) - Number(a.isLead) || b.width - a.width)) {
    const value = roundestBetween(left.value, right.value, DIGITS.search);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The last value that passes on the way from one that does to one that does not. */
function edge(passing: number, failing: number | undefined, passes: (value: number) => boolean): number {
  if (failing === undefined) return passing;
  const value = roundestBetween(Math.min(passing, failing), Math.max(passing, failing), DIGITS.ends);
  if (value === undefined) return passing;
  return passes(value) ? edge(value, failing, passes) : edge(passing, value, passes);
}

/**
 * The number with the fewest digits strictly between two others, and of those the nearest to the middle. Splitting
 * there tries round answers first, and whole numbers before any fraction.
 */
function roundestBetween(low: number, high: number, maxDigits: number): number | undefined {
  if (low >= high) return undefined;
  for (let power = Math.ceil(Math.log10(high - low)) + 1; power >= -DECIMALS; power--) {
    const value = Number(`${Math.round((low + high) / 2 / 10 ** power)}e${power}`);
    if (value > low && value < high) return digitsOf(value) <= maxDigits ? value : undefined;
  }
  return undefined;
}

/** The count of significant digits. */
export function digitsOf(value: number): number {
  return value.toExponential().replace(/e.*|\D/g, '').length;
}
