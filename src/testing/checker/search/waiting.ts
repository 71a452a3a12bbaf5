/** Lets time pass until something changes in the parts that a search looks at. */

import { entryOf } from '../../../../machines/engine/basics/entries.js';
import { crossesAt } from '../../../../machines/engine/basics/line.js';
import { nextPulse, round9 } from '../../../../machines/engine/basics/numbers.js';
import { lineAt } from '../../../../machines/engine/gauges.js';
import { HEALTH } from '../../../../machines/engine/specs.js';
import { is, type State } from '../../../../machines/engine/state.js';
import { periodIn, reactors, rhythmsField } from '../../../../machines/engine/stepping/rhythms.js';
import { timerOf } from '../../../../machines/engine/timers.js';
import { effectRules } from '../../../../machines/systems/effects/doses.js';
import { effectDue } from '../../../../machines/systems/effects/pulses.js';
import { pulsesOf } from '../../../../machines/systems/life/pulses.js';
import { isRecoveryVetoedField, RETRY } from '../../../../machines/systems/mobility/chart.js';
import { panicFloor } from '../../../../machines/systems/stress/gauge.js';
import type { Cuts } from '../model/buckets.js';
import { heldSteady, Pace } from '../model/pace.js';
import { hasFormulas, keyOf, type Part } from '../model/parts.js';
import type { Sandbox } from '../model/sandbox.js';

/** Ticks that one exact wait may run. What lies further is reached by the host's commands instead. */
const EXACT_TICKS = 400;
/** Of those, how many it spends on repeats and formulas, which may go on for ever and change nothing. */
const SCRIPTED_TICKS = 40;
const LONGEST_WAIT_PULSES = 20_000;

/** The next age at which a timer of these parts ends, or a gauge of theirs passes a threshold. */
export function nextChange(state: State, parts: readonly Part[]): number {
  const { age } = state;
  let turn = Infinity;
  for (const { timers, changesAt, gauge } of parts) {
    if (timers) for (const { name, until } of state.timers) if (timers.includes(name)) turn = Math.min(turn, until);
    const at = changesAt?.(state) ?? Infinity;
    if (at > age) turn = Math.min(turn, at);
    const line = gauge && lineAt(state, gauge.index);
    if (!line || line.perSecond === 0) continue;
    for (const { gauge: name, until } of state.pendingDrains) if (name === gauge.name) turn = Math.min(turn, until);
    turn = Math.min(turn, crossesAt(line, age, line.perSecond > 0 ? 'atLeast' : 'atMost', round9(line.stop)));
    for (const { is, level } of gauge.fine) turn = Math.min(turn, crossesAt(line, age, is, level));
  }
  return turn;
}

/** The next pulse that could move health. */
function nextHealthPulse(state: State): number {
  const { harms, healings } = pulsesOf(state);
  const { value, min, max } = lineAt(state, HEALTH);
  let next = Infinity;
  if (value > min) for (const { every } of harms) next = Math.min(next, nextPulse(state.age, every));
  if (value < max) for (const { every } of healings) next = Math.min(next, nextPulse(state.age, every));
  for (const active of state.effects) {
    const { damage, heal } = effectRules(state, active.effect);
    if ((damage && value > min) || (heal && value < max)) next = Math.min(next, effectDue(state, active));
  }
  return next;
}

/** The next run of a `repeat` that acts on these parts. */
function nextRepeat({ links }: Sandbox, state: State, parts: readonly Part[]): number {
  let next = Infinity;
  if (links.movedBy.size === 0 || !is(state, 'life.alive')) return next;
  for (const { key, traits } of reactors(state)) {
    if (!traits?.repeat || !links.movedBy.get(traits.repeat.do)?.some((it) => parts.includes(it))) continue;
    const since = entryOf(rhythmsField.of(state), key) ?? state.age;
    next = Math.min(next, since + nextPulse(state.age - since, periodIn(state, key, traits.repeat.every)));
  }
  return next;
}

/** The next age at which time alone can change a formula that bears on these parts. */
function nextReading({ links }: Sandbox, state: State, parts: readonly Part[]): number {
  let next = Infinity;
  for (const { index } of parts) {
    for (const { formula, isForDose, path } of links.formulas[index] ?? []) {
      const doses = isForDose ? state.effects.filter(({ effect }) => effect === path[1]) : [undefined];
      for (const dose of doses) next = Math.min(next, formula.due(state, dose));
    }
  }
  return Math.max(next, state.age + 1);
}

function isScripted({ rules }: Sandbox): boolean {
  return hasFormulas(rules) || rules.reactions.size > 0;
}

function hasHealth(parts: readonly Part[]): boolean {
  return parts.some(({ gauge }) => gauge?.index === HEALTH);
}

/** The engine's own due time, but for hallucinations, which come every second and change nothing. */
function exactDue(sandbox: Sandbox, state: State): number {
  if (isScripted(sandbox)) return state.due;
  if (!is(state, 'hallucinating') || isRecoveryVetoedField.of(state) || is(state, 'beingTied') || panicFloor(state) > 0)
    return state.due;
  return Math.min(nextChange(state, sandbox.links.parts), nextHealthPulse(state));
}

/** Waits as a world would, so that a scenario can do the same. Undefined if nothing comes of it. */
export function waitExactly(
  sandbox: Sandbox,
  from: State,
  parts: readonly Part[],
  detail: keyof Cuts,
): State | undefined {
  const watchesHealth = hasHealth(parts);
  let key: string | undefined;
  let state = from;
  for (let count = 0; count < EXACT_TICKS; count++) {
    let turn = Math.min(nextChange(state, parts), watchesHealth ? nextHealthPulse(state) : Infinity);
    if (isScripted(sandbox)) {
      const reach = state.age + ((state.age - from.age) / count) * (EXACT_TICKS - count);
      if (count < SCRIPTED_TICKS)
        turn = Math.min(turn, nextRepeat(sandbox, state, parts), nextReading(sandbox, state, parts));
      else if (turn > reach) return undefined;
    }
    if (turn === Infinity) return undefined;
    const { situation } = state;
    state = sandbox.leap(state, Math.min(turn, exactDue(sandbox, state)));
    if (sandbox.error) return state;
    if (state.age < turn && state.situation === situation) continue;
    key ??= keyOf(from, parts, detail);
    if (keyOf(state, parts, detail) !== key) return state;
  }
  return undefined;
}

/** Waits for any length of time, skipping the ticks of other parts. Nothing outside `cone` may act on it. */
export function waitWithin(sandbox: Sandbox, from: State, cone: readonly Part[]): State | undefined {
  const key = keyOf(from, cone, 'fine');
  const watchesHealth = hasHealth(cone);
  const retry = timerOf(from, RETRY)?.until ?? Infinity;
  const pace = new Pace(from, cone, sandbox.levels);
  let state = from;
  for (let count = 0; count < LONGEST_WAIT_PULSES; count++) {
    const before = state;
    let turn = retry > state.age ? retry : Infinity;
    let reading = Infinity;
    if (!pace.isSteady) {
      const pulse = watchesHealth ? nextHealthPulse(state) : Infinity;
      reading = nextReading(sandbox, state, cone);
      const stride = Math.max(reading, state.age + pace.strideMs);
      turn = Math.min(turn, nextChange(state, cone), pulse, nextRepeat(sandbox, state, cone), stride);
    } else if (isScripted(sandbox)) {
      // Reactions may renew a deadline for ever. Only one that has stayed put can still end that.
      const timed = cone.map((part) => [{ ...part, gauge: undefined }]);
      const fixed = timed.filter((part) => nextChange(from, part) === nextChange(before, part));
      turn = Math.min(turn, nextChange(state, fixed.flat()));
      if (turn < Infinity) state = heldSteady(from, state, cone, turn - state.age);
    } else turn = Math.min(turn, nextChange(state, cone));
    if (turn === Infinity) return undefined;
    state = sandbox.leap(state, turn);
    if (keyOf(state, cone, 'fine') !== key) return state;
    pace.note(before, state, reading <= before.age + Math.max(pace.strideMs, state.rules.tick) || reading === turn);
  }
  return state;
}
