/** Reads rules for a command, and prints their warnings on stderr. */

import { VitalchartError } from '../../../machines/engine/basics/error.js';
import { type RulesInput, resolveProfile, resolveRules } from '../../../machines/rules/resolve.js';
import { warningsAsWritten } from '../../../machines/rules/warnings.js';
import type { Rules } from '../../../machines/schema/schema.js';
import { type RulesWithFiles, readPresetOrFile } from '../../files/rules-file.js';
import { warningsIn } from '../../files/warnings.js';
import { UsageError } from './failure.js';
import { type Setting, withSettings } from './set-flag.js';
import { printable } from './terminal.js';

/** One command may read a file several times. */
const printed = new Set<string>();

function print(line: string): void {
  if (!printed.has(line)) process.stderr.write(`${printable(line)}\n`);
  printed.add(line);
}

export function warnOf(read: RulesWithFiles): void {
  for (const { file, line, column, message } of warningsIn(read))
    print(`${file}:${line}:${column}: warning: ${message}`);
}

/** For a file that has changed: what is still wrong is said again. */
export function warnAgainOf(read: RulesWithFiles): void {
  printed.clear();
  warnOf(read);
}

/** The rules of a preset or a file. */
export function readAndWarn(source: string): Rules {
  const read = readPresetOrFile(source);
  warnOf(read);
  return read.rules;
}

/** Warns of what `--set` adds to the warnings of a scenario's rules. */
export function warnOfSettings(scenario: Record<string, unknown>, settings: readonly Setting[]): void {
  if (settings.length === 0) return;
  const messagesOf = ({ rules, profiles = {} }: Record<string, unknown>, given: readonly Setting[]): string[] => {
    const ofProfiles = Object.entries(profiles as object).map(([name, each]) => [
      `profiles.${name}.`,
      resolveProfile(resolveRules(rules as RulesInput), each),
    ]);
    return [['', rules], ...ofProfiles].flatMap(([prefix, each]) =>
      warningsAsWritten(
        each as RulesInput,
        (path) => given.find((it) => it.path === prefix + path.join('.'))?.value,
      ).map(({ message }) => prefix + message),
    );
  };
  try {
    const before = messagesOf(scenario, []);
    for (const message of messagesOf(withSettings(scenario, settings), settings))
      if (!before.includes(message)) print(`--set: warning: ${message}`);
  } catch (error) {
    // Rules that do not load are refused where they are played.
    if (!(error instanceof VitalchartError || error instanceof UsageError)) throw error;
  }
}
