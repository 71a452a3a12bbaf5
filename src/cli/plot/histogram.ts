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
import { nameOf } from '../common/variants.js';
import { pageSvg, runColour } from './page.js';
import { type Block, element, LEFT, label, px, RIGHT, roundStep, stack, timeStep, tooltip, WIDTH } from './svg.js';

/** A page of more is too long to read; the plot says how many it left out. */
const MAX_PLOTTED = 12;
const MAX_BINS = 60;
const HEIGHT = 96;
const MAX_BAR_WIDTH = 64;
/** The bar of the waits that gave up stands apart, at the right. */
const NEVER_WIDTH = 60;

/** The bars that all the runs of one measure share. */
interface Bins {
  count: number;
  /** `count` for a wait that gave up. */
  indexOf(value: number): number;
  /** The left edge and the width of a bar. */
  place(index: number): [x: number, width: number];
  x(value: number): number;
  ticks: number[];
}

/** A histogram of each number that varies, with a panel for each run, as a self-contained SVG. */
export function histogramSvg(surveys: readonly Survey[], title: string): string {
  const names = [...new Set(surveys.flatMap(({ measures }) => measures.map(({ what }) => what)))];
  const all = names.map((name) =>
    surveys.flatMap(({ measures }, run) => measures.flatMap((it) => (it.what === name ? { ...it, run } : []))),
  );
  const varying = all.filter(
    (each) => new Set(each.flatMap(({ samples }) => samples.map(({ who, value }) => `${who} ${value}`))).size > 1,
  );
  const notes = [
    varying.length < all.length && `Not drawn, because they never vary: ${all.length - varying.length} of the numbers.`,
    varying.length > MAX_PLOTTED && `${varying.length - MAX_PLOTTED} more that vary are not drawn.`,
  ].filter(Boolean);
  const summaries = surveys.map((survey, run) => {
    const [y, tone] = [14 + run * 18, survey.failedSeeds.size > 0 ? 'bad' : 'note'];
    if (surveys.length === 1) return label(passedText(survey), { x: 28, y, class: tone });
    return (
      label(`run ${run + 1}: ${nameOf(survey.choices)}`, { x: 28, y }, 96) +
      label(passedText(survey), { x: WIDTH - 28, y, class: `${tone} end` })
    );
  });
  return pageSvg(title, [
    { height: 13 + surveys.length * 18, markup: summaries.join('\n') },
    ...varying.slice(0, MAX_PLOTTED).map((measures) => section(measures, surveys)),
    { height: notes.length > 0 ? 30 : 0, markup: label(notes.join(' '), { x: 28, y: 10, class: 'note' }) },
  ]);
}

function section(measures: (Measure & { run: number })[], surveys: readonly Survey[]): Block {
  const first = measures[0] as Measure;
  const samples = measures.flatMap((measure) => measure.samples);
  const bins = binsOf(samples, first.isTime);
  const outcomes = outcomesOf({ ...first, samples }).map(([who]) => who);
  const fullest = (measure: Measure): number =>
    Math.max(...inBins(measure.samples, bins).map(({ length }) => length)) / measure.samples.length;
  const top = Math.max(...measures.map(fullest));
  const heading =
    element('path', { d: `M28 0H${WIDTH - 28}`, class: 'grid' }) +
    label(first.what, { x: 28, y: 25, class: 'who' }, 105);
  const marks = [...bins.ticks, ...(samples.some(({ value }) => value === Infinity) ? [Infinity] : [])];
  const ticks = marks.map((value) =>
    label(measureText(first, value), { x: bins.x(value), y: 4, class: 'note middle' }),
  );
  const panels = measures.map((measure) => {
    const name = surveys.length > 1 ? `run ${measure.run + 1}` : '';
    return panel(measure, name, bins, top, outcomes);
  });
  return stack([{ height: 42, markup: heading }, ...panels, { height: 26, markup: ticks.join('') }]);
}

/** Values often come in steps, such as ticks or whole hits. A bar is a whole number of those, or the bars would ripple. */
function binsOf(samples: readonly Sample[], isTime: boolean): Bins {
  const values = [...new Set(samples.map(({ value }) => value))].filter(Number.isFinite).sort((a, b) => a - b);
  const [low = 0, high = low] = [values[0], values.at(-1)];
  const gap = values.reduce(
    (least, value, index) => Math.min(least, value - (values[index - 1] ?? -Infinity)),
    high - low || 1,
  );
  const grain = Math.max(gap, 1e-6);
  const size = grain * Math.max(1, Math.ceil((high - low) / grain / MAX_BINS));
  const start = low - grain / 2;
  const count = Math.floor((high - start) / size) + 1;
  const right = RIGHT - (samples.some(({ value }) => value === Infinity) ? NEVER_WIDTH : 0);
  const width = (right - LEFT) / count;
  const barWidth = Math.min(width, MAX_BAR_WIDTH);
  const step = isTime ? timeStep(high - low) : roundStep(high - low);
  const round = Array.from({ length: 11 }, (_, index) => (Math.ceil(low / step) + index) * step);
  return {
    count,
    indexOf: (value) => (value === Infinity ? count : Math.floor((value - start) / size)),
    place: (index) =>
      index === count
        ? [right + NEVER_WIDTH / 3, (NEVER_WIDTH * 2) / 3]
        : [LEFT + (index + 0.5) * width - barWidth / 2, barWidth],
    x: (value) => (value === Infinity ? RIGHT - NEVER_WIDTH / 3 : LEFT + ((value - start) / size) * width),
    ticks: count <= 12 ? values : round.filter((value) => value <= high),
  };
}

function inBins(samples: readonly Sample[], bins: Bins): Sample[][] {
  const filled = Array.from({ length: bins.count + 1 }, (): Sample[] => []);
  for (const sample of samples) filled[bins.indexOf(sample.value)]?.push(sample);
  return filled;
}

/** The bars of a race are stacked by whom it held for. `top` is the share of the samples that fills the height. */
function panel(measure: Measure, name: string, bins: Bins, top: number, outcomes: string[]): Block {
  const total = measure.samples.length;
  const groups: [string, Sample[]][] = measure.isRace ? outcomesOf(measure) : [['', measure.samples]];
  groups.sort(([a], [b]) => outcomes.indexOf(a) - outcomes.indexOf(b));
  const colourOf = (who: string): string => runColour(Math.max(0, outcomes.indexOf(who)) + 1);
  const floors = new Map<number, number>();
  const bars = groups.flatMap(([who, samples]) =>
    inBins(samples, bins).flatMap((held, index) => {
      if (held.length === 0) return [];
      const [x, width] = bins.place(index);
      const height = Math.max(1, (HEIGHT * held.length) / total / top);
      const y = (floors.get(index) ?? HEIGHT) - height;
      floors.set(index, y);
      const { min, max } = spreadOf(held);
      const span = [...new Set([min, max].map((value) => measureText(measure, value)))].join(' to ');
      const text = `${span}${measure.isRace ? ` ${outcomeText(who)}` : ''}: ${held.length} of ${total}, such as seed ${held[0]?.seed}`;
      return element(
        'rect',
        { x: x + 0.5, y, width: width - 1, height, fill: colourOf(who), class: 'bar' },
        tooltip(text),
      );
    }),
  );
  const key = (measure.isRace ? groups.slice(0, 6) : []).flatMap(([who, { length }], row) => [
    element('rect', { x: RIGHT + 16, y: 17 + row * 13, width: 10, height: 10, rx: 2, fill: colourOf(who) }),
    label(`${shareText(length, total)} ${outcomeText(who)}`, { x: RIGHT + 31, y: 26 + row * 13, class: 'small' }, 23),
  ]);
  const { median } = spreadOf(measure.samples);
  const parts = [
    element('rect', { x: LEFT, width: RIGHT - LEFT, height: HEIGHT, class: 'panel' }),
    ...bars,
    element('path', { d: `M${px(bins.x(median))} -5V${HEIGHT}`, stroke: '#1c232d', 'stroke-dasharray': '4 3' }),
    label(`median ${measureText(measure, median)}`, { x: RIGHT + 16, y: 10, class: 'name' }),
    ...key,
    label(name, { x: 28, y: HEIGHT / 2 + 4, class: 'name' }, 16),
    label(shareText(top, 1), { x: LEFT - 8, y: 8, class: 'faint end' }),
    label('0', { x: LEFT - 8, y: HEIGHT, class: 'faint end' }),
  ];
  return { height: HEIGHT + 14, markup: parts.join('\n') };
}
