import { NONE } from '../../engine/basics/entries.js';
import { pulsesBetween, round9 } from '../../engine/basics/numbers.js';
import { roll } from '../../engine/basics/random.js';
import { Field, pastMoment } from '../../engine/field.js';
import { flowsOf, type Note } from '../../engine/flows.js';
import { addValue, gaugeValue, percentOf } from '../../engine/gauges.js';
import { type GaugeSpec, HEALTH, type Settings } from '../../engine/specs.js';
import { cue, is, perSituation, type State } from '../../engine/state.js';
import { isRunning, renewTimer } from '../../engine/timers.js';
import { productByLabel } from '../../engine/traits.js';
import type { CheckedCommand } from '../../types/commands.js';

export type StressRules = NonNullable<Settings['stress']>;

declare module '../../engine/system.js' {
  interface Hooks {
    /** It keeps stressors from acting just now. */
    blocksStressors(state: State): boolean;
  }
}

interface Stressor {
  readonly source: string;
  readonly perSecond: number;
  readonly decay: number;
  /** When it next weakens. */
  readonly weakensAt: number;
  readonly tags: readonly string[];
}

type SavedStressor = Omit<Stressor, 'weakensAt'> & { readonly weakensAt: number | null };

export const stressorsField = new Field<readonly Stressor[], SavedStressor[]>({
  key: 'stressors',
  forPrediction: 'all',
  initial: NONE,
  clearedBy: 'death',
  load: (saved) => saved.map((stressor) => ({ ...stressor, weakensAt: stressor.weakensAt ?? Infinity })),
});

export const panicEndedAtField = pastMoment('panicEndedAt', { clearedBy: 'death' });

function stressRules(state: State): StressRules {
  return state.rules.settings.stress as StressRules;
}

export const stressGauge = perSituation(({ rules }) => rules.gaugeNamed.get('stress') as GaugeSpec);

function hurtScale(state: State): number {
  const { hurtBelow, hurtScale: scale } = stressRules(state);
  return percentOf(state, HEALTH) < hurtBelow ? scale : 1;
}

/** An instant gain, or relief when negative. Does nothing where the rules have no stress. */
export function addStress(state: State, amount: number): void {
  if (!state.rules.settings.stress || (amount > 0 && is(state, 'catatonic'))) return;
  const gauge = stressGauge(state);
  addValue(state, gauge.index, amount > 0 ? amount * hurtScale(state) * flowsOf(state, gauge).gainScale : amount);
}

const tierAndRelief = perSituation((state) => ({
  tier: state.situation.stateOf('stress'),
  relieved: stressRules(state).relief.find(({ when }) => state.situation.meets(when)),
}));

export function stressRate(state: State, flows = flowsOf(state, stressGauge(state)), note?: Note): number {
  const { tier, relieved } = tierAndRelief(state);
  if (flows.isPaused || tier === 'catatonic') {
    note?.('stress.catatonic', -flows.net);
    return 0;
  }
  const { decay } = stressRules(state);
  const pressing =
    stressorsField.of(state).length > 0 && !state.rules.hooks.blocksStressors.some((blocks) => blocks(state));
  let gain = pressing ? pressure(state, note) * flows.gainScale : 0;
  let fall = 0;
  for (const { perSecond } of flows.all) {
    if (perSecond > 0) gain += perSecond;
    else fall -= perSecond;
  }
  const eases = !pressing && (tier === 'calm' || tier === 'uneasy');

  const easing = relieved?.perSecond ?? (eases ? decay : 0);
  fall += easing * flows.drainScale;
  note?.(relieved ? 'relief' : 'decay', -easing);
  note?.('hurtScale', gain * hurtScale(state) - gain);
  return gain === 0 ? -fall : gain * hurtScale(state) - fall;
}

/** A stressor's tags meet the same resistances as those of a hit. `all` is for damage alone. */
function pressure(state: State, note?: Note): number {
  let total = 0;
  for (const { source, perSecond, tags } of stressorsField.of(state)) {
    const felt =
      perSecond *
      productByLabel(
        state,
        'resistances',
        tags.filter((tag) => tag !== 'all'),
      );
    total += felt;
    note?.(`stressor.${source}`, felt);
  }
  const capped = Math.min(stressRules(state).stressorCap, total);
  note?.('stressorCap', capped - total);
  return capped;
}

export function setStressor(
  state: State,
  { source, perSecond, decay = 0, tags = [] }: CheckedCommand<'stressor'>,
): void {
  const others = stressorsField.of(state).filter((stressor) => stressor.source !== source);
  const weakensAt = decay > 0 ? state.age + 1000 : Infinity;
  stressorsField.set(state, perSecond > 0 ? [...others, { source, perSecond, decay, weakensAt, tags }] : others);
}

export function weakenStressors(state: State): void {
  if (!stressorsField.of(state).some(({ weakensAt }) => weakensAt <= state.age)) return;
  const weaken = (stressor: Stressor): Stressor => {
    const seconds = Math.floor((state.age - stressor.weakensAt) / 1000) + 1;
    if (seconds <= 0) return stressor;
    const perSecond = round9(stressor.perSecond - stressor.decay * seconds);
    return { ...stressor, perSecond, weakensAt: stressor.weakensAt + seconds * 1000 };
  };
  stressorsField.set(
    state,
    stressorsField
      .of(state)
      .map(weaken)
      .filter(({ perSecond }) => perSecond > 0),
  );
}

/** The age at which a stressor next fades away. */
export function firstStressorEnds(state: State): number {
  const endOf = ({ perSecond, decay, weakensAt }: Stressor): number =>
    weakensAt + (Math.ceil(round9(perSecond / decay)) - 1) * 1000;
  return Math.min(...stressorsField.of(state).map(endOf));
}

export function startPanic(state: State, durationMs: number | null): void {
  renewTimer(state, 'panic', durationMs);
  if (!isRunning(state, 'panic')) panicEndedAtField.set(state, state.age);
}

/** It is in a panic, or has been in this life. */
export function hasPanicked(state: State): boolean {
  return panicEndedAtField.of(state) !== -Infinity || isRunning(state, 'panic');
}

/** The least that tiers read the value as, during a panic and while it fades. */
export function panicFloor(state: State): number {
  const { floor, sinks } = stressRules(state).panic;
  if (isRunning(state, 'panic')) return floor;
  if (panicEndedAtField.of(state) === -Infinity) return 0;
  return Math.max(0, round9(floor - (sinks * (state.age - panicEndedAtField.of(state))) / 1000));
}

export function stressReading(state: State): number {
  return Math.max(gaugeValue(state, stressGauge(state).index), panicFloor(state));
}

export function hallucinate(state: State): void {
  const settings = state.rules.settings.stress?.hallucinations;
  if (!settings || !is(state, 'hallucinating') || state.host.lacksRandomSeed) return;
  for (let left = pulsesBetween(state.age - state.rules.tick, state.age, 1000); left > 0; left--) {
    if (roll(state) >= settings.chance) continue;
    cue(state, {
      type: 'hallucination',
      kind: settings.kinds[Math.floor(roll(state) * settings.kinds.length)] as string,
    });
  }
}
