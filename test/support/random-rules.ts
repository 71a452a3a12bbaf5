/**
 * Seeded random rules. Names are drawn first, so that every section can refer to every other.
 * To add a kind of setting, give it a function like those below, and a pool in `drawNames` if it has names.
 * Durations are plain milliseconds and most defaults are spelt out, so that the model can read the result as it is.
 */
import { roll, seedFor } from '../../machines/engine/basics/random.js';
import { resolveSettings } from '../../machines/rules/resolve.js';
import { namesOf } from '../../machines/schema/rule-names.js';

export type ByName<T = number> = Record<string, T>;
export type Comparison = { atMost?: number; below?: number; atLeast?: number; above?: number };

export interface Traits {
  tags?: string[];
  speed?: number;
  blocks?: string[];
  damage?: {
    amount: number;
    every?: number;
    kind?: string;
    lethal?: boolean;
    multipliers?: { when: string[]; times: number }[];
  };
  heal?: { amount: number; every?: number };
  perSecond?: ByName;
  gainScale?: ByName;
  drainScale?: ByName;
  resistances?: ByName;
  outgoing?: ByName;
}

export type Band = Traits & Comparison & { leaveAbove?: number; leaveBelow?: number };

export interface Need {
  min?: number;
  max?: number;
  start?: number;
  every?: number;
  rates: { when?: string[]; perSecond: number }[];
  drift?: { toward: number; perSecond: number; perAmbient: number; perWarmth: number };
  bands: ByName<Band>;
  pausedWhen?: string[];
  fullAbove?: number;
  saved?: boolean;
}

export interface Effect extends Traits {
  duration: number | null;
  reapply?: string;
  maxStacks?: number;
  until?: Comparison & { when?: string[]; gauge?: string };
  cueEvery?: number;
}

export interface Action {
  cost: number;
  minimum: number;
  cooldown: number;
  costs?: ByName;
  effect?: string;
  effectDuration?: number;
  refusedWhen?: string[];
}

export interface Region {
  initial: string;
  states: ByName<Traits & { duration?: number; next?: string }>;
}

export const OPTIONAL_SYSTEMS = ['consciousness', 'bonds', 'custody', 'flashlight', 'stress', 'hiding'] as const;

export type RandomRules = Partial<Record<(typeof OPTIONAL_SYSTEMS)[number], null>> & {
  extends: 'default' | 'roleplay' | 'survival' | 'horror' | 'tiles';
  tick: number;
  flags: string[];
  needs: ByName<Need>;
  effects: ByName<Effect>;
  actions: ByName<Action>;
  regions: ByName<Region>;
  gaits: { sprint: { drains: ByName } };
  away: { timers: string[]; needs: string[] };
};

export class Dice {
  random: number;

  constructor(seed: number) {
    this.random = seedFor(seed, 'rules');
  }

  chance(share: number) {
    return roll(this) < share;
  }

  one<T>(...all: T[]) {
    return all[Math.floor(roll(this) * all.length)];
  }

  /** Up to `most` of them, and at least one if there is any. */
  few<T>(all: readonly T[], most: number) {
    return all.length === 0 ? [] : [...new Set(Array.from({ length: most }, () => this.one(...all)))];
  }

  each<T>(all: readonly T[], share: number) {
    return all.filter(() => this.chance(share));
  }

  /** An object with each of the keys at this chance. */
  some<T>(share: number, makers: { [K in keyof T]: () => T[K] }) {
    return mapOf(this.each(Object.keys(makers), share), (key) => makers[key]()) as Partial<T>;
  }
}

export const mapOf = <T>(names: string[], make: (name: string) => T) =>
  Object.fromEntries(names.map((it) => [it, make(it)]));

const BUILT_IN_TAGS = [
  ...['moving', 'sprinting', 'sprinting', 'gait.idle', 'gait.sneak', 'crouching', 'prone', 'exhausted', 'stamina.low'],
  ...['incapacitated', 'down', 'sleeping', 'tied', 'arrested', 'hidden', 'uneasy', 'panicking', 'vehicle', 'poison'],
];
const CLASHING_TAGS = ['dead', 'dying', 'alive', 'down', 'tied', 'exhausted', 'moving', 'hidden', 'invincible'];
const BLOCKABLE = ['move', 'move', 'act', 'posture', 'sleep', 'wake', 'recapacitate', 'hide', 'heal', 'apply', 'enter'];
/** One that may be under a tick needs its unit, which the model takes off again. */
const PERIODS = ['30ms', '100ms', 250, 333, 1000, 1700, 5000] as number[];

/** The names that related rules draw from. Many are those of a built-in tag, timer, cooldown, gauge or region. */
function drawPools(dice: Dice) {
  const pool = (plain: string[], clashing: string[]) => [...plain, ...dice.few(clashing, 2)];
  return {
    flags: pool(['storm'], ['dead', 'sprinting', 'arrested', 'lucky']),
    needs: pool(['heat', 'thrill'], ['stress', 'battery', 'flashlight', 'sleep', 'tie', 'mana', 'fatigue']),
    effects: pool(['fever', 'ward', 'net'], [...CLASHING_TAGS.slice(0, -1), 'panic', 'arrest', 'catatonic']),
    actions: pool(['dig'], ['climb', 'step', 'peek', 'posture', 'sprint']),
    regions: pool(['escort'], ['arrest', 'panic', 'knockOut', 'dying', 'bonds', 'custody', 'hiding', 'perception']),
    states: pool(['idle', 'busy'], ['tied', 'beingTied', 'arrested', 'exposed', 'hidden', 'dead']),
    tags: pool(['marked', 'cursed', 'marked', 'cursed'], CLASHING_TAGS),
  };
}

/** The names that one set of rules has, and so may refer to. */
function drawNames(dice: Dice, pools: ReturnType<typeof drawPools>) {
  const [flags, needs, effects, actions] = [pools.flags, pools.needs, pools.effects, pools.actions].map((pool) =>
    dice.each(pool, 0.7),
  );
  const regions = mapOf(dice.each(pools.regions, 0.7), () => dice.few(pools.states, 5));
  const bands = mapOf(needs, () => dice.each(['low', 'empty', 'high', 'full'], 0.7));
  const states = Object.entries({ ...regions, ...bands }).flatMap(([name, all]) => all.map((it) => `${name}.${it}`));
  return {
    ...{ flags, needs, effects, actions, regions, bands },
    gauges: ['health', 'stamina', 'stamina', 'stress', 'battery', 'hunger', ...needs, ...needs],
    grantable: pools.tags,
    /** Grows as traits grant more. */
    tags: [...BUILT_IN_TAGS, ...flags, ...flags, ...effects, ...states],
  };
}

type Names = ReturnType<typeof drawNames>;

const condition = (dice: Dice, names: Names) => dice.few(names.tags, dice.one(1, 2, 3));
const byGauge = (dice: Dice, names: Names, ...amounts: number[]) =>
  mapOf(dice.few(names.gauges, 2), () => dice.one(...amounts));

function traits(dice: Dice, names: Names, share = 0.2): Traits {
  const every = () => dice.one(...PERIODS);
  const byKind = () => mapOf(dice.few(['all', 'fire', 'physical', 'environmental'], 2), () => dice.one(0, 0.5, 1.5));
  const drawn = dice.some<Traits>(share, {
    tags: () => dice.few(names.grantable, 1),
    speed: () => dice.one(0, 0.7, 1.2),
    blocks: () => dice.few(BLOCKABLE, 2),
    damage: () => ({
      amount: dice.one(0.1, 0.5, 3),
      ...dice.some(0.5, {
        every,
        kind: () => dice.one('fire', 'true'),
        lethal: () => false,
        multipliers: () => [{ when: condition(dice, names), times: dice.one(0, 2.5) }],
      }),
    }),
    heal: () => ({ amount: dice.one(0.3, 2), ...dice.some(0.5, { every }) }),
    perSecond: () => byGauge(dice, names, -6, -0.7, 0.9, 8),
    gainScale: () => byGauge(dice, names, 0, 0.5, 2),
    drainScale: () => byGauge(dice, names, 0, 0.5, 2),
    resistances: byKind,
    outgoing: byKind,
  });
  names.tags.push(...(drawn.tags ?? []));
  return drawn;
}

function need(dice: Dice, names: Names, name: string): Need {
  const limits: ByName<Band> = {
    low: { [dice.one('atMost', 'below')]: dice.one(25, 40), ...dice.some(0.6, { leaveAbove: () => 49 }) },
    empty: { atMost: dice.one(0, 10), ...dice.some(0.4, { leaveAbove: () => 15 }) },
    high: { [dice.one('atLeast', 'above')]: dice.one(60, 75), ...dice.some(0.6, { leaveBelow: () => 51 }) },
    full: { atLeast: dice.one(85, 90), ...dice.some(0.4, { leaveBelow: () => 80 }) },
  };
  const perSecond = () => dice.one(-12, -3, -0.7, 0, 0.4, 2.5, 10);
  const conditional = Array.from({ length: dice.one(0, 1, 1, 2) }, () => condition(dice, names)).filter(
    (when, index, [first]) => index === 0 || when.some((tag) => !first.includes(tag)),
  );
  return {
    start: dice.one(0, 50, 50, 50, 90),
    rates: [...conditional.map((when) => ({ when, perSecond: perSecond() })), { perSecond: perSecond() }],
    bands: mapOf(names.bands[name], (band) => ({ ...limits[band], ...traits(dice, names) })),
    ...dice.some(0.7, { every: () => dice.one(...PERIODS) }),
    ...dice.some(0.3, { pausedWhen: () => condition(dice, names), fullAbove: () => 40 }),
    ...dice.some(0.12, {
      min: () => -20,
      max: () => dice.one(90, 150),
      saved: () => false,
      drift: () => ({ toward: 50, perSecond: dice.one(0.5, 4), perAmbient: dice.one(0, 1), perWarmth: 2 }),
    }),
  };
}

function effect(dice: Dice, names: Names): Effect {
  const comparison = () => ({ [dice.one('atMost', 'below', 'atLeast', 'above')]: dice.one(20, 50, 80) });
  const duration = dice.one(null, 450, 3000, 3000, 9000, 40_000);
  const [reapply, maxStacks] = [dice.one('replace', 'extend', 'keepLonger', 'stack', 'refuse'), dice.one(2, 3)];
  return {
    duration,
    reapply,
    ...(reapply === 'stack' && { maxStacks }),
    ...dice.some(0.25, {
      until: () =>
        dice.one<object>({ when: condition(dice, names) }, { gauge: dice.one(...names.gauges), ...comparison() }),
      cueEvery: () => dice.one(...PERIODS),
    }),
    ...traits(dice, names, 0.35),
  };
}

function action(dice: Dice, names: Names): Action {
  return {
    cost: dice.one(0, 8, 45),
    minimum: dice.one(0, 0, 35),
    cooldown: dice.one(0, 450, 4000),
    ...dice.some(0.5, {
      costs: () => byGauge(dice, names, -5, 0.5, 30),
      effect: () => dice.one('slow', ...names.effects),
      effectDuration: () => dice.one(0, 1250),
      refusedWhen: () => condition(dice, names),
    }),
  };
}

function region(dice: Dice, names: Names, name: string): Region {
  const all = names.regions[name];
  const timing = (state: string) => {
    const next = dice.one(...all.filter((other) => other !== state));
    return next && dice.chance(0.5) ? { duration: dice.one(450, 2000, 7000), next } : {};
  };
  return { initial: all[0], states: mapOf(all, (state) => ({ ...timing(state), ...traits(dice, names) })) };
}

/** A cost on a gauge that the rules lack is refused. */
function withoutIdleCosts(rules: RandomRules): RandomRules {
  const { gauge: gauges } = namesOf(resolveSettings({ ...rules, actions: {}, gaits: {} }));
  for (const costs of [rules.gaits.sprint.drains, ...Object.values(rules.actions).map((it) => it.costs ?? {})])
    for (const name of Object.keys(costs)) if (!gauges.includes(name)) delete costs[name];
  return rules;
}

/** Sets of rules to retune between. They share many names, and also their tick and whether they move by steps. */
export function randomRules(seed: number, count = 3): RandomRules[] {
  const dice = new Dice(seed);
  const pools = drawPools(dice);
  const tick = dice.one(100, 100, 70, 250);
  const presets = dice.chance(0.1) ? ['tiles'] : ['default', 'default', 'roleplay', 'survival', 'horror'];
  return Array.from({ length: count }, () => {
    const names = drawNames(dice, pools);
    const regions = Object.keys(names.regions);
    return withoutIdleCosts({
      extends: dice.one(...presets) as RandomRules['extends'],
      tick,
      ...mapOf(dice.each(OPTIONAL_SYSTEMS, 0.15), () => null),
      flags: names.flags,
      effects: mapOf(names.effects, () => effect(dice, names)),
      regions: mapOf(regions, (name) => region(dice, names, name)),
      needs: mapOf(names.needs, (name) => need(dice, names, name)),
      actions: mapOf(names.actions, () => action(dice, names)),
      gaits: { sprint: { drains: dice.chance(0.4) ? byGauge(dice, names, -2, 0.5, 4) : {} } },
      away: {
        timers: dice.each(['arrest', 'knockOut', 'panic', 'poison', ...names.effects, ...regions], 0.6),
        needs: dice.each(names.needs, 0.7),
      },
    });
  });
}
