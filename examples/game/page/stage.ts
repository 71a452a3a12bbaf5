/** The canvas. The camera actor is made for a first-person view; this is what its numbers mean from above. */
import type { PublicView, View } from 'vitalchart';
import type { BodyFrame, CameraFrame } from 'vitalchart/client';
import { distance, HEIGHT, TILE, turnBetween, WIDTH } from '../shared/map.js';
import type { Pose, Scene } from '../shared/messages.js';
import { drawGuard, drawOther, drawPlayer } from './figures.js';
import type { Pen } from './pen.js';
import { paintScenery } from './scenery.js';

const MARGIN = 5 * TILE;
/** How far the picture leans from the middle of the map toward the player. */
const FOLLOW = 0.12;

const canvas = document.getElementById('stage') as HTMLCanvasElement;
const lens = document.getElementById('lens') as HTMLElement;
const pen = canvas.getContext('2d', { alpha: false }) as Pen;
const scenery = paintScenery(MARGIN, Math.min(2, 1.25 * devicePixelRatio));
let shown: Scene | undefined;

/** Glides toward the server's latest word, and jumps if that is far off. */
function ease<T extends Pose>(from: Pose, to: T, share: number): T {
  if (distance(from, to) > 4 * TILE) return to;
  const turn = turnBetween(from.angle, to.angle);
  return {
    ...to,
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    angle: from.angle + turn * share,
  };
}

export function drawStage(
  elapsedMs: number,
  scene: Scene,
  view: View,
  views: ReadonlyMap<string, PublicView>,
  camera: CameraFrame,
  body: BodyFrame,
): void {
  const share = 1 - Math.exp(-elapsedMs / 45);
  const from = shown ?? scene;
  const player = ease(from.player, scene.player, share);
  const guard = ease(from.guard, scene.guard, share);
  const others = scene.others.map((it) => ease(from.others.find(({ id }) => id === it.id) ?? it, it, share));
  shown = { ...scene, player, guard, others };

  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.resetTransform();
  pen.fillStyle = '#15251d';
  pen.fillRect(0, 0, width, height);

  // A narrower field of view zooms in on the player. Sway, shakes and roll move the picture.
  const fit = Math.min(width / WIDTH, height / HEIGHT);
  const zoom = (fit * 90) / camera.fov;
  pen.translate(
    width / 2 + (player.x - WIDTH / 2) * (1 - FOLLOW) * fit,
    height / 2 + (player.y - HEIGHT / 2) * (1 - FOLLOW) * fit,
  );
  pen.rotate((camera.roll * Math.PI) / 360);
  pen.scale(zoom, zoom);
  pen.translate(camera.x + 3 * camera.yaw - player.x, 3 * camera.pitch - player.y);

  pen.drawImage(scenery, -MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN);
  drawGuard(pen, guard, performance.now());
  for (const other of others) drawOther(pen, other, views.get(other.id), performance.now());
  drawPlayer(pen, player, view, body, performance.now());

  for (const key of ['vignette', 'darkness', 'aberration'] as const)
    lens.style.setProperty(`--${key}`, camera[key].toFixed(2));
  canvas.style.filter = camera.desaturation > 0.01 ? `grayscale(${camera.desaturation.toFixed(2)})` : '';
}
