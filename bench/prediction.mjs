// How often a client shows the wrong speed, with and without prediction, and what prediction costs in bytes.
// Usage: npm run build && node bench/prediction.mjs. It runs on virtual time, so its figures repeat exactly.
import { gzipSync } from 'node:zlib';
import { createWorld } from 'vitalchart';
import { createMirror } from 'vitalchart/client';
import { predictor } from 'vitalchart/predict';
import { createFeeds } from 'vitalchart/server';
import { build } from 'vite';
import { FRAME_MS, laggyLink, seeded } from '../test/support/laggy-link.mjs';

const PLAY_MS = 300_000;
/** Tiredness changes speed a little at every tick. Under this share, nobody sees a difference. */
const TOLERANCE = 0.02;
/** Each round trip, with the most that jitter adds each way. */
const LINKS = [
  [40, 0],
  [100, 0],
  [100, 10],
  [100, 50],
  [200, 20],
  [400, 40],
];
const KEYS = [
  ...['idle', 'walk', 'walk', 'jog', 'sprint', 'sprint', 'sprint', 'sprint'].map((gait) => ({ type: 'move', gait })),
  ...['crouching', 'standing', 'standing'].map((to) => ({ type: 'posture', to })),
  { type: 'act', action: 'jump' },
];
/** What no client can foresee. */
const BLOWS = [
  { type: 'apply', effect: 'slow', duration: '3s' },
  { type: 'knockDown', duration: '2s' },
  { type: 'adjust', gauge: 'stamina', amount: -40 },
];
const bytes = (texts) => texts.reduce((total, text) => total + text.length, 0);

/** A key every 0.7 s and a blow every 20 s, on average. */
async function play(options, hasBlows) {
  const world = createWorld({ rules: { needs: { hunger: null, thirst: null } } });
  const ada = world.spawn('ada');
  const link = laggyLink({ createFeeds, createMirror }, ada, world, options);
  await link.pass(2000);
  const joining = bytes(link.down.splice(0));
  link.up.length = 0;
  const random = seeded(2);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const [shown, real] = [[], []];
  await link.pass(PLAY_MS, () => {
    if (random() < FRAME_MS / 700) void link.mirror.request(pick(KEYS));
    if (random() < FRAME_MS / 20_000 && hasBlows) ada.send(pick(BLOWS));
    shown.push(link.mirror.view().speed.now);
    real.push(ada.speed());
  });
  // A frame's movement reaches the server one trip later, and is judged by the speed there and then.
  const trip = Math.round((options.roundTripMs + options.jitterMs) / 2 / FRAME_MS);
  const later = real.slice(trip);
  const wrong = later.filter((speed, frame) => Math.abs(speed - shown[frame]) > TOLERANCE * speed).length;
  const [down, up] = [link.down, link.up].map((texts) => Math.round((1000 * bytes(texts)) / PLAY_MS));
  return { wrong: (100 * wrong) / later.length, down, up, joining };
}

console.log('| Round trip | Jitter | Keys: plain | predicted | ratio | With blows: plain | predicted | ratio |');
console.log('|---|---|---|---|---|---|---|---|');
let [plain, predicted] = [];
for (const [roundTripMs, jitterMs] of LINKS) {
  const cells = [];
  for (const hasBlows of [false, true]) {
    plain = await play({ roundTripMs, jitterMs }, hasBlows);
    predicted = await play({ roundTripMs, jitterMs, predictor }, hasBlows);
    const ratio = predicted.wrong / plain.wrong;
    cells.push(...[plain, predicted].map(({ wrong }) => `${wrong.toFixed(2)}%`));
    cells.push(ratio.toFixed(3));
  }
  console.log(`| ${roundTripMs} ms | ${jitterMs} ms | ${cells.join(' | ')} |`);
}

async function bundleKb(code) {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? id : null),
    load: (id) => (id === 'entry' ? code : null),
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [entry],
    build: { write: false, rollupOptions: { input: 'entry' } },
  });
  return (gzipSync(output[0].code).length / 1000).toFixed(1);
}
const from = (name) => JSON.stringify(new URL(`../dist/src/${name}/index.js`, import.meta.url).pathname);
const client = `import { connect } from ${from('client')}; globalThis.connect = connect;`;
const both = `${client} import { predictor } from ${from('predict')}; globalThis.predictor = predictor;`;

console.log('\n| | Plain | Predicted |\n|---|---|---|');
console.log(`| To the client, bytes a second | ${plain.down} | ${predicted.down} |`);
console.log(`| To the server, bytes a second | ${plain.up} | ${predicted.up} |`);
console.log(`| On joining, bytes | ${plain.joining} | ${predicted.joining} |`);
console.log(
  `| Bundle with \`connect\`, minified and gzipped, kB | ${await bundleKb(client)} | ${await bundleKb(both)} |`,
);
