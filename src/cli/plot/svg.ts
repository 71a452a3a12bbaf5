import { printable } from '../common/terminal.js';

/** The page's width, and the span in it that stands for time. */
export const WIDTH = 1000;
export const LEFT = 150;
export const RIGHT = 840;

type Attributes = Record<string, string | number>;

/** A part of the plot, drawn from its own top edge. */
export interface Block {
  height: number;
  markup: string;
}

/** Where a game time falls across the page, and the times that get a grid line. */
export interface TimeAxis {
  endMs: number;
  ticksMs: number[];
  x(atMs: number): number;
}

const SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const HOURS = [1, 2, 3, 6, 12, 24, 48, 120, 240];
const STEPS_MS = [...SECONDS.map((seconds) => seconds * 1000), ...HOURS.map((hours) => hours * 3_600_000)];

/** A round time that cuts a span into at most ten parts. */
export function timeStep(spanMs: number): number {
  return STEPS_MS.find((step) => spanMs / step <= 10) ?? spanMs;
}

/** The same for any other number. */
export function roundStep(span: number): number {
  const power = 10 ** Math.floor(Math.log10(span / 10));
  return power * ([1, 2, 5].find((factor) => span / power / factor <= 10) ?? 10);
}

/** An axis of about ten round steps. A scenario that takes no time is drawn as one second. */
export function timeAxis(durationMs: number): TimeAxis {
  const endMs = durationMs || 1000;
  const stepMs = timeStep(endMs);
  return {
    endMs,
    ticksMs: Array.from({ length: Math.floor(endMs / stepMs) + 1 }, (_, index) => index * stepMs),
    x: (atMs) => LEFT + ((RIGHT - LEFT) * atMs) / endMs,
  };
}

/** A coordinate, to a tenth of a pixel. */
export function px(value: number): number {
  return Math.round(value * 10) / 10;
}

/** Users' text as XML character data, without the characters that XML forbids. */
export function escaped(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** An element. `content` is markup already. */
export function element(name: string, attributes: Attributes, content = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? px(value) : escaped(value)}"`,
  );
  return `<${name}${pairs.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

/** A line of text, cut to `maxLength` characters. */
export function label(text: string, attributes: Attributes, maxLength = 150): string {
  return element('text', attributes, escaped(text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text));
}

/** What a browser shows on hovering over the element that holds it. */
export function tooltip(text: string): string {
  return element('title', {}, escaped(text.slice(0, 300)));
}

/** The blocks, one below the other. */
export function stack(blocks: Block[]): Block {
  let height = 0;
  const groups = blocks.map((block) => {
    const group = element('g', { transform: `translate(0 ${height})` }, block.markup);
    height += block.height;
    return group;
  });
  return { height, markup: groups.join('\n') };
}
