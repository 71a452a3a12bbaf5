import { VirtualTimeScheduler } from 'rxjs';
import { createMirror } from '../../src/client/index.js';
import { createWorld } from '../../src/index.js';
import { createFeeds } from '../../src/server/index.js';
import { ALL_IN_REACH } from './precinct.js';

export const json = (value) => JSON.parse(JSON.stringify(value));

/** A world whose mirrors are joined by JSON and nothing else, all on virtual time. */
export function setUp({ rules = 'default', profiles = {}, ...options } = {}) {
  const world = createWorld({ rules, profiles, seed: 1, plugins: [ALL_IN_REACH] });
  const scheduler = new VirtualTimeScheduler();
  const feeds = createFeeds(world, { scheduler, ...options });

  function join(id) {
    const character = world.get(id) ?? world.spawn(id);
    const player = { character, heard: [], tamper: (message) => message };
    player.mirror = createMirror({ send: (message) => player.feed.receive(json(message)), now: () => scheduler.now() });
    player.open = () => {
      player.feed = feeds.open(character, (message) => {
        player.heard.push(json(message));
        player.mirror.receive(player.tamper(json(message)));
      });
    };
    player.open();
    return player;
  }

  /** Lets real time pass, in steps of 100 ms, in each of which the world moves by `worldMs`. */
  async function pass(ms, worldMs = 100) {
    for (let left = ms; left > 0; left -= 100) {
      const until = scheduler.frame + 100;
      scheduler.frame = until;
      world.advance(worldMs);
      await Promise.resolve();
      scheduler.maxFrames = until;
      scheduler.flush();
      scheduler.frame = until;
    }
  }
  return { world, feeds, scheduler, join, pass };
}
