import type { Veto } from '../types/commands.js';
import type { Gait, Posture } from '../types/names.js';
import { own } from './basics/own.js';
import type { Condition } from './formulas/term.js';
import type { Traits } from './settings/traits.js';
import type { GaugeSpec, RegionSpec, Specs, StateSpec, Switch } from './specs.js';

/** A flag, a timer, an effect, or an activity of which it is the target, that is active beside the chart's states. */
export interface Extra {
  readonly kind: 'flag' | 'timer' | 'effect' | 'targetOf';
  readonly name: string;
}

/** In place of a region's state: the region has no part in the situation. */
export const NO_STATE = '';

/** One active state, flag, timer, effect or modifier, and what it does. */
export interface Influence {
  /** Such as `hunger.empty` or `effect:poison`. */
  readonly key: string;
  /** How it is named when it objects to a command. */
  readonly veto: Veto;
  readonly tags: readonly string[];
  /** What the rules say of it. */
  readonly settings: Traits | undefined;
  /** The same, but missing while it is a band of a paused need. */
  readonly traits: Traits | undefined;
  readonly region: RegionSpec | undefined;
  /** The effect that it is, whose doses give its strength. */
  readonly effect: string | undefined;
}

/**
 * Which states, flags, effects and modifiers are active. It is immutable and shared by all the characters in the same situation,
 * so what follows from it is worked out once, and nothing has to be restored when a state ends. It holds no number
 * that differs between characters, or there would be no end to the situations.
 */
export class Situation {
  readonly key: string;
  /** The state of each region, by the region's index. */
  readonly states: readonly string[];
  readonly extras: readonly Extra[];
  /** A 1 or a 0 for each of the rules' switches. */
  readonly switches: string;
  readonly tags: ReadonlySet<string>;
  readonly influences: readonly Influence[];
  readonly gait: Gait;
  readonly posture: Posture;
  /** Situations one change of state away, by that state. */
  readonly neighbours: Map<StateSpec, Situation> = new Map();
  /** See `perSituation`. */
  readonly memos: unknown[] = [];
  readonly #specs: Specs;
  readonly #trueFormulas: ReadonlySet<unknown>;

  constructor(specs: Specs, key: string, states: readonly string[], extras: readonly Extra[], switches: string) {
    this.#specs = specs;
    this.key = key;
    this.states = states;
    this.extras = extras;
    this.switches = switches;
    const on = indexesOn(switches).map((index) => specs.switches[index] as Switch);
    this.#trueFormulas = new Set(on.map(({ when }) => when));
    const all = [
      ...specs.regions.flatMap((region) => (states[region.index] === NO_STATE ? [] : ofState(region, states))),
      ...extras.map(({ kind, name }) => ofExtra(specs, kind, name)),
      ...on.flatMap(({ modifier }) => (modifier ? ofExtra(specs, 'modifier', modifier) : [])),
    ];
    this.tags = new Set(all.flatMap((influence) => influence.tags));
    this.influences = all.map((influence) => {
      const need = influence.region?.kind === 'need' ? influence.region.gauge : undefined;
      return need && this.isPaused(need) ? { ...influence, traits: undefined } : influence;
    });
    this.gait = this.stateOf('gait') as Gait;
    this.posture = this.stateOf('posture') as Posture;
  }

  stateOf(region: string): string | undefined {
    const spec = this.#specs.regionNamed.get(region);
    return spec && this.states[spec.index];
  }

  /** Whether any of the tags is active, or the formula of a switch is true. */
  meets(condition: Condition): boolean {
    if (typeof condition === 'string') return this.#trueFormulas.has(condition);
    for (let i = 0; i < condition.length; i++) if (this.tags.has(condition[i] as string)) return true;
    return false;
  }

  /** Everything that grants one of the tags, as vetoes. */
  objectors(condition: readonly string[]): Veto[] {
    if (!this.meets(condition)) return [];
    return this.influences.filter(({ tags }) => tags.some((tag) => condition.includes(tag))).map((it) => it.veto);
  }

  isPaused(gauge: GaugeSpec): boolean {
    return gauge.pausedWhen.some((condition) => this.meets(condition));
  }

  toJSON(): undefined {
    return undefined;
  }
}

function indexesOn(switches: string): number[] {
  const on: number[] = [];
  for (let at = switches.indexOf('1'); at >= 0; at = switches.indexOf('1', at + 1)) on.push(at);
  return on;
}

function ofState(region: RegionSpec, states: readonly string[]): Influence {
  const { tags, veto, traits } = region.states.get(states[region.index] as string) as StateSpec;
  return { key: tags[0], veto, tags, settings: traits, traits, region, effect: undefined };
}

function ofExtra(specs: Specs, kind: Extra['kind'] | 'modifier', name: string): Influence {
  const traits = kind === 'flag' || kind === 'timer' ? undefined : own(specs.traits[kind], name);
  const veto = Object.freeze({ source: kind, reason: name });
  const tags = [kind === 'targetOf' ? `target.${name}` : name, ...(traits?.tags ?? [])];
  const effect = kind === 'effect' ? name : undefined;
  return { key: `${kind}:${name}`, veto, tags, settings: traits, traits, region: undefined, effect };
}

/** A situation and all that is worked out from it take 10 to 20 kB, so a few characters must not keep thousands. */
const CAPACITY = { least: 64, perCharacter: 8, most: 4096 };

/** The situations that have been met lately under one set of rules. */
export class Situations {
  readonly #specs: Specs;
  readonly #known = new Map<string, Situation>();
  readonly #tokens = new Map<string, object>();
  readonly #allOff: string;
  #first: Situation | undefined;
  #characters = 0;

  constructor(specs: Specs) {
    this.#specs = specs;
    this.#allOff = '0'.repeat(specs.switches.length);
  }

  /** Every region in its initial state. */
  get first(): Situation {
    this.#first ??= this.of(
      this.#specs.regions.map(({ initial }) => initial),
      [],
    );
    return this.#first;
  }

  of(states: readonly string[], extras: readonly Extra[], switches: string = this.#allOff): Situation {
    let key = `${states.join()}|${indexesOn(switches).join()}`;
    for (const { kind, name } of extras) key += `|${kind} ${name}`;
    let situation = this.#known.get(key);
    if (!situation) {
      this.#makeRoom();
      situation = new Situation(this.#specs, key, states, extras, switches);
      this.#known.set(key, situation);
    }
    return situation;
  }

  /** The same situation, but for one region's state. */
  moved(from: Situation, region: RegionSpec, state: string): Situation {
    const spec = region.states.get(state) as StateSpec;
    let to = from.neighbours.get(spec);
    if (!to) {
      to = this.of(from.states.with(region.index, state), from.extras, from.switches);
      from.neighbours.set(spec, to);
    }
    return to;
  }

  /** Stands for a long text, and is quicker to compare. */
  token(text: string): object {
    const token = this.#tokens.get(text) ?? {};
    this.#tokens.set(text, token);
    return token;
  }

  /** Counts characters that begin to follow these rules or, below 0, that stop. */
  count(characters: number): void {
    this.#characters += characters;
    this.#makeRoom();
  }

  #makeRoom(): void {
    if (this.#known.size < Math.min(CAPACITY.most, CAPACITY.least + this.#characters * CAPACITY.perCharacter)) return;
    // A character that is still in an old situation must not keep all the others alive through it.
    for (const situation of this.#known.values()) situation.neighbours.clear();
    this.#known.clear();
    this.#tokens.clear();
    this.#first = undefined;
  }
}
