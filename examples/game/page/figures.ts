/** Draws the players and the guard. */
import type { PublicView, View } from 'vitalchart';
import type { BodyFrame } from 'vitalchart/client';
import { ahead, clearSight, PLACES, type Point } from '../shared/map.js';
import { HALF_CONE, type Mood, nameOf, type Pose, type Scene } from '../shared/messages.js';
import { box, oval, type Pen } from './pen.js';
import { asWords } from './words.js';

const SIGNS: Record<Mood, string> = {
  patrolling: '',
  chasing: '!',
  searching: '?',
  grabbing: '!',
  arresting: '',
  dazed: '* * *',
};

/** The states that are written under a player. */
const SIGNED = ['dying', 'dead', 'knockedOut', 'struggling', 'tied', 'sleeping', 'crouching'];

/** Leaves the pen at the figure, facing along x. `stride` swings hands and feet, from −1 to 1. */
function drawFigure(pen: Pen, { x, y, angle }: Pose, coat: string, size: number, stride: number): void {
  oval(pen, '#0b141250', x + 2, y + 4, 17 * size);
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(size, size);
  for (const side of [-1, 1]) {
    oval(pen, '#22262e', 9 * stride * side, 6 * side, 7, 4);
    oval(pen, '#f0c8a0', 4 - 8 * stride * side, 15 * side, 4);
  }
  oval(pen, '#161a20', 0, 0, 11.5, 16.5);
  oval(pen, coat, 0, 0, 10, 15);
  oval(pen, '#f0c8a0', 3, 0, 8);
}

function drawSign(pen: Pen, text: string, { x, y }: Point, colour: string, size = 26, above = 26): void {
  // On a small map, no smaller than can be read.
  const height = Math.max(size, (10 * devicePixelRatio) / pen.getTransform().a);
  Object.assign(pen, { font: `800 ${height}px Inter, system-ui, sans-serif`, textAlign: 'center', lineJoin: 'round' });
  Object.assign(pen, { lineWidth: 5, strokeStyle: '#161a20', fillStyle: colour });
  pen.strokeText(text, x, y - above);
  pen.fillText(text, x, y - above);
}

export function drawGuard(pen: Pen, guard: Scene['guard'], nowMs: number): void {
  const { x, y, angle, mood, range } = guard;
  const colour = ['chasing', 'grabbing', 'arresting'].includes(mood) ? '#ff5a48' : '#ffe58a';
  if (mood !== 'dazed') {
    const light = pen.createRadialGradient(x, y, 0, x, y, range);
    light.addColorStop(0, `${colour}a0`);
    light.addColorStop(1, `${colour}28`);
    pen.fillStyle = light;
    pen.beginPath();
    pen.moveTo(x, y);
    for (let ray = angle - HALF_CONE; ray <= angle + HALF_CONE; ray += 0.02) {
      const end = ahead(guard, ray, clearSight(guard, ray, range));
      pen.lineTo(end.x, end.y);
    }
    pen.fill();
  }
  pen.save();
  const pace = mood === 'chasing' ? 0.02 : mood === 'patrolling' ? 0.007 : 0;
  drawFigure(pen, guard, '#3553a5', 1.15, Math.sin(nowMs * pace));
  oval(pen, '#10141c', 7, 0, 7);
  oval(pen, '#22356e', 1, 0, 9);
  oval(pen, '#ffd479', 6, 0, 2);
  pen.restore();
  drawSign(pen, SIGNS[mood], guard, colour);
}

/** What anyone can see of a player. `drawCoat` adds to the figure, with the pen on it. */
function drawPerson(
  pen: Pen,
  pose: Pose,
  { states, effects }: View | PublicView,
  coat: string,
  nowMs: number,
  drawCoat?: () => void,
): void {
  const { life, gait, posture, bonds, consciousness } = states;
  const stride = gait === 'idle' ? 0 : Math.sin(nowMs * (gait === 'sprint' ? 0.022 : 0.012));
  const writhing = bonds === 'struggling' ? 0.45 * Math.sin(nowMs * 0.03) : 0;
  if (life !== 'alive') oval(pen, '#a0141eb0', pose.x, pose.y + 4, 27, 21);
  const shield = effects.find(({ effect }) => effect === 'gameShield');
  if (shield)
    oval(
      pen,
      `rgb(150 215 255 / ${0.35 + (0.5 * (shield.remaining ?? 0)) / (shield.length ?? 1)})`,
      pose.x,
      pose.y,
      27,
    );
  pen.save();
  drawFigure(pen, { ...pose, angle: pose.angle + writhing }, coat, posture === 'standing' ? 1.05 : 0.82, stride);
  drawCoat?.();
  oval(pen, '#7a4322', 0, 0, 8);
  if (bonds === 'tied' || bonds === 'struggling')
    for (const y of [-13, -8, 6, 11]) box(pen, '#fff3d6', -11, y, 22, 2.5, 1);
  pen.restore();
  const sign = [life, consciousness, bonds, posture].find((state) => SIGNED.includes(state ?? ''));
  if (sign) drawSign(pen, asWords(sign), pose, '#fff', 18, -38);
}

export function drawOther(pen: Pen, pose: Pose, view: PublicView | undefined, nowMs: number): void {
  if (!view) return;
  drawPerson(pen, pose, view, '#7fe0d4', nowMs);
  drawSign(pen, nameOf(view.id), pose, '#7fe0d4', 18, 43);
  const { value = 0, max = 1 } = view.gauges.health ?? {};
  box(pen, '#161a20', pose.x - 24, pose.y - 37, 48, 10, 4);
  box(pen, '#f0645a', pose.x - 22, pose.y - 35, (44 * value) / max, 6, 2);
}

export function drawPlayer(pen: Pen, player: Pose, view: View, { overlays }: BodyFrame, nowMs: number): void {
  const { states, tags } = view;
  const locker = states.hiding === 'hidden' && PLACES.find(({ id }) => id === view.spot);
  if (locker) {
    box(pen, '#0d1418', locker.x - 13, locker.y - 14, 26, 14, 3);
    for (const side of [-5, 5]) oval(pen, '#fff', locker.x + side, locker.y - 7, 3, nowMs % 2500 < 150 ? 0.5 : 3.5);
    return;
  }
  pen.save();
  if (tags.includes('underwater')) {
    const ripple = (nowMs % 1200) / 1200;
    oval(pen, `rgb(255 255 255 / ${0.35 * (1 - ripple)})`, player.x, player.y, 16 + 26 * ripple);
  }
  pen.globalAlpha = tags.includes('underwater') || view.spot !== null ? 0.6 : 1;
  drawPerson(pen, player, view, '#ffc93c', nowMs, () => {
    oval(pen, `rgb(50 110 170 / ${overlays.water * 0.5})`, 0, 0, 10, 15);
    for (const y of [-10, 10]) oval(pen, `rgb(74 56 28 / ${overlays.mud})`, -2, y, 6, 4.5);
    oval(pen, `rgb(190 20 30 / ${Math.min(1, overlays.blood * 3)})`, 3, 10, 4);
  });
  pen.restore();
}
