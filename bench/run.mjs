// Measures vitalchart against two references, in one process, and says which targets hold.
// Usage: npm run bench [-- --quick]. `--quick` leaves out the crowd of 100,000.
import { cpus } from 'node:os';
import { resolveRules } from 'vitalchart';
import { allocatedBy, cpuUs, heapBytes, medianUs, quantile } from './measure.mjs';
import { handWrittenLoop, plainChart } from './references.mjs';
import { COMMANDS, crowd, player, TICK_MS, WORKLOADS } from './workloads.mjs';

const POPULATIONS = process.argv.includes('--quick') ? [1000, 10_000] : [1000, 10_000, 100_000];
/** Long enough for gaits and stamina to spread out, so that thresholds are being crossed. */
const WARM_TICKS = { idle: 100, town: 300, brawl: 60 };
const TICKS = { idle: 6000, town: 600, brawl: 100 };
const show = (value) => (value >= 1000 ? Math.round(value).toLocaleString('en') : String(Number(value.toPrecision(3))));
const row = (...cells) =>
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? show(cell) : cell)).join(' | ')} |`);
const table = (...titles) => console.log(`\n| ${titles.join(' | ')} |\n|${'---|'.repeat(titles.length)}`);

const ROUNDS = 5;
const loopB = handWrittenLoop(10_000);
const costOfB = () => medianUs(20, loopB) / 10_000;

/**
 * CPU µs for each character-tick, wall time of each tick, and the heap that the crowd then holds. B is timed again
 * between rounds, because the speed of a shared machine drifts.
 */
function play(population, workload) {
  const before = heapBytes();
  const people = crowd(population);
  const tick = player(people, workload);
  for (let i = 0; i < WARM_TICKS[workload]; i++) tick();
  // What spawning left behind is not the cost of play.
  heapBytes();
  const times = new Float64Array(TICKS[workload]);
  let [done, total, totalB] = [0, 0, 0];
  for (let round = 1; round <= ROUNDS; round++) {
    total += cpuUs(() => {
      for (; done < (times.length * round) / ROUNDS; done++) {
        const start = performance.now();
        tick();
        times[done] = performance.now() - start;
      }
    });
    totalB += costOfB();
  }
  const cost = total / times.length / population;
  const heap = (heapBytes() - before) / people.characters.length;
  return { cost, againstB: cost / (totalB / ROUNDS), p50: quantile(times, 0.5), p99: quantile(times, 0.99), heap };
}

function reference(make, population, ticks) {
  const tick = make(population);
  for (let i = 0; i < ticks; i++) tick();
  return medianUs(ticks, tick) / population;
}

function operations() {
  const { world, characters } = crowd(10_000);
  const tick = player({ world, characters }, 'town');
  for (let i = 0; i < 100; i++) tick();
  const each = (operation) => medianUs(1, () => characters.forEach(operation)) / characters.length;
  const saves = characters.map((character) => character.save());
  const respawn = (options) =>
    each(({ id }, index) => {
      world.despawn(id);
      world.spawn(id, options(index));
    });
  table('Call', 'µs');
  row(
    '`is`',
    each((character) => character.is('tied')),
  );
  row(
    '`speed`',
    each((character) => character.speed()),
  );
  row(
    '`can`',
    each((character, index) => character.can(COMMANDS[index % COMMANDS.length])),
  );
  row(
    '`view`',
    each((character) => character.view()),
  );
  row(
    '`save`',
    each((character) => character.save()),
  );
  row(
    '`despawn` and `spawn`',
    respawn(() => undefined),
  );
  row(
    '`despawn` and `spawn` from a save',
    respawn((index) => ({ save: saves[index] })),
  );
}

/** The tick in which everyone becomes exhausted: three transitions each. */
function stampede(population) {
  const { world, characters } = crowd(population);
  for (const character of characters) character.send({ type: 'move', gait: 'sprint' });
  world.advance(28_200);
  const start = performance.now();
  world.advance(TICK_MS);
  const ms = performance.now() - start;
  if (!characters.every((character) => character.is('exhausted'))) throw new Error('The crowd did not cross together');
  return ms;
}

/** Heap growth, in bytes for each live character, from the end of the first hour of a day to the end of the last. */
function growthOverADay() {
  const { world, characters } = crowd(1000);
  const heaps = [];
  for (let hour = 0, next = characters.length; hour < 24; hour++) {
    for (let minute = 0; minute < 60; minute++) {
      // 100,800 spawns in the day, each with a far deadline that its despawn must clear.
      for (let i = 0; i < 70; i++, next++) {
        const slot = next % characters.length;
        world.despawn(characters[slot].id);
        characters[slot] = world.spawn(`player${next}`);
        characters[slot].send(COMMANDS[next % COMMANDS.length]);
        characters[slot].send({ type: 'apply', effect: 'infected', duration: next * 1000 });
      }
      world.advance(60_000);
    }
    heaps.push(heapBytes());
  }
  return (heaps.at(-1) - heaps[0]) / world.characters.length;
}

/** An hour in which each of 1,000 prisoners has the same few events, whatever the length of a tick. */
function hourMs(tick) {
  const rules = resolveRules({ tick });
  const once = () => {
    const { world, characters } = crowd(1000, rules);
    for (const character of characters) character.send({ type: 'arrest', duration: '50m' });
    return cpuUs(() => world.advance(3_600_000)) / 1000;
  };
  return quantile(Float64Array.from({ length: 15 }, once), 0.5);
}

function bytesPerRead() {
  const { world, characters } = crowd(100);
  for (const character of characters) character.send({ type: 'move', gait: 'sprint' });
  world.advance(1300);
  return allocatedBy(100_000, (calls) => {
    let total = 0;
    for (let i = 0; i < calls; i++) total += characters[i % 100].is('tied') ? 0 : characters[i % 100].speed();
    return total;
  });
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. The default preset, ${TICK_MS} ms ticks.`);
const a = reference(plainChart, 1000, 10);
const b = reference(() => loopB, 10_000, 500);
// So that the first crowd is not the one that pays for compiling.
play(5000, 'town');
table(
  'Workload',
  'Characters',
  'CPU µs a character-tick',
  'Times B',
  'Tick p50, ms',
  'Tick p99, ms',
  'Heap a character, kB',
);
row('A, a plain chart', 1000, a, a / b, '', '', '');
row('B, a hand-written loop', 10_000, b, 1, '', '', '');
const results = {};
for (const workload of Object.keys(WORKLOADS)) {
  results[workload] = POPULATIONS.map((population) => {
    const result = play(population, workload);
    row(workload, population, result.cost, result.againstB, result.p50, result.p99, result.heap / 1000);
    return result;
  });
}
operations();
table('Become exhausted in one tick', 'That tick, ms', 'µs each');
for (const population of POPULATIONS.slice(0, 2)) {
  const ms = quantile(
    Float64Array.from({ length: 5 }, () => stampede(population)),
    0.5,
  );
  row(population, ms, (ms * 1000) / population);
}

const [town, idle] = [results.town[1], results.idle[1]];
const target = (measure, value, unit, goal, holds) =>
  row(measure, `${show(value)}${unit}`, goal, holds(value) ? 'yes' : '**no**');
table('Measure', 'Result', 'Target', 'Holds');
target('town at 10,000: cheaper than A by', a / town.cost, '×', 'at least 15', (it) => it >= 15);
target('town at 10,000: dearer than B by', town.againstB, '×', 'at most 10, in the long term', (it) => it <= 10);
target('idle: cheaper than A by', a / idle.cost, '×', 'at least 500', (it) => it >= 500);
target('idle: cheaper than B by', 1 / idle.againstB, '×', 'at least 1', (it) => it >= 1);
for (const [index, population] of POPULATIONS.slice(1).entries()) {
  const growth = results.town[index + 1].againstB / results.town[index].againstB;
  target(
    `town: cost a character at ${show(population)}, against a tenth as many`,
    growth,
    '×',
    'at most 1.5',
    (it) => it <= 1.5,
  );
}
target('town at 10,000: p99 tick against the median', town.p99 / town.p50, '×', 'at most 3', (it) => it <= 3);
target('heap a character, in town', town.heap / 1000, ' kB', 'at most 10', (it) => it <= 10);
target(
  'heap growth a character over a day of 100,800 spawns',
  growthOverADay() / 1000,
  ' kB',
  'flat: under 0.5',
  (it) => it < 0.5,
);
target('allocated by `is` and `speed` between ticks', bytesPerRead(), ' B', 'none', (it) => it < 1);
target(
  'an hour of 1 ms ticks, against one of 100 ms ticks',
  hourMs(1) / hourMs(100),
  '×',
  'about 1, not 100',
  (it) => it < 2,
);
