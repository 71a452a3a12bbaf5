/**
 * Lets the timers and needs that the rules choose run for the time that a character was away.
 *
 * A month can hold thousands of rounds of a region, or of a need that fills and is emptied again. So once two periods
 * have gone alike, it leaps over many more, and plays the next to check that it goes as foretold.
 */

import { NONE } from '../../engine/basics/entries.js';
import { bounded } from '../../engine/basics/numbers.js';
import { post, type State } from '../../engine/state.js';
import { markOf, type Step } from '../../engine/step.js';
import { settleIn } from '../../engine/stepping/cause.js';
import type { Engine } from '../../engine/stepping/engine.js';
import { splitTicks } from '../../engine/stepping/tick.js';
import type { Cue } from '../../types/cues.js';
import { glide } from './glide.js';
import { arrive, type Moment, momentOf, nextMoment, survived, waitsOf } from './moment.js';
import { runningGauges } from './running.js';
import {
  combine,
  draftWith,
  fitsPulses,
  isEven,
  type Numbers,
  noiseIn,
  numbersOf,
  periodsLeft,
  project,
} from './trend.js';

/** Up to here every change is played, which is exact and quick enough. */
const STEPS_BEFORE_LEAPING = 50;
/** After this many changes with luck in them, or twice as many without, the rest goes as they did on average. */
const STEPS_BEFORE_AVERAGING = 4000;
/** If not even the states repeat, the rest passes at the rates that needs have then. */
const MAX_STEPS = 12_000;
/** The most times that the same situation may come round within one period. */
const MAX_ROUNDS = 64;
/** The periods in a first leap. It grows while leaps go as foretold. */
const FIRST_STRIDE = 32;
/** The signals of a longer leap are joined, with their amounts added up. */
const MAX_SIGNALS = 100_000;

/** With `mayHandOver`, a change of profile leaves the rest of the absence to the new rules. */
export function spendTimeAway(engine: Engine, left: State, awayMs: number, mayHandOver: boolean): State {
  const { tick, settings } = engine.rules;
  if (awayMs === 0 || settings.away.timers.length + settings.away.needs.length === 0) return left;
  const { step, pendingDrains } = left;
  const total = bounded(left.awayMs + awayMs);
  const [start, end] = [left.awayMs, total].map((ms) => splitTicks(ms, tick)[0] * tick) as [number, number];
  // Pending drains belong to the tick in which it left.
  left.pendingDrains = NONE;
  step.isAbsent = true;
  const goesOn = ({ state }: Moment): boolean => !mayHandOver || state.profile === left.profile;
  const { state, clock } = new Absence(engine, goesOn).play(momentOf(left, start, settings.away), end);
  step.isAbsent = false;
  state.awayMs = clock < end ? clock : total;
  if (clock < end) post(state, state.id, { type: 'retuned', awayMs: total - clock });
  state.pendingDrains = pendingDrains;
  settleIn(engine, state);
  return state;
}

/** Two periods that went alike, with the numbers at their three ends. */
interface Trend {
  readonly period: number;
  readonly from: Moment;
  readonly numbers: readonly [Numbers, Numbers, Numbers];
  /** The most periods that a leap may take. */
  readonly periods: number;
  /** It is only an average, so the next period need not go as it says. */
  readonly isRough: boolean;
}

class Absence {
  readonly #engine: Engine;
  readonly #goesOn: (moment: Moment) => boolean;
  /** By the length of a period: how many the next leap may take. */
  readonly #strides = new Map<number, number>();
  #steps = 0;

  constructor(engine: Engine, goesOn: (moment: Moment) => boolean) {
    this.#engine = engine;
    this.#goesOn = goesOn;
  }

  /** The error that one glide or leap may make. The longer it all takes, the more is let pass. */
  get #tolerance(): number {
    return 1e-6 * 10 ** (this.#steps / 500);
  }

  play(start: Moment, end: number): Moment {
    const seen = new Map<string, Moment[]>();
    const byClock = new Map<number, Moment>();
    let now = start;
    while (now.clock < end && this.#goesOn(now)) {
      const { key: before } = now.state.situation;
      now = this.#nextEvent(now, end);
      const key = `${before} ${now.state.situation.key}`;
      const alike = seen.get(key) ?? [];
      const trend = this.#steps >= STEPS_BEFORE_LEAPING && this.#bestTrend(now, alike, byClock, end);
      for (const moment of [now, ...((trend && this.#leap(now, trend)) || [])]) {
        alike.push(moment);
        byClock.set(moment.clock, moment);
        now = moment;
      }
      seen.set(key, alike);
    }
    return now;
  }

  /** The next moment at which more happens than that needs and timers move, or else `end`. */
  #nextEvent(start: Moment, end: number): Moment {
    const { tick } = this.#engine.rules;
    const slowestPulse = Math.max(tick, ...runningGauges(start.state, start.running).map(({ every }) => every));
    let [now, stride] = [start, Infinity];
    while (now.clock < end && now.events === start.events) {
      if (++this.#steps > MAX_STEPS) return survived(this.#engine, now, end - now.clock) ?? { ...now, clock: end };
      const { deadline, formula } = waitsOf(now);
      const wait = Math.min(end - now.clock, deadline, formula);
      const span = Math.min(end - now.clock, deadline - tick, stride);
      const mayGlide = formula <= slowestPulse && span > wait;
      const glided = mayGlide ? glide(this.#engine, now, span, this.#tolerance) : undefined;
      if (mayGlide && !glided) stride = Math.floor(span / tick / 4) * tick;
      else [now, stride] = [glided ?? nextMoment(this.#engine, now, wait), Math.max(stride, tick) * 2];
    }
    return now;
  }

  /** Of the trends whose last period goes from one of the `alike` moments to `c`, the one that reaches furthest. */
  #bestTrend(c: Moment, alike: Moment[], byClock: Map<number, Moment>, end: number): Trend | undefined {
    const isLucky = c.state.random !== alike[0]?.state.random;
    const isRough = this.#steps > STEPS_BEFORE_AVERAGING * (isLucky ? 1 : 2);
    let [best, bestReach]: [Trend | undefined, number] = [undefined, 0];
    // The oldest moment gives the best average.
    for (const b of isRough ? alike : alike.slice(-MAX_ROUNDS).reverse()) {
      const period = c.clock - b.clock;
      const a = isRough ? b : byClock.get(b.clock - period);
      const left = Math.floor((end - c.clock) / period) - (isRough ? 0 : 1);
      if (!a || a.state.situation.key !== c.state.situation.key || a.running !== c.running || !fitsPulses(a, c, period))
        continue;
      if (!isRough && (a.state.random !== c.state.random || b.events - a.events !== c.events - b.events)) continue;
      const numbers = [a, b, c].map(numbersOf) as [Numbers, Numbers, Numbers];
      let areEven = true;
      const note = (...three: [number, number, number]): void => {
        areEven &&= isEven(...three);
      };
      if (!combine(...numbers, note)) continue;
      const stride = isRough ? Infinity : this.#strideFor(period);
      const periods = Math.min(left, stride, periodsLeft(c, numbers[1], numbers[2], period, isRough));
      const trend = { period, from: b, numbers, periods, isRough };
      if (isRough && periods > 0) return trend;
      // A longer period costs more to check, so it must reach well further.
      const reach = periods < 2 ? 0 : periods * period * (areEven ? 2 : 1);
      if (reach > bestReach * 4) [best, bestReach] = [trend, reach];
    }
    return best;
  }

  /** Gives the moments at the two ends of the period after the leap. One that does not go as foretold is tried at half the length. */
  #leap(now: Moment, trend: Trend): Moment[] | undefined {
    const { period, numbers, isRough } = trend;
    const { step } = now.state;
    const after = (periods: number): Numbers => combine(...numbers, (a, b, c) => project(a, b, c, periods)) as Numbers;
    for (let periods = trend.periods; periods >= (isRough ? 1 : 2); periods = Math.floor(periods / 2)) {
      const forget = markOf(step);
      repeatSignals(step, step.cues.slice(trend.from.cueCount, now.cueCount), periods);
      const clock = now.clock + periods * period;
      const landed = arrive(this.#engine, now, draftWith(now, after(periods)), clock);
      if (landed.events === now.events) {
        if (isRough) return [landed];
        const next = this.play(landed, clock + period);
        if (this.#isAsForetold(now, trend, next, periods, after(periods + 1))) {
          const isFirstTry = periods === trend.periods;
          this.#strides.set(period, isFirstTry ? Math.max(periods * 2, this.#strideFor(period)) : periods);
          return [landed, next];
        }
      }
      forget();
    }
    this.#strides.set(period, 2);
    return undefined;
  }

  #strideFor(period: number): number {
    return this.#strides.get(period) ?? FIRST_STRIDE;
  }

  #isAsForetold(now: Moment, { from }: Trend, next: Moment, periods: number, foretold: Numbers): boolean {
    if (next.state.situation.key !== now.state.situation.key || next.running !== now.running) return false;
    if (next.events - now.events !== now.events - from.events || next.state.random !== now.state.random) return false;
    // An error in one period may have been made in each.
    const tolerance = this.#tolerance / periods;
    let isClose = true;
    const compare = (wanted: number, _: number, got: number): void => {
      isClose &&= Math.abs(wanted - got) <= tolerance + noiseIn(got);
    };
    return !!combine(foretold, foretold, numbersOf(next), compare) && isClose;
  }
}

/** The other cues of whole periods cancel out, but a game may count signals. */
function repeatSignals(step: Step, cues: readonly Cue[], times: number): void {
  const signals = cues.filter((cue) => cue.type === 'signal');
  const areJoined = step.cues.length + signals.length * times > MAX_SIGNALS;
  for (let left = areJoined || signals.length === 0 ? 1 : times; left > 0; left--)
    for (const signal of signals)
      step.cues.push(areJoined ? { ...signal, amount: signal.amount * times } : { ...signal });
}
