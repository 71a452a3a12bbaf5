/** The model's own copy of the numbers of each preset, so that a slip in the library's copy shows. */

export type Preset = 'default' | 'roleplay' | 'survival' | 'horror' | 'tiles';
export type Need = 'hunger' | 'thirst' | 'temperature' | 'breath' | 'hygiene' | 'immunity';

export interface Numbers {
  tick: number;
  needs: Need[];
  /** Stress and hiding, which the presets switch together. */
  fear: boolean;
  steps: boolean;
  injury: boolean;
  exhaustionIncapacitates: boolean;
  hungerBlocksHealing: boolean;
  bleedingHarms: boolean;
  /** Sprinting and attacking cost hunger, thirst and hygiene. */
  toil: boolean;
  dyingMs: number;
  /** Invincible after a respawn and during a dodge. */
  grace: boolean;
  regeneration: { amount: number; everyMs: number; delayMs: number } | null;
  sprintDrain: number;
  recovery: { perSecond: number; delayMs: number; exhaustedScale: number; exhaustedDelayMs: number };
  exhausted: { atMost: number; leaveAbove: number };
}

const standard: Numbers = {
  tick: 100,
  needs: ['hunger', 'thirst', 'temperature', 'breath', 'hygiene', 'immunity'],
  fear: true,
  steps: false,
  injury: true,
  exhaustionIncapacitates: true,
  hungerBlocksHealing: true,
  bleedingHarms: true,
  toil: false,
  dyingMs: 0,
  grace: false,
  regeneration: null,
  sprintDrain: 3.5,
  recovery: { perSecond: 1.5, delayMs: 0, exhaustedScale: 1, exhaustedDelayMs: 0 },
  exhausted: { atMost: 1, leaveAbove: 50 },
};
const hardy = { ...standard, injury: false, exhaustionIncapacitates: false };

export const PRESETS: Record<Preset, Numbers> = {
  default: standard,
  roleplay: { ...standard, needs: ['hunger'], hungerBlocksHealing: false, fear: false, bleedingHarms: false },
  survival: { ...hardy, fear: false, toil: true, regeneration: { amount: 1, everyMs: 5000, delayMs: 0 } },
  horror: {
    ...hardy,
    needs: [],
    dyingMs: 30_000,
    grace: true,
    regeneration: { amount: 2, everyMs: 1000, delayMs: 5000 },
    sprintDrain: 10,
    recovery: { perSecond: 5, delayMs: 1000, exhaustedScale: 0.5, exhaustedDelayMs: 3000 },
  },
  tiles: {
    ...hardy,
    tick: 20,
    needs: [],
    fear: false,
    steps: true,
    recovery: { ...standard.recovery, perSecond: 1 },
    exhausted: { atMost: 0, leaveAbove: 15 },
  },
};

export const ALL_NEEDS = standard.needs;

export const ACTIONS: Record<string, { cost: number; minimum: number; cooldownMs: number }> = {
  jump: { cost: 5, minimum: 0, cooldownMs: 0 },
  attack: { cost: 20, minimum: 0, cooldownMs: 500 },
  dodge: { cost: 15, minimum: 15, cooldownMs: 1000 },
};

export const SPRINT_TOIL: Record<string, number> = { hunger: 0.05, thirst: 0.1, hygiene: 0.02 };
export const ATTACK_TOIL: Record<string, number> = { hunger: 0.2, thirst: 0.3, hygiene: 0.1 };

export const EFFECT_MS: Record<string, number | null> = {
  poison: 20_000,
  bleeding: 5000,
  slow: 5000,
  invincible: 3000,
  breathless: 5000,
  infected: null,
  painkiller: null,
};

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
