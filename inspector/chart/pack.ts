/** Fits the regions' cards into a width: shelves, each a row of columns, each a stack of cards. */
import { type RegionLayout, STATE_FONT, textWidth } from './layout.js';

/** A card's title, and the room round its drawing. */
export const TITLE_HEIGHT = 18;
export const PADDING = 5;
export const GAP = 5;

export interface Size {
  width: number;
  height: number;
}

export interface Column extends Size {
  cards: RegionLayout[];
}

export interface Shelf extends Size {
  columns: Column[];
}

export function cardSize({ region, width, height }: RegionLayout): Size {
  return {
    width: Math.max(width, textWidth(region.name, STATE_FONT) + 14) + 2 * PADDING,
    height: height + TITLE_HEIGHT + PADDING,
  };
}

export function heightOf(shelves: readonly Shelf[]): number {
  return shelves.reduce((sum, { height }) => sum + height + GAP, -GAP);
}

/** Places the tallest cards first, and then puts everything as near to chart order as it can. */
export function pack(cards: readonly RegionLayout[], width: number): Shelf[] {
  const shelves: Shelf[] = [];
  for (const card of cards.toSorted((a, b) => b.height - a.height)) {
    if (shelves.some((shelf) => stack(card, shelf, width) || append(card, shelf, width))) continue;
    const size = cardSize(card);
    shelves.push({ ...size, columns: [{ ...size, cards: [card] }] });
  }
  const rank = (column: Column | undefined): number => cards.indexOf(column?.cards[0] as RegionLayout);
  for (const { columns } of shelves) {
    for (const column of columns) column.cards.sort((a, b) => cards.indexOf(a) - cards.indexOf(b));
    columns.sort((a, b) => rank(a) - rank(b));
  }
  return shelves.sort((a, b) => rank(a.columns[0]) - rank(b.columns[0]));
}

function stack(card: RegionLayout, shelf: Shelf, room: number): boolean {
  const { width, height } = cardSize(card);
  const growth = (column: Column): number => Math.max(0, width - column.width);
  const column = shelf.columns.find(
    (it) => it.height + GAP + height <= shelf.height && shelf.width + growth(it) <= room,
  );
  if (!column) return false;
  shelf.width += growth(column);
  column.width += growth(column);
  column.height += GAP + height;
  column.cards.push(card);
  return true;
}

function append(card: RegionLayout, shelf: Shelf, room: number): boolean {
  const size = cardSize(card);
  if (shelf.width + GAP + size.width > room) return false;
  shelf.width += GAP + size.width;
  shelf.columns.push({ ...size, cards: [card] });
  return true;
}
