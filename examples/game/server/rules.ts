import { type RulesInput, type RulesOverrides, resolveRules } from 'vitalchart';
import type { Tile } from '../shared/map.js';

/** The names of the profiles that the players and the guard follow. */
export const PROFILE = 'game';
export const GUARD_PROFILE = 'gameGuard';

/** The effect that each kind of ground has on whoever is on it. */
export const GROUND_EFFECTS = {
  marsh: 'gameMarsh',
  water: 'gameWater',
  hut: 'gameHut',
  bed: 'gameBed',
} as const satisfies {
  [T in Tile]?: string;
};

type Activities = NonNullable<RulesOverrides['activities']>;

/** What one player can do to another. The gate `begin` adds that they must be close. `meta` has the page's words. */
const RESCUES: Activities = {
  gameRevive: {
    meta: { label: 'Revive', doing: 'reviving', done: 'being revived' },
    intent: true,
    duration: '4s',
    target: { requires: ['dying'], do: [{ type: 'revive' }] },
  },
  gameCarry: {
    meta: { label: 'Carry', doing: 'carrying' },
    intent: true,
    interruptedBy: ['hit'],
    fastest: 'walk',
    speed: 0.7,
    target: { requires: ['down'], fastest: 'idle' },
  },
};
const ROPES: Activities = {
  gameTie: {
    meta: { label: 'Tie', doing: 'tying', done: 'being tied' },
    intent: true,
    duration: '2s',
    target: { interruptedBy: ['moving', 'tied', 'arrested', 'dead'], do: [{ type: 'tie', duration: 0, force: true }] },
  },
  gameUntie: {
    meta: { label: 'Untie', doing: 'untying', done: 'being untied' },
    intent: true,
    duration: '1s',
    target: { requires: ['tied'], do: [{ type: 'untie' }] },
  },
  gameEscort: {
    meta: { label: 'Escort', doing: 'escorting' },
    intent: true,
    interruptedBy: ['hit'],
    fastest: 'walk',
    target: { requires: ['tied'], interruptedBy: ['down'], fastest: 'idle' },
  },
};

/** The world's `profiles`: its own rules, with the game's added and a pace that suits a few minutes of play. */
export function gameProfiles(worldRules?: RulesInput): Record<string, RulesOverrides> {
  const rules = resolveRules(worldRules);
  const { bonds, consciousness, needs, stamina } = rules;
  // Read before the damage, so the fourth strike knocks out and the fifth leaves a player dying.
  const knockOut = { type: 'knockOut', duration: '5s', if: 'health <= 40 and not gameShield' } as const;
  const player: RulesOverrides = {
    ...rules,
    // Movement is free here, also in a world that moves by tiles.
    steps: null,
    life: { ...rules.life, dying: '30s' },
    health: { ...rules.health, seenBy: 'everyone' },
    // A system that is off stays off.
    stamina: stamina && { ...stamina, recovery: { ...stamina.recovery, perSecond: 5 }, hud: 'always' },
    bonds: bonds && { tie: '1.5s', struggle: '3s', struggles: 1 },
    consciousness: consciousness && { ...consciousness, doze: '1.5s', sleepHealing: { amount: 4, every: '0.5s' } },
    needs: { ...needs, hunger: needs.hunger && { ...needs.hunger, rates: [{ emptyIn: '8m' }] } },
    actions: {
      ...rules.actions,
      gameStrike: {
        meta: { label: 'Strike' },
        cooldown: '0.8s',
        target: { requires: ['alive'], do: [...(consciousness ? [knockOut] : []), { type: 'damage', amount: 20 }] },
      },
      gameBlock: {
        meta: { label: 'Shield' },
        cooldown: '8s',
        do: [{ type: 'apply', effect: 'gameShield', strength: 40 }],
      },
    },
    damage: { ...rules.damage, stages: { ...rules.damage.stages, shield: { if: 'hit.direct', absorb: 'gameShield' } } },
    activities: { ...rules.activities, ...RESCUES, ...(bonds && ROPES) },
    // Whatever stops a player is in the rules, so the page foresees it.
    modifiers: { ...rules.modifiers, ...(bonds && { gameBound: { when: ['beingTied', 'tied'], fastest: 'idle' } }) },
    effects: {
      ...rules.effects,
      gameMarsh: { speed: 0.5, perSecond: { stamina: -4 }, tags: ['dirt'] },
      gameWater: { speed: 0.65, perSecond: { breath: -7 }, tags: ['underwater'] },
      gameApple: { duration: '3s', heal: { amount: 2 } },
      gameHut: { perSecond: { stress: -4 }, tags: ['safeZone'] },
      gameBed: { perSecond: { stress: -8, stamina: 10 }, tags: ['safeZone'] },
      gameGrabbed: { fastest: 'idle' },
      gameShield: { duration: '4s', seenBy: 'everyone' },
    },
  };
  // Nobody feeds the guard, so his needs stand still.
  const paused = Object.entries(needs).map(([name, need]) => [name, { ...need, pausedWhen: ['life.alive'] }]);
  return { [PROFILE]: player, [GUARD_PROFILE]: { ...player, needs: Object.fromEntries(paused) } };
}
