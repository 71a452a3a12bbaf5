/** Lets a tool hear how each hit was worked out. While nobody listens, a hit records nothing. */

import { round9 } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { gaugeValue } from '../../engine/gauges.js';
import type { Letter } from '../../engine/host.js';
import type { Blow } from '../../engine/scope.js';
import { HEALTH } from '../../engine/specs.js';
import type { State } from '../../engine/state.js';
import { activeTraits, sourceOf } from '../../engine/traits.js';
import type { CheckedCommand } from '../../types/commands.js';
import type { Cue } from '../../types/cues.js';

/** One thing that a hit met on its way to health. */
export interface HitStep {
  readonly kind: 'sent' | 'outgoing' | 'resistances' | 'armour' | 'absorbed' | 'stage' | 'nonLethal';
  /** The stage, or the slot of the armour. */
  readonly name?: string;
  /** What is left of the hit after it. */
  readonly left: number;
  /** A multiplier, with what has a part in it, such as `effect.rage`. */
  readonly factor?: number;
  readonly sources?: readonly string[];
  /** The `amount` of a stage, as the rules have it. */
  readonly formula?: string;
  /** The `if` of a stage that did not apply. */
  readonly unmet?: string;
  /** The gauge or effect that a stage took from. */
  readonly shield?: string;
}

/** A hit that has landed, in the middle of its victim's step. */
export interface TracedHit {
  readonly victim: string;
  readonly blow: Blow;
  /** Undefined for periodic damage. */
  readonly command: CheckedCommand<'damage'> | undefined;
  readonly steps: readonly HitStep[];
  readonly isFatal: boolean;
  /** What landing it has fired and sent, before any reaction. */
  readonly cues: readonly Cue[];
  readonly letters: readonly Letter[];
}

interface HitListener {
  /** Of the character whose hits it hears: those that it takes, and those that it deals. */
  readonly host: object;
  hear(hit: TracedHit): void;
}

let listeners: readonly HitListener[] = [];

/** Gives the function that stops listening. */
export function listenToHits(listener: HitListener): () => void {
  listeners = [...listeners, listener];
  return () => {
    listeners = listeners.filter((other) => other !== listener);
  };
}

function listenersOf({ host }: State, by: string | null): HitListener[] {
  const attacker = by === null ? undefined : host.stateOf(by)?.host;
  return listeners.filter((it) => it.host === host || it.host === attacker);
}

/** The list that a hit adds its steps to, or undefined if nobody listens. */
export function startTrace(state: State, by: string | null, sent: number): HitStep[] | undefined {
  if (listeners.length === 0 || listenersOf(state, by).length === 0) return undefined;
  return [{ kind: 'sent', left: sent }];
}

/** The step for a multiplier that `holder` has for these labels. One of 1 is left out. */
export function factorSteps(
  holder: State | undefined,
  kind: 'outgoing' | 'resistances',
  labels: readonly string[],
  factor: number,
  left: number,
): HitStep[] {
  if (factor === 1) return [];
  if (kind === 'resistances' && holder?.situation.meets(holder.rules.settings.damage.invincibleWhen))
    return [{ kind, factor, sources: ['damage.invincibleWhen'], left }];
  const sources = (holder ? activeTraits(holder) : [])
    .filter(({ traits }) => ['all', ...labels].some((label) => own(traits[kind] ?? {}, label) !== undefined))
    .map(sourceOf);
  return [{ kind, factor, sources: [...new Set(sources)], left }];
}

/** Runs `land`, which makes a hit true, and tells the listeners. */
export function tellHit(
  state: State,
  { blow, command, steps }: Pick<TracedHit, 'blow' | 'command' | 'steps'>,
  land: () => void,
): void {
  const { step } = state;
  const [firstCue, firstLetter] = [step.cues.length, step.letters.length];
  const health = gaugeValue(state, HEALTH);
  land();
  const hit: TracedHit = {
    victim: state.id,
    blow,
    command,
    steps: steps.map((it) => ({ ...it, left: round9(it.left) })),
    isFatal: health > 0 && gaugeValue(state, HEALTH) <= 0,
    cues: step.cues.slice(firstCue),
    letters: step.letters.slice(firstLetter),
  };
  // An absence is worked out by trial, so its hits may be taken back.
  if (!step.isAbsent) for (const listener of listenersOf(state, blow.by)) listener.hear(hit);
}
