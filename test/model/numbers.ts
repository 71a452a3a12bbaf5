/** The model's own copy of the numbers of each preset, so that a slip in the library's copy shows. */
import type { Action, ByName, Effect, Need, RandomRules, Region } from '../support/random-rules.js';
import { OPTIONAL_SYSTEMS } from '../support/random-rules.js';

export type Preset = RandomRules['extends'];

export interface Numbers {
  tick: number;
  /** The built-in regions that are switched off. */
  off: string[];
  steps: boolean;
  injury: boolean;
  causes: string[];
  dyingMs: number;
  /** Invincible after a respawn. */
  grace: boolean;
  regeneration: { amount: number; everyMs: number; delayMs: number } | null;
  sprintDrain: number;
  /** What a sprint takes from other gauges. */
  toil: ByName;
  recovery: { perSecond: number; delayMs: number; exhaustedScale: number; exhaustedDelayMs: number };
  exhausted: { atMost: number; leaveAbove: number };
  flags: string[];
  needs: ByName<Need>;
  effects: ByName<Effect>;
  actions: ByName<Action>;
  regions: ByName<Region>;
  away: RandomRules['away'];
}

const inMinutes = (minutes: number) => 100 / (60 * minutes);
const low = { atMost: 25, leaveAbove: 30 };
const starving = { atMost: 0, damage: { amount: 5, multipliers: [{ when: ['vehicle'], times: 2 }] } };
const sick = { gainScale: { stamina: 0.5 } };
const nourishment = (minutes: number, empty: Need['bands'][string]): Need => ({
  every: 1000,
  rates: [{ perSecond: -inMinutes(minutes) }],
  bands: { low, empty },
  pausedWhen: ['tied', 'arrested'],
  fullAbove: 75,
});

const standard: Numbers = {
  tick: 100,
  off: [],
  steps: false,
  injury: true,
  causes: ['exhausted', 'tied', 'arrested', 'carrying'],
  dyingMs: 0,
  grace: false,
  regeneration: null,
  sprintDrain: 3.5,
  toil: {},
  recovery: { perSecond: 1.5, delayMs: 0, exhaustedScale: 1, exhaustedDelayMs: 0 },
  exhausted: { atMost: 1, leaveAbove: 50 },
  flags: ['vehicle', 'carrying', 'noclip', 'underwater', 'safeZone', 'dirt'],
  needs: {
    hunger: nourishment(30, { ...starving, gainScale: { health: 0 } }),
    thirst: nourishment(40, { atMost: 0, damage: { amount: 2, every: 2000 }, gainScale: { health: 0 } }),
    temperature: {
      ...{ min: 20, max: 50, start: 37, every: 5000, rates: [] },
      drift: { toward: 37, perSecond: 0.1 / 5, perAmbient: 1 / 5, perWarmth: 1 },
      bands: { cold: { below: 35, damage: { amount: 2 } }, hot: { above: 39, damage: { amount: 2 } } },
    },
    breath: {
      rates: [{ when: ['underwater', 'holdingBreath'], perSecond: -5 }, { perSecond: 25 }],
      bands: { empty: { atMost: 0, damage: { amount: 10, every: 1000 } } },
    },
    hygiene: {
      every: 10_000,
      rates: [{ when: ['dirt'], perSecond: -inMinutes(30) }, { perSecond: -inMinutes(120) }],
      bands: { dirty: low },
    },
    immunity: {
      every: 10_000,
      rates: [{ when: ['infected'], perSecond: -inMinutes(20) }, { perSecond: inMinutes(40) }],
      bands: { sick: { atMost: 60, ...sick }, empty: { atMost: 0, ...sick, damage: { amount: 1 } } },
    },
  },
  effects: {
    poison: { duration: 20_000, damage: { amount: 2, every: 2000, kind: 'poison' } },
    bleeding: { duration: 5000, cueEvery: 1000, damage: { amount: 1, kind: 'physical' } },
    slow: { duration: 5000, speed: 0.5 },
    invincible: { duration: 3000 },
    breathless: { duration: 5000, gainScale: { stamina: 0 } },
    infected: { duration: null },
    painkiller: { duration: null, until: { gauge: 'health', above: 50 } },
  },
  actions: {
    jump: { cost: 5, minimum: 0, cooldown: 0, refusedWhen: ['incapacitated'] },
    attack: { cost: 20, minimum: 0, cooldown: 500 },
    dodge: { cost: 15, minimum: 15, cooldown: 1000 },
  },
  regions: {},
  away: { timers: [], needs: [] },
};
const { effects, actions } = standard;
const hardy = { ...standard, injury: false, causes: ['tied', 'arrested', 'carrying'] };
const fearless = ['stress', 'perception', 'hiding'];

export const PRESETS: Record<Preset, Numbers> = {
  default: standard,
  roleplay: {
    ...standard,
    off: fearless,
    needs: { hunger: nourishment(30, starving) },
    effects: { ...effects, bleeding: { duration: 5000, cueEvery: 1000 } },
  },
  survival: {
    ...hardy,
    off: fearless,
    regeneration: { amount: 1, everyMs: 5000, delayMs: 0 },
    toil: { hunger: 0.05, thirst: 0.1, hygiene: 0.02 },
    actions: { ...actions, attack: { ...actions.attack, costs: { hunger: 0.2, thirst: 0.3, hygiene: 0.1 } } },
  },
  horror: {
    ...hardy,
    needs: {},
    dyingMs: 30_000,
    grace: true,
    regeneration: { amount: 2, everyMs: 1000, delayMs: 5000 },
    sprintDrain: 10,
    recovery: { perSecond: 5, delayMs: 1000, exhaustedScale: 0.5, exhaustedDelayMs: 3000 },
    actions: { ...actions, dodge: { ...actions.dodge, effect: 'invincible', effectDuration: 300 } },
  },
  tiles: {
    ...hardy,
    tick: 20,
    needs: {},
    off: fearless,
    steps: true,
    recovery: { ...standard.recovery, perSecond: 1 },
    exhausted: { atMost: 0, leaveAbove: 15 },
  },
};

/** A preset, or what random rules make of theirs. A need or region named like a system replaces it. */
export function numbersOf(given: Preset | RandomRules): Numbers {
  if (typeof given === 'string') return PRESETS[given];
  const rules: RandomRules = JSON.parse(JSON.stringify(given).replace(/"(\d+)ms"/g, '$1'));
  const base = PRESETS[rules.extends];
  const replaced = [...OPTIONAL_SYSTEMS, 'perception'].filter(
    (name) => rules[name] === null || name in rules.needs || name in rules.regions,
  );
  return {
    ...base,
    tick: rules.tick,
    off: [...base.off, ...replaced, ...(replaced.includes('stress') ? ['perception'] : [])],
    toil: { ...base.toil, ...rules.gaits.sprint.drains },
    flags: [...base.flags, ...rules.flags],
    needs: { ...base.needs, ...rules.needs },
    effects: { ...base.effects, ...rules.effects },
    actions: { ...base.actions, ...rules.actions },
    regions: rules.regions,
    away: rules.away,
  };
}

/** The share of a hit that each class of armour lets through. */
export const ARMOUR: Record<string, Record<string, number>> = {
  light: { physical: 0.8 },
  medium: { physical: 0.6, fire: 0.9 },
  heavy: { physical: 0.4, fire: 0.8 },
};

export const SPOT_KINDS: Record<string, { fixed: boolean; posture?: 'standing' | 'crouching' | 'prone' }> = {
  locker: { fixed: true },
  cover: { fixed: true },
  under: { fixed: true, posture: 'prone' },
  shadow: { fixed: false, posture: 'standing' },
  grass: { fixed: false, posture: 'crouching' },
};

/** Each tier starts 20 above the one before. */
export const TIERS = ['calm', 'uneasy', 'distressed', 'panicked', 'terrified', 'catatonic'];

/** The built-in regions, each with its first state. */
export const INITIAL = {
  life: 'alive',
  mobility: 'able',
  stamina: 'normal',
  gait: 'idle',
  posture: 'standing',
  consciousness: 'awake',
  bonds: 'free',
  custody: 'free',
  stress: 'calm',
  perception: 'clear',
  hiding: 'exposed',
  flashlight: 'off',
};

/** The timers of the systems that can be switched off. */
export const TIMERS_OF: ByName<string[]> = {
  consciousness: ['sleep', 'knockOut'],
  bonds: ['tie', 'struggle'],
  custody: ['arrest'],
  stress: ['catatonic', 'panic'],
  hiding: ['hiding', 'peek', 'holdBreath', 'cooldown.peek', 'cooldown.holdBreath'],
};

/** The built-in states that grant a plain tag, by that tag. */
export const TAGGED: ByName<[region: string, ...states: string[]][]> = {
  alive: [['life', 'alive']],
  dying: [['life', 'dying']],
  dead: [['life', 'dead', 'permadead']],
  down: [
    ['life', 'dying', 'dead', 'permadead'],
    ['consciousness', 'sleeping', 'knockedOut'],
  ],
  sleeping: [['consciousness', 'sleeping']],
  exhausted: [['stamina', 'exhausted']],
  incapacitated: [['mobility', 'incapacitated']],
  moving: [['gait', 'sneak', 'walk', 'jog', 'sprint', 'crouchWalk']],
  sprinting: [['gait', 'sprint']],
  crouching: [['posture', 'crouching']],
  prone: [['posture', 'prone']],
  beingTied: [['bonds', 'beingTied']],
  tied: [['bonds', 'tied', 'struggling']],
  arrested: [['custody', 'arrested']],
  uneasy: [['stress', 'uneasy']],
  catatonic: [['stress', 'catatonic']],
  hiding: [['hiding', 'entering', 'hidden', 'peeking', 'exiting']],
  hidden: [['hiding', 'hidden']],
  peeking: [['hiding', 'peeking']],
};

/** The timers that grant a tag while they run, by that tag. */
export const TAG_TIMERS: ByName<string> = { knockedDown: 'knockDown', panicking: 'panic', holdingBreath: 'holdBreath' };

export const NOISE: ByName = { idle: 0, sneak: 0.1, crouchWalk: 0.2, walk: 0.4, jog: 0.7, sprint: 1 };
