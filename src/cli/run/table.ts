/** What differs between several plays of one scenario. */
import type { View } from '../../index.js';
import type { ScenarioResult, TimelineEntry } from '../../testing/scenario/timeline.js';
import { amountText } from '../common/amount.js';
import { clockText } from '../common/clock.js';
import { printable } from '../common/terminal.js';
import { commandText, untilText, verdictText } from '../common/timeline-text.js';
import type { Run } from '../common/variants.js';

/** One fact, with its value in each run. It is null in a run in which it never came about. */
export interface Row {
  what: string;
  values: (string | null)[];
}

/** Rows are grouped in this order. */
const SECTIONS = ['waits', 'changes', 'commands', 'states', 'ends'] as const;
type Facts = Record<(typeof SECTIONS)[number], Map<string, string>>;

/** The facts on which the results do not all agree. */
export function differingRows(results: readonly ScenarioResult[]): Row[] {
  const facts = results.map(factsOf);
  return SECTIONS.flatMap((section) => {
    const names = new Set(facts.flatMap((each) => [...each[section].keys()]));
    const rows = [...names].map((what) => ({ what, values: facts.map((each) => each[section].get(what) ?? null) }));
    // A region that only some runs have is not counted as a different ending.
    const counts = (value: string | null): boolean => section !== 'states' || value !== null;
    return rows.filter(({ values }) => new Set(values.filter(counts)).size > 1);
  });
}

function factsOf({ timeline, views, durationMs }: ScenarioResult): Facts {
  const lead = (who: string | undefined): string => (views.length > 1 ? `${who}: ` : '');
  const gather = (factOf: (entry: TimelineEntry) => [string, string] | false, sum: (all: string[]) => string) => {
    const groups = new Map<string, string[]>();
    for (const entry of timeline) {
      const fact = factOf(entry);
      if (!fact) continue;
      const what = lead(entry.who) + fact[0];
      if (!groups.get(what)?.push(fact[1])) groups.set(what, [fact[1]]);
    }
    return new Map([...groups].map(([what, all]) => [what, sum(all)]));
  };
  const atEnd = (factsIn: (view: View) => [string, string][]): [string, string][] =>
    views.flatMap((view) => factsIn(view).map(([what, value]): [string, string] => [lead(view.id) + what, value]));
  const levels = atEnd(({ gauges }) =>
    Object.entries(gauges).map(([name, { value }]) => [`${name} at the end`, amountText(value)]),
  );
  return {
    waits: gather(
      (entry) =>
        entry.type === 'until' && [`step ${entry.step} until ${untilText(entry.expected)}`, clockText(entry.tookMs)],
      inTurn,
    ),
    changes: gather(
      (entry) => entry.type === 'changed' && [`${entry.region} → ${entry.to}`, clockText(entry.atMs)],
      (times) => (times.length > 1 ? `${times[0]} (${times.length} times)` : `${times[0]}`),
    ),
    commands: gather(
      (entry) =>
        (entry.type === 'send' || entry.type === 'request') && [
          `step ${entry.step} ${commandText(entry.command)}`,
          verdictText(entry.verdict),
        ],
      inTurn,
    ),
    states: new Map(
      atEnd(({ states }) => Object.entries(states).map(([name, state]) => [`${name} ends as`, `${state}`])),
    ),
    ends: new Map([...levels, ['played', clockText(durationMs)]]),
  };
}

/** The results of a repeated step: `3× ok, REFUSED (exhausted)`. */
function inTurn(texts: string[]): string {
  const streaks: { text: string; count: number }[] = [];
  for (const text of texts) {
    const last = streaks.at(-1);
    if (last?.text === text) last.count++;
    else streaks.push({ text, count: 1 });
  }
  return streaks.map(({ text, count }) => (count > 1 ? `${count}× ${text}` : text)).join(', ');
}

/** The table for a terminal, with a column for each run. */
export function tableLines(runs: readonly Run[], about: string | undefined): string[] {
  const head = (runs[0]?.choices ?? []).map(({ what }, row) => [
    what,
    ...runs.map((run) => run.choices[row]?.text ?? ''),
  ]);
  const rows = differingRows(runs.map(({ result }) => result));
  const body = rows.map(({ what, values }) => [
    shortened(what, 72),
    ...values.map((value) => shortened(value ?? '-', 40)),
  ]);
  const foot = ['checks', ...runs.map(({ result }) => checksText(result))];
  return [
    ...(about ? [...about.trim().split('\n'), ''] : []),
    ...aligned(head, [...body, foot]),
    ...(rows.length === 0 ? ['', 'The runs do not differ in their waits, changes of state, verdicts or ends.'] : []),
  ];
}

/** Rows as lines in columns, with a rule under the head. */
export function aligned(head: string[][], body: string[][]): string[] {
  const cells = [...head, ...body].map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const rule = widths.map((width) => '-'.repeat(width));
  return cells.toSpliced(head.length, 0, rule).map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** `passed`, `2 FAILED` or `none`. */
function checksText({ checks, failures }: ScenarioResult): string {
  if (failures.length > 0) return `${failures.length} FAILED`;
  return checks > 0 ? 'passed' : 'none';
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
