// What 1,000 players are sent. It runs in virtual time, so the figures do not depend on the machine.
// Run `npm run build` first.
import { VirtualTimeScheduler } from 'rxjs';
import { createWorld } from 'vitalchart';
import { createFeeds } from 'vitalchart/server';

const PLAYERS = 1000;
const TICK_MS = 100;
const TICKS_PER_INTENT = 50;
const GAITS = ['sprint', 'walk', 'idle'];
const TICKS = TICKS_PER_INTENT * GAITS.length;

const neighbours = ({ id }) => Array.from({ length: 20 }, (_, step) => String((Number(id) + step + 1) % PLAYERS));

async function measure(name, isActive, sees) {
  const world = createWorld();
  const scheduler = new VirtualTimeScheduler();
  const feeds = createFeeds(world, { sees, scheduler });
  let bytes = 0;
  function count(message) {
    if (message.type !== 'sync') bytes += Buffer.byteLength(JSON.stringify(message));
  }
  for (let id = 0; id < PLAYERS; id++) world.spawn(String(id));
  const players = world.characters.map((character) => feeds.open(character, count));

  for (let tick = 0; tick < TICKS; tick++) {
    const intent = { type: 'move', gait: GAITS[Math.floor(tick / TICKS_PER_INTENT)] };
    for (let id = tick % TICKS_PER_INTENT; isActive && id < PLAYERS; id += TICKS_PER_INTENT) {
      players[id].receive({ type: 'intent', ref: tick, intent });
    }
    world.advance(TICK_MS);
    await null;
    scheduler.maxFrames = world.now;
    scheduler.flush();
  }
  console.log(`${name}: ${Math.round(bytes / PLAYERS / (world.now / 1000))} bytes/s a player`);
  world.dispose();
}

await measure('idle, sees 20', false, neighbours);
await measure('a new gait every 5 s, sees nobody', true, () => []);
await measure('a new gait every 5 s, sees 20', true, neighbours);
await measure('a new gait every 5 s, sees everyone', true, undefined);
