import type { TimelineEntry } from '../../testing/scenario/timeline.js';
import { clockText } from '../common/clock.js';
import { commandText, failureText, untilText, verdictText } from '../common/timeline-text.js';
import { type Block, element, LEFT, label, px, RIGHT, type TimeAxis, tooltip } from './svg.js';

const HEIGHT = 20;
const AWAY = '(away)';
const CHARACTER_WIDTH = 6.2;
/** The first is for the state that a region starts in. The next ones deepen, as bands do in the order they are met. */
const FILLS = ['#e9edf2', '#fce7a4', '#f9c58d', '#f3a39a', '#e5a5d3', '#bdb0ef', '#a9cdf3', '#a5e0dc', '#bfe3ae'];

/** One character's timeline in one run. */
export interface Lane {
  entries: TimelineEntry[];
  endMs: number;
  /** The run's number, when there are several. */
  number: number | undefined;
}

/** Draws the states that one region went through, in a lane for each run. A state has one colour in them all. */
export function stateLanes(region: string, lanes: Lane[], axis: TimeAxis): Block[] {
  const states = [...new Set(lanes.flatMap(({ entries }) => spansOf(region, entries).map(({ state }) => state)))];
  return lanes.map((lane) => stateLane(region, lane, states, axis));
}

function laneName(name: string, { number }: Lane): string {
  if (number === undefined) return label(name, { x: 28, y: 14 }, 17);
  return label(name, { x: 28, y: 14 }, 14) + label(String(number), { x: LEFT - 8, y: 14, class: 'faint end' });
}

function spansOf(region: string, entries: TimelineEntry[]): { state: string; fromMs: number }[] {
  const spans: { state: string; fromMs: number }[] = [];
  for (const entry of entries) {
    if (entry.type === 'spawn') spans.push({ state: entry.states[region] ?? '', fromMs: 0 });
    if (entry.type === 'rejoin') spans.push({ state: entry.states[region] ?? '', fromMs: entry.atMs });
    if (entry.type === 'leave') spans.push({ state: AWAY, fromMs: entry.atMs });
    if (entry.type === 'changed' && entry.region === region) spans.push({ state: entry.to, fromMs: entry.atMs });
  }
  return spans;
}

function stateLane(region: string, lane: Lane, states: string[], axis: TimeAxis): Block {
  const spans = spansOf(region, lane.entries);
  const fillOf = (state: string): string =>
    state === AWAY ? '#fff' : (FILLS[state === states[0] ? 0 : 1 + ((states.indexOf(state) - 1) % 8)] ?? '');

  const unlabelled = new Set(spans.map(({ state }) => state));
  const boxes = new Map<string, string>();
  const names: string[] = [];
  spans.forEach(({ state, fromMs }, index) => {
    const toMs = spans[index + 1]?.fromMs ?? lane.endMs;
    const width = Math.max(axis.x(toMs) - axis.x(fromMs), 2);
    const x = Math.min(axis.x(fromMs), RIGHT - width);
    const text = tooltip(`${region} ${state}: ${clockText(fromMs)} to ${clockText(toMs)}`);
    // Keyed by pixel, so that a region that changes a million times does not give a million boxes.
    boxes.set(`${Math.round(x)} ${state}`, element('rect', { x, width, height: HEIGHT, fill: fillOf(state) }, text));
    if (width < state.length * CHARACTER_WIDTH + 8) return;
    names.push(label(state, { x: x + width / 2, y: 14, class: 'state middle' }));
    unlabelled.delete(state);
  });

  const key = [...unlabelled].flatMap((state, index) => [
    element('rect', { x: RIGHT + 16, y: 5 + index * 13, width: 10, height: 10, rx: 2, fill: fillOf(state) }),
    label(state, { x: RIGHT + 31, y: 14 + index * 13, class: 'small' }, 20),
  ]);
  const parts = [laneName(region, lane), ...boxes.values(), ...names, ...key];
  return { height: HEIGHT + 4 + Math.max(0, unlabelled.size - 1) * 13, markup: parts.join('\n') };
}

/** Marks each command, refusal and failed check, with its name where there is room. */
export function stepLane(lane: Lane, axis: TimeAxis): Block | undefined {
  const marks = new Map<string, string>();
  const names: string[] = [];
  const freeFrom = [0, 0];
  for (const entry of lane.entries) {
    const mark = markOf(entry);
    if (!mark) continue;
    const x = axis.x(entry.atMs);
    const [d, text] = [`M${px(x)} 10${SHAPES[mark.kind]}`, tooltip(`${clockText(entry.atMs)}: ${mark.text}`)];
    marks.set(`${Math.round(x)} ${mark.kind}`, element('path', { d, class: mark.kind }, text));
    const row = freeFrom.findIndex((free) => x >= free);
    if (row === -1) continue;
    names.push(
      label(mark.name, { x: x - 4, y: 28 + row * 12, class: mark.kind === 'done' ? 'small' : 'small bad' }, 22),
    );
    freeFrom[row] = x + Math.min(mark.name.length, 22) * CHARACTER_WIDTH + 4;
  }
  if (marks.size === 0) return undefined;
  const rail = element('path', { d: `M${LEFT} 10H${RIGHT}`, class: 'grid' });
  // A refusal or a failure is drawn over an accepted command at the same time.
  const layered = Object.keys(SHAPES).flatMap((kind) =>
    [...marks].flatMap(([key, mark]) => (key.endsWith(kind) ? [mark] : [])),
  );
  const parts = [laneName('steps', lane), rail, ...layered, ...names];
  return { height: freeFrom[1] ? 48 : 36, markup: parts.join('\n') };
}

const SHAPES = { done: 'm0 -4l4 4l-4 4l-4 -4z', refused: 'm-4 -4l8 8m0 -8l-8 8', failed: 'm0 -6l6 11h-12z' };

function markOf(entry: TimelineEntry): { kind: keyof typeof SHAPES; name: string; text: string } | undefined {
  if (entry.type === 'failed') {
    return { kind: 'failed', name: `step ${entry.step} failed`, text: failureText(entry.failure) };
  }
  if (entry.type === 'relog' || entry.type === 'leave' || entry.type === 'rejoin') {
    return { kind: 'done', name: entry.type, text: entry.type };
  }
  if (entry.type === 'until') {
    return { kind: 'done', name: `took ${clockText(entry.tookMs)}`, text: `until ${untilText(entry.expected)}` };
  }
  if (entry.type !== 'send' && entry.type !== 'request') return undefined;
  const command = commandText(entry.command);
  // The type and its first word say most: `move sprint`, `apply poison`.
  const name = /^\w+(?: \w+=[a-z]\w*)?/i.exec(command)?.[0].replace(/ \w+=/, ' ') ?? 'request';
  return { kind: entry.verdict.ok ? 'done' : 'refused', name, text: `${command}: ${verdictText(entry.verdict)}` };
}
