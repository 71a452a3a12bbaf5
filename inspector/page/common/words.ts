/** How values read on the page. All of it is plain text, which Preact never parses as markup. */
import type { Command } from '../../../machines/types/commands.js';

/** As `1:02.3`, or `1:01:02.3` from an hour on. */
export function clockText(ms: number): string {
  const tenths = Math.floor(ms / 100);
  const seconds = ((tenths % 600) / 10).toFixed(1).padStart(4, '0');
  const minutes = Math.floor(tenths / 600);
  return minutes < 60
    ? `${minutes}:${seconds}`
    : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${seconds}`;
}

export function spanText(ms: number): string {
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : clockText(ms).slice(0, -2);
}

/** Exact, and as one would type it: `250ms`, `1.5s`. */
function durationText(ms: number): string {
  return Math.abs(ms) < 1000 ? `${numberText(ms)}ms` : `${Number((ms / 1000).toFixed(5))}s`;
}

export function numberText(value: number): string {
  return String(Math.round(value * 100) / 100);
}

/** For a narrow place. A small number keeps its fraction, or 1.5 charges would read as 2. */
export function shortText(value: number): string {
  return Math.abs(value) < 10 ? numberText(value) : String(Math.round(value));
}

/** With enough digits for a slow rate, and for parts to be seen to add up. */
export function exactText(value: number): string {
  return String(Math.abs(value) < 1 ? Number(value.toPrecision(3)) : Number(value.toFixed(3))).replace('-', '−');
}

export function signedText(value: number): string {
  return `${value > 0 ? '+' : ''}${exactText(value)}`;
}

export function countText(count: number): string {
  return count.toLocaleString('en-US');
}

/** The fields of commands, cues and verdicts that are milliseconds. */
const DURATIONS = ['duration', 'cooldown', 'add'];

/** Named fields, as in `amount: 5, kind: fire`. */
export function fieldsText(fields: object): string {
  const show = (name: string, value: unknown): string => {
    if (typeof value === 'number') return DURATIONS.includes(name) ? durationText(value) : numberText(value);
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${show(name, value)}`)
    .join(', ');
}

/** What follows a command's type. One word needs no name: `move sprint`. */
export function detailText({ type: _, ...fields }: Command): string {
  const [first, ...others] = Object.values(fields);
  return typeof first === 'string' && others.length === 0 ? first : fieldsText(fields);
}

/** The class names that apply. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}
