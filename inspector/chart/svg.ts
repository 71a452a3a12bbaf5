import { ANY, GUARD_FONT, LINE_HEIGHT, layOutRegion, type RegionLayout, STATE_FONT, STATE_HEIGHT } from './layout.js';
import { cardSize, GAP, heightOf, PADDING, pack, type Size, TITLE_HEIGHT } from './pack.js';
import type { Chart } from './types.js';

const WIDTH = 1300;
const MARGIN = 10;
const LINE = '#64748b';

/** The whole chart, with every guard, as a picture that needs no style sheet, script or font. */
export function chartSvg({ regions }: Chart): string {
  const layouts = regions.map((region) => layOutRegion(region, true));
  const shelves = pack(layouts, WIDTH);
  const width = Math.max(...shelves.map((shelf) => shelf.width));
  const cards: string[] = [];
  let top = MARGIN;
  for (const shelf of shelves) {
    let x = MARGIN;
    for (const column of shelf.columns) {
      const columnWidth = column.width + (width - shelf.width) / shelf.columns.length;
      let y = top;
      for (const layout of column.cards) {
        const height = cardSize(layout).height + (shelf.height - column.height) / column.cards.length;
        cards.push(tag('g', { transform: move(x, y) }, card(layout, { width: columnWidth, height })));
        y += height + GAP;
      }
      x += columnWidth + GAP;
    }
    top += shelf.height + GAP;
  }
  const size = { width: width + 2 * MARGIN, height: heightOf(shelves) + 2 * MARGIN };
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    'font-family': 'Inter, Helvetica, Arial, sans-serif',
    'text-anchor': 'middle',
    fill: '#0f172a',
  };
  const title = tag('title', {}, 'The statechart of a character');
  return `${tag('svg', root, ['', title, tag('rect', { ...size, fill: '#f1f5f9' }), ...cards, ''].join('\n'))}\n`;
}

function card(layout: RegionLayout, size: Size): string {
  const { region, states, arrows } = layout;
  const guards = (lines: string[], x: number, top: number): string[] =>
    lines.map((line, index) =>
      text(line, { x, y: top + index * LINE_HEIGHT + 9, 'font-size': GUARD_FONT, fill: '#475569' }),
    );
  const drawing = [
    ...arrows.flatMap(({ path, head }) => [
      tag('path', { d: path, fill: 'none', stroke: LINE }),
      tag('path', { d: head, fill: LINE }),
    ]),
    ...arrows.flatMap(({ label, lines }) => [
      tag('rect', { ...corner(label), fill: '#fff' }),
      ...guards(lines, label.x, label.y - label.height / 2),
    ]),
    ...states.flatMap((state) => {
      const box = corner(state);
      const isAny = state.name === ANY;
      const paint =
        state.name === region.initial ? { fill: '#ccfbf1', stroke: '#0d9488' } : { fill: '#f8fafc', stroke: LINE };
      return [
        tag('rect', { ...box, rx: 5, ...paint, ...(isAny && { 'stroke-dasharray': '2 2' }) }),
        text(isAny ? 'any' : state.name, { x: state.x, y: box.y + 12, 'font-size': isAny ? GUARD_FONT : STATE_FONT }),
        ...guards(state.lines, state.x, box.y + STATE_HEIGHT - 1),
      ];
    }),
  ];
  const x = (size.width - layout.width) / 2 - layout.left;
  const y = (size.height + TITLE_HEIGHT - PADDING - layout.height) / 2 - layout.top;
  return [
    tag('rect', { ...size, rx: 6, fill: '#fff', stroke: '#cbd5e1' }),
    text(region.name, { x: 7, y: 14, 'font-size': STATE_FONT, 'font-weight': 'bold', 'text-anchor': 'start' }),
    tag('g', { transform: move(x, y) }, drawing.join('\n')),
  ].join('\n');
}

type Attributes = Record<string, string | number>;

function corner({ x, y, width, height }: Size & { x: number; y: number }): Size & { x: number; y: number } {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function move(x: number, y: number): string {
  return `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
}

function text(content: string, attributes: Attributes): string {
  const escaped = content.replace(/[&<>]/g, (sign) => ({ '&': '&amp;', '<': '&lt;' })[sign] ?? '&gt;');
  return tag('text', attributes, escaped);
}

/** Attributes never hold a user's text. */
function tag(name: string, attributes: Attributes, content = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(1)) : value}"`,
  );
  return content ? `<${name}${pairs.join('')}>${content}</${name}>` : `<${name}${pairs.join('')}/>`;
}
