/** One character of the model: plain fields, and the questions that the rules ask about them. */
import type { Gait, Item } from '../../src/index.js';
import type { ByName, Comparison, Traits } from '../support/random-rules.js';
import { INITIAL, type Numbers, SPOT_KINDS, TAG_TIMERS, TAGGED } from './numbers.js';

export interface Gauge {
  value: number;
  min: number;
  max: number;
}

export interface ModelSpot {
  id: string;
  kind: string;
  slots: number;
  blocksStress?: boolean;
}

export interface Dose {
  name: string;
  source: string;
  strength: number;
  stacks: number;
  since: number;
  until: number;
}

/** A band, a stress tier, a state of the rules' own or a dose. */
export interface Influence {
  region: string;
  name: string;
  traits: Traits;
  strength: number;
}

/** What a body may know of the world around it. */
export interface Surroundings {
  spots: Map<string, ModelSpot>;
  bodies: Map<string, Body>;
  cues: object[];
  /** What plugins have against a command. */
  objections(id: string, gate: string): string[];
}

export const round = (value: number) => Math.round(value * 1e9) / 1e9;

export function compare(value: number, { atMost, below, atLeast, above }: Comparison) {
  return value <= (atMost ?? NaN) || value < (below ?? NaN) || value >= (atLeast ?? NaN) || value > (above ?? NaN);
}

export const HELPLESS = ['down', 'tied', 'arrested'];
const TIER_TRAITS: ByName<Traits> = { panicked: { speed: 0.9 }, terrified: { speed: 0.8 } };

export class Body {
  age = 0;
  /** All the time that it has been away. */
  awayMs = 0;
  gauges: ByName<Gauge> = {};
  ownMaxima: ByName = {};
  /** The built-in regions. One that is switched off stays in its first state. */
  states: ByName<string> = { ...INITIAL };
  /** The band of each need, and the state of each region of the rules' own. */
  own: ByName<string> = {};
  /** The age at which each timer or cooldown ends; Infinity for no end. */
  until = new Map<string, number>();
  effects: Dose[] = [];
  flags: { name: string; source: string }[] = [];
  /** What the present rules lack. `lacked` has the states that are missing from a region which the rules do have. */
  aside = {
    gauges: {} as ByName<Gauge>,
    states: {} as ByName<string>,
    own: {} as ByName<string>,
    lacked: new Map<string, { state: string; until?: number }>(),
    until: new Map<string, number>(),
    effects: [] as Dose[],
  };

  fatality: { cause: string; by: string | null } | null = null;
  team: string | null = null;
  teamAtSpawn: string | null = null;
  holds = new Map<string, number>();
  wish: Gait = 'idle';
  wasDown = false;
  tie: { by: string | null; force: boolean; escapable: boolean } | null = null;
  /** The age from which the floor of a panic sinks. */
  panicEnd = -Infinity;
  stressors = new Map<string, { perSecond: number; decay: number; since: number }>();
  spot: ModelSpot | null = null;
  worn = new Map<string, Item>();
  ambient = 20;
  hitAt = -Infinity;
  spentAt = -Infinity;
  windedAt = -Infinity;
  idleAt: number;
  deaths = 0;
  /** Counts changes of state, so that settling knows when to look again. */
  changes = 0;

  /** The end of the latest tick in which it moved for any time. */
  movedUntil = -Infinity;
  /** The drains that have been on for any time and still count, by gauge and source. */
  owed: ByName<Map<string, { perSecond: number; until: number }>> = {};

  constructor(
    readonly id: string,
    public numbers: Numbers,
    readonly around: Surroundings,
  ) {
    this.idleAt = this.after(15 * 60_000);
  }

  cue(type: string, details: object = {}) {
    this.around.cues.push({ type, id: this.id, age: this.age, ...details });
  }

  /** Tells whoever is behind a hit or a death, if that is someone else. */
  credit(by: string | null | undefined, type: string, details: object) {
    if (by && by !== this.id) this.around.bodies.get(by)?.cue(type, { victim: this.id, ...details });
  }

  /** Moves a region. */
  go(region: string, to: string, among = this.states) {
    if (among[region] === to) return;
    this.cue('changed', { region, from: among[region], to });
    among[region] = to;
    this.changes += 1;
  }

  has(system: string) {
    return !this.numbers.off.includes(system);
  }

  value(gauge: string) {
    return round(this.gauges[gauge].value);
  }

  percent(gauge: string) {
    return round((100 * this.gauges[gauge].value) / this.gauges[gauge].max);
  }

  set(name: string, value: number) {
    const gauge = this.gauges[name];
    gauge.value = Math.min(gauge.max, Math.max(gauge.min, value));
  }

  add(name: string, amount: number) {
    this.set(name, this.gauges[name].value + amount);
  }

  wholeTicks(ms: number) {
    return Math.ceil(round(ms / this.numbers.tick)) * this.numbers.tick;
  }

  /** The tick in which something that starts now ends. */
  after(ms: number | null) {
    return ms === null ? Infinity : this.age + this.wholeTicks(ms);
  }

  start(timer: string, ms: number | null) {
    if (ms === 0) this.stop(timer);
    else this.until.set(timer, this.after(ms));
  }

  prolong(timer: string, ms: number | null) {
    if (this.after(ms) > (this.until.get(timer) ?? 0)) this.start(timer, ms);
  }

  stop(...timers: string[]) {
    for (const timer of timers) this.until.delete(timer);
  }

  runs(timer: string) {
    return this.until.has(timer);
  }

  allowed(gate: string) {
    return this.around.objections(this.id, gate).length === 0;
  }

  ownTraits(region: string): Traits | undefined {
    return (this.numbers.needs[region]?.bands ?? this.numbers.regions[region].states)[this.own[region]];
  }

  /** The name of everything that grants one of the tags. */
  granting(...tags: string[]) {
    const names: string[] = [];
    for (const tag of tags) {
      if (tag.includes('.')) {
        const [region, state] = tag.split('.');
        if ((this.own[region] ?? (this.has(region) && this.states[region])) === state) {
          names.push(region in this.own ? state : reasonOf(region, state));
        }
        continue;
      }
      for (const [region, ...states] of TAGGED[tag] ?? []) {
        if (states.includes(this.states[region])) names.push(reasonOf(region, this.states[region]));
      }
      if (this.runs(TAG_TIMERS[tag])) names.push(tag);
      if (this.flags.some(({ name }) => name === tag) && this.numbers.flags.includes(tag)) names.push(tag);
      for (const region in this.own) if (this.ownTraits(region)?.tags?.includes(tag)) names.push(this.own[region]);
      for (const { name } of this.effects) {
        if (name === tag || this.numbers.effects[name].tags?.includes(tag)) names.push(name);
      }
    }
    return names;
  }

  /** Whether it has any of the tags. */
  is(...tags: string[]) {
    return this.granting(...tags).length > 0;
  }

  paused(gauge: string) {
    if (this.dead) return true;
    if (gauge === 'stamina') return !this.alive || this.is('tied', 'arrested', 'carrying', 'noclip');
    const need = this.numbers.needs[gauge];
    return !!need && (!this.alive || this.is(...(need.pausedWhen ?? [])));
  }

  /** Everything whose traits act now. The band of a paused need does not. */
  get influences() {
    const all: Influence[] = [];
    const { stress } = this.states;
    if (TIER_TRAITS[stress]) all.push({ region: 'stress', name: stress, traits: TIER_TRAITS[stress], strength: 1 });
    for (const region in this.own) {
      const traits = this.ownTraits(region);
      if (!traits || (region in this.numbers.needs && this.paused(region))) continue;
      all.push({ region, name: this.own[region], traits, strength: 1 });
    }
    for (const { name, strength, stacks } of this.effects) {
      all.push({ region: 'effect', name, traits: this.numbers.effects[name], strength: strength * stacks });
    }
    return all;
  }

  blocking(command: string) {
    return this.influences.filter(({ traits }) => traits.blocks?.includes(command)).map(({ name }) => name);
  }

  get alive() {
    return this.states.life === 'alive';
  }

  get dead() {
    return this.states.life === 'dead' || this.states.life === 'permadead';
  }

  get moved() {
    return this.movedUntil >= this.age || this.is('moving');
  }

  get inFixedSpot() {
    return this.spot !== null && SPOT_KINDS[this.spot.kind].fixed;
  }

  get concealed() {
    return this.spot !== null && this.is('hidden', 'peeking');
  }

  get speed() {
    const rested = this.gauges.stamina.value / this.gauges.stamina.max;
    const penalty = product(this.influences, ({ speed }) => speed);
    const flat = this.is('incapacitated');
    const walk = penalty * (flat ? 100 : 100 + 50 * rested);
    const run = penalty * (flat ? 100 : 150 + 125 * rested);
    const speeds = { idle: 0, sneak: 0.4 * walk, crouchWalk: walk / 2, walk, jog: (walk + run) / 2, sprint: run };
    return { now: speeds[this.states.gait], walk, run };
  }
}

function reasonOf(region: string, state: string) {
  if (state === INITIAL[region]) return state;
  return { gait: 'moving', hiding: 'hiding' }[region] ?? (state === 'struggling' ? 'tied' : state);
}

/** One multiplier over all influences. Strength scales its distance from 1. */
export function product(influences: Influence[], pick: (traits: Traits) => number | undefined) {
  let total = 1;
  for (const { traits, strength } of influences) total *= Math.max(0, 1 + ((pick(traits) ?? 1) - 1) * strength);
  return total;
}
