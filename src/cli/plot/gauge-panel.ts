import type { TimelineEntry } from '../../testing/scenario/timeline.js';
import { amountText } from '../common/amount.js';
import { clockText } from '../common/clock.js';
import { gaugeOf } from '../common/timeline-text.js';
import type { Lane } from './lanes.js';
import { type Block, element, LEFT, label, px, RIGHT, type TimeAxis, tooltip } from './svg.js';

/** A value of a gauge at which a state is entered or left. */
export interface Threshold {
  value: number;
  text: string;
  isExit: boolean;
  /** If it follows a maximum that moves: its share of that, and the run whose maximum it is. */
  share?: number;
  number?: number | undefined;
}

/** One gauge of one character in one run. */
export interface Curve extends Lane {
  colour: string;
}

/** The kinds of number that get a panel. */
export const GROUPS = ['gauges', 'stats'] as const;
export type Group = (typeof GROUPS)[number];

/** One gauge or stat of one character, in every run that has it. */
export interface Series {
  group: Group;
  gauge: string;
  min: number;
  max: number;
  thresholds: Threshold[];
  curves: Curve[];
}

const LABEL_HEIGHT = 12;

/** Whether a gauge's maximum differs between samples. */
export function maxMoves(entries: readonly TimelineEntry[], gauge: string): boolean {
  return new Set(entries.flatMap(({ maxima }) => maxima?.[gauge] ?? [])).size > 1;
}

/** Draws a gauge over time with its thresholds, its maximum if that moves, and a dot wherever its region changes state. A stat has a dot at each change. */
export function gaugePanel({ group, gauge, min, max, thresholds, curves }: Series, axis: TimeAxis): Block {
  const valueAt = (entry: TimelineEntry): number => entry[group]?.[gauge] ?? min;
  const isStat = group === 'stats';
  const alone = curves.find(({ number }) => number === undefined);
  const top = curves
    .flatMap(({ entries }) => entries)
    .reduce((highest, entry) => Math.max(highest, valueAt(entry), entry.maxima?.[gauge] ?? min), max);
  const shown = thresholds.filter(({ value }) => value >= min && value <= top).sort((a, b) => b.value - a.value);
  const height = Math.max((alone ? 104 : 168) / (isStat ? 2 : 1), shown.length * (LABEL_HEIGHT + 2));
  const y = (value: number): number => height - (height * (value - min)) / (top - min || 1);
  const pointOf = (entry: TimelineEntry): [number, number] => [axis.x(entry.atMs), y(valueAt(entry))];
  const lineOf = ({ entries, endMs }: Curve): string =>
    `${trace(entries, pointOf, isStat || gauge === 'health')}H${px(axis.x(endMs))}`;
  const shareLine = ({ entries, endMs }: Curve, share: number): string => {
    const samples = entries.filter(({ maxima }) => maxima);
    const path = trace(samples, ({ atMs, maxima }) => [axis.x(atMs), y((maxima?.[gauge] ?? max) * share)]);
    return `${path}H${px(axis.x(endMs))}`;
  };
  const levelLine = ({ value, share, number }: Threshold): string => {
    const curve = curves.find((it) => it.number === number);
    return share === undefined || !curve ? `M${LEFT} ${px(y(value))}H${RIGHT}` : shareLine(curve, share);
  };

  const dotsOf = ({ entries, colour }: Curve): string[] => {
    const dots = new Map<number, string>();
    for (const entry of entries) {
      const change = isStat
        ? entry.type === 'stat' && entry.stat === gauge && `${amountText(entry.from)} → ${amountText(entry.to)}`
        : entry.type === 'changed' &&
          gaugeOf(entry.region) === gauge &&
          `${entry.from} → ${entry.to} at ${amountText(valueAt(entry))}`;
      if (!change) continue;
      const [cx, cy] = pointOf(entry);
      const text = `${clockText(entry.atMs)}: ${change}`;
      dots.set(
        px(cx),
        element('circle', { cx, cy, r: 3.2, fill: '#fff', stroke: colour, class: 'dot' }, tooltip(text)),
      );
    }
    // Beyond this they would only hide the line.
    return dots.size <= 80 ? [...dots.values()] : [];
  };

  const parts = [
    element('rect', { x: LEFT, width: RIGHT - LEFT, height, class: 'panel' }),
    element('path', { d: axis.ticksMs.map((ms) => `M${px(axis.x(ms))} 0v${height}`).join(''), class: 'grid' }),
    ...(alone
      ? [element('path', { d: `${lineOf(alone)}V${height}H${LEFT}Z`, fill: alone.colour, opacity: '0.09' })]
      : []),
    ...thresholdMarks(shown, y, height, levelLine),
    ...curves
      .filter(({ entries }) => maxMoves(entries, gauge))
      .map((curve) =>
        element(
          'path',
          { d: shareLine(curve, 1), ...strokeOf(curve), fill: 'none', opacity: '0.55', class: 'max' },
          tooltip(`maximum of ${gauge}`),
        ),
      ),
    ...curves.map((curve) =>
      element('path', { d: lineOf(curve), ...strokeOf(curve), class: 'gauge', 'data-gauge': gauge }),
    ),
    ...curves.flatMap(dotsOf),
    label(gauge, { x: 28, y: height / 2 + 4, ...(alone && { fill: alone.colour }), class: 'name' }, 14),
    label(amountText(top), { x: LEFT - 8, y: 8, class: 'faint end' }),
    label(amountText(min), { x: LEFT - 8, y: height, class: 'faint end' }),
  ];
  return { height: height + 22, markup: parts.join('\n') };
}

/** Runs after the first are dashed, so that a curve that lies on another does not hide it. */
export function strokeOf({ colour, number = 1 }: Pick<Curve, 'colour' | 'number'>): Record<string, string> {
  const dashes = number > 1 && ['9 4', '2.5 3.5', '5 9'][(number - 2) % 3];
  return { stroke: colour, ...(dashes && { 'stroke-dasharray': dashes }) };
}

/** The path through the entries. What a step did is a jump; what time did is a slope, unless `onlyJumps`. */
function trace(
  entries: TimelineEntry[],
  pointOf: (entry: TimelineEntry) => [number, number],
  onlyJumps = false,
): string {
  // However long the scenario, each half pixel keeps its first, lowest, highest and last value.
  const columns: { x: number; ys: number[]; isJump: boolean }[] = [];
  for (const entry of entries) {
    const [x, y] = pointOf(entry);
    const column = columns.at(-1);
    if (!column || x - column.x >= 0.5)
      columns.push({ x, ys: [y, y, y, y], isJump: onlyJumps || entry.step !== undefined });
    else column.ys = [column.ys[0] ?? y, Math.min(column.ys[1] ?? y, y), Math.max(column.ys[2] ?? y, y), y];
  }
  const isLevel = (index: number): boolean => {
    const ys = columns.slice(index - 1, index + 2).flatMap((column) => column.ys.map(px));
    return index > 0 && ys.every((y) => y === ys[0]);
  };
  const moves = columns
    .filter((_, index) => !isLevel(index))
    .map(({ x, ys, isJump }, index) => {
      const [first, ...rest] = ys.map(px).filter((y, at, all) => y !== all[at - 1]);
      const start = index === 0 ? `M${px(x)} ${first}` : isJump ? `H${px(x)}V${first}` : `L${px(x)} ${first}`;
      return start + rest.map((y) => `V${y}`).join('');
    });
  return moves.join('');
}

/** Lines across the panel, from the top down, with labels in the margin that are pushed apart until they fit. */
function thresholdMarks(
  thresholds: Threshold[],
  y: (value: number) => number,
  height: number,
  lineOf: (threshold: Threshold) => string,
): string[] {
  let previous = Number.NEGATIVE_INFINITY;
  return thresholds.flatMap((threshold, index) => {
    const { value, text, isExit } = threshold;
    const lowest = height - (thresholds.length - 1 - index) * LABEL_HEIGHT;
    previous = Math.min(lowest, Math.max(y(value), previous + LABEL_HEIGHT));
    const d = `${lineOf(threshold)}l12 ${px(previous - y(value))}`;
    return [
      element('path', { d, class: isExit ? 'threshold exit' : 'threshold' }),
      label(text, { x: RIGHT + 16, y: previous + 3.5, class: isExit ? 'faint' : 'small' }, 26),
    ];
  });
}
