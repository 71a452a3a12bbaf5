/** Lays out one region with dagre, for the page and for the SVG export alike. */
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import type { ChartRegion, ChartTransition } from './types.js';

export const STATE_FONT = 11;
export const GUARD_FONT = 10;
export const STATE_HEIGHT = 17;
export const LINE_HEIGHT = 11;
/** Where the transitions start that apply in any state. No state can have this name. */
export const ANY = '*';

interface Point {
  x: number;
  y: number;
}

/** Boxes are given by their centre. */
interface Box extends Point {
  width: number;
  height: number;
}

export interface StateBox extends Box {
  name: string;
  /** The transitions that stay in this state, and their lines of text if guards are shown. */
  transitions: ChartTransition[];
  lines: string[];
}

/** All the transitions from one state to another. */
export interface Arrow {
  path: string;
  head: string;
  label: Box;
  transitions: ChartTransition[];
  lines: string[];
}

export interface RegionLayout {
  region: ChartRegion;
  left: number;
  top: number;
  width: number;
  height: number;
  states: StateBox[];
  arrows: Arrow[];
}

/** An estimate on the wide side, for any sans-serif font: the export has no browser to measure with. */
export function textWidth(text: string, fontSize: number): number {
  const ems = [...text].map((letter) => (/[ijlrtf .]/.test(letter) ? 0.33 : /[mwA-Z&]/.test(letter) ? 0.77 : 0.6));
  return Math.ceil(ems.reduce((sum, em) => sum + em, 0) * fontSize);
}

/** A command's guard is named after it, as in `mayTie`, so the guard alone says enough. */
export function labelOf({ guard, event }: ChartTransition): string {
  return guard ?? event;
}

/** Downward or across, whichever takes less room. */
export function layOutRegion(region: ChartRegion, showsGuards: boolean): RegionLayout {
  const down = layOut(region, showsGuards, 'TB');
  const sideways = layOut(region, showsGuards, 'LR');
  const room = ({ width, height }: RegionLayout): number =>
    Math.max(width, 80) * (height + 25) * Math.sqrt(width + 150);
  return room(sideways) < room(down) ? sideways : down;
}

function layOut(region: ChartRegion, showsGuards: boolean, rankdir: 'TB' | 'LR'): RegionLayout {
  const linesOf = (transitions: ChartTransition[]): string[] =>
    showsGuards ? [...new Set(transitions.map(labelOf))] : [];
  const widest = (lines: string[]): number => Math.max(0, ...lines.map((line) => textWidth(line, GUARD_FONT)));
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const nodesep = rankdir === 'LR' && !showsGuards ? 3 : 6;
  const ranksep = (rankdir === 'LR' ? 20 : 15) * (showsGuards ? 1.8 : 1);
  graph.setGraph({ rankdir, nodesep, edgesep: 8, ranksep, marginx: 1, marginy: 1 });

  // The initial state comes first, so that dagre breaks each cycle on the way back to it.
  const hasAny = region.transitions.some(({ from }) => from === null);
  const names = [...new Set([region.initial, ...region.states.map(({ name }) => name), ...(hasAny ? [ANY] : [])])];
  const nodeOf = (name: string | null): string => `n${names.indexOf(name ?? ANY)}`;
  const pairs = new Map<string, ChartTransition[]>();
  for (const transition of region.transitions) {
    const key = `${nodeOf(transition.from)} ${nodeOf(transition.to ?? transition.from)}`;
    pairs.set(key, [...(pairs.get(key) ?? []), transition]);
  }
  const states = names.map((name) => {
    const transitions = pairs.get(`${nodeOf(name)} ${nodeOf(name)}`) ?? [];
    const lines = linesOf(transitions).map((line) => `↻ ${line}`);
    const width = Math.max(name === ANY ? 10 : textWidth(name, STATE_FONT), widest(lines)) + 12;
    const height = STATE_HEIGHT + (lines.length > 0 ? lines.length * LINE_HEIGHT + 2 : 0);
    graph.setNode(nodeOf(name), { width, height });
    return { name, transitions, lines, width, height };
  });
  // dagre fans arrows out in the reverse of the order in which it gets them.
  const isFan = region.transitions.every(({ from, to }) => from === null || to === null);
  const arrows = (isFan ? [...pairs].reverse() : [...pairs]).flatMap(([key, transitions]) => {
    const [from, to] = key.split(' ') as [string, string];
    if (from === to) return [];
    const lines = linesOf(transitions);
    const size = { width: showsGuards ? widest(lines) + 4 : 0, height: lines.length * LINE_HEIGHT };
    graph.setEdge(from, to, { ...size, labelpos: 'c' });
    return [{ from, to, transitions, lines, size }];
  });

  layout(graph);
  const placed = arrows.map(({ from, to, transitions, lines, size }) => {
    const { points = [], x = 0, y = 0 } = graph.edge(from, to);
    const label = { ...size, x, y };
    return { transitions, lines, label, ...curveThrough(showsGuards ? across(label, points, rankdir) : points) };
  });
  // dagre's own size leaves out arrows that swing wide of every box.
  const bends = arrows.flatMap(({ from, to }): Point[] => graph.edge(from, to).points ?? []);
  const left = Math.min(0, ...bends.map(({ x }) => x - 1));
  const top = Math.min(0, ...bends.map(({ y }) => y - 1));
  const { width = 0, height = 0 } = graph.graph();
  return {
    region,
    left,
    top,
    width: Math.ceil(Math.max(width, ...bends.map(({ x }) => x + 1)) - left),
    height: Math.ceil(Math.max(height, ...bends.map(({ y }) => y + 1)) - top),
    states: states.map((state) => {
      const { x = 0, y = 0 } = graph.node(nodeOf(state.name));
      return { ...state, x, y };
    }),
    arrows: placed,
  };
}

/** dagre bends an arrow at the middle of its label. This runs it straight from one side of the label to the other. */
function across(label: Box, points: Point[], rankdir: 'TB' | 'LR'): Point[] {
  const [axis, half] = rankdir === 'LR' ? (['x', label.width / 2 + 4] as const) : (['y', label.height / 2] as const);
  return points.flatMap((point, index) => {
    const previous = points[index - 1];
    if (!previous || Math.abs(point[axis] - label[axis]) > 0.5) return [point];
    const step = Math.sign(point[axis] - previous[axis]) * half;
    return [-step, step].map((offset) => ({ ...point, [axis]: point[axis] + offset }));
  });
}

/** A smooth path along dagre's points, and a triangle at its end. */
function curveThrough(points: Point[]): { path: string; head: string } {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const [before, tip] = points.slice(-2) as [Point, Point];
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const back = (turn: number, length: number): Point => ({
    x: tip.x - length * Math.cos(angle + turn),
    y: tip.y - length * Math.sin(angle + turn),
  });
  const bends = points.slice(1, -1).map((bend, index, all) => {
    const next = all[index + 1];
    return `Q${at(bend)} ${at(next ? { x: (bend.x + next.x) / 2, y: (bend.y + next.y) / 2 } : back(0, 3))}`;
  });
  return {
    path: `M${at(points[0] as Point)}${bends.join('')}`,
    head: `M${at(tip)}L${at(back(0.42, 5.5))}L${at(back(-0.42, 5.5))}Z`,
  };
}
