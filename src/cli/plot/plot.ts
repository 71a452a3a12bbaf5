import { own } from '../../../machines/engine/basics/own.js';
import type { Rules, View } from '../../index.js';
import type { CheckedScenario } from '../../testing/scenario/check.js';
import { clockText } from '../common/clock.js';
import { amountText, summaryText } from '../common/timeline-text.js';
import { nameOf, type Run } from '../common/variants.js';
import { gaugePanel, maxMoves, strokeOf, type Threshold } from './gauge-panel.js';
import { type Lane, stateLanes, stepLane } from './lanes.js';
import { type Block, element, label, px, stack, type TimeAxis, timeAxis, tooltip, WIDTH } from './svg.js';
import { thresholdsOf } from './thresholds.js';

/** A page of more characters is too long to read; the plot says how many it left out. */
const MAX_PLOTTED = 12;

const COLOURS = new Map([
  ['health', '#d1343f'],
  ['stamina', '#16875a'],
  ['hunger', '#c26a0a'],
  ['thirst', '#1f6fd0'],
  ['stress', '#8445c9'],
]);
const OTHER_COLOURS = ['#0d8494', '#b83a86', '#6b7a12', '#4c56c0', '#8a5a35'];
const RUN_COLOURS = ['#1f6fd0', '#d9640a', '#16875a', '#b83a86', '#1c232d', '#8445c9', '#0d8494', '#8a7a12'];

const STYLE = `
text { font: 12px system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif }
.title { font-size: 19px; font-weight: 650 } .who { font-size: 15px; font-weight: 650 } .name { font-weight: 650 }
.small, .faint { font-size: 10.5px; fill: #434c59 } .faint { fill: #6f7987 } .note { fill: #5d6775 }
.state { font-size: 11px; pointer-events: none } .middle { text-anchor: middle } .end { text-anchor: end }
.panel { fill: #f8f9fb } .grid { stroke: #e1e5eb; fill: none } .dot { stroke-width: 1.6 }
.gauge { fill: none; stroke-width: 1.8; stroke-linejoin: round }
.threshold { fill: none; stroke: #7d8794; stroke-width: .8; stroke-dasharray: 5 3 }
.exit { stroke: #a3acb8; stroke-dasharray: 1.5 2.5 }
.done { fill: #434c59 } .refused { stroke: #c9252f; stroke-width: 2 } .failed, .bad { fill: #c9252f }
`;

/** One character in one run. */
interface Track extends Lane {
  view: View;
  rules: Rules;
}

/** Draws the plays of one scenario over each other, as a self-contained SVG. Their results must hold samples. */
export function plotSvg(runs: readonly Run[], title: string): string {
  const axis = timeAxis(Math.max(...runs.map(({ result }) => result.durationMs)));
  const { characters } = (runs[0] as Run).scenario;
  const sections = characters.slice(0, MAX_PLOTTED).map(({ id }, place) => {
    const tracks = runs.map(({ scenario, result }, index) => ({
      view: result.views[place] as View,
      rules: rulesOf(scenario, place),
      entries: result.timeline.filter(({ who, gauges }) => who === id && gauges),
      endMs: result.durationMs || axis.endMs,
      number: runs.length > 1 ? index + 1 : undefined,
    }));
    return section(id, tracks, axis);
  });
  const leftOut = characters.length - sections.length;
  const note = leftOut ? ` ${leftOut} more of the characters are not drawn.` : '';
  const summaries = runs.map(({ choices, result }, index) => {
    const [y, tone] = [61 + index * 18, result.passed ? 'note' : 'bad'];
    const summary = summaryText(result) + (index === runs.length - 1 ? note : '');
    if (runs.length === 1) return label(summary, { x: 28, y, class: tone });
    const stroke = strokeOf({ colour: runColour(index + 1), number: index + 1 });
    return [
      element('path', { d: `M28 ${y - 4}h36`, ...stroke, class: 'gauge' }),
      label(String(index + 1), { x: 84, y, class: 'faint end' }),
      label(nameOf(choices), { x: 94, y }, 84),
      label(summary, { x: WIDTH - 28, y, class: `${tone} end` }),
    ].join('');
  });
  const heading = [label(title, { x: 28, y: 40, class: 'title' }, 82), ...summaries];
  const { height, markup } = stack([{ height: 60 + runs.length * 18, markup: heading.join('\n') }, ...sections]);
  const page = [tooltip(title), element('style', {}, STYLE), element('rect', { width: WIDTH, height, fill: '#fff' })];
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}` };
  return `${element('svg', { ...frame, role: 'img', fill: '#1c232d' }, [...page, markup].join('\n'))}\n`;
}

function rulesOf({ rules, profiles, characters }: CheckedScenario, place: number): Rules {
  const { profile, save } = characters[place] ?? {};
  return own(profiles, (profile === undefined ? save?.profile : profile) ?? '') ?? rules;
}

function runColour(number: number): string {
  return RUN_COLOURS[(number - 1) % RUN_COLOURS.length] ?? '';
}

function section(id: string, tracks: Track[], axis: TimeAxis): Block {
  const namesIn = (group: 'gauges' | 'states'): string[] => [
    ...new Set(tracks.flatMap(({ view }) => Object.keys(view[group]))),
  ];
  const having = (group: 'gauges' | 'states', name: string): Track[] =>
    tracks.filter(({ view }) => Object.hasOwn(view[group], name));
  const valuesOf = (gauge: string): Set<number> =>
    new Set(having('gauges', gauge).flatMap(({ entries }) => entries.map(({ gauges }) => gauges?.[gauge] ?? 0)));
  const moving = namesIn('gauges').filter(
    (gauge) => valuesOf(gauge).size > 1 || tracks.some(({ entries }) => maxMoves(entries, gauge)),
  );
  const still = namesIn('gauges').filter((gauge) => !moving.includes(gauge));
  const entries = tracks.flatMap((track) => track.entries);
  const changed = new Set(entries.flatMap((entry) => (entry.type === 'changed' ? [entry.region] : [])));

  let others = 0;
  const panels = moving.map((gauge) => {
    const colour = COLOURS.get(gauge) ?? OTHER_COLOURS[others++ % OTHER_COLOURS.length] ?? '';
    const curves = having('gauges', gauge).map((track) => ({
      ...track,
      colour: track.number ? runColour(track.number) : colour,
    }));
    const min = Math.min(...curves.map(({ view }) => view.gauges[gauge]?.min ?? 0));
    const max = Math.max(...curves.map(({ view }) => view.gauges[gauge]?.max ?? 0));
    return gaugePanel({ gauge, min, max, curves, thresholds: thresholdsIn(curves, gauge) }, axis);
  });
  const regions = namesIn('states').filter((region) => changed.has(region));
  const lanes = regions.flatMap((region) => stateLanes(region, having('states', region), axis));
  const steps = tracks.flatMap((track) => stepLane(track, axis) ?? []);

  const unchanged = still.map((gauge) => `${gauge} ${[...valuesOf(gauge)].map(amountText)}`).join(', ');
  const heading = [
    element('path', { d: `M28 0H${WIDTH - 28}`, class: 'grid' }),
    label(id, { x: 28, y: 25, class: 'who' }, 24),
    unchanged && label(`unchanged: ${unchanged}`, { x: WIDTH - 28, y: 25, class: 'faint end' }, 130),
  ];
  const ticks = axis.ticksMs.flatMap((ms) => [
    element('path', { d: `M${px(axis.x(ms))} 0v5`, stroke: '#a3acb8' }),
    label(clockText(ms), { x: axis.x(ms), y: 18, class: 'note middle' }),
  ]);
  return stack([
    { height: 42, markup: heading.join('\n') },
    ...panels,
    ...lanes,
    ...steps,
    { height: 42, markup: ticks.join('') },
  ]);
}

/** A threshold that only some runs have is led by their numbers. */
function thresholdsIn(tracks: Track[], gauge: string): Threshold[] {
  const all = tracks.flatMap(({ rules, view, number, entries }) => {
    const thresholds = thresholdsOf(rules, gauge, view.gauges[gauge]?.max ?? 0, maxMoves(entries, gauge));
    return thresholds.map((threshold) => ({ ...threshold, number }));
  });
  return [...new Map(all.map((threshold) => [threshold.text, threshold])).values()].map(({ text, ...threshold }) => {
    const numbers = all.flatMap((other) => (other.text === text ? [other.number] : []));
    return { ...threshold, text: numbers.length === tracks.length ? text : `${numbers}: ${text}` };
  });
}
