import { isFalling, thresholdOf } from '../../../../machines/engine/basics/threshold.js';
import { gaugeValue } from '../../../../machines/engine/gauges.js';
import type { Influence } from '../../../../machines/engine/situation.js';
import type { GaugeSpec } from '../../../../machines/engine/specs.js';
import type { State } from '../../../../machines/engine/state.js';
import { baseOfStat } from '../../../../machines/systems/stats/value.js';
import { bucketOf } from '../model/buckets.js';
import type { Level } from '../model/levels.js';
import { bareName } from '../model/script.js';

/** A gauge or a stat that has to move, and how far it still has to go. */
interface Aim {
  readonly of: string;
  distance(state: State): number;
}

/**
 * The states that a search for a way out has yet to try, the nearest to it first. Repeating an action can creep
 * toward a threshold without ever changing the key, so a key is tried again whenever it is met nearer than before.
 */
export class Frontier {
  readonly #aims: readonly Aim[];
  readonly #nearest = new Map<string, number>();
  /** The farthest first; among equals, the newest. */
  readonly #open: { state: State; key: string; distance: number }[] = [];

  /** `levels` are the thresholds of formulas that may be worth crossing, the likeliest first. */
  constructor(start: State, obstacles: readonly Influence[], levels: readonly Level[]) {
    const aims = obstacles.flatMap((obstacle) => aimOf(start, obstacle) ?? []);
    for (const level of levels) if (!aims.some(({ of }) => of === level.of)) aims.push(across(start, level));
    this.#aims = aims;
  }

  add(state: State, key: string): void {
    let distance = 0;
    for (const aim of this.#aims) distance += aim.distance(state);
    if (distance >= (this.#nearest.get(key) ?? Infinity) - 1e-9) return;
    this.#nearest.set(key, distance);
    const place = this.#open.findLastIndex((other) => other.distance > distance) + 1;
    this.#open.splice(place, 0, { state, key, distance });
  }

  take(): State | undefined {
    for (let next = this.#open.pop(); next; next = this.#open.pop()) {
      if (next.distance === this.#nearest.get(next.key)) return next.state;
    }
    return undefined;
  }
}

/** The gauge that would end a band or an effect, and the end of its range toward which it would have to move. */
function aimOf({ rules }: State, { region, veto }: Influence): Aim | undefined {
  const until = veto.source === 'effect' && !region ? rules.settings.effects[veto.reason]?.until : undefined;
  const ender = rules.gaugeNamed.get(until?.gauge ?? '');
  if (until && ender) return toward(ender, isFalling(thresholdOf(until)) ? ender.min : ender.max);
  const gauge = region?.gauge;
  const band = gauge?.bands.find(({ name }) => name === veto.reason);
  return gauge && band && toward(gauge, isFalling(band.enter) ? gauge.max : gauge.min);
}

function toward({ name, index, min, max }: GaugeSpec, end: number): Aim {
  return { of: `gauge:${name}`, distance: (state) => Math.abs(end - gaugeValue(state, index)) / (max - min) };
}

function across(start: State, cut: Level): Aim {
  const { of, level } = cut;
  const gauge = of.startsWith('gauge:') && start.rules.gaugeNamed.get(bareName(of));
  if (gauge) return toward(gauge, bucketOf(gaugeValue(start, gauge.index), [cut]) === 0 ? gauge.max : gauge.min);
  const base = baseOfStat(start, bareName(of));
  const way = (bucketOf(base, [cut]) === 0 ? 1 : -1) / (Math.abs(level - base) || 1);
  return { of, distance: (state) => Math.max(0, (level - baseOfStat(state, bareName(of))) * way) };
}
