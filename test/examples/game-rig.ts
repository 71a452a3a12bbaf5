import { createWorld } from 'vitalchart';
import { expect } from 'vitest';
import { createGame } from '../../examples/game/server/game.js';
import { gameProfiles, PROFILE } from '../../examples/game/server/rules.js';
import { centreOf, distance } from '../../examples/game/shared/map.js';

const FRAME_MS = 25;
export const PLAYER = '@Ada';
export const reasons = (verdict) => verdict.vetoes?.map(({ reason }) => reason);

/** Plays as the page does: with intents and inputs only. */
export function play(rules = 'default') {
  const world = createWorld({ rules, profiles: gameProfiles(rules), seed: 1 });
  world.errors$.subscribe((error) => expect.soft(error).toBeUndefined());
  return join({ world, game: createGame(world) }, PLAYER);
}

/** Adds a player to a game. */
export function join({ world, game }, id) {
  const rig = {
    world,
    game,
    player: world.spawn(id, { profile: PROFILE }),
    at: () => game.scene(id).player,
    mood: () => game.scene(id).guard.mood,
    gauge: (name) => rig.player.view().gauges[name].value,
    wait(ms) {
      for (let left = ms; left > 0; left -= FRAME_MS) {
        world.advance(FRAME_MS);
        game.advance(FRAME_MS);
      }
    },
    until(isDone, mostMs = 60_000) {
      for (let waited = 0; !isDone(); waited += FRAME_MS) {
        if (waited > mostMs) throw new Error(`Never true: ${isDone}, in ${JSON.stringify(game.scene(id))}`);
        rig.wait(FRAME_MS);
      }
    },
    steer(x, y, gait = 'walk') {
      game.receive(id, { type: 'steer', x, y });
      rig.player.request({ type: 'move', gait: x || y ? gait : 'idle' });
    },
    /** Goes to the centre of a tile: across, then up or down. */
    go(column, row, gait = 'walk') {
      const goal = centreOf(column, row);
      for (const axis of ['x', 'y']) {
        const sign = Math.sign(goal[axis] - rig.at()[axis]);
        rig.steer(axis === 'x' ? sign : 0, axis === 'y' ? sign : 0, gait);
        rig.until(() => (goal[axis] - rig.at()[axis]) * sign <= 0);
      }
      rig.steer(0, 0);
    },
    /** How far it gets in a span of time. */
    pace(x, y, gait, ms) {
      const from = rig.at();
      rig.steer(x, y, gait);
      rig.wait(ms);
      rig.steer(0, 0);
      return distance(from, rig.at());
    },
    begin: (verb, { player }) => rig.player.request({ type: 'begin', activity: `game${verb}`, target: player.id }),
    strike: ({ player }) => rig.player.request({ type: 'act', action: 'gameStrike', target: player.id }),
    block: () => rig.player.request({ type: 'act', action: 'gameBlock' }),
    /** Stands in the yard's gate until the guard comes by. */
    getCaught() {
      rig.go(16, 7);
      rig.until(() => rig.mood() === 'grabbing');
    },
    reload(awayMs) {
      const save = rig.player.save();
      world.despawn(id);
      rig.wait(awayMs);
      rig.player = world.spawn(id, { save, awayMs });
    },
  };
  return rig;
}
