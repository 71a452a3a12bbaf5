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

/** The shelves of least height that keep the cards in chart order, so that a region is always found in the same place. */
export function pack(cards: readonly RegionLayout[], width: number): Shelf[] {
  const sized = cards.map((card): Column => ({ ...cardSize(card), cards: [card] }));
  const tallest = Math.max(...sized.map(({ height }) => height));
  // `best[n]` holds the first n cards.
  const best: Shelf[][] = [[]];
  for (let start = 0; start < sized.length; start++) {
    for (let stackHeight = 0; stackHeight <= tallest * 1.5; stackHeight += tallest / 20) {
      let columns: Column[] = [];
      for (let end = start + 1; end <= sized.length; end++) {
        columns = withCard(columns, sized[end - 1] as Column, stackHeight);
        const shelf = shelfOf(columns);
        // A card that is too wide by itself still needs a shelf.
        if (shelf.width > width && end > start + 1) break;
        const shelves = [...(best[start] as Shelf[]), shelf];
        const rival = best[end];
        if (!rival || heightOf(shelves) < heightOf(rival)) best[end] = shelves;
      }
    }
  }
  return best[sized.length] as Shelf[];
}

/** Under the last card if that stays within `stackHeight`, or else beside it. */
function withCard(columns: Column[], next: Column, stackHeight: number): Column[] {
  const last = columns.at(-1);
  if (!last || last.height + GAP + next.height > stackHeight) return [...columns, next];
  return columns.with(-1, {
    width: Math.max(last.width, next.width),
    height: last.height + GAP + next.height,
    cards: [...last.cards, ...next.cards],
  });
}

function shelfOf(columns: Column[]): Shelf {
  return {
    columns,
    width: columns.reduce((sum, { width }) => sum + width + GAP, -GAP),
    height: Math.max(...columns.map(({ height }) => height)),
  };
}
