/** Joins the pieces: the connection feeds camera and body, and each frame draws what they and the mirror say. */
import { createBody, createCamera } from 'vitalchart/client';
import { Footsteps } from '../shared/footsteps.js';
import { tileAt } from '../shared/map.js';
import type { Report, Scene } from '../shared/messages.js';
import { type Action, actionsFor, listenToKeys } from './controls.js';
import { log, showHud, showLink, showRefusal } from './hud.js';
import { connectAsAsked } from './link.js';
import { drawStage } from './stage.js';
import { cueWords } from './words.js';

const connection = await connectAsAsked();
const { mirror } = connection;
const camera = createCamera({ motion: matchMedia('(prefers-reduced-motion)').matches ? 0 : 1 });
const body = createBody();
const footsteps = new Footsteps();
let scene: Scene | undefined;
let actions: Action[] = [];

for (const actor of [camera, body]) {
  mirror.changes$.subscribe((view) => actor.send({ type: 'view', view }));
  mirror.cues$.subscribe((cue) => actor.send({ type: 'cue', cue }));
}
mirror.cues$.subscribe((cue) => {
  const view = mirror.view();
  if (view) log(cueWords(cue, view));
});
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

listenToKeys(connection, footsteps, () => actions);

let lastMs = performance.now();
function frame(nowMs: number): void {
  requestAnimationFrame(frame);
  const elapsedMs = Math.max(0, nowMs - lastMs);
  lastMs = nowMs;
  const view = mirror.view();
  if (!view || !scene) return;
  footsteps.record(performance.now(), view);
  const shown = mirror.isPredicting ? footsteps.sceneAfter(scene, view) : scene;
  actions = actionsFor(view, shown, mirror);
  drawStage(elapsedMs, shown, view, mirror.others, camera.frame(elapsedMs), body.frame(elapsedMs));
  if (mirror.isLive) showHud(view, mirror.meta, shown, actions);
}
requestAnimationFrame(frame);
