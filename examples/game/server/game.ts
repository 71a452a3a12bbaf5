/** The game's rules. They start no timer and open no socket, so a test can play them on virtual time. */
import type { Character, Verdict, World } from 'vitalchart';
import { CELL, PLACES, type Point, START, tileAt, withinReach } from '../shared/map.js';
import { parseInput, type Scene } from '../shared/messages.js';
import { Guard } from './guard.js';
import { GROUND_EFFECTS, PROFILE } from './rules.js';
import { slide } from './walking.js';

export const PLAYER = 'player';
export const GUARD = 'guard';

/** Short enough that nobody steps through a wall. */
const MAX_STEP_MS = 25;
const LOCKERS = PLACES.filter(({ tile }) => tile === 'locker').map(({ id }) => id);

export interface Game {
  /** Moves player and guard by a span of game time. Nothing moves while the player is away. */
  advance(ms: number): void;
  /** Takes whatever the page sent. */
  receive(data: unknown): Verdict;
  scene(): Scene;
}

function refuse(reason: string): Verdict {
  return { ok: false, vetoes: [{ source: 'game', reason }] };
}

/** Compares with the character's tags and remembers nothing, so it is still right after a death or a reload. */
function feelGround(character: Character, at: Point): void {
  for (const [tile, effect] of Object.entries(GROUND_EFFECTS)) {
    const isOn = tileAt(at) === tile && !character.is('dead');
    if (isOn !== character.is(effect)) character.send({ type: isOn ? 'apply' : 'remove', effect });
  }
}

/** The world needs the profiles of `gameProfiles`. Play starts when `PLAYER` spawns. */
export function createGame(world: World): Game {
  let at: Point = START;
  let angle = 0;
  let isSteering = false;
  let isNew = true;
  const goHome = (): void => {
    at = START;
  };
  const guard = new Guard(goHome);

  for (const id of LOCKERS) world.spots.add({ id, kind: 'locker', blocksStress: true });
  // The page asks to hide and to sleep by itself. These gates add the one thing that vitalchart cannot know: where.
  world.use({
    name: 'game',
    gates: {
      hide: ({ id }, { spot }) => (id === PLAYER ? withinReach(at)?.id === spot : !LOCKERS.includes(spot)) || 'tooFar',
      sleep: ({ id }) => id !== PLAYER || withinReach(at)?.tile === 'bed' || 'tooFar',
    },
  });

  world.spawns$.subscribe((player) => {
    if (player.id !== PLAYER) return;
    world.spawn(GUARD, { profile: PROFILE });
    if (isNew) player.send({ type: 'set', gauge: 'hunger', value: 50 });
    isNew = false;
    isSteering = false;
    player.cues$.subscribe({
      next: (cue) => cue.type === 'respawned' && goHome(),
      complete: () => world.despawn(GUARD),
    });
  });

  function step(ms: number, player: Character): void {
    // Being in jail follows from the character's state, so it holds whoever arrested it, and after any reload.
    if (player.is('arrested') !== (tileAt(at) === 'cell')) at = player.is('arrested') ? CELL : START;
    const thing = withinReach(at);
    if (thing?.tile === 'bed' && player.is('consciousness.dozing')) at = { x: thing.x, y: thing.y };
    const isHeld = guard.pose.mood === 'grabbing' || player.is('beingTied') || player.is('tied');
    if (isSteering && !isHeld) {
      const heading = player.view().inputInverted ? angle + Math.PI : angle;
      at = slide(at, heading, (player.speed() * ms) / 1000);
    }
    feelGround(player, at);
    const body = world.get(GUARD);
    if (!body) return;
    guard.advance(ms, body, player, at);
    feelGround(body, guard.pose);
  }

  return {
    advance(ms) {
      const player = world.get(PLAYER);
      for (let left = ms; player && left > 0; left -= MAX_STEP_MS) step(Math.min(left, MAX_STEP_MS), player);
    },
    receive(data) {
      const player = world.get(PLAYER);
      const input = parseInput(data);
      if (!player || !input) return refuse('invalid');
      if (input.type === 'respawn') {
        return player.is('dead') || player.is('dying') ? player.send({ type: 'respawn' }) : refuse('alive');
      }
      if (input.type === 'eat') {
        if (withinReach(at)?.tile !== 'apples') return refuse('tooFar');
        // Two commands, because a meal that has an effect is never refused as `full`.
        const meal = player.send({ type: 'consume', restores: { hunger: 20, thirst: 10 } });
        return meal.ok ? player.send({ type: 'apply', effect: 'gameApple' }) : meal;
      }
      isSteering = input.x !== 0 || input.y !== 0;
      if (isSteering) angle = Math.atan2(input.y, input.x);
      return { ok: true };
    },
    scene: () => ({ type: 'scene', player: { ...at, angle }, guard: guard.pose }),
  };
}
