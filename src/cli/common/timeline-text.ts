import { own } from '../../../machines/engine/basics/own.js';
import type { Verdict } from '../../index.js';
import { BOUNDS, isRange } from '../../testing/scenario/range.js';
import { isSomeTags } from '../../testing/scenario/some-tags.js';
import type { ScenarioFailure, ScenarioResult, StepPlace, TimelineEntry } from '../../testing/scenario/timeline.js';
import { amountText } from './amount.js';
import { clockText } from './clock.js';
import { cueLine, withFinalHealth, withoutRepeats } from './details-text.js';
import { printable } from './terminal.js';

/** Regions whose changes follow a gauge of another name. */
const GAUGE_OF_REGION = new Map([
  ['life', 'health'],
  ['flashlight', 'battery'],
]);

const BOUND_WORDS = { atLeast: 'at least', above: 'above', atMost: 'at most', below: 'below' };

/** The gauge that a region's changes are shown with. */
export function gaugeOf(region: string): string {
  return GAUGE_OF_REGION.get(region) ?? region;
}

/** The timeline as lines for a terminal, ending with the count of checks. */
export function timelineLines(result: ScenarioResult, about: string | undefined): string[] {
  const hasHealth = withFinalHealth(result.timeline);
  const rows = [...withoutRepeats(result.timeline)].flatMap(([entry, repeats]) => {
    const text = entryText(entry);
    if (text === undefined) return [];
    const health = hasHealth.has(entry) ? readingText(entry, 'health') : '';
    return [{ time: clockText(entry.atMs), who: printable(entry.who ?? ''), text: text + health + repeats }];
  });
  const timeWidth = rows.reduce((width, { time }) => Math.max(width, time.length), 0);
  const whoWidth = rows.reduce((width, { who }) => Math.max(width, Math.min(who.length, 24)), 0);
  const lines = rows.map(({ time, who, text }) => `${time.padStart(timeWidth)}  ${who.padEnd(whoWidth)}  ${text}`);
  const heading = about ? about.trim().split('\n') : [];
  const parts = [heading, lines, [summaryText(result)]].filter((part) => part.length > 0);
  return parts.flatMap((part, index) => (index ? ['', ...part] : part));
}

/** One line on how the checks went. */
export function summaryText({ checks, failures, durationMs }: ScenarioResult): string {
  const played = `Played ${clockText(durationMs)}`;
  if (checks === 0 && failures.length === 0) return `${played}; the scenario checks nothing.`;
  const count = `${checks} ${checks === 1 ? 'check' : 'checks'}`;
  return failures.length ? `${played}: ${failures.length} of ${count} FAILED.` : `${played}: ${count} passed.`;
}

function entryText(entry: TimelineEntry): string | undefined {
  switch (entry.type) {
    case 'send':
    case 'request':
      return `${entry.type} ${commandText(entry.command)}: ${verdictText(entry.verdict)}${entry.problem ? ` ${entry.problem}` : ''}`;
    case 'changed':
      return `  ${entry.region}: ${entry.from} → ${entry.to}${readingText(entry, gaugeOf(entry.region))}`;
    case 'cue':
      return cueLine(entry)?.replace(/^/, '  ');
    case 'reaction':
      return `  ${reactionText(entry)}`;
    case 'stat':
      return `  ${entry.stat}: ${amountText(entry.from)} → ${amountText(entry.to)}`;
    case 'relog':
    case 'leave':
      return entry.type;
    case 'rejoin':
      return entry.awayMs ? `rejoin, ${clockText(entry.awayMs)} away` : 'rejoin';
    case 'until':
      return `until ${untilText(entry.expected)}${entry.metBy?.[1] ? ` (${entry.metBy.join(' and ')} at once)` : ''}: took ${clockText(entry.tookMs)}`;
    case 'addSpot':
    case 'removeSpot':
      return `${entry.type} ${entry.spot}`;
    case 'veto':
      return `veto ${entry.gate}: ${entry.reason}`;
    case 'lift':
      return `lift ${entry.gate}`;
    case 'standIn':
      return `standIn ${fieldsText(entry.standIn)}`;
    case 'dealt':
      return `dealt ${amountText(entry.amount)}`;
    case 'failed':
      return `FAILED ${failureText(entry.failure)}`;
    case 'sample':
      return `  ${fieldsText(entry.gauges ?? {}, (value) => amountText(Number(value)))}`;
    default:
      return undefined;
  }
}

function readingText({ gauges }: TimelineEntry, gauge: string): string {
  const value = gauges && own(gauges, gauge);
  return value === undefined ? '' : ` (${gauge} ${amountText(value)})`;
}

/** `actions.strike sends damage amount=20 by=bob`, with the verdict only if it is a refusal. */
export function reactionText({ reaction, command, verdict }: Extract<TimelineEntry, { type: 'reaction' }>): string {
  const { type, ...fields } = command as Record<string, unknown>;
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && String(value) !== '');
  const text = fieldsText(Object.fromEntries(given), (it) => (typeof it === 'number' ? amountText(it) : valueText(it)));
  return `${reaction} sends ${type} ${text}`.trim() + (verdict.ok ? '' : `: ${verdictText(verdict)}`);
}

/** `move gait=sprint`. A request may be anything at all, and is then shown as JSON. */
export function commandText(command: unknown): string {
  if (typeof command !== 'object' || command === null || !('type' in command)) return JSON.stringify(command);
  const { type, ...fields } = command;
  return `${valueText(type)} ${fieldsText(fields)}`.trim();
}

/** `ok dealt=5`, or `REFUSED (exhausted, tied)`. */
export function verdictText(verdict: Verdict): string {
  if (!verdict.ok) {
    const reasons = verdict.vetoes.map(({ reason, requires }) => (requires ? `${reason}: ${requires}` : reason));
    return `REFUSED (${[...new Set(reasons)].join(', ')})`;
  }
  const { ok: _, ...outcome } = verdict;
  return `ok ${fieldsText(outcome)}`.trim();
}

/** The step, what it expected and what was there. */
export function failureText(failure: ScenarioFailure): string {
  return `${stepText(failure)}: ${faultText(failure)}`;
}

/** `step 3`, or `step 3.1, round 2`. */
export function stepText({ step, inner = [], rounds }: StepPlace): string {
  return `step ${[step, ...inner].join('.')}${rounds ? `, round ${rounds.join('.')}` : ''}`;
}

function faultText({ check, path, expected, actual }: ScenarioFailure): string {
  const difference = `expected ${expectedText(expected)}, actual ${JSON.stringify(actual)}`;
  switch (check) {
    case 'error':
      return `error: ${valueText(actual)}`;
    case 'at':
      return `is due at ${clockText(Number(expected))}, which an earlier \`until\` has waited past`;
    case 'takes':
      return `takes: expected ${expectedText(expected, (ms) => clockText(Number(ms)))}, actual ${clockText(Number(actual))}`;
    case 'until':
      return `gave up waiting for ${path}: ${difference}`;
    case 'cued':
      return `count of such ${path} cues: ${difference}`;
    default: {
      if (path !== undefined) return `${path}: ${difference}`;
      const wanted = check === 'ok' ? 'ok' : `REFUSED${expected === true ? '' : ` (${expected})`}`;
      return `expected ${wanted}, actual ${verdictText(actual as Verdict)}`;
    }
  }
}

/** `states.life=dead`, or `gauges.health.value at most 50`. */
export function untilText(expected: Record<string, unknown>): string {
  return Object.entries(expected)
    .map(
      ([path, value]) => `${path}${isRange(value) || isSomeTags(value) ? ' ' : '='}${expectedText(value, valueText)}`,
    )
    .join(', ');
}

/** A value, a range such as `at least 1 and below 2`, or some tags such as `has tied and lacks dying`. */
function expectedText(expected: unknown, show: (value: unknown) => string = JSON.stringify): string {
  if (isSomeTags(expected))
    return Object.entries(expected)
      .map(([key, tags]) => `${key} ${tags.join(', ')}`)
      .join(' and ');
  if (!isRange(expected)) return show(expected);
  return BOUNDS.flatMap((key) => (key in expected ? [`${BOUND_WORDS[key]} ${show(expected[key])}`] : [])).join(' and ');
}

/** `a=1 b=two`. */
export function fieldsText(fields: object, show: (value: unknown) => string = valueText): string {
  return Object.entries(fields)
    .map(([key, value]) => `${key}=${show(value)}`)
    .join(' ');
}

function valueText(value: unknown): string {
  return typeof value === 'string' && /^[\w.-]+$/.test(value) ? value : JSON.stringify(value);
}
