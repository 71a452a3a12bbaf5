// The crowds that the benchmarks share.
import { createWorld } from 'vitalchart';

export const TICK_MS = 100;
/** Commands for each character in each tick. Town is one every 5 s. */
export const WORKLOADS = { idle: 0, town: TICK_MS / 5000, brawl: TICK_MS / 500 };

const moves = ['idle', 'walk', 'jog', 'sprint'].map((gait) => ({ type: 'move', gait }));
const jump = { type: 'act', action: 'jump' };
// Small enough that nobody dies in a run: the dead are cheap, and would flatter the figures.
const hit = { type: 'damage', amount: 0.5 };
/** Two thirds changes of gait, one sixth jumps, one sixth small hits. */
export const COMMANDS = [...moves, jump, hit];

/** A seeded source of whole numbers below a bound (xorshift). */
export function dice(seed = 1) {
  let state = seed;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 1) % bound;
  };
}

export function crowd(population, rules = 'default') {
  const world = createWorld({ rules, seed: 1 });
  // A real server listens to cues, so making and delivering them is part of the cost.
  world.cues$.subscribe(() => {});
  const characters = Array.from({ length: population }, (_, index) => world.spawn(`player${index}`));
  return { world, characters };
}

/** Returns a function that plays one tick: its commands, then the tick itself. `commandFor` is given the character's index. */
export function player({ world, characters }, workload, commandFor = (roll) => COMMANDS[roll(COMMANDS.length)]) {
  const roll = dice();
  const count = Math.round(characters.length * WORKLOADS[workload]);
  return () => {
    for (let i = 0; i < count; i++) {
      const index = roll(characters.length);
      characters[index].send(commandFor(roll, index));
    }
    world.advance(TICK_MS);
  };
}

/** The default preset with `size` each of stats, effects, actions and modifiers, which `COMMANDS` never switch on. */
export function largeRules(size) {
  const rules = { stats: {}, effects: {}, actions: {}, modifiers: {} };
  for (let n = 0; n < size; n++) {
    const [stat, effect, share] = [`rank${n}`, `charm${n}`, n / size / 5];
    const conditions = [
      `${stat} >= 10`,
      `moving and ${effect}`,
      `stamina < 50 and ${stat} >= 10`,
      `thirst <= ${share * 100}`,
      `health < ${share} * maxOf(health)`,
    ];
    rules.stats[stat] = n % 3 === 2 ? `rank${n - 1} + rank${n - 2}` : 2;
    rules.effects[effect] = { duration: '30s', add: { [stat]: 10 } };
    rules.actions[`cast${n}`] = { cost: 10, do: [{ type: 'apply', effect }] };
    rules.modifiers[`perk${n}`] = { when: conditions[n % conditions.length], speed: 1.01 };
  }
  return rules;
}
