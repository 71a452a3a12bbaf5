import { parseDuration } from '../../../machines/engine/basics/duration.js';
import { quote } from '../../../machines/engine/basics/error.js';
import { type RulesInput, resolveRules } from '../../../machines/rules/resolve.js';
import { type DataFile, readDataFile } from '../../files/data-file.js';
import { FileError } from '../../files/file-error.js';
import { type CheckedScenario, checkScenario } from '../../testing/scenario/check.js';
import { followRulesFiles } from '../../testing/scenario/file.js';
import { playChecked } from '../../testing/scenario/play.js';
import { isRange, missedBound } from '../../testing/scenario/range.js';
import { readAs } from '../../testing/scenario/schema.js';
import type { ScenarioFailure } from '../../testing/scenario/timeline.js';
import { within } from '../../testing/scenario/within.js';
import { clockText } from '../common/clock.js';
import { UsageError } from '../common/failure.js';
import { parseSettings, type Setting, withSettings } from '../common/set-flag.js';
import { jsonLines, printLines } from '../common/terminal.js';
import { stepText } from '../common/timeline-text.js';
import { naming, placedFailureText } from '../common/variants.js';
import { readAndWarn, warnOf, warnOfSettings } from '../common/warn.js';
import { digitsOf, REFUSED, search, type Trial } from './search.js';

/** The flags of `vitalchart solve`. */
export interface SolveOptions {
  for: string[];
  between: string[];
  rules?: string[];
  set?: string[];
  json?: boolean;
}

interface Attempt extends Trial {
  /** Why this value could not be played: the rules do not allow it. */
  refusal?: Error;
  failures: ScenarioFailure[];
  checksHeld: number;
  /** How far off its failures were, each as a share of what was expected. */
  distance: number;
}

/** Larger than any setting, and small enough for whole numbers to be exact. */
const MAX_END = 1e15;
const UNITS = Object.entries({ h: 3_600_000, m: 60_000 });

/** Searches for a value that makes a scenario pass, prints the result and sets the exit status. */
export function solve(file: string, options: SolveOptions): void {
  const path = only(options.for, '--for');
  const [low, high] = endsOf(options.between);
  const settings = parseSettings(options.set ?? []).map((values) => only(values, `--set ${values[0]?.path}`));
  const data = readDataFile(file);
  const given = followRulesFiles(data, options.rules && readAndWarn(only(options.rules, '--rules')), warnOf);
  warnOfSettings(given, settings);
  const isTime = options.between.some((text) => typeof readAs('number', text) !== 'number');
  const { solution, trials } = search(
    low,
    high,
    (value) => attempt(data, given, settings, { path, value, text: String(value) }),
    isTime && path !== 'tick' ? tickOf(data, given, settings) : undefined,
  );
  const played = trials.filter(({ refusal }) => !refusal);
  const [nearest] = played.sort(
    (a, b) => b.checksHeld - a.checksHeld || a.distance - b.distance || digitsOf(a.value) - digitsOf(b.value),
  );
  if (!nearest) throw trials[0]?.refusal;

  const show = (value: number): string => (isTime ? timeText(value) : String(value));
  const span = (...ends: number[]): string => `from ${(isTime ? inOneUnit(ends) : ends).join(' to ')}`;
  const tried = played.length;
  const { value, failures } = nearest;
  const report = solution ? { ...solution, path, tried } : { value: null, path, tried, nearest: { value, failures } };
  const hasNoEffect = new Set(played.map((trial) => JSON.stringify(trial.failures))).size === 1;
  const lines = solution
    ? [
        `${path} = ${show(solution.value)}`,
        ...(solution.from < solution.to ? [`Every value tried ${span(solution.from, solution.to)} passes.`] : []),
      ]
    : [
        `Found no ${path} ${span(low, high)} that passes, in ${tried} plays.`,
        hasNoEffect ? 'Every value failed in just the same way:' : `The nearest was ${show(value)}:`,
        ...failures.map((failure) => placedFailureText(data, failure)),
      ];
  process.exitCode = solution ? 0 : 1;
  printLines(options.json ? jsonLines(report) : lines);
}

/** The tick of the rules, which `--set` may change. Other settings may be valid only with the value that is sought. */
function tickOf(data: DataFile, given: Record<string, unknown>, settings: Setting[]): number {
  const ofTick = settings.filter(({ path }) => path === 'tick');
  return data.check(() => within(['rules'], () => resolveRules(withSettings(given, ofTick).rules as RulesInput))).tick;
}

function timeText(ms: number): string {
  return Number.isInteger(ms) && ms >= 0 ? clockText(ms) : inOneUnit([ms]).join();
}

/** Exact times, in the largest unit that suits them all. */
function inOneUnit(timesMs: number[]): string[] {
  const [name, unitMs] = UNITS.find(([, unitMs]) => timesMs.every((ms) => ms % unitMs === 0)) ?? ['s', 1000];
  return timesMs.map((ms) => `${Number((ms / unitMs).toPrecision(15))}${name}`);
}

function only<T>(values: readonly T[], flag: string): T {
  if (values.length !== 1) throw new UsageError(`solve takes one value for ${flag}; got ${values.length}`);
  return values[0] as T;
}

function endsOf(texts: readonly string[]): [number, number] {
  const [low, high] = texts.map((text) => {
    const number = readAs('number', text);
    const end = typeof number === 'number' ? number : parseDuration(text);
    if (end !== undefined && Math.abs(end) <= MAX_END) return end;
    throw new UsageError(`--between takes numbers or durations, such as 0.5 20 or 1s 5m; got ${quote(text)}`);
  });
  if (low === undefined || high === undefined || texts.length > 2) {
    throw new UsageError(`--between takes two values, LOW and HIGH; got ${texts.length}`);
  }
  return low < high ? [low, high] : [high, low];
}

function attempt(data: DataFile, given: Record<string, unknown>, fixed: Setting[], varied: Setting): Attempt {
  const value = Number(varied.value);
  let scenario: CheckedScenario;
  try {
    scenario = data.check(() => checkScenario(withSettings(given, [...fixed, varied])));
  } catch (refusal) {
    if (!(refusal instanceof UsageError || refusal instanceof FileError)) throw refusal;
    return { value, faults: new Set([REFUSED]), refusal, failures: [], checksHeld: 0, distance: 0 };
  }
  const choices = [{ what: varied.path, text: varied.text }];
  const { checks, failures } = naming(choices, () => data.check(() => playChecked(scenario, {})));
  if (checks === 0) throw new UsageError(`${data.file}: the scenario checks nothing, so any value would pass`);
  const misses = failures.map(missOf);
  const distance = misses.reduce((sum, miss) => sum + miss.distance, 0);
  return {
    value,
    faults: new Set(misses.map(({ fault }) => fault)),
    failures,
    checksHeld: checks - failures.length,
    distance,
  };
}

/** Names a failure so that two plays that are wrong in the same direction get the same name. */
function missOf(failure: ScenarioFailure): { fault: string; distance: number } {
  const { check, path, expected, actual } = failure;
  const isNumeric = typeof actual === 'number' && (typeof expected === 'number' || isRange(expected));
  const miss = isNumeric ? missedBound(actual, expected) : undefined;
  const distance = miss ? Math.abs(Number(actual) - miss.bound) / (Math.abs(miss.bound) || 1) : 1;
  // A wait that never ends is one that takes too long.
  const parts = check === 'until' ? ['takes', undefined, 'high'] : [check, path, miss?.side ?? actual];
  return { fault: JSON.stringify([stepText(failure), ...parts]), distance };
}
