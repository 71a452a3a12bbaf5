/** The roster is polled while a page is open. Subscribing to everyone would slow every step of the world instead. */
import type { Character } from '../actors/character.js';
import type { World } from '../actors/world.js';
import { perObject } from '../machines/engine/basics/per-object.js';
import type { CompiledRules } from '../machines/engine/compiled-rules.js';
import type { Situation } from '../machines/engine/situation.js';
import { namesOf } from '../machines/schema/rule-names.js';
import type { GaugeView } from '../machines/types/view.js';
import type { RosterPage, RosterQuery, RosterRow, StateCount, TagCount } from './protocol.js';
import { stateOf } from './state-of.js';

/** Several screenfuls, so that scrolling seldom outruns them. */
const ROWS = 100;
/** Pages share one count of the states for this long. */
const CENSUS_MS = 400;

/** A narrow row shows only its first state, so those with these tags lead, in this order. */
const GRAVEST = ['dead', 'down', 'arrested', 'tied', 'catatonic', 'exhausted', 'incapacitated', 'hiding'];
/** These change all the time, and come last. */
const ROUTINE = ['flashlight', 'posture', 'gait'];

interface Census extends Pick<RosterPage, 'counts' | 'tags'> {
  /** The rules that anyone follows. */
  rules: CompiledRules[];
}

const tagsOf = perObject(({ settings }: CompiledRules) => new Set(namesOf(settings).tag));

export class Roster {
  readonly #world: World;
  #census: Census = { counts: [], tags: [], rules: [] };
  #countedAt = -Infinity;
  readonly #seenTags = new Set<string>();

  constructor(world: World) {
    this.#world = world;
  }

  page({ search, state, from }: RosterQuery): RosterPage {
    if (performance.now() - this.#countedAt > CENSUS_MS) {
      this.#census = takeCensus(this.#world);
      this.#countedAt = performance.now();
    }
    const { counts, tags, rules } = this.#census;
    const isKnown = (tag: string): boolean =>
      counts.some((it) => it.tag === tag) || rules.some((it) => tagsOf(it).has(tag));
    const lapsed = state !== null && !isKnown(state) ? state : undefined;
    const now = new Map(tags.map(({ tag, count }) => [tag, count]));
    for (const tag of now.keys()) this.#seenTags.add(tag);
    // A page keeps its filter when the server restarts.
    if (state !== null && !lapsed && !state.includes('.')) this.#seenTags.add(state);
    for (const tag of this.#seenTags) if (!now.has(tag) && !isKnown(tag)) this.#seenTags.delete(tag);
    const all = this.#world.characters;
    // Not `is`, which throws in a strict world for a tag that its rules lack.
    const inState = state === null || lapsed ? all : all.filter((it) => stateOf(it).situation.tags.has(state));
    const matching = matches(inState, search);
    const first = Math.max(0, Math.min(from, matching.length - ROWS));
    return {
      search,
      lapsed,
      total: all.length,
      matching: matching.length,
      from: first,
      rows: matching.slice(first, first + ROWS).map(rowOf),
      counts,
      tags: [...this.#seenTags].sort().map((tag) => ({ tag, count: now.get(tag) ?? 0 })),
    };
  }
}

/** Those whose id holds the search, in any case. Whole matches come first, and of those the one that is spelt alike. */
function matches(characters: readonly Character[], search: string): readonly Character[] {
  const wanted = search.trim();
  if (wanted === '') return characters;
  const needle = wanted.toLowerCase();
  const rank = ({ id }: Character): number => (id === wanted ? 0 : id.length === needle.length ? 1 : 2);
  return characters.filter(({ id }) => id.toLowerCase().includes(needle)).sort((a, b) => rank(a) - rank(b));
}

/** Characters in the same states share one situation, so this counts those first. */
function takeCensus(world: World): Census {
  const groups = new Map<Situation, { rules: CompiledRules; size: number }>();
  for (const character of world.characters) {
    const { situation, rules } = stateOf(character);
    const group = groups.get(situation);
    if (group) group.size++;
    else groups.set(situation, { rules, size: 1 });
  }
  // By region and state. Profiles may differ in both.
  const counts = new Map<string, Map<string, StateCount>>();
  const allRules = [...new Set([...groups.values()].map(({ rules }) => rules))];
  for (const { regions } of allRules) {
    for (const { name, initial, states } of regions) {
      const known = counts.get(name) ?? new Map<string, StateCount>();
      for (const state of states.keys())
        known.set(state, { tag: `${name}.${state}`, count: 0, isInitial: state === initial });
      counts.set(name, known);
    }
  }
  for (const [{ states }, { rules, size }] of groups) {
    for (const { name, index } of rules.regions) {
      (counts.get(name)?.get(states[index] as string) as StateCount).count += size;
    }
  }
  return {
    counts: [...counts.values()].flatMap((states) => [...states.values()]),
    tags: countTags(groups),
    rules: allRules,
  };
}

function countTags(groups: ReadonlyMap<{ tags: Iterable<string> }, { size: number }>): TagCount[] {
  const counts = new Map<string, number>();
  for (const [{ tags }, { size }] of groups) {
    for (const tag of tags) if (!tag.includes('.')) counts.set(tag, (counts.get(tag) ?? 0) + size);
  }
  return [...counts].map(([tag, count]) => ({ tag, count }));
}

function rowOf(character: Character): RosterRow {
  const { states, gauges } = character.view();
  const { rules, situation } = stateOf(character);
  const rank = (name: string): number => {
    const tags = situation.influences.find(({ region }) => region?.name === name)?.tags ?? [];
    const gravity = GRAVEST.findIndex((tag) => tags.includes(tag));
    return gravity >= 0 ? gravity : GRAVEST.length + 1 + ROUTINE.indexOf(name);
  };
  const moved = rules.regions
    .filter(({ name, initial }) => states[name] !== initial)
    .sort((a, b) => rank(a.name) - rank(b.name));
  const fill = ({ value, min, max }: GaugeView): number => Math.round(((value - min) / (max - min)) * 100) / 100;
  return {
    id: character.id,
    states: moved.map(({ name }) => `${name}.${states[name]}`),
    health: fill(gauges.health),
    stamina: gauges.stamina ? fill(gauges.stamina) : null,
  };
}
