/** The game's rules. They start no timer and open no socket, so a test can play them on virtual time. */
import type { Character, Verdict, World } from 'vitalchart';
import { ahead, BED, CELL, distance, PLACES, type Point, START, tileAt, withinReach } from '../shared/map.js';
import { ARMS_LENGTH, isPlayer, parseInput, type Scene } from '../shared/messages.js';
import { fits, MAX_STEP_MS, stride } from '../shared/walking.js';
import { Guard, rangeFor } from './guard.js';
import { GROUND_EFFECTS, GUARD_PROFILE } from './rules.js';

export const GUARD = 'guard';

const LOCKERS = PLACES.filter(({ tile }) => tile === 'locker').map(({ id }) => id);
/** How far ahead of a player goes the one whom it moves. */
const LEADS: Record<string, number> = { gameEscort: 30, gameCarry: 12 };

export interface Game {
  /** Moves players and guard by a span of game time. Nothing moves while nobody plays. */
  advance(ms: number): void;
  /** Takes whatever a player's page sent. */
  receive(id: string, data: unknown): Verdict;
  scene(id: string): Scene;
}

/** What the game knows of a player, beside its character. */
interface Walker {
  at: Point;
  angle: number;
  isSteering: boolean;
  stamp: number;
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

/** Positions are not saved, so after a restart a player starts where its state says that it is. */
function startOf(player: Character): Point {
  const { spot } = player.view();
  const { x, y } = PLACES.find((it) => it.tile === 'yard' && withinReach(it)?.id === spot) ?? START;
  return player.is('consciousness.sleeping') ? BED : { x, y };
}

/** The world needs the profiles of `gameProfiles`. A player joins by spawning, with an id from `idOf`. */
export function createGame(world: World): Game {
  const players = new Set<Character>();
  const walkers = new Map<string, Walker>();
  const walkerOf = (id: string): Walker => walkers.get(id) as Walker;
  const placeOf = (id: string): Point => walkerOf(id).at;
  const goHome = (id: string): void => {
    walkerOf(id).at = START;
  };
  const isClose = (a: string, b: string): boolean =>
    walkers.has(b) && distance(placeOf(a), placeOf(b)) <= ARMS_LENGTH && !world.get(b)?.is('hiding');
  const reaches = ({ id }: { id: string }, { target }: { target?: string | undefined }) =>
    !isPlayer(id) || target === undefined || isClose(id, target) || 'tooFar';
  const guard = new Guard(placeOf, goHome);

  for (const id of LOCKERS) world.spots.add({ id, kind: 'locker', blocksStress: true });
  // The page sends these intents by itself. The gates add the one thing that vitalchart cannot know: where.
  world.use({
    name: 'game',
    gates: {
      hide: ({ id }, { spot }) =>
        (isPlayer(id) ? withinReach(placeOf(id))?.id === spot : !LOCKERS.includes(spot)) || 'tooFar',
      sleep: ({ id }) => !isPlayer(id) || withinReach(placeOf(id))?.tile === 'bed' || 'tooFar',
      act: reaches,
      begin: reaches,
    },
  });

  world.spawns$.subscribe((player) => {
    const { id } = player;
    if (!isPlayer(id)) return;
    players.add(player);
    walkers.set(id, { at: walkers.get(id)?.at ?? startOf(player), angle: 0, isSteering: false, stamp: 0 });
    if (!world.get(GUARD)) world.spawn(GUARD, { profile: GUARD_PROFILE });
    if (player.age === 0) player.send({ type: 'set', gauge: 'hunger', value: 50 });
    player.cues$.subscribe({
      next: (cue) => cue.type === 'respawned' && goHome(id),
      complete: () => players.delete(player) && players.size === 0 && world.despawn(GUARD),
    });
  });

  function move(ms: number, player: Character): void {
    const walker = walkerOf(player.id);
    const view = player.view();
    // Being in jail follows from the character's state, so it holds whoever arrested it, and after any restart.
    if (player.is('arrested') !== (tileAt(walker.at) === 'cell')) walker.at = player.is('arrested') ? CELL : START;
    if (player.is('consciousness.dozing')) walker.at = BED;
    if (walker.isSteering) walker.at = stride(walker.at, walker.angle, view, ms);
    walker.stamp += ms;
    const lead = LEADS[view.activity?.name ?? ''];
    const led = walkers.get(view.activity?.target ?? '');
    if (lead && led) {
      const front = ahead(walker.at, walker.angle, lead);
      Object.assign(led, { at: fits(front) ? front : walker.at, angle: walker.angle });
    }
    feelGround(player, walker.at);
  }

  function step(ms: number): void {
    for (const player of players) move(ms, player);
    const body = world.get(GUARD);
    if (!body) return;
    guard.advance(ms, body, [...players]);
    feelGround(body, guard.pose);
  }

  const poseOf = (id: string) => ({ ...placeOf(id), angle: walkerOf(id).angle });

  return {
    advance(ms) {
      for (let left = ms; left > 0; left -= MAX_STEP_MS) step(Math.min(left, MAX_STEP_MS));
    },
    receive(id, data) {
      const [player, walker, input] = [world.get(id), walkers.get(id), parseInput(data)];
      if (!player || !walker || !input) return refuse('invalid');
      if (input.type === 'respawn') {
        return player.is('dead') || player.is('dying') ? player.send({ type: 'respawn' }) : refuse('alive');
      }
      if (input.type === 'eat') {
        if (withinReach(walker.at)?.tile !== 'apples') return refuse('tooFar');
        // Two commands, because a meal that has an effect is never refused as `full`.
        const meal = player.send({ type: 'consume', restores: { hunger: 20, thirst: 10 } });
        return meal.ok ? player.send({ type: 'apply', effect: 'gameApple' }) : meal;
      }
      walker.stamp = input.stamp;
      walker.isSteering = input.x !== 0 || input.y !== 0;
      if (walker.isSteering) walker.angle = Math.atan2(input.y, input.x);
      return { ok: true };
    },
    scene: (id) => ({
      type: 'scene',
      player: poseOf(id),
      stamp: walkerOf(id).stamp,
      // Where a hider is would give it away.
      others: [...players]
        .filter((it) => it.id !== id && it.publicView().visible)
        .map((it) => ({ id: it.id, ...poseOf(it.id) })),
      guard: { ...guard.pose, range: rangeFor(world.get(id)) },
      arrestInMs: guard.arrestInMs(id),
    }),
  };
}
