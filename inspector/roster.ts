/** The roster is polled while a page is open. Subscribing to everyone would slow every step of the world instead. */
import type { Character } from '../actors/character.js';
import type { World } from '../actors/world.js';
import type { Rules } from '../src/rules/schema.js';
import { Ruleset } from '../src/ruleset.js';
import type { GaugeView } from '../src/view.js';
import type { RosterPage, RosterQuery, RosterRow, StateCount } from './protocol.js';

/** Several screenfuls, so that scrolling seldom outruns them. */
const ROWS = 100;
/** Pages share one count of the states for this long. */
const CENSUS_MS = 400;

/** For each region, the tags of its states, the initial one first. */
const regionsByRules = new WeakMap<Rules, string[][]>();

function regionsOf(rules: Rules): string[][] {
  let regions = regionsByRules.get(rules);
  if (!regions) {
    regions = new Ruleset(rules).regions.map(({ name, initial, states }) =>
      [...new Set([initial, ...states.keys()])].map((state) => `${name}.${state}`),
    );
    regionsByRules.set(rules, regions);
  }
  return regions;
}

export class Roster {
  readonly #world: World;
  #counts: StateCount[] = [];
  #countedAt = -Infinity;

  constructor(world: World) {
    this.#world = world;
  }

  page({ search, state, from }: RosterQuery): RosterPage {
    const all = this.#world.characters;
    const needle = search.toLowerCase();
    const matching = all.filter((it) => (state === null || it.is(state)) && it.id.toLowerCase().includes(needle));
    const first = Math.max(0, Math.min(from, matching.length - ROWS));
    if (performance.now() - this.#countedAt > CENSUS_MS) {
      this.#counts = countStates(this.#world);
      this.#countedAt = performance.now();
    }
    return {
      total: all.length,
      matching: matching.length,
      from: first,
      rows: matching.slice(first, first + ROWS).map(rowOf),
      counts: this.#counts,
    };
  }
}

function countStates(world: World): StateCount[] {
  const counts = new Map<string, StateCount>();
  const tallies = new Map<Rules, StateCount[][]>();
  const countOf = (tag: string, index: number): StateCount => {
    if (!counts.has(tag)) counts.set(tag, { tag, count: 0, isInitial: index === 0 });
    return counts.get(tag) as StateCount;
  };
  const tallyFor = (rules: Rules): StateCount[][] => {
    const tally = tallies.get(rules) ?? regionsOf(rules).map((tags) => tags.map(countOf));
    tallies.set(rules, tally);
    return tally;
  };
  // So that an empty world still lists its states.
  tallyFor(world.rules);
  for (const character of world.characters) {
    for (const states of tallyFor(character.rules)) {
      const active = states.find(({ tag }) => character.is(tag));
      if (active) active.count++;
    }
  }
  return [...counts.values()];
}

function rowOf(character: Character): RosterRow {
  const { states, gauges } = character.view();
  const active = Object.entries(states).map(([region, state]) => `${region}.${state}`);
  const initial = regionsOf(character.rules).map(([tag]) => tag);
  const fill = ({ value, min, max }: GaugeView): number => Math.round(((value - min) / (max - min)) * 100) / 100;
  return {
    id: character.id,
    states: active.filter((tag) => !initial.includes(tag)),
    health: fill(gauges.health),
    stamina: fill(gauges.stamina),
  };
}
