import { type Block, element, label, stack, tooltip, WIDTH } from './svg.js';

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

/** The blocks under a title, as a self-contained SVG. */
export function pageSvg(title: string, blocks: Block[]): string {
  const { height, markup } = stack([
    { height: 47, markup: label(title, { x: 28, y: 40, class: 'title' }, 82) },
    ...blocks,
  ]);
  const page = [tooltip(title), element('style', {}, STYLE), element('rect', { width: WIDTH, height, fill: '#fff' })];
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}` };
  return `${element('svg', { ...frame, role: 'img', fill: '#1c232d' }, [...page, markup].join('\n'))}\n`;
}

/** Runs count from 1. */
export function runColour(number: number): string {
  return RUN_COLOURS[(number - 1) % RUN_COLOURS.length] ?? '';
}
