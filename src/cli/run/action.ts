import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseDuration } from '../../../machines/engine/basics/duration.js';
import { quote } from '../../../machines/engine/basics/error.js';
import { type DataFile, readDataFile } from '../../files/data-file.js';
import { playChecked } from '../../testing/scenario/play.js';
import { UsageError } from '../common/failure.js';
import { jsonLines, printable, printLines } from '../common/terminal.js';
import { timelineLines } from '../common/timeline-text.js';
import { nameOf, naming, placedFailureText, type Run, type Variant, variantsOf } from '../common/variants.js';
import { plotSvg } from '../plot/plot.js';
import { csvLines } from './csv.js';
import { differingRows, tableLines } from './table.js';

/** The flags of `vitalchart run`. */
export interface RunOptions {
  rules?: string[];
  set?: string[];
  json?: boolean;
  csv?: boolean;
  every?: string;
  plot?: string;
}

/** Plays a scenario file under each choice of rules, prints the result and sets the exit status. */
export function run(file: string, options: RunOptions): void {
  const sampleEveryMs = options.every === undefined ? undefined : periodOf(options.every);
  // This also keeps `--plot scenario.yaml` from overwriting the scenario.
  if (options.plot !== undefined && !/\.svg$/i.test(options.plot)) {
    throw new UsageError(`--plot writes SVG, so its file must end in .svg; got ${quote(options.plot)}`);
  }
  const data = readDataFile(file);
  const runs = variantsOf(data, options).map((variant) => play(data, variant, sampleEveryMs));
  if (options.plot !== undefined) write(options.plot, plot(data, runs));

  process.exitCode = runs.every(({ result }) => result.passed) ? 0 : 1;
  printLines(options.json ? jsonLines(reportOf(runs)) : options.csv ? csvLines(runs) : textLines(runs));
  for (const { choices, result } of runs) {
    const name = runs.length > 1 ? ` with ${nameOf(choices)}` : '';
    for (const failure of result.failures)
      process.stderr.write(`${printable(placedFailureText(data, failure) + name)}\n`);
  }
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
    runs: runs.map(({ choices, rules, settings, result }) => ({
      name: nameOf(choices),
      rules,
      set: Object.fromEntries(settings.map(({ path, value }) => [path, value])),
      ...result,
    })),
  };
}

/** Plays again with samples of its own, so that `--plot` does not change what is printed. */
function plot(data: DataFile, runs: Run[]): string {
  const { characters, about } = (runs[0] as Run).scenario;
  const durationMs = Math.max(...runs.map(({ result }) => result.durationMs));
  const samples = Math.min(1400, 50_000 / characters.length);
  const sampled = runs.map((each) => {
    const { tick } = each.scenario.rules;
    return play(data, each, Math.max(1, Math.ceil(durationMs / samples / tick)) * tick);
  });
  return plotSvg(sampled, about?.trim().split('\n')[0] || basename(data.file));
}

function write(file: string, text: string): void {
  try {
    writeFileSync(file, text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UsageError(`${file}: cannot write the plot: ${code === 'ENOENT' ? 'no such folder' : message}`);
  }
}
