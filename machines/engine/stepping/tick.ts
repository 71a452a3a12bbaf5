import type { State } from '../state.js';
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
  const { hooks } = state.rules;
  engine.interpreter.take(state, TICK);
  // With `everyTick`, bypass the needs cache, so that it can be checked against.
  if (state.age < state.due) state.needsDue = 0;
  engine.settle(state);
  for (const pulse of hooks.pulse) pulse(state, engine);
  for (const onTick of hooks.onTick) onTick(state, engine);
  if (engine.expire(state)) engine.settle(state);
  for (const afterTick of hooks.afterTick) afterTick(state);
}
