import { NONE } from '../../engine/basics/entries.js';
import { numberOf, SIGNED } from '../../engine/evaluate.js';
import type { State } from '../../engine/state.js';
import { startTimer } from '../../engine/timers.js';

/** A command has pushed a gauge: holds back each rate with a `delay` that goes the other way. */
export function delayRates(state: State, gauge: number, push: number): void {
  for (const { delay, perSecond } of state.rules.gauges[gauge]?.rates ?? NONE) {
    if (delay && numberOf(state, perSecond, SIGNED) * push < 0) startTimer(state, delay.timer, delay.ms);
  }
}
