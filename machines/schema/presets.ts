import { RESTRAINTS } from '../engine/basics/tags.js';
import { SYSTEMS } from '../systems/list.js';
import type { RulesOverrides } from './input.js';
import type { PresetName } from './preset-names.js';

const low = { atMost: 25, leaveAbove: 30 };
const noHealing = { health: 0 };
const exhaustionOnlySlows = { causes: [...RESTRAINTS, 'carrying'] };

/** What `default` adds to the defaults of the schema. */
const standard: RulesOverrides = {
  extends: null,
  damage: {
    kinds: {
      physical: {},
      arcane: {},
      fire: {},
      poison: {},
      fear: { stress: 2 },
      environmental: {},
      true: { unstoppable: true },
    },
    armour: {
      light: { physical: 0.8 },
      medium: { physical: 0.6, fire: 0.9 },
      heavy: { physical: 0.4, fire: 0.8 },
    },
  },
  actions: {
    jump: { cost: 5, refusedWhen: ['incapacitated'] },
    attack: { cost: 20, cooldown: '0.5s' },
    dodge: { cost: 15, minimum: 15, cooldown: '1s' },
  },
  stress: { tiers: { panicked: { speed: 0.9 }, terrified: { speed: 0.8 } } },
  hiding: {
    spots: {
      locker: { concealment: 1 },
      cover: { concealment: 0.8, peeking: true },
      under: { concealment: 0.9, posture: 'prone' },
      shadow: { concealment: 0.7, posture: 'standing', fixed: false },
      grass: { concealment: 0.6, posture: 'crouching', fixed: false },
    },
  },
  needs: {
    hunger: {
      every: '1s',
      rates: [{ emptyIn: '30m' }],
      bands: {
        low,
        empty: {
          atMost: 0,
          tags: ['starving'],
          damage: { amount: 5, multipliers: [{ when: ['vehicle'], times: 2 }] },
          gainScale: noHealing,
        },
      },
      pausedWhen: RESTRAINTS,
      fullAbove: 75,
      respawnPenalty: { when: ['hunger.empty'], causes: ['suicide'], start: { hunger: 50, health: 50 } },
    },
    thirst: {
      every: '1s',
      rates: [{ emptyIn: '40m' }],
      bands: {
        low,
        empty: { atMost: 0, tags: ['dehydrated'], damage: { amount: 2, every: '2s' }, gainScale: noHealing },
      },
      pausedWhen: RESTRAINTS,
      fullAbove: 75,
    },
    temperature: {
      min: 20,
      max: 50,
      start: 37,
      every: '5s',
      drift: { toward: 37, perSecond: 0.02, perAmbient: 0.2, perWarmth: 1 },
      bands: {
        cold: { below: 35, tags: ['cold'], damage: { amount: 2 } },
        hot: { above: 39, tags: ['hot'], damage: { amount: 2 } },
      },
      hud: 'inBand',
    },
    breath: {
      rates: [{ when: ['underwater', 'holdingBreath'], perSecond: -5 }, { perSecond: 25 }],
      bands: { empty: { atMost: 0, tags: ['suffocating'], damage: { amount: 10, every: '1s' } } },
      hud: 'whenChanged',
    },
    hygiene: {
      every: '10s',
      rates: [{ when: ['dirt'], emptyIn: '30m' }, { emptyIn: '2h' }],
      bands: { dirty: { ...low, tags: ['dirty'] } },
      hud: 'inBand',
    },
    immunity: {
      every: '10s',
      rates: [{ when: ['infected'], emptyIn: '20m' }, { fillIn: '40m' }],
      bands: {
        sick: { atMost: 60, tags: ['sick'], gainScale: { stamina: 0.5 } },
        empty: { atMost: 0, tags: ['sick'], gainScale: { stamina: 0.5 }, damage: { amount: 1 } },
      },
      hud: 'whenChanged',
    },
  },
  effects: {
    poison: { duration: '20s', damage: { amount: 2, every: '2s', kind: 'poison' } },
    bleeding: { duration: '5s', damage: { amount: 1, every: '1s', kind: 'physical' }, cueEvery: '1s' },
    slow: { duration: '5s', speed: 0.5 },
    invincible: { duration: '3s' },
    breathless: { duration: '5s', gainScale: { stamina: 0 } },
    infected: {},
    painkiller: { until: { gauge: 'health', above: 50 } },
  },
  footfalls: { surfaces: { carpet: 0.5, grass: 0.6, dirt: 0.8, wood: 1.1, gravel: 1.2, water: 1.3, metal: 1.4 } },
};

export const presets: Readonly<Record<PresetName, RulesOverrides>> = {
  default: standard,
  roleplay: {
    stress: null,
    hiding: null,
    needs: {
      hunger: { bands: { empty: { gainScale: null } } },
      thirst: null,
      temperature: null,
      breath: null,
      hygiene: null,
      immunity: null,
    },
    effects: { bleeding: { damage: null } },
  },
  survival: {
    stress: null,
    hiding: null,
    health: { regeneration: { amount: 1, every: '5s' } },
    stamina: { injury: null },
    mobility: exhaustionOnlySlows,
    gaits: { sprint: { drains: { hunger: 0.05, thirst: 0.1, hygiene: 0.02 } } },
    actions: { attack: { costs: { hunger: 0.2, thirst: 0.3, hygiene: 0.1 } } },
  },
  horror: {
    needs: null,
    life: { dying: '30s', respawnEffect: 'invincible' },
    health: { regeneration: { amount: 2, every: '1s', delay: '5s' } },
    stamina: { injury: null, recovery: { perSecond: 5, delay: '1s', exhaustedScale: 0.5, exhaustedDelay: '3s' } },
    mobility: exhaustionOnlySlows,
    gaits: { sprint: { drain: 10 } },
    actions: { dodge: { effect: 'invincible', effectDuration: 300 } },
  },
  blank: {
    ...Object.fromEntries(SYSTEMS.filter(({ isOptional }) => isOptional).map(({ name }) => [name, null])),
    actions: null,
    needs: null,
    effects: null,
  },
  tiles: {
    tick: 20,
    needs: null,
    stress: null,
    hiding: null,
    steps: {},
    stamina: { every: '1s', injury: null, exhausted: { atMost: 0, leaveAbove: 15 }, recovery: { perSecond: 1 } },
    mobility: exhaustionOnlySlows,
  },
};
