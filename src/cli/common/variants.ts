/** The plays that `--rules` and `--set` ask for. */
import type { DataFile } from '../../files/data-file.js';
import { FileError } from '../../files/file-error.js';
import { type CheckedScenario, checkScenario } from '../../testing/scenario/check.js';
import { followRulesFiles } from '../../testing/scenario/file.js';
import type { ScenarioFailure, ScenarioResult } from '../../testing/scenario/timeline.js';
import { pathOfStep } from '../../testing/scenario/unroll.js';
import { clockText } from './clock.js';
import { UsageError } from './failure.js';
import { parseSettings, type Setting, withSettings } from './set-flag.js';
import { failureText } from './timeline-text.js';
import { readAndWarn, warnOf, warnOfSettings } from './warn.js';

/** More would fit neither a table nor a plot. */
const MAX_RUNS = 16;

/** A scenario under one choice of rules and values. */
export interface Variant {
  /** What sets it apart from the others: `--rules`, and each path with several values. */
  choices: { what: string; text: string }[];
  rules: string | undefined;
  settings: Setting[];
  scenario: CheckedScenario;
}

/** A variant that has been played. */
export interface Run extends Variant {
  result: ScenarioResult;
}

/** Every combination, all checked before any is played. */
export function variantsOf(data: DataFile, flags: { rules?: string[]; set?: string[]; seed?: string }): Variant[] {
  const sources = flags.rules ?? [undefined];
  const options = parseSettings(flags.set ?? []);
  const count = options.reduce((product, values) => product * values.length, sources.length);
  if (count > MAX_RUNS) throw new UsageError(`--rules and --set make ${count} runs; the limit is ${MAX_RUNS}`);
  const combinations = options.reduce<Setting[][]>(
    (all, values) => all.flatMap((settings) => values.map((setting) => [...settings, setting])),
    [[]],
  );
  return sources.flatMap((rules) => {
    const given = followRulesFiles(data, rules === undefined ? undefined : readAndWarn(rules), warnOf);
    if (flags.seed !== undefined) given.seed = flags.seed;
    return combinations.map((settings) => {
      const varied = settings.filter((_, index) => options[index]?.length !== 1);
      const choices = varied.map(({ path, text }) => ({ what: path, text }));
      if (sources.length > 1) choices.unshift({ what: 'rules', text: rules ?? '' });
      const scenario = naming(choices, () => data.check(() => checkScenario(withSettings(given, settings))));
      warnOfSettings(given, settings);
      return { choices, rules, settings, scenario };
    });
  });
}

/** `rules=horror gaits.sprint.drain=8`; empty for the only run. */
export function nameOf(choices: Variant['choices']): string {
  return choices.map(({ what, text }) => `${what}=${text}`).join(' ');
}

/** What `--json` says of which run is which. */
export function identityOf({ choices, rules, settings }: Variant): object {
  return { name: nameOf(choices), rules, set: Object.fromEntries(settings.map(({ path, value }) => [path, value])) };
}

/** Adds to an error in a file which of several runs met it. */
export function naming<T>(choices: Variant['choices'], act: () => T): T {
  try {
    return act();
  } catch (error) {
    if (!(error instanceof FileError) || choices.length === 0) throw error;
    throw new UsageError(`${error.message} (with ${nameOf(choices)})`);
  }
}

/** A failure, led by its place in the file. */
export function placedFailureText(data: DataFile, failure: ScenarioFailure): string {
  const { check, path, who, atMs } = failure;
  const { line, column } = data.locate([...pathOfStep(failure), check, path ?? '']);
  return `${data.file}:${line}:${column}: ${failureText(failure)} (${who} at ${clockText(atMs)})`;
}
