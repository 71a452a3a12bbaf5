import { entryOf } from '../../engine/basics/entries.js';
import { clamp, round9 } from '../../engine/basics/numbers.js';
import type { State } from '../../engine/state.js';
import { timeIn, totalsField } from './totals.js';

/** What a character has done over its whole life, respawns included. Nothing in the rules depends on it. */
export interface Metrics {
  deaths: number;
  damageDealt: number;
  damageTaken: number;
  sprintingMs: number;
  hiddenMs: number;
  /** Totals of the `record` command, by key. */
  recorded: Record<string, number>;
  /** Recorded `hits` over recorded `shots`; null before the first shot. */
  accuracy: number | null;
  playstyle: 'aggressive' | 'stealthy' | 'explorer' | 'balanced';
}

/** How far the leading style must be ahead of the next. */
const LEAD = 1.5;

export function metricsOf(state: State): Metrics {
  const { deaths, damageDealt, damageTaken, recorded } = totalsField.of(state);
  const count = (key: string): number => entryOf(recorded, key) ?? 0;
  const hiddenMs = timeIn(state, 'hiding.hidden');
  const [first, second] = [
    { style: 'aggressive' as const, points: damageDealt / 100 + count('shots') / 20 },
    { style: 'stealthy' as const, points: hiddenMs / 30_000 },
    { style: 'explorer' as const, points: count('items') / 5 + count('objectives') / 2 },
  ].sort((a, b) => b.points - a.points);
  return {
    deaths,
    damageDealt: round9(damageDealt),
    damageTaken: round9(damageTaken),
    sprintingMs: timeIn(state, 'gait.sprint'),
    hiddenMs,
    recorded: Object.fromEntries(recorded),
    accuracy: count('shots') > 0 ? round9(clamp(count('hits') / count('shots'), 0, 1)) : null,
    playstyle: first && second && first.points >= Math.max(1, second.points * LEAD) ? first.style : 'balanced',
  };
}
