/** The way of all damage, direct or periodic, once it is through the built-in defences: the rules' stages, then health. */

import { NONE } from '../../engine/basics/entries.js';
import { round9 } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { AMOUNT, holds, numberOf } from '../../engine/evaluate.js';
import { delayRates } from '../../engine/flows.js';
import { conditionText } from '../../engine/formulas/conditions.js';
import { addValue, gaugeValue, lineAt } from '../../engine/gauges.js';
import type { Blow, Reactions } from '../../engine/scope.js';
import { HEALTH } from '../../engine/specs.js';
import { cue, draftAt, is, post, type State } from '../../engine/state.js';
import { spendDoses } from '../effects/doses.js';
import { setGauge } from '../life/health.js';
import { addToTotal } from '../metrics/totals.js';
import { factorSteps, type HitStep, startTrace, tellHit } from './trace.js';

/** What the stages make of a hit. */
export interface Passage {
  readonly amount: number;
  /** What each stage took from its shield. One that had nothing to give is listed too. */
  readonly payments: readonly (readonly [shield: string, amount: number])[];
  readonly reactions: readonly Reactions[];
  /** The generator, after the stages' luck. */
  readonly random: number;
}

/** Changes nothing, but adds each stage that the hit reaches to `steps`. */
export function passStages(state: State, blow: Blow, steps: HitStep[] | undefined): Passage {
  const { stages } = state.rules.settings.damage;
  if (!stages) return { amount: blow.amount, payments: NONE, reactions: NONE, random: state.random };
  // Each stage sees what those before it have spent.
  const trial = draftAt(state, state.age, state.offset);
  const [payments, reactions]: [[string, number][], Reactions[]] = [[], []];
  let { amount } = blow;
  for (const name of Object.keys(stages)) {
    const stage = stages[name] as (typeof stages)[string];
    if (round9(amount) <= 0) break;
    const scope = { other: blow.by, hit: { ...blow, amount } };
    if (stage.if !== undefined && !holds(trial, stage.if, scope)) {
      steps?.push({ kind: 'stage', name, unmet: conditionText(stage.if), left: amount });
      continue;
    }
    if (stage.amount !== undefined) amount = numberOf(trial, stage.amount, AMOUNT, scope);
    if (stage.absorb !== undefined) {
      const paid = pay(trial, stage.absorb, Math.min(amount, numberOf(trial, stage.atMost ?? amount, AMOUNT, scope)));
      payments.push([stage.absorb, paid]);
      amount -= paid;
    }
    steps?.push({ kind: 'stage', name, formula: stage.amount?.toString(), shield: stage.absorb, left: amount });
    if (stage.do) reactions.push([stage.do, scope]);
  }
  return { amount, payments, reactions, random: trial.random };
}

/** Takes as much of the amount as a gauge or an effect has, and gives what it took. */
function pay(state: State, shield: string, amount: number): number {
  const gauge = state.rules.gaugeNamed.get(shield);
  if (!gauge) return own(state.rules.settings.effects, shield) ? spendDoses(state, shield, amount) : 0;
  const paid = Math.min(amount, gaugeValue(state, gauge.index) - gauge.min);
  addValue(state, gauge.index, -paid);
  delayRates(state, gauge.index, -1);
  return paid;
}

/** Makes a passage true, and takes `amount` of health. */
export function land(state: State, blow: Blow, passage: Passage, amount = passage.amount): void {
  const { kind, zone, tags, source, by } = blow;
  const { step } = state;
  state.random = passage.random;
  if (passage.reactions.length > 0) step.staged = [...step.staged, ...passage.reactions];
  let shielded = 0;
  for (const [shield, due] of passage.payments) {
    const paid = round9(pay(state, shield, due));
    if (paid > 0) cue(state, { type: 'shielded', amount: paid, shield, kind, by });
    shielded = round9(shielded + paid);
  }
  const dealt = Math.max(0, round9(amount));
  const [lost, direct] = [Math.min(dealt, gaugeValue(state, HEALTH)), source === null];
  if (by === state.id) addToTotal(state, 'damageDealt', dealt);
  else if (by !== null && dealt + shielded > 0) {
    const body = {
      type: 'dealt',
      victim: state.id,
      amount: dealt,
      lost,
      shielded,
      kind,
      tags,
      direct,
      source,
    } as const;
    post(state, by, {
      type: 'delivery',
      delivery: { cue: body, ...(step.decision?.isSecondary && { secondary: true }) },
    });
  }
  if (dealt === 0) return;
  const target = is(state, 'down') ? 'ragdoll' : 'character';
  cue(state, { type: 'damaged', amount: dealt, lost, kind, zone, tags, direct, source, by, target });
  addToTotal(state, 'damageTaken', amount);
  setGauge(state, HEALTH, lineAt(state, HEALTH).value - amount, source ?? kind, by);
}

/** `sent` is the amount before the resistances. */
export function takeHarm(state: State, blow: Blow, isLethal: boolean, sent: number): void {
  const steps = sent > 0 ? startTrace(state, blow.by, sent) : undefined;
  steps?.push(...factorSteps(state, 'resistances', [blow.kind], blow.amount / sent, blow.amount));
  const passage = passStages(state, blow, steps);
  const amount = isLethal ? passage.amount : Math.min(passage.amount, gaugeValue(state, HEALTH) - 1);
  if (amount < passage.amount) steps?.push({ kind: 'nonLethal', left: Math.max(0, amount) });
  if (steps) tellHit(state, { blow, command: undefined, steps }, () => land(state, blow, passage, amount));
  else land(state, blow, passage, amount);
}
