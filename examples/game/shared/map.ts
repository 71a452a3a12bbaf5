/** The map, which the server walks on and the page draws. */

/** A place, in the units of `character.speed()`. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export const TILE = 48;

const LEGEND = {
  T: 'tree',
  '#': 'wall',
  '=': 'bars',
  C: 'crate',
  A: 'apples',
  L: 'locker',
  '.': 'grass',
  '@': 'start',
  '-': 'path',
  ',': 'marsh',
  '~': 'water',
  _: 'hut',
  B: 'bed',
  ':': 'yard',
  j: 'cell',
} as const;

export type Tile = (typeof LEGEND)[keyof typeof LEGEND];

const ROWS = [
  'TTTTTTTTTTTTTTTTTTTTTTTTTTTT',
  'TT......T..,,..#############',
  'T.######..,,,,.#::L::::#jjj#',
  'T.#__B_#.,,,,,.#:::::::#jjj#',
  'T.#____#.,,,,,.#:::::::#===#',
  'T.##__##.,,,,,.#:::CC::::::#',
  'T...--...,,,,,-::::CC::::::#',
  'T...-@---,,,,,-::::::::::::#',
  'T.........,,,..#:::::::CC::#',
  'T.T..~~~...,...#L::::::CC::#',
  'T..~~~~~~~.....#:::C:::::::#',
  'T.~~~~~~~~~~..T#:::::::::A:#',
  'T.~~~~~~~~~~~..####::#L#####',
  'T..~~~~~~~~~~~~~...--###...T',
  'TT...~~~~~~~~~~~~..--....T.T',
  'TTTTTTTTTTTTTTTTTTTTTTTTTTTT',
];

export const WIDTH = TILE * (ROWS[0]?.length ?? 0);
export const HEIGHT = TILE * ROWS.length;

const SOLID: readonly Tile[] = ['tree', 'wall', 'bars', 'crate', 'apples', 'locker'];

export function tileAt({ x, y }: Point): Tile {
  const letter = ROWS[Math.floor(y / TILE)]?.[Math.floor(x / TILE)] ?? 'T';
  return LEGEND[letter as keyof typeof LEGEND];
}

export function isSolid(point: Point): boolean {
  return SOLID.includes(tileAt(point));
}

export function centreOf(column: number, row: number): Point {
  return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The shorter way round from one angle to another. */
export function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

export function ahead(from: Point, angle: number, length: number): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

/** How far one can see in a direction, up to `range`. */
export function clearSight(from: Point, angle: number, range: number): number {
  let length = 0;
  while (length < range && !isSolid(ahead(from, angle, length))) length += 4;
  return Math.min(length, range);
}

/** A tile and its centre. The `id` of a locker is also that of its hiding spot. */
export interface Place extends Point {
  readonly id: string;
  readonly tile: Tile;
}

export const PLACES: readonly Place[] = ROWS.flatMap((letters, row) =>
  [...letters].map((_, column) => {
    const centre = centreOf(column, row);
    return { ...centre, id: `${tileAt(centre)}-${column}-${row}`, tile: tileAt(centre) };
  }),
);

export const START = centreOf(5, 7);
export const BED = centreOf(5, 3);
export const CELL = centreOf(25, 3);

const USABLE = PLACES.filter(({ tile }) => tile === 'locker' || tile === 'bed' || tile === 'apples');

/** The locker, bed or apples that someone at this point can use. No wall is thin enough to reach through. */
export function withinReach(point: Point): Place | undefined {
  return USABLE.find((place) => distance(place, point) <= 1.4 * TILE);
}
