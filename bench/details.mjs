// Measures of one thing each, for run.mjs.
import { resolveRules } from 'vitalchart';
import { allocatedBy, cpuUs, heapBytes, median, medianUs } from './measure.mjs';
import { COMMANDS, crowd, player, TICK_MS } from './workloads.mjs';

/** The CPU µs of each call, by name. */
export function singleCalls() {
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
  return {
    '`is`': each((character) => character.is('tied')),
    '`speed`': each((character) => character.speed()),
    '`can`': each((character, index) => character.can(COMMANDS[index % COMMANDS.length])),
    '`view`': each((character) => character.view()),
    '`save`': each((character) => character.save()),
    '`despawn` and `spawn`': respawn(() => undefined),
    '`despawn` and `spawn` from a save': respawn((index) => ({ save: saves[index] })),
  };
}

/** Gives a function that loads a town of 10,000 from JSON text into an empty world, and says the CPU µs of one load. */
export function loader() {
  const town = crowd(10_000);
  const tick = player(town, 'town');
  for (let i = 0; i < 300; i++) tick();
  const saves = town.characters.map((character) => [character.id, JSON.stringify(character.save())]);
  return () => {
    const { world } = crowd(0);
    heapBytes();
    const us = cpuUs(() => {
      for (const [id, text] of saves) world.spawn(id, { save: JSON.parse(text) });
    });
    return us / saves.length;
  };
}

/** The CPU µs, for each character, of the tick in which everyone becomes exhausted: three transitions each. */
export function stampede(population) {
  const { world, characters } = crowd(population);
  for (const character of characters) character.send({ type: 'move', gait: 'sprint' });
  world.advance(28_200);
  heapBytes();
  const us = cpuUs(() => world.advance(TICK_MS));
  if (!characters.every((character) => character.is('exhausted'))) throw new Error('The crowd did not cross together');
  return us / population;
}

/** Heap growth, in bytes for each live character, from the end of the first hour of a day to the end of the last. */
export function growthOverADay() {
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

/** The cost of an hour of 1 ms ticks against one of 100 ms ticks. Each of 1,000 prisoners has the same few events in both. */
export function shortTicksAgainstLong() {
  const [short, long] = [1, 100].map((tick) => resolveRules({ tick }));
  const hourUs = (rules) => {
    const { world, characters } = crowd(1000, rules);
    for (const character of characters) character.send({ type: 'arrest', duration: '50m' });
    return cpuUs(() => world.advance(3_600_000));
  };
  // They take turns, because the speed of a shared machine drifts.
  return median(Float64Array.from({ length: 15 }, () => hourUs(short) / hourUs(long)));
}

export function bytesPerRead() {
  const { world, characters } = crowd(100);
  for (const character of characters) character.send({ type: 'move', gait: 'sprint' });
  world.advance(1300);
  return allocatedBy(100_000, (calls) => {
    let total = 0;
    for (let i = 0; i < calls; i++) total += characters[i % 100].is('tied') ? 0 : characters[i % 100].speed();
    return total;
  });
}
