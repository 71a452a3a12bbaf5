// Measures vitalchart against three references, in one process.
// Usage: npm run bench [-- --quick]. `--quick` leaves out the crowd of 100,000.
import { cpus } from 'node:os';
import { city, cityCommand } from './city.mjs';
import { bytesPerRead, growthOverADay, loader, shortTicksAgainstLong, singleCalls, stampede } from './details.mjs';
import { cpuUs, heapBytes, median, medianUs, quantile, row, show, table } from './measure.mjs';
import { handWrittenLoop, modelCrowds, plainChart } from './references.mjs';
import { COMMANDS, crowd, largeRules, player, TICK_MS, WORKLOADS } from './workloads.mjs';

const POPULATIONS = process.argv.includes('--quick') ? [1000, 10_000] : [1000, 10_000, 100_000];
/** Long enough for gaits and stamina to spread out, so that thresholds are being crossed. */
const WARM_TICKS = { idle: 100, town: 300, brawl: 60 };
const TICKS = { idle: 6000, town: 600, brawl: 100 };
const ROUNDS = 5;
const loopB = handWrittenLoop(10_000);
const costOfB = () => medianUs(100, loopB) / 10_000;

/**
 * Prints and gives the CPU µs for each character-tick, wall time of each tick, and the heap that the crowd then holds.
 * B is timed again between rounds, because the speed of a shared machine drifts.
 */
function play(name, population, workload, crowdOf = crowd, commandFor = undefined) {
  const before = heapBytes();
  const people = crowdOf(population);
  const tick = player(people, workload, commandFor);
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
  const kB = (heapBytes() - before) / people.characters.length / 1000;
  const [againstB, p50, p99] = [cost / (totalB / ROUNDS), median(times), quantile(times, 0.99)];
  if (name) row(name, population, cost, againstB, p50, p99, kB);
  return { cost, againstB, p50, p99, kB, counts: people.counts };
}

function reference(tick, population, ticks) {
  for (let i = 0; i < ticks; i++) tick();
  return medianUs(ticks, tick) / population;
}

/** Prints the medians of seven tries, each with B timed beside it. */
function burst(name, usEach) {
  const tries = Array.from({ length: 7 }, () => ({ us: usEach(), b: costOfB() }));
  row(name, median(tries.map(({ us }) => us)), median(tries.map(({ us, b }) => us / b)));
}

/** A town in which half of the commands apply an effect. */
function slowed(name, strengthOf) {
  return play(name, 10_000, 'town', crowd, (roll) =>
    roll(2) === 0 ? COMMANDS[roll(COMMANDS.length)] : { type: 'apply', effect: 'slow', strength: strengthOf(roll) },
  );
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. The default preset, ${TICK_MS} ms ticks.`);
const modelCrowd = await modelCrowds();
const a = reference(plainChart(1000), 1000, 10);
const b = reference(loopB, 10_000, 500);
// So that the first crowd is not the one that pays for compiling.
play(undefined, 5000, 'town');
table('Workload', 'Characters', 'CPU µs a character-tick', 'Times B', 'Tick p50, ms', 'Tick p99, ms', 'Heap each, kB');
row('A, a plain chart', 1000, a, a / b, '', '', '');
row('B, a bare loop', 10_000, b, 1, '', '', '');
const rival = {
  town: play('C, in town', 1000, 'town', modelCrowd),
  brawl: play('C, in a brawl', 1000, 'brawl', modelCrowd),
};
const results = Object.fromEntries(
  Object.keys(WORKLOADS).map((workload) => [workload, POPULATIONS.map((it) => play(workload, it, workload))]),
);
const { counts } = play('town, on the city recipe', 10_000, 'town', city, cityCommand);
const large = play('town, under large rules', 10_000, 'town', (population) => crowd(population, largeRules(200)));
const equal = slowed('town, with equal effects', () => 0.5);
const varied = slowed('town, with varied effects', (roll) => (1 + roll(1e6)) / 1e6);
console.log(`\nThe city had ${show(counts.completed)} \`completed\` cues, and ${show(counts.knockedOut)} blackouts.`);

table('Call', 'µs');
for (const [name, us] of Object.entries(singleCalls())) row(name, us);
table('10,000 at once', 'CPU µs each', 'Times B');
burst('become exhausted', () => stampede(10_000));
burst('load from JSON text', loader());

const [town, brawl] = [results.town[1], results.brawl[1]];
table('Measure', 'Result');
row('A against town', a / town.cost);
row('C against town', rival.town.againstB / town.againstB);
row('C against a brawl', rival.brawl.againstB / brawl.againstB);
row('town under large rules, against plain ones', large.againstB / town.againstB);
row('varied effect strengths against equal ones', varied.againstB / equal.againstB);
row('heap growth a character over a day of 100,800 spawns, kB', growthOverADay() / 1000);
row('bytes allocated by `is` and `speed` between ticks', bytesPerRead());
row('an hour of 1 ms ticks, against one of 100 ms ticks', shortTicksAgainstLong());
