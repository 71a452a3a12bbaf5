/** Collisions and route finding. vitalchart says how fast; where to is the game's own business. */
import { ahead, angleTo, centreOf, distance, isSolid, type Point, TILE, tileAt } from '../shared/map.js';

const RADIUS = 13;
const SIDES = [-1, 0, 1];
/** Staying put, then straight steps, then diagonal ones. */
const STEPS = SIDES.flatMap((dx) => SIDES.map((dy) => ({ dx, dy }))).sort(
  (a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy),
);

function fits({ x, y }: Point): boolean {
  return SIDES.every((dx) => SIDES.every((dy) => !isSolid({ x: x + dx * RADIUS, y: y + dy * RADIUS })));
}

/** Moves in a direction, and slides along whatever is in the way. */
export function slide(from: Point, angle: number, length: number): Point {
  const to = ahead(from, angle, length);
  return [to, { x: to.x, y: from.y }, { x: from.x, y: to.y }].find(fits) ?? from;
}

/** The guard cannot swim, and keeps out of the hut. */
export function isGuardGround(point: Point): boolean {
  return !isSolid(point) && !['water', 'hut', 'bed'].includes(tileAt(point));
}

function snap({ x, y }: Point): Point {
  return centreOf(Math.floor(x / TILE), Math.floor(y / TILE));
}

/** The direction in which the guard's shortest route starts: a breadth-first search, back from the goal. */
export function headingFor(from: Point, goal: Point): number {
  const here = snap(from);
  const queue = [snap(goal)];
  const seen = new Set<string>();
  for (const tile of queue) {
    for (const { dx, dy } of STEPS) {
      const next = { x: tile.x + dx * TILE, y: tile.y + dy * TILE };
      const isOpen = [next, { x: next.x, y: tile.y }, { x: tile.x, y: next.y }].every(isGuardGround);
      if (!isOpen || seen.has(`${next.x},${next.y}`)) continue;
      if (distance(next, here) === 0) return angleTo(from, tile === queue[0] ? goal : tile);
      seen.add(`${next.x},${next.y}`);
      queue.push(next);
    }
  }
  return angleTo(from, goal);
}
