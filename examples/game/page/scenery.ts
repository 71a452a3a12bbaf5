/** Paints what never moves, once. There is nothing of vitalchart in here. */
import { HEIGHT, PLACES, TILE, type Tile, WIDTH } from '../shared/map.js';
import { box, oval, type Pen } from './pen.js';

/** Draws round the centre of a tile. `chance` gives numbers from −1 to 1. */
type Painter = (pen: Pen, chance: () => number) => void;

const HALF = TILE / 2;
const SHADOW = '#0b141240';
const BUILT: Tile[] = ['yard', 'crate', 'apples', 'locker', 'bars', 'cell'];

const square = (pen: Pen, colour: string): void => box(pen, colour, -HALF, -HALF, TILE, TILE);

/** Neighbouring blobs melt into one shape. */
function blob(colour: string, spread: number): Painter {
  return (pen, chance) => {
    const half = HALF + spread + chance();
    box(pen, colour, -half, -half, 2 * half, 2 * half, spread + 8);
  };
}

function tufts(colour: string, height: number): Painter {
  return (pen, chance) => {
    const [x, y] = [chance() * 16, chance() * 16];
    for (const side of [-1, 0, 1]) box(pen, colour, x + side * 3.5, y, 1.8, -height + Math.abs(side) * 3, 1);
  };
}

/** From the bottom up. */
const LAYERS: [Tile[], Painter][] = [
  [['grass', 'tree'], (pen, chance) => oval(pen, '#63995266', chance() * 20, chance() * 20, 22 + chance() * 14, 16)],
  [['grass'], tufts('#7db366', 7)],
  [['grass'], (pen, chance) => chance() > 0.6 && oval(pen, '#f6ecc0', chance() * 20, chance() * 20, 2)],
  [['path', 'start'], blob('#b49b6c', 5)],
  [['path', 'start'], (pen, chance) => oval(pen, '#9d855a', chance() * 18, chance() * 18, 3, 2)],
  [['marsh'], blob('#556b3c', 11)],
  [['marsh'], blob('#57512f', 6)],
  [['marsh'], (pen, chance) => oval(pen, '#46604f', chance() * 12, chance() * 12, 13 + chance() * 5, 7)],
  [['marsh'], tufts('#a3ad5c', 15)],
  [['water'], blob('#cdbb88', 14)],
  [['water'], blob('#62b3c9', 9)],
  [['water'], blob('#3f8fb8', 5)],
  [['water'], (pen, chance) => box(pen, '#ffffff30', chance() * 12 - 8, chance() * 18, 16, 2.5, 2)],
  [BUILT, (pen) => square(pen, '#686c72')],
  [BUILT, (pen, chance) => box(pen, `hsl(215 5% ${48 + chance() * 2}%)`, 1 - HALF, 1 - HALF, TILE - 2, TILE - 2, 4)],
  [['cell'], (pen) => square(pen, '#1a203055')],
  [['cell'], tufts('#b9a45a', 8)],
  [['hut', 'bed'], planks],
  [['wall', 'crate', 'locker'], (pen) => box(pen, SHADOW, 5 - HALF, 8 - HALF, TILE, TILE, 3)],
  [['wall'], wall],
  [['bars'], bars],
  [['crate'], crate],
  [['apples'], apples],
  [['locker'], locker],
  [['bed'], bed],
  [['tree'], (pen) => oval(pen, SHADOW, 5, 9, 34)],
  [['tree'], tree],
];

function planks(pen: Pen, chance: () => number): void {
  square(pen, '#7c5533');
  for (let y = -HALF; y < HALF; y += 12) box(pen, `hsl(29 42% ${48 + chance() * 3}%)`, -HALF, y, TILE, 11);
}

function wall(pen: Pen, chance: () => number): void {
  square(pen, '#2f343d');
  for (const [row, split] of [18, 32, 22].entries()) {
    const y = row * 16 + 1 - HALF;
    box(pen, `hsl(220 12% ${28 + chance() * 3}%)`, 1 - HALF, y, split - 2, 14, 3);
    box(pen, `hsl(220 12% ${28 + chance() * 3}%)`, 1 - HALF + split, y, TILE - split - 2, 14, 3);
  }
}

function bars(pen: Pen): void {
  for (let x = 4 - HALF; x < HALF; x += 12) box(pen, '#20242b', x, -HALF, 4, TILE - 4, 2);
  for (const y of [-20, 12]) box(pen, '#333944', -HALF, y, TILE, 5);
}

function crate(pen: Pen): void {
  box(pen, '#6f4b28', -23, -23, 46, 46, 3);
  for (const x of [-18, -5.5, 7]) box(pen, '#b3834a', x, -18, 11, 36, 1);
}

function apples(pen: Pen): void {
  oval(pen, SHADOW, 3, 5, 24);
  oval(pen, '#c99a58', 0, 0, 24);
  oval(pen, '#5d3d1f', 0, 0, 20);
  for (let index = 0; index < 7; index++) {
    const [x, y] = index === 6 ? [0, 0] : [12 * Math.cos(index * 1.05), 12 * Math.sin(index * 1.05)];
    oval(pen, '#e5423a', x, y, 6.5);
    oval(pen, '#ffb3a0', x - 2, y - 2, 1.8);
  }
}

function locker(pen: Pen): void {
  box(pen, '#17494d', -22, -HALF, 44, TILE, 3);
  box(pen, '#3aa39d', -18, -20, 36, 40, 2);
  for (const y of [-13, -7, -1]) box(pen, '#17494d', -11, y, 22, 3, 1);
  box(pen, '#f3efe2', 10, 6, 3, 9, 1);
}

function bed(pen: Pen): void {
  box(pen, '#553620', -23, -20, 56, 40, 4);
  box(pen, '#f3efe2', -20, -17, 50, 34, 4);
  box(pen, '#b8484c', -4, -17, 34, 34, 3);
}

function tree(pen: Pen, chance: () => number): void {
  const [x, y, radius] = [chance() * 4, chance() * 4, 31 + chance() * 4];
  oval(pen, '#1d3d2b', x, y, radius);
  oval(pen, `hsl(${135 + chance() * 12} 34% 27%)`, x - 3, y - 4, radius * 0.78);
  oval(pen, '#ffffff12', x - 7, y - 9, radius * 0.42);
}

/** The whole map, with `margin` of forest round it, at `scale` pixels to the unit. */
export function paintScenery(margin: number, scale: number): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.width = (WIDTH + 2 * margin) * scale;
  canvas.height = (HEIGHT + 2 * margin) * scale;
  const pen = canvas.getContext('2d') as Pen;
  let seed = 1;
  const chance = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 1_073_741_823 - 1;
  };
  const paint = (painter: Painter, x: number, y: number): void => {
    pen.setTransform(scale, 0, 0, scale, (margin + x) * scale, (margin + y) * scale);
    painter(pen, chance);
  };
  for (let y = -margin; y <= HEIGHT + margin; y += TILE) {
    for (let x = -margin; x <= WIDTH + margin; x += TILE) paint(tree, x + chance() * 10, y + chance() * 10);
  }
  paint(() => box(pen, '#57894a', HALF, HALF, WIDTH - TILE, HEIGHT - TILE), 0, 0);
  for (const [tiles, painter] of LAYERS) {
    for (const { tile, x, y } of PLACES) if (tiles.includes(tile)) paint(painter, x, y);
  }
  return canvas;
}
