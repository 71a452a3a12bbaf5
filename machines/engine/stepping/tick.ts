import { pulseEffect } from '../../systems/effects/pulses.js';
import { heal, suffer } from '../../systems/life/health.js';
import { isWounded, pulsesOf } from '../../systems/life/pulses.js';
import { noticeIdleness } from '../../systems/senses/system.js';
import { pulsesBetween } from '../basics/numbers.js';
import { is, type State } from '../state.js';
import type { Engine } from './engine.js';

/** Spans such as 1000/60 do not add up exactly; anything this close to a tick has reached it. */
const EPSILON_MS = 1e-6;
export const TICK = { type: 'tick' } as const;

/** Splits a span into whole ticks and what is left over. */
export function splitTicks(spanMs: number, tickMs: number): [ticks: number, remainderMs: number] {
  const ticks = Math.floor((spanMs + EPSILON_MS) / tickMs);
  const remainder = spanMs - ticks * tickMs;
  return [ticks, remainder < EPSILON_MS ? 0 : remainder];
}

/**
 * The phases of the tick that ends at `state.age`. Gauges have already moved, by being read at that age.
 * The chart settles after each change.
 */
export function runTick(engine: Engine, state: State): void {
  const { age } = state;
  const previous = age - state.rules.tick;
  engine.interpreter.take(state, TICK);
  // A tick that was not due takes no due time on trust, which is what makes delivering every tick a reference.
  if (age < state.due) state.needsDue = 0;
  engine.settle(state);

  for (const harm of pulsesOf(state).harms) {
    const times = pulsesBetween(previous, age, harm.every);
    if (times === 0 || !is(state, 'life.alive')) continue;
    suffer(state, harm, times);
    engine.settle(state);
  }
  for (const dose of state.effects) {
    if (state.effects.includes(dose) && pulseEffect(state, dose)) engine.settle(state);
  }
  for (const { amount, every, source, waitsUntil } of pulsesOf(state).healings) {
    const times = pulsesBetween(previous, age, every);
    if (times === 0 || !isWounded(state) || age <= (waitsUntil?.(state) ?? 0)) continue;
    heal(state, amount * times, source);
    engine.settle(state);
  }
  for (const onTick of engine.hooks.onTick) onTick(state);

  if (engine.expire(state)) engine.settle(state);
  noticeIdleness(state);
}
