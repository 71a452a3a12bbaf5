import { own } from '../../../machines/engine/basics/own.js';
import type { TimelineEntry } from '../../testing/scenario/timeline.js';
import { printable } from '../common/terminal.js';
import { commandText, failureText, fieldsText, untilText, verdictText } from '../common/timeline-text.js';
import { nameOf, type Run } from '../common/variants.js';

type Cell = string | number | undefined;

const COLUMNS = ['seconds', 'step', 'who', 'type', 'subject', 'from', 'to', 'detail'];

/** The values of a character that have a column for each name. */
const GROUPS = ['gauges', 'stats', 'effects'] as const;
type Column = [group: (typeof GROUPS)[number], name: string];

/** The timeline as CSV lines: a row for each entry, and a column for each gauge, stat and effect. Several runs get a column `run`. */
export function csvLines(runs: readonly Run[]): string[] {
  const entries = runs.flatMap(({ result }) => result.timeline);
  const columns = GROUPS.flatMap((group) =>
    [...new Set(entries.flatMap((entry) => Object.keys(entry[group] ?? {})))].map((name): Column => [group, name]),
  );
  const lead = (cell: string): Cell[] => (runs.length > 1 ? [cell] : []);
  const rows = runs.flatMap(({ choices, result }) =>
    result.timeline.map((entry) => [...lead(nameOf(choices)), ...cellsOf(entry, columns)]),
  );
  // Prefixed, so that a need called `step` or `type` has a column of its own.
  const header = [...lead('run'), ...COLUMNS, ...columns.map((column) => column.join('.'))];
  return [header, ...rows].map(csvText);
}

export function csvText(row: readonly Cell[]): string {
  return row.map(cellText).join(',');
}

function cellsOf(entry: TimelineEntry, columns: readonly Column[]): Cell[] {
  const { subject, from, to, detail } = describe(entry);
  const values = columns.map(
    ([group, name]) => own(entry[group] ?? {}, name) ?? (group === 'effects' && entry.gauges ? 0 : undefined),
  );
  const seconds = Number((entry.atMs / 1000).toFixed(6));
  return [seconds, entry.step, entry.who, entry.type, subject, from, to, detail, ...values];
}

function describe(entry: TimelineEntry): { subject?: string; from?: Cell; to?: Cell; detail?: string } {
  switch (entry.type) {
    case 'spawn':
      return { detail: fieldsText(entry.states) };
    case 'rejoin':
      return { detail: fieldsText({ awayMs: entry.awayMs, ...entry.states }) };
    case 'until':
      return {
        subject: untilText(entry.expected),
        detail: fieldsText({ tookMs: entry.tookMs, ...(entry.metBy && { metBy: entry.metBy }) }),
      };
    case 'send':
    case 'request':
      return { subject: commandText(entry.command), detail: verdictText(entry.verdict) };
    case 'changed':
      return { subject: entry.region, from: entry.from, to: entry.to };
    case 'cue': {
      const { type, id: _id, age: _age, ...fields } = entry.cue;
      return { subject: type, detail: fieldsText({ ...fields, ...entry.dose }) };
    }
    case 'reaction':
      return { subject: entry.reaction, detail: `${commandText(entry.command)}: ${verdictText(entry.verdict)}` };
    case 'stat':
      return { subject: entry.stat, from: entry.from, to: entry.to };
    case 'addSpot':
    case 'removeSpot':
      return { subject: entry.spot };
    case 'veto':
      return { subject: entry.gate, detail: entry.reason };
    case 'lift':
      return { subject: entry.gate };
    case 'standIn':
      return { subject: entry.standIn.id, detail: fieldsText(entry.standIn) };
    case 'dealt':
      return { detail: String(entry.amount) };
    case 'failed':
      return { subject: entry.failure.path, detail: failureText(entry.failure) };
    default:
      return {};
  }
}

function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // A spreadsheet runs text that starts like a formula. In some locales it starts a new cell after a semicolon.
  const text = printable(cell).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
