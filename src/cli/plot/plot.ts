import { own } from '../../../machines/engine/basics/own.js';
import type { Rules, View } from '../../index.js';
import type { CheckedScenario } from '../../testing/scenario/check.js';
import { amountText } from '../common/amount.js';
import { clockText } from '../common/clock.js';
import { summaryText } from '../common/timeline-text.js';
import { nameOf, type Run } from '../common/variants.js';
import { GROUPS, type Group, gaugePanel, maxMoves, strokeOf, type Threshold } from './gauge-panel.js';
import { effectLanes, type Lane, reactionLanes, stateLanes, stepLane } from './lanes.js';
import { pageSvg, runColour } from './page.js';
import { type Block, element, label, px, stack, type TimeAxis, timeAxis, WIDTH } from './svg.js';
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
    const [y, tone] = [14 + index * 18, result.passed ? 'note' : 'bad'];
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
  return pageSvg(title, [{ height: 13 + runs.length * 18, markup: summaries.join('\n') }, ...sections]);
}

function rulesOf({ rules, profiles, characters }: CheckedScenario, place: number): Rules {
  const { profile, save } = characters[place] ?? {};
  return own(profiles, (profile === undefined ? save?.profile : profile) ?? '') ?? rules;
}

function section(id: string, tracks: Track[], axis: TimeAxis): Block {
  const namesIn = (group: Group | 'states'): string[] => [
    ...new Set(tracks.flatMap(({ view }) => Object.keys(view[group]))),
  ];
  const having = (group: Group | 'states', name: string): Track[] =>
    tracks.filter(({ view }) => Object.hasOwn(view[group], name));
  const numbers = GROUPS.flatMap((group) =>
    namesIn(group).map((name) => {
      const own = having(group, name);
      const valuesIn = ({ entries }: Track): number[] => [
        ...new Set(entries.map((entry) => entry[group]?.[name] ?? 0)),
      ];
      const values = [...new Set(own.flatMap(valuesIn))];
      const moves =
        group === 'stats'
          ? own.some((track) => valuesIn(track).length > 1)
          : values.length > 1 || own.some(({ entries }) => maxMoves(entries, name));
      return { group, name, own, values, moves };
    }),
  );
  const entries = tracks.flatMap((track) => track.entries);
  const changed = new Set(entries.flatMap((entry) => (entry.type === 'changed' ? [entry.region] : [])));

  let others = 0;
  const panels = numbers
    .filter(({ moves }) => moves)
    .map(({ group, name, own, values }) => {
      const colour = COLOURS.get(name) ?? OTHER_COLOURS[others++ % OTHER_COLOURS.length] ?? '';
      const curves = own.map((track) => ({ ...track, colour: track.number ? runColour(track.number) : colour }));
      if (group === 'stats') {
        const min = values.reduce((least, value) => Math.min(least, value), 0);
        return gaugePanel({ group, gauge: name, min, max: 0, curves, thresholds: [] }, axis);
      }
      const min = Math.min(...curves.map(({ view }) => view.gauges[name]?.min ?? 0));
      const max = Math.max(...curves.map(({ view }) => view.gauges[name]?.max ?? 0));
      return gaugePanel({ group, gauge: name, min, max, curves, thresholds: thresholdsIn(curves, name) }, axis);
    });
  const regions = namesIn('states').filter((region) => changed.has(region));
  const lanes = regions.flatMap((region) => stateLanes(region, having('states', region), axis));
  const steps = tracks.flatMap((track) => stepLane(track, axis) ?? []);

  const unchanged = numbers
    .flatMap(({ name, values, moves }) => (moves ? [] : `${name} ${values.map(amountText)}`))
    .join(', ');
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
    ...effectLanes(tracks, axis),
    ...reactionLanes(tracks, axis),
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
