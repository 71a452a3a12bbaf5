/** One character's state. Its stats and maxima are worked out afresh at each reading. */
import type { Arena } from './arena.js';
import { type Amounts, BASES, type Deed, type Fields, GAUGES, holds, type Rules, read, type Traits } from './rules.js';

export interface Dose {
  effect: string;
  source: string;
  by: string | null;
  strength: number;
  stacks: number;
  /** When it began, which times its pulses. */
  since: number;
  appliedAt: number;
  /** Orders applications that come in the same tick. */
  serial: number;
  until: number;
}
export interface Link {
  name: string;
  deed: Deed;
  actor: Fighter;
  target?: Fighter;
  until: number;
}
/** Something that has traits. Each weight is one count of them, and it is inactive with none. */
export interface Holder {
  name: string;
  traits: Traits;
  weights(): number[];
}
export type Cue = Fields & { type: string };
type Keyed = { [K in keyof Traits]-?: Traits[K] extends Amounts | undefined ? K : never }[keyof Traits];

export class Fighter {
  life: 'alive' | 'dying' | 'dead' = 'alive';
  dying = { until: 0, cause: '', by: null as string | null };
  team: string | null = null;
  isAlert = false;
  gauges: Record<string, number> = { health: 0, mana: 0, guard: 0 };
  pushedAt: Record<string, number> = {};
  bases: Record<string, number> = {};
  /** They change between commands and pulses, so the stages of one hit all see the same. */
  modifiers = new Set<string>();
  doses: Dose[] = [];
  cooldowns: Record<string, number> = {};
  repeats: Record<string, number> = {};
  doing?: Link;
  targetOf: Link[] = [];
  cues: Cue[] = [];
  /** Its own commands that wait for their turn. */
  queue: (() => void)[] = [];
  /** Called before a dose ends, while its reactions can still be told about it. */
  onEnding = () => {};
  age = 0;
  readonly rules: Rules;
  readonly holders: Holder[];

  constructor(
    readonly id: string,
    readonly arena: Arena,
  ) {
    this.rules = arena.rules;
    const { effects, modifiers, activities, stats } = this.rules;
    const once = (name: string, traits: Traits, isOn: () => boolean) => ({
      name,
      traits,
      weights: () => (isOn() ? [1] : []),
    });
    const deeds = Object.entries(activities);
    this.holders = [
      ...Object.entries(effects).map(([name, traits]) => ({
        name,
        traits,
        weights: () => this.dosesOf(name).map((dose) => this.weight(dose)),
      })),
      ...deeds.flatMap(([name, deed]) => [
        once(`activity.${name}`, deed, () => this.doing?.name === name),
        once(`target.${name}`, deed.target ?? {}, () => this.targetOf.some((link) => link.name === name)),
      ]),
      ...Object.entries(modifiers).map(([name, each]) => once(name, each, () => this.modifiers.has(name))),
    ];
    for (const name of BASES) this.bases[name] = read(stats[name], { me: this });
  }

  cue = (type: string, fields: Fields = {}) => this.cues.push({ type, ...fields });
  dosesOf = (effect: string) => this.doses.filter((dose) => dose.effect === effect);
  total = (effect: string, of: 'stacks' | 'strength') => this.dosesOf(effect).reduce((sum, dose) => sum + dose[of], 0);
  grants = (effect: string, tag: string) => effect === tag || !!this.rules.effects[effect].tags?.includes(tag);
  gaugeRules = (name: string) => (name === 'health' ? this.rules.health : this.rules.needs[name]);
  max = (name: string) => read(this.gaugeRules(name).max, { me: this }) + this.sum('addMax', name);

  /** In the order of their reactions. */
  active() {
    const names = [
      `activity.${this.doing?.name}`,
      ...this.doses.map((dose) => dose.effect),
      ...this.targetOf.map((link) => `target.${link.name}`),
      ...Object.keys(this.rules.modifiers).filter((name) => this.modifiers.has(name)),
    ];
    return [...new Set(names)].flatMap((name) => this.holders.filter((holder) => holder.name === name));
  }

  weight(dose: Dose) {
    const isShield = Object.values(this.rules.damage.stages).some((stage) => stage.absorb === dose.effect);
    return isShield ? 1 : dose.strength * dose.stacks;
  }

  is(tag: string): boolean {
    if (tag === 'alert') return this.isAlert;
    if (tag === this.life) return true;
    return this.holders.some(
      (each) => (each.name === tag || each.traits.tags?.includes(tag)) && each.weights().length > 0,
    );
  }

  remaining(name: string) {
    return Math.max(this.age, this.cooldowns[name] ?? 0, ...this.dosesOf(name).map((dose) => dose.until)) - this.age;
  }

  private values(pick: (traits: Traits) => Amounts[string]) {
    return this.holders.flatMap(({ traits, weights }) => {
      const amount = pick(traits);
      return amount === undefined ? [] : weights().map((weight) => [read(amount, { me: this }), weight]);
    });
  }

  sum(trait: Keyed, key: string): number {
    return this.values((traits) => traits[trait]?.[key]).reduce((sum, [value, weight]) => sum + value * weight, 0);
  }

  /** A weight scales how far a multiplier is from 1. */
  product(pick: (traits: Traits) => Amounts[string]): number {
    return this.values(pick).reduce((all, [value, weight]) => all * Math.max(0, 1 + (value - 1) * weight), 1);
  }

  scale(trait: Keyed, ...keys: string[]) {
    return keys.reduce((all, key) => all * this.product((traits) => traits[trait]?.[key]), 1);
  }

  stat(name: string): number {
    const base = this.bases[name] ?? read(this.rules.stats[name], { me: this });
    return (base + this.sum('add', name)) * this.scale('multiply', name);
  }

  set(gauge: string, value: number) {
    this.gauges[gauge] = Math.min(Math.max(value, 0), this.max(gauge));
  }

  /** A change by a command, which a rate's `delay` waits after. */
  push(gauge: string, amount: number) {
    if (amount < 0) this.pushedAt[gauge] = this.age;
    this.set(gauge, this.gauges[gauge] + amount);
  }

  fill() {
    for (const gauge of GAUGES) this.set(gauge, Infinity);
  }

  settle() {
    for (const gauge of GAUGES) this.set(gauge, this.gauges[gauge]);
    for (const [name, { when }] of Object.entries(this.rules.modifiers))
      if (holds(when, { me: this })) this.modifiers.add(name);
      else this.modifiers.delete(name);
  }
}
