/**
 * Plants each fault of faults.mjs in a temporary copy of the source, and checks that a test of the game rules fails.
 * Arguments keep only the faults whose group or description contains one of them. With `--match`, it only checks that
 * each fault can still be planted.
 */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { faults } from './faults.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const COPIED = ['src', 'machines', 'actors', 'inspector', 'test', 'package.json', 'tsconfig.json', 'vitest.config.js'];
const groups = new Set([...faults.map(({ group }) => group), 'machines/presets', 'machines/catalogue']);
const examples = [...groups].map((group) => `test/${group}.test.ts`);
const generated = ['test/coverage/', 'test/model/'];

/** Gives the title of a test that failed, if one did. Source that does not load is an error, not a catch. */
function firstFailure(copy, files) {
  const report = join(copy, 'report.json');
  rmSync(report, { force: true });
  const vitest = join(root, 'node_modules/vitest/vitest.mjs');
  const options = ['--bail=1', '--maxWorkers=1', '--no-isolate', '--pool=threads', '--reporter=json'];
  const { status, error, stderr } = spawnSync(
    process.execPath,
    [vitest, 'run', ...options, `--outputFile=${report}`, ...files],
    {
      cwd: copy,
      timeout: 600_000,
      killSignal: 'SIGKILL',
    },
  );
  if (status === 0) return undefined;
  const results = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')).testResults : [];
  const failed = results.flatMap((file) => file.assertionResults).find((test) => test.status === 'failed');
  if (failed) return failed.title;
  throw new Error(`The tests did not run: ${error ?? results.find((file) => file.message)?.message ?? stderr}`);
}

/** Why a fault cannot be planted in the source as it is now, if it cannot. */
function whyStale({ group, file, text, replacement }) {
  const path = join(root, file);
  const times = existsSync(path) ? readFileSync(path, 'utf8').split(text).length - 1 : 0;
  if (times !== 1) return `${file} has ${JSON.stringify(text)} ${times} times`;
  if (replacement === text) return 'it changes nothing';
  return existsSync(join(root, `test/${group}.test.ts`)) ? undefined : `there is no test/${group}.test.ts`;
}

/** Gives the title of a test that catches the fault, if one does. */
function plant(copy, { group, file, text, replacement }) {
  const path = join(copy, file);
  const source = readFileSync(path, 'utf8');
  writeFileSync(path, source.split(text).join(replacement));
  try {
    for (const files of [[`test/${group}.test.ts`], examples, generated]) {
      const title = firstFailure(copy, files);
      if (title) return title;
    }
  } finally {
    writeFileSync(path, source);
  }
}

function print(outcome, { group, about }, detail) {
  console.log(`${outcome.padEnd(8)} ${group}: ${about} (${detail})`);
}

function countSurvivors(planted) {
  const copy = mkdtempSync(join(tmpdir(), 'vitalchart-mutants-'));
  try {
    for (const name of COPIED) cpSync(join(root, name), join(copy, name), { recursive: true });
    symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
    const broken = firstFailure(copy, [...examples, ...generated]);
    if (broken) throw new Error(`A test fails with no fault planted: ${broken}`);
    let survivors = 0;
    for (const fault of planted) {
      const title = plant(copy, fault);
      if (!title) survivors++;
      print(title ? 'caught' : 'SURVIVED', fault, title ?? fault.file);
    }
    return survivors;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

const { values, positionals: words } = parseArgs({ options: { match: { type: 'boolean' } }, allowPositionals: true });
const chosen = faults.filter(
  ({ group, about }) => words.length === 0 || words.some((word) => `${group} ${about}`.includes(word)),
);
if (chosen.length === 0) throw new Error(`No fault matches ${words.join(' or ')}`);

const stale = chosen.filter(whyStale);
for (const fault of stale) print('STALE', fault, whyStale(fault));
const matching = chosen.filter((fault) => !stale.includes(fault));
const survivors = values.match ? 0 : countSurvivors(matching);
const outcome = values.match
  ? `${matching.length} match`
  : `${matching.length - survivors} caught, ${survivors} survived`;
console.log(`${chosen.length} faults: ${outcome}, ${stale.length} no longer match`);
process.exitCode = stale.length + survivors === 0 ? 0 : 1;
