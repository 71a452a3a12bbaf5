/** Joins the pieces: the connection feeds camera and body, and each frame draws what they and the mirror say. */
import { connect, createBody, createCamera } from 'vitalchart/client';
import { tileAt } from '../shared/map.js';
import type { Report, Scene } from '../shared/messages.js';
import { actionFor, listenToKeys } from './controls.js';
import { showCue, showHud, showLink, showRefusal } from './hud.js';
import { drawStage } from './stage.js';

const connection = connect(`ws://${location.host}/vitalchart`);
const { mirror } = connection;
const camera = createCamera({ motion: matchMedia('(prefers-reduced-motion)').matches ? 0 : 1 });
const body = createBody();
let scene: Scene | undefined;

for (const actor of [camera, body]) {
  mirror.changes$.subscribe((view) => actor.send({ type: 'view', view }));
  mirror.cues$.subscribe((cue) => actor.send({ type: 'cue', cue }));
}
mirror.cues$.subscribe(showCue);
connection.status$.subscribe(showLink);

connection.messages$.subscribe((data) => {
  const report = data as Report;
  if (report.type === 'refused') return showRefusal(report.vetoes);
  // The body knows about blood and water by itself. Mud, and the start of a chase, are this game's own.
  const isInMarsh = tileAt(report.player) === 'marsh';
  if (isInMarsh !== (!!scene && tileAt(scene.player) === 'marsh')) {
    body.send({ type: 'overlay', kind: 'mud', durationMs: isInMarsh ? null : 4000 });
  }
  if (report.guard.mood === 'chasing' && scene?.guard.mood === 'patrolling')
    camera.send({ type: 'shake', kind: 'hit' });
  scene = report;
});

listenToKeys(connection, () => scene);

let lastMs = performance.now();
function frame(nowMs: number): void {
  requestAnimationFrame(frame);
  const elapsedMs = Math.max(0, nowMs - lastMs);
  lastMs = nowMs;
  const view = mirror.view();
  if (!view || !scene) return;
  drawStage(elapsedMs, scene, view, camera.frame(elapsedMs), body.frame(elapsedMs));
  if (mirror.isLive) showHud(view, scene, actionFor(view, scene)?.label);
}
requestAnimationFrame(frame);
