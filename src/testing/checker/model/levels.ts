/** Finds the thresholds inside formulas, by moving one gauge or stat of a fresh character until a comparison changes. */

import type { Path } from '../../../../machines/engine/basics/error.js';
import { round9 } from '../../../../machines/engine/basics/numbers.js';
import type { Threshold } from '../../../../machines/engine/basics/threshold.js';
import { numberOf, SIGNED } from '../../../../machines/engine/evaluate.js';
import { setValue } from '../../../../machines/engine/gauges.js';
import { draftAt, type State } from '../../../../machines/engine/state.js';
import { setBase } from '../../../../machines/systems/stats/system.js';
import { bareName, type Script } from './script.js';

export interface Level extends Threshold {
  /** `gauge:NAME` or `stat:NAME`. */
  readonly of: string;
  readonly path: Path;
}

const SLICES = 100;
/** Of one comparison, as `food % 2 < 1` has many. */
const MAX_LEVELS = 4;
/** A stat has no range, so it is tried at these distances from 0. */
const STAT_SIZES = [0, ...Array.from({ length: 34 }, (_, power) => 2 ** (power - 4))];
const STAT_POINTS = [...STAT_SIZES.slice(1).map((size) => -size), ...STAT_SIZES].sort((a, b) => a - b);
const DOSE = { since: 0, until: 60_000, strength: 1, stacks: 1 };
const HIT = { amount: 1, tags: [] };
/** Stands in for the dose, or for the scope, that a formula is read for. */
const LOCALS = { ...DOSE, dose: DOSE, cue: HIT, hit: HIT };

/** The gauges and the settable stats that some things are worked out from. */
export function numbersIn({ rules }: State, script: Script, things: Iterable<string>): string[] {
  return [...script.expand(things)].filter(
    (it) =>
      it.startsWith('gauge:') || (it.startsWith('stat:') && typeof rules.settings.stats[bareName(it)] === 'number'),
  );
}

export function levelsOf(fresh: State, script: Script): Level[] {
  return [...comparedLevels(fresh, script), ...prices(fresh)];
}

/** The least of a need that cannot be overdrawn with which each action is allowed. */
function prices(fresh: State): Level[] {
  const { actions, needs } = fresh.rules.settings;
  return Object.entries(actions).flatMap(([action, { costs }]) =>
    Object.entries(costs).flatMap(([name, cost]): Level[] => {
      const need = needs[name];
      if (need?.overdraw !== false) return [];
      const level = round9(need.min + numberOf(fresh, cost, SIGNED));
      return [{ is: 'below', level, of: `gauge:${name}`, path: ['actions', action, 'costs', name] }];
    }),
  );
}

function comparedLevels(fresh: State, script: Script): Level[] {
  return script.formulas.flatMap(({ path, comparisons }) =>
    comparisons.flatMap(({ tests, reads }) => {
      const numbers = numbersIn(fresh, script, reads);
      return numbers.flatMap((of) => {
        const { points, withValue } = variableOf(fresh, of, numbers.length === 1);
        return tests
          .flatMap(({ read }) => flipsOf(points, (value) => read(withValue(value), LOCALS)).slice(0, MAX_LEVELS))
          .map((threshold) => ({ ...threshold, of, path }));
      });
    }),
  );
}

function variableOf(fresh: State, of: string, isAlone: boolean): { points: number[]; withValue(value: number): State } {
  const name = bareName(of);
  const gauge = of.startsWith('gauge:') ? fresh.rules.gaugeNamed.get(name) : undefined;
  const withValue = (value: number): State => {
    const draft = draftAt(fresh, 0, 0);
    if (gauge) setValue(draft, gauge.index, value);
    else setBase(draft, name, value);
    return draft;
  };
  if (gauge) {
    const { min, max } = gauge;
    return { withValue, points: Array.from({ length: SLICES + 1 }, (_, at) => min + ((max - min) * at) / SLICES) };
  }
  // `karma < -50` expects a negative stat; `load > 30 + 2 * might` does not expect a might of -16.
  const mayBeNegative = isAlone || (fresh.rules.settings.stats[name] as number) < 0;
  return { withValue, points: mayBeNegative ? STAT_POINTS : STAT_SIZES };
}

function flipsOf(points: readonly number[], answerAt: (value: number) => unknown): Threshold[] {
  const answers = points.map(answerAt);
  return points.slice(1).flatMap((point, index): Threshold[] => {
    const before = answers[index];
    if (answers[index + 1] === before) return [];
    let [low, high] = [points[index] as number, point];
    for (let round = 0; round < 60; round++) {
      const middle = (low + high) / 2;
      if (answerAt(middle) === before) low = middle;
      else high = middle;
    }
    const level = Number(low.toFixed(6)) + 0;
    return [{ is: answerAt(level) === before ? 'atMost' : 'below', level }];
  });
}
