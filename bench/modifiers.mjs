// What large rules cost: a command, a spawn, loading the rules, and a second world. The commands use none of the content.
// Usage: npm run build && node --expose-gc bench/modifiers.mjs
import { createWorld } from 'vitalchart';
import { cpuUs, heapBytes, median, medianUs, row, table } from './measure.mjs';
import { crowd, largeRules, player } from './workloads.mjs';

const SIZES = [0, 200, 2000];
const POPULATION = 2000;
const TICKS = 100;
const [WARM_ROUNDS, ROUNDS] = [3, 9];

// So that the first size is not the one that pays for compiling the engine.
crowd(100, largeRules(100));

const games = SIZES.map((size) => {
  const rules = largeRules(size);
  const loadMs = cpuUs(() => createWorld({ rules }).spawn('first')) / 1000;
  const equalMs = medianUs(3, () => createWorld({ rules })) / 1000;
  const before = heapBytes();
  const people = crowd(POPULATION, rules);
  const tick = player(people, 'town');
  const play = () => {
    for (let i = 0; i < TICKS; i++) tick();
  };
  for (let round = 0; round < WARM_ROUNDS; round++) play();
  const kB = (heapBytes() - before) / POPULATION / 1000;
  const resolved = people.world.rules;
  const sameMs = medianUs(20, () => createWorld({ rules: resolved })) / 1000;
  return { size, play, spawn: () => crowd(POPULATION, resolved), others: [kB, loadMs, equalMs, sameMs] };
});

/** Each game's cost against the first one's. They take turns, because the speed of a shared machine drifts. */
function ratios(work) {
  const rounds = Array.from({ length: ROUNDS }, () => games.map((game) => cpuUs(game[work])));
  return games.map((_, index) => median(rounds.map((costs) => costs[index] / costs[0])));
}

const [town, spawn] = [ratios('play'), ratios('spawn')];
table(
  'Stats, effects, actions and modifiers, each',
  'Town, against none',
  'A spawn, against none',
  'Heap each, kB',
  'First world, ms',
  'Next with equal rules, ms',
  'Next with `world.rules`, ms',
);
for (const [index, { size, others }] of games.entries()) row(size, town[index], spawn[index], ...others);
