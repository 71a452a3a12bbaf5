import { round9, wholeTicks } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { TOO_WEAK } from '../../engine/basics/tags.js';
import type { RegionSpec, Settings } from '../../engine/specs.js';
import { cue, is, perSituation, type State } from '../../engine/state.js';
import { isRunning, startCooldown } from '../../engine/timers.js';
import { standingVetoes, whileAny } from '../../engine/vetoes.js';
import type { CheckedCommand, Veto } from '../../types/commands.js';
import { GAITS_BY_SPEED, type Gait } from '../../types/names.js';
import type { Outcome } from '../../types/systems.js';
import { isInFixedSpot, spotField } from '../hiding/spot.js';
import { cueWinded, isTooTired, spendStamina } from '../stamina/gauge.js';
import { isSteppingField, wishField } from './wish.js';

/** Whatever has it down, but for dying where the rules let the dying crawl. */
export function keptDownBy(state: State): Veto[] {
  const all = whileAny(state, ['down']);
  return state.rules.settings.life.crawl
    ? all.filter(({ source, reason }) => source !== 'life' || reason !== 'dying')
    : all;
}

/** What the situation allows. */
const limitsOf = perSituation((state) => {
  const { situation, rules } = state;
  const rank = Math.min(...situation.influences.map(({ traits }) => rankOf(traits?.fastest ?? 'sprint')));
  const fastest = GAITS_BY_SPEED[rank] as Gait;
  const isRooted = !rules.settings.steps && standingVetoes(state, 'move').length > 0;
  return {
    isImmobile: isRooted || keptDownBy(state).length > 0 || is(state, 'catatonic'),
    isTooWeak: situation.meets(TOO_WEAK),
    // Tiles have no jog.
    fastest: fastest === 'jog' && rules.settings.steps ? 'walk' : fastest,
    /** Filled in as gaits are tried: whether taking each would block `move`. */
    blocked: new Map<Gait, boolean>(),
  };
});

function rankOf(gait: Gait): number {
  return GAITS_BY_SPEED.indexOf(gait);
}

function canRun(state: State): boolean {
  return !limitsOf(state).isTooWeak && spotField.of(state) === null;
}

function canSprint(state: State): boolean {
  if (state.situation.gait === 'sprint') return true;
  return !isRunning(state, 'cooldown.sprint') && !isTooTired(state, state.rules.settings.gaits.sprint.minimum);
}

function limited(state: State, gait: Gait): Gait {
  const { fastest } = limitsOf(state);
  return fastest === 'sprint' || rankOf(gait) <= rankOf(fastest) ? gait : fastest;
}

/** Whatever allows no gait but idle refuses a step. */
export function rootedBy({ situation }: State): Veto[] {
  return situation.influences.filter(({ traits }) => traits?.fastest === 'idle').map((it) => it.veto);
}

/** The gait that follows from the wish and from everything that holds the character back. */
export function effectiveGait(state: State): Gait {
  const gait = limited(state, wantedGait(state));
  const { rules, situation } = state;
  if (gait === situation.gait || gait === 'idle' || rules.settings.steps) return gait;
  // A band that is paused at rest may block `move` on the move. Setting off would then start and stop for ever.
  const { blocked } = limitsOf(state);
  let isBlocked = blocked.get(gait);
  if (isBlocked === undefined) {
    const { influences } = rules.situations.moved(situation, rules.regionNamed.get('gait') as RegionSpec, gait);
    isBlocked = influences.some(({ traits }) => traits?.blocks?.includes('move'));
    blocked.set(gait, isBlocked);
  }
  return isBlocked ? 'idle' : gait;
}

function wantedGait(state: State): Gait {
  const wish = limited(state, wishField.of(state));
  const { steps } = state.rules.settings;
  const isImmobile = limitsOf(state).isImmobile || isInFixedSpot(state);
  if (wish === 'idle' || isImmobile || (steps && !isRunning(state, 'cooldown.step'))) return 'idle';
  if (state.situation.posture === 'crouching') return 'crouchWalk';
  if (state.situation.posture === 'prone') return 'sneak';
  if (wish !== 'jog' && wish !== 'sprint') return wish;
  // A run step was judged, and paid for, when it was taken.
  return canRun(state) && (wish === 'jog' || steps || canSprint(state)) ? wish : 'walk';
}

/** It wants to run, and walks because it is exhausted. */
export function isWinded(state: State): boolean {
  const wantsToRun = wishField.of(state) === 'sprint' || wishField.of(state) === 'jog';
  return wantsToRun && state.situation.gait === 'walk' && is(state, 'exhausted') && !state.rules.settings.steps;
}

type Step = CheckedCommand<'step'>;

function terrainCost({ from = 1, into = 1 }: Step): number {
  return Math.max(from, into);
}

export function planStep(state: State, step: Step): Required<Pick<Outcome, 'gait' | 'cooldown'>> {
  const steps = state.rules.settings.steps as NonNullable<Settings['steps']>;
  const runs =
    step.run &&
    limited(state, 'sprint') === 'sprint' &&
    canRun(state) &&
    state.situation.posture === 'standing' &&
    canSprint(state);
  const { tick } = state.rules;
  const cooldown = Math.max(tick, wholeTicks((runs ? steps.run : steps.walk) * terrainCost(step), tick));
  return { gait: runs ? 'sprint' : 'walk', cooldown };
}

export function takeStep(state: State, step: Step): void {
  const plan = planStep(state, step);
  wishField.set(state, plan.gait);
  isSteppingField.set(state, true);
  startCooldown(state, 'step', plan.cooldown);
  if (plan.gait === 'sprint') spendStamina(state, (state.rules.settings.steps?.cost ?? 0) * terrainCost(step));
  else if (step.run && is(state, 'exhausted')) cueWinded(state);
}

/** The multiplier on every sound that the character makes. */
export function noiseScale(state: State): number {
  return is(state, 'holdingBreath') ? (state.rules.settings.hiding?.holdBreath.noise ?? 1) : 1;
}

export function cueFootfall(state: State, { surface, landing }: CheckedCommand<'footfall'>): void {
  const { footfalls, gaits } = state.rules.settings;
  const { gait } = state.situation;
  const noise = landing ? footfalls.landing : gaits[gait].noise;
  const loudness = round9(noise * (own(footfalls.surfaces, surface) ?? 1) * noiseScale(state));
  cue(state, { type: landing ? 'landing' : 'footstep', gait, surface, loudness });
}
