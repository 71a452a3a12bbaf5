/** Looks for a way out of one state by time and the character's own intents. */

import { roll } from '../../../../machines/engine/basics/random.js';
import { lineAt } from '../../../../machines/engine/gauges.js';
import type { Influence } from '../../../../machines/engine/situation.js';
import { HEALTH } from '../../../../machines/engine/specs.js';
import { is, type State } from '../../../../machines/engine/state.js';
import { wishField } from '../../../../machines/systems/gait/wish.js';
import { spotField } from '../../../../machines/systems/hiding/spot.js';
import type { CheckedCommand } from '../../../../machines/types/commands.js';
import type { Level } from '../model/levels.js';
import { keyOf, type Part } from '../model/parts.js';
import { copyOf, type Sandbox } from '../model/sandbox.js';
import { holderOf } from '../model/script.js';
import { Frontier } from './frontier.js';
import { declaredHelp, type Goal, ownerOf, tagOf } from './goals.js';
import { nextChange, waitWithin } from './waiting.js';

/** A state with no way out: what holds the character whatever it does, and what else stays as it is meanwhile. */
export interface Trap {
  readonly obstacles: readonly Influence[];
  readonly lasting: readonly Influence[];
  /** The parts that were searched: the obstacles' own, and all that can still act on those. */
  readonly cone: readonly Part[];
}

export type Outlook = 'free' | 'unknown' | Trap;

/** How many changes to wait through before skipping to slower ones. */
const TURNS_IN_ROUND = 100;
const MAX_WAIT_ROUNDS = 50;
/** After this many steps of waiting, the search tries every intent instead. */
const MAX_WAIT_STEPS = 50_000;
/** A plugin may count time by itself, so it is asked again after each of these. */
const PLUGIN_WAITS_MS = [1000, 10_000, 60_000, 600_000, 3_600_000, 86_400_000];

/** What a player does first, for each state that calls for it. */
export function obviousIntents(state: State): CheckedCommand[] {
  const intents: (CheckedCommand | false)[] = [
    is(state, 'down') && { type: 'wake' },
    spotField.of(state) !== null && { type: 'unhide' },
    is(state, 'bonds.tied') && { type: 'struggle' },
    is(state, 'posture.climbing') && { type: 'posture', to: 'standing' },
  ];
  return intents.filter((intent) => !!intent);
}

export class Escapes {
  readonly #sandbox: Sandbox;
  readonly #goal: Goal;
  readonly #maxStates: number;
  readonly #usesChance: boolean;
  /** For each cone, the keys from which there is a way out. */
  readonly #free = new Map<string, Set<string>>();

  constructor(sandbox: Sandbox, goal: Goal, maxStates: number) {
    this.#sandbox = sandbox;
    this.#goal = goal;
    this.#maxStates = maxStates;
    this.#usesChance = sandbox.links.script.formulas.some(({ words }) => words.has('chance'));
  }

  from(living: State): Outlook {
    const sandbox = this.#sandbox;
    if (this.#goal.isMet(sandbox, living)) return 'free';
    const state = immortal(living);
    const seeds = new Set(this.#ownersIn(state));
    for (;;) {
      const { version } = sandbox.links;
      const cone = sandbox.links.coneOf(seeds, state);
      // Add the action or activity itself, so that the key shows whether its conditions are met. Its sources are not needed.
      const ownPart = this.#goal.conditions?.of;
      if (ownPart && !cone.includes(ownPart)) cone.push(ownPart);
      const name = cone.map(({ index }) => index).join();
      const free = this.#free.get(name) ?? new Set();
      this.#free.set(name, free);
      const key = keyOf(state, cone, 'fine');
      const later = free.has(key) ? 'free' : this.#waitOut(state, cone);
      const outlook = later === 'free' ? later : this.#search([state, later], cone, seeds, free);
      if (outlook === 'free') free.add(key);
      // A gate that has just been seen to read something new may have a way out after all.
      const isStale = typeof outlook === 'object' && version !== sandbox.links.version;
      if (outlook !== 'wider' && !isStale) return outlook;
    }
  }

  #ownersIn(state: State): Part[] {
    const { conditions, obstacles } = this.#goal;
    return [...(conditions?.read ?? []), ...obstacles(state).flatMap((it) => ownerOf(this.#sandbox.links, it))];
  }

  /** The formulas' thresholds in the cone, with those of what stands in the way first. */
  #levelsIn(cone: readonly Part[], state: State): Level[] {
    const holders = [
      ...this.#goal.obstacles(state).map(({ key, region }) => (region ? `region:${region.name}` : key)),
      ...(this.#goal.conditions?.of.things ?? []),
    ];
    const rank = ({ path }: Level): number => (holders.includes(holderOf(path)) ? 0 : 1);
    const levels = this.#sandbox.levels.filter(({ of }) => cone.some(({ things }) => things.includes(of)));
    return levels.sort((a, b) => rank(a) - rank(b));
  }

  /** Does the obvious and waits, which nearly always works and is cheap. Otherwise gives the state at the end. */
  #waitOut(from: State, cone: readonly Part[]): State | 'free' {
    const sandbox = this.#sandbox;
    const spans = sandbox.hasPlugins ? [...PLUGIN_WAITS_MS] : [];
    const lastStep = sandbox.steps + MAX_WAIT_STEPS;
    let state = from;
    for (let round = 0; round < MAX_WAIT_ROUNDS; round++) {
      const began = state.age;
      for (let turn = 0; turn < TURNS_IN_ROUND; turn++) {
        for (const intent of obviousIntents(state)) state = sandbox.send(state, intent);
        if (this.#goal.isMet(sandbox, state)) return 'free';
        if (sandbox.steps > lastStep) return state;
        if (wishField.of(state) !== 'idle') state = sandbox.send(state, { type: 'move', gait: 'idle' });
        const next = waitWithin(sandbox, state, cone);
        if (!next && spans.length === 0) return state;
        state = next ?? sandbox.leap(state, state.age + (spans.shift() as number));
      }
      // The changes repeat in a cycle. Skip to the next one that is slower than the cycle.
      const horizon = state.age + (state.age - began) / 4;
      const slow = Math.min(...cone.map((part) => nextChange(state, [part])).filter((turn) => turn > horizon));
      if (slow === Infinity && spans.length === 0) break;
      state = sandbox.leap(state, slow === Infinity ? state.age + (spans.shift() as number) : slow);
    }
    return state;
  }

  /** Tries everything. Gives `wider`, with more seeds, on meeting an obstacle from outside the cone. */
  #search(starts: [State, State], cone: Part[], seeds: Set<Part>, free: ReadonlySet<string>): Outlook | 'wider' {
    const sandbox = this.#sandbox;
    const [start] = starts;
    const intents = cone.flatMap(({ intents = [], isDetail }) =>
      intents.filter((intent) => sandbox.hasPlugins || !isDetail?.(intent)),
    );
    const obstacles = this.#goal.obstacles(start);
    const frontier = new Frontier(start, obstacles, this.#levelsIn(cone, start));
    for (const state of starts) frontier.add(state, keyOf(state, cone, 'fine'));
    let lasting = start.situation.influences.filter(
      (it) => obstacles.includes(it) || ownerOf(sandbox.links, it).some((owner) => cone.includes(owner)),
    );
    const met = new Map<string, Influence>();
    for (let count = 0, state = frontier.take(); state; count++, state = frontier.take()) {
      if (count >= this.#maxStates) return 'unknown';
      if (this.#goal.isMet(sandbox, state)) return 'free';
      const outsiders = this.#ownersIn(state).filter((owner) => !cone.includes(owner));
      for (const outsider of outsiders) seeds.add(outsider);
      if (outsiders.length > 0) return 'wider';
      const here = state;
      for (const obstacle of this.#goal.obstacles(here)) met.set(obstacle.key, obstacle);
      lasting = lasting.filter((influence) => is(here, tagOf(influence)));
      const commands = [...intents, ...declaredHelp(sandbox, here)];
      const nexts = (
        this.#usesChance ? [here, ...EXTREME_SEEDS.map((random) => withRandom(here, random))] : [here]
      ).flatMap((from) =>
        [waitWithin(sandbox, from, cone), ...commands.map((it) => sandbox.send(from, it))].filter((it) => it !== from),
      );
      for (const next of nexts) {
        if (!next) continue;
        const key = keyOf(next, cone, 'fine');
        if (free.has(key)) return 'free';
        frontier.add(next, key);
      }
    }
    const stays = obstacles.filter((obstacle) => lasting.some((it) => tagOf(it) === tagOf(obstacle)));
    // If none stays, they take turns, as stuns do that start each other.
    return { obstacles: stays.length > 0 ? stays : [...met.values()], lasting, cone };
  }
}

/** Seeds whose next roll is nearly 0, and nearly 1. A player who can keep trying gets both in the end. */
const EXTREME_SEEDS = [(it: number) => it < 1e-4, (it: number) => it > 1 - 1e-4].map((isWanted) => {
  let random = 0;
  while (!isWanted(roll({ random }))) random++;
  return random;
});

function withRandom(state: State, random: number): State {
  const draft = copyOf(state);
  draft.random = random;
  return draft;
}

/** Keeps health above 0: death must count neither as a way out, nor as a trap while a timer runs. */
function immortal(state: State): State {
  const line = lineAt(state, HEALTH);
  const draft = copyOf(state);
  draft.lines = state.lines.with(HEALTH, { ...line, min: Math.min(line.value, line.max / 100) });
  return draft;
}
