/** What `--seeds` prints. */
import type { DataFile } from '../../files/data-file.js';
import {
  type Measure,
  measureText,
  outcomesOf,
  outcomeText,
  passedText,
  type Sample,
  type Survey,
  shareText,
  spreadOf,
} from '../common/survey.js';
import { identityOf, nameOf, placedFailureText } from '../common/variants.js';
import { csvText } from './csv.js';
import { aligned, shortened } from './table.js';

const HEAD = ['', 'seeds', 'min', '5%', 'median', '95%', 'max'];

/** A table for each variant, all with the same columns. */
export function surveyLines(surveys: readonly Survey[]): string[] {
  const tables = surveys.map((survey) => survey.measures.flatMap((measure) => rowsOf(measure, survey.seeds)));
  const [head, rule, ...lines] = aligned([HEAD], tables.flat()) as [string, string, ...string[]];
  const about = surveys[0]?.scenario.about?.trim().split('\n');
  const blocks = surveys.map((survey, index) => [
    ...(surveys.length > 1 ? [nameOf(survey.choices)] : []),
    head,
    rule,
    ...lines.splice(0, tables[index]?.length),
    '',
    passedText(survey) + (isSameInAll(survey) ? ' The seed made no difference to these numbers.' : ''),
  ]);
  return [...(about ? [about] : []), ...blocks].flatMap((block, index) => (index ? ['', ...block] : block));
}

function rowsOf(measure: Measure, seeds: number): string[][] {
  const row = (what: string, samples: Sample[]): string[] => [
    shortened(what, 72),
    shareText(seedsIn(samples), seeds),
    ...Object.values(spreadOf(samples)).map((value) => measureText(measure, value)),
  ];
  const outcomes = outcomesOf(measure).map(([who, samples]) => row(`  ${outcomeText(who)}`, samples));
  return [row(measure.what, measure.samples), ...outcomes];
}

function seedsIn(samples: readonly Sample[]): number {
  return new Set(samples.map(({ seed }) => seed)).size;
}

function isSameInAll({ seeds, failedSeeds, measures }: Survey): boolean {
  const isSteady = ({ samples }: Measure): boolean => {
    const each = samples.length / seeds;
    return samples.every(({ seed, who, value }, index) => {
      const first = samples[index % each];
      return seed === Math.floor(index / each) + 1 && who === first?.who && value === first.value;
    });
  };
  return seeds > 1 && failedSeeds.size % seeds === 0 && measures.every(isSteady);
}

/** For `--json`, which writes the time of a wait that gave up as null. */
export function surveyReport(surveys: readonly Survey[]): unknown {
  const numbersOf = (samples: Sample[]): object => ({ seeds: seedsIn(samples), ...spreadOf(samples) });
  const reports = surveys.map((survey) => ({
    ...(surveys.length > 1 && identityOf(survey)),
    passed: survey.failedSeeds.size === 0,
    seeds: survey.seeds,
    seedsPassed: survey.seeds - survey.failedSeeds.size,
    measures: survey.measures.map((measure) => ({
      what: measure.what,
      ...numbersOf(measure.samples),
      ...(measure.isRace && {
        outcomes: outcomesOf(measure).map(([who, all]) => ({ who: who || null, ...numbersOf(all) })),
      }),
    })),
    failures: survey.faults.map(({ first, seeds }) => ({ ...first, seeds })),
  }));
  return reports.length > 1 ? { passed: reports.every(({ passed }) => passed), runs: reports } : reports[0];
}

/** A row for each number of each seed. */
export function surveyCsv(surveys: readonly Survey[]): string[] {
  const lead = (cell: string): string[] => (surveys.length > 1 ? [cell] : []);
  const rows = surveys.flatMap(({ choices, measures, failedSeeds }) =>
    measures
      .flatMap((measure) => measure.samples.map((sample) => ({ ...sample, measure })))
      .sort((a, b) => a.seed - b.seed)
      .map(({ seed, rounds, who, value, measure: { what, isTime } }) => [
        ...lead(nameOf(choices)),
        seed,
        String(!failedSeeds.has(seed)),
        what,
        rounds?.join('.'),
        who,
        value === Infinity ? undefined : isTime ? Number((value / 1000).toFixed(6)) : value,
      ]),
  );
  return [[...lead('run'), 'seed', 'passed', 'what', 'round', 'who', 'value'], ...rows].map(csvText);
}

/** Two lines for each check that failed: how, and the command that plays its first seed alone. */
export function faultLines(data: DataFile, { faults, seeds: total, rules, settings }: Survey): string[] {
  const flags = [
    ...(rules === undefined ? [] : ['--rules', rules]),
    ...settings.flatMap(({ path, text }) => ['--set', `${path}=${text}`]),
  ];
  return faults.flatMap(({ first, seeds }) => {
    const command = ['vitalchart', 'run', data.file, ...flags, '--seed', String(seeds[0])].map(shellWord).join(' ');
    return [
      placedFailureText(data, first),
      `  fails under ${seeds.length} of ${total} seeds; replay this one: ${command}`,
    ];
  });
}

function shellWord(word: string): string {
  return /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
