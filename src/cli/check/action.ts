import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkRules } from '../../testing/checker/check.js';
import type { CheckProgress, Finding } from '../../testing/checker/findings.js';
import { UsageError } from '../common/failure.js';
import { wholeNumber } from '../common/flag-values.js';
import { jsonLines, printLines } from '../common/terminal.js';
import { readAndWarn } from '../common/warn.js';
import { reportLines, scenarioText } from './text.js';

/** The flags of `vitalchart check`. */
export interface CheckFlags {
  out: string;
  json?: boolean;
  together?: string;
  maxStates?: string;
  quiet?: boolean;
}

/** Checks rules, writes a scenario for each finding, prints the result and sets the exit status. */
export function check(source: string, flags: CheckFlags): void {
  const together = countOf('--together', flags.together, 6);
  const maxStates = countOf('--max-states', flags.maxStates, 1e9);
  const rules = readAndWarn(source);
  const result = checkRules(rules, { together, maxStates, onProgress: flags.quiet ? undefined : progressPrinter() });
  if (process.stderr.isTTY && !flags.quiet) process.stderr.write('\r\u001b[K');
  const findings = result.findings.map((finding) => ({ ...finding, file: write(flags.out, finding) }));

  process.exitCode = findings.length > 0 ? 1 : result.clean ? 0 : 3;
  const report = { ...result, findings };
  printLines(flags.json ? jsonLines(report) : reportLines(report, source));
}

function countOf(flag: string, text: string | undefined, max: number): number | undefined {
  return text === undefined ? undefined : wholeNumber(flag, text, 1, max);
}

/** A terminal gets one line that is rewritten; a log gets a line now and then. */
function progressPrinter(): (progress: CheckProgress) => void {
  const { isTTY } = process.stderr;
  let printedAt = -Infinity;
  return ({ groupsDone, groups, states }) => {
    if (performance.now() - printedAt < (isTTY ? 100 : 2000)) return;
    printedAt = performance.now();
    const text = `Explored ${groupsDone} of ${groups} groups, ${states} states`;
    process.stderr.write(isTTY ? `\r${text}\u001b[K` : `${text}\n`);
  };
}

/** Never overwrites: a scenario from an earlier check may have been made into a test. */
function write(folder: string, finding: Finding): string {
  const text = scenarioText(finding.scenario);
  const stem = [finding.kind, ...finding.states.slice(0, 1)].join('-').replaceAll('.', '-');
  try {
    mkdirSync(folder, { recursive: true });
    for (let copy = 1; ; copy++) {
      const file = join(folder, `${stem}${copy > 1 ? `-${copy}` : ''}.yaml`);
      if (!existsSync(file)) writeFileSync(file, text, { flag: 'wx' });
      if (readFileSync(file, 'utf8') === text) return file;
    }
  } catch (error) {
    throw new UsageError(`${folder}: cannot write a finding's scenario: ${(error as Error).message}`);
  }
}
