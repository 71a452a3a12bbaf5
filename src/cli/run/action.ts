import { existsSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseDuration } from '../../../machines/engine/basics/duration.js';
import { quote } from '../../../machines/engine/basics/error.js';
import { type DataFile, readDataFile } from '../../files/data-file.js';
import { playChecked } from '../../testing/scenario/play.js';
import { UsageError } from '../common/failure.js';
import { wholeNumber } from '../common/flag-values.js';
import { surveyOf } from '../common/survey.js';
import { jsonLines, printable, printLines } from '../common/terminal.js';
import { timelineLines } from '../common/timeline-text.js';
import {
  identityOf,
  nameOf,
  naming,
  placedFailureText,
  type Run,
  type Variant,
  variantsOf,
} from '../common/variants.js';
import { histogramSvg } from '../plot/histogram.js';
import { plotSvg } from '../plot/plot.js';
import { csvLines } from './csv.js';
import { withProgress } from './progress.js';
import { faultLines, surveyCsv, surveyLines, surveyReport } from './survey-report.js';
import { differingRows, tableLines } from './table.js';

/** The flags of `vitalchart run`. */
export interface RunOptions {
  rules?: string[];
  set?: string[];
  seed?: string;
  seeds?: string;
  json?: boolean;
  csv?: boolean;
  every?: string;
  plot?: string;
}

const MAX_SEEDS = 100_000;

/** Plays a scenario file under each choice of rules, prints the result and sets the exit status. */
export function run(file: string, options: RunOptions): void {
  const sampleEveryMs = options.every === undefined ? undefined : periodOf(options.every);
  const seeds = options.seeds === undefined ? undefined : wholeNumber('--seeds', options.seeds, 1, MAX_SEEDS);
  if (options.seed?.trim() === '') throw new UsageError('--seed takes a number or text; got nothing');
  if (options.plot !== undefined) checkPlotFile(options.plot);
  const data = readDataFile(file);
  const variants = variantsOf(data, options);
  const faults = seeds ? runSeeds(data, variants, seeds, options) : runOnce(data, variants, sampleEveryMs, options);
  for (const line of faults) process.stderr.write(`${printable(line)}\n`);
}

/** Gives the lines that tell of failures. */
function runOnce(
  data: DataFile,
  variants: Variant[],
  sampleEveryMs: number | undefined,
  options: RunOptions,
): string[] {
  const runs = variants.map((variant) => play(data, variant, sampleEveryMs));
  if (options.plot !== undefined) write(options.plot, plot(data, runs));
  process.exitCode = runs.every(({ result }) => result.passed) ? 0 : 1;
  printLines(options.json ? jsonLines(reportOf(runs)) : options.csv ? csvLines(runs) : textLines(runs));
  return runs.flatMap(({ choices, result }) =>
    result.failures.map(
      (failure) => placedFailureText(data, failure) + (runs.length > 1 ? ` with ${nameOf(choices)}` : ''),
    ),
  );
}

function runSeeds(data: DataFile, variants: Variant[], seeds: number, options: RunOptions): string[] {
  const surveys = withProgress(seeds * variants.length, (done) =>
    variants.map((variant) =>
      surveyOf(variant, seeds, (seed, onReading) => {
        const choices = [...variant.choices, { what: 'seed', text: String(seed) }];
        const result = naming(choices, () =>
          data.check(() => playChecked({ ...variant.scenario, seed }, {}, onReading)),
        );
        done();
        return result;
      }),
    ),
  );
  if (options.plot !== undefined) write(options.plot, histogramSvg(surveys, titleOf(data, variants)));
  process.exitCode = surveys.every(({ failedSeeds }) => failedSeeds.size === 0) ? 0 : 1;
  printLines(options.json ? jsonLines(surveyReport(surveys)) : options.csv ? surveyCsv(surveys) : surveyLines(surveys));
  return surveys.flatMap((survey) => faultLines(data, survey));
}

/** Before play, which may be long. */
function checkPlotFile(file: string): void {
  // This also keeps `--plot scenario.yaml` from overwriting the scenario.
  if (!/\.svg$/i.test(file))
    throw new UsageError(`--plot writes SVG, so its file must end in .svg; got ${quote(file)}`);
  if (!existsSync(dirname(file))) throw new UsageError(`${file}: cannot write the plot: no such folder`);
}

function play(data: DataFile, variant: Variant, sampleEveryMs: number | undefined): Run {
  const result = naming(variant.choices, () => data.check(() => playChecked(variant.scenario, { sampleEveryMs })));
  return { ...variant, result };
}

function periodOf(text: string): number {
  const ms = parseDuration(text);
  if (!ms) throw new UsageError(`--every takes a duration above 0, such as 500ms or 10s; got ${quote(text)}`);
  return ms;
}

function textLines(runs: Run[]): string[] {
  const { scenario, result } = runs[0] as Run;
  return runs.length > 1 ? tableLines(runs, scenario.about) : timelineLines(result, scenario.about);
}

function reportOf(runs: Run[]): unknown {
  const results = runs.map(({ result }) => result);
  if (results.length === 1) return results[0];
  return {
    passed: results.every(({ passed }) => passed),
    differences: differingRows(results),
    runs: runs.map((each) => ({ ...identityOf(each), ...each.result })),
  };
}

/** Plays again with samples of its own, so that `--plot` does not change what is printed. */
function plot(data: DataFile, runs: Run[]): string {
  const { characters } = (runs[0] as Run).scenario;
  const durationMs = Math.max(...runs.map(({ result }) => result.durationMs));
  const samples = Math.min(1400, 50_000 / characters.length);
  const sampled = runs.map((each) => {
    const { tick } = each.scenario.rules;
    return play(data, each, Math.max(1, Math.ceil(durationMs / samples / tick)) * tick);
  });
  return plotSvg(sampled, titleOf(data, runs));
}

function titleOf(data: DataFile, variants: Variant[]): string {
  return variants[0]?.scenario.about?.trim().split('\n')[0] || basename(data.file);
}

function write(file: string, text: string): void {
  try {
    writeFileSync(file, text);
  } catch (error) {
    throw new UsageError(`${file}: cannot write the plot: ${(error as Error).message}`);
  }
}
