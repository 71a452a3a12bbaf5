import { own } from '../../../machines/engine/basics/own.js';
import type { TimelineEntry } from '../../testing/scenario/timeline.js';
import { clockText } from '../common/clock.js';
import { commandText, failureText, reactionText, untilText, verdictText } from '../common/timeline-text.js';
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
    const { x, width } = boxOf(fromMs, toMs, axis);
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

/** A lane for each effect and run, with a box for as long as the effect lasts. */
export function effectLanes(lanes: Lane[], axis: TimeAxis): Block[] {
  const effects = new Set(lanes.flatMap(({ entries }) => entries.flatMap(({ effects }) => Object.keys(effects ?? {}))));
  return [...effects].flatMap((effect, index) =>
    lanes.map((lane) => {
      const stacksAt = (entry?: TimelineEntry): number =>
        (entry?.type !== 'leave' && own(entry?.effects ?? {}, effect)) || 0;
      const changes = lane.entries.filter((entry, at, all) => stacksAt(entry) !== stacksAt(all[at - 1]));
      const boxes = new Map<number, string>();
      for (const [at, entry] of changes.entries()) {
        const stacks = stacksAt(entry);
        if (stacks === 0) continue;
        const toMs = changes[at + 1]?.atMs ?? lane.endMs;
        const { x, width } = boxOf(entry.atMs, toMs, axis);
        const count = stacks > 1 ? ` ×${stacks}` : '';
        const text = tooltip(`${effect}${count}: ${clockText(entry.atMs)} to ${clockText(toMs)}`);
        const box = element(
          'rect',
          { x, y: 3, width, height: 14, rx: 3, fill: FILLS.at(-1 - (index % 8)) ?? '' },
          text,
        );
        boxes.set(
          Math.round(x),
          box + (count && width > 22 ? label(count, { x: x + width / 2, y: 14, class: 'state middle' }) : ''),
        );
      }
      return railLane(laneName(effect, lane), [...boxes.values()]);
    }),
  );
}

/** A lane for each reaction and run, with a mark for each command that it sent to the character. */
export function reactionLanes(lanes: Lane[], axis: TimeAxis): Block[] {
  const sent = lanes.map(({ entries }) => entries.filter((entry) => entry.type === 'reaction'));
  return [...new Set(sent.flat().map(({ reaction }) => reaction))].flatMap((reaction) =>
    lanes.map((lane, run) => {
      const marks = new Map<string, string>();
      const texts = new Map<string, string[]>();
      for (const entry of sent[run]?.filter((it) => it.reaction === reaction) ?? []) {
        const [x, kind] = [axis.x(entry.atMs), entry.verdict.ok ? ('done' as const) : ('refused' as const)];
        const key = `${Math.round(x)} ${kind}`;
        const lines = [...(texts.get(key) ?? []), reactionText(entry)].slice(0, 3);
        texts.set(key, lines);
        marks.set(
          key,
          element(
            'path',
            { d: `M${px(x)} 10${SHAPES[kind]}`, class: kind },
            tooltip(`${clockText(entry.atMs)}: ${lines.join('; ')}`),
          ),
        );
      }
      const where = label(reaction.split('.').slice(-2).join('.'), { x: RIGHT + 16, y: 14, class: 'faint' }, 23);
      return railLane(
        laneName(`↳ ${reaction.split('.')[reaction.startsWith('damage.') ? 2 : 1] ?? reaction}`, lane) + where,
        [...marks.values()],
      );
    }),
  );
}

function railLane(name: string, marks: string[]): Block {
  return {
    height: HEIGHT,
    markup: [name, element('path', { d: `M${LEFT} 10H${RIGHT}`, class: 'grid' }), ...marks].join('\n'),
  };
}

/** Wide enough to be seen, however short the time. */
function boxOf(fromMs: number, toMs: number, axis: TimeAxis): { x: number; width: number } {
  const width = Math.max(axis.x(toMs) - axis.x(fromMs), 2);
  return { x: Math.min(axis.x(fromMs), RIGHT - width), width };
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
