import { invalid, quote } from '../../../machines/engine/basics/error.js';
import type { Scenario } from '../../../machines/scenario.js';
import { createWorld, type Plugin } from '../../index.js';
import { type CheckedScenario, checkScenario } from './check.js';
import { MAX_ENTRIES } from './recorder.js';
import { ScenarioRunner } from './runner.js';
import type { Reading, ScenarioResult } from './timeline.js';

/** Options of `playScenario`. */
export interface PlayOptions {
  /** Your own plugins, as for `createWorld`. */
  plugins?: readonly Plugin[];
  /** Adds a `sample` entry for each character this often, and at the end. Sampling changes nothing else. */
  sampleEveryMs?: number;
}

/**
 * Plays a scenario in a world of its own, on game time, and gives what happened as data. A failed check is reported
 * in the result and play goes on, unless an `until` never held. A malformed scenario throws a `VitalchartError` before anything is played.
 *
 * @example
 * const { passed, failures } = playScenario(loadScenario('arrest.yaml'), { plugins: [taser] });
 */
export function playScenario(scenario: Scenario, options: PlayOptions = {}): ScenarioResult {
  return playChecked(checkScenario(scenario), options);
}

/**
 * As `playScenario`, for a scenario that has been checked already. `onReading` hears each number that a check looks at.
 * It is for playing many times, so with it no timeline is kept.
 */
export function playChecked(
  scenario: CheckedScenario,
  { plugins = [], sampleEveryMs }: PlayOptions,
  onReading?: (reading: Reading) => void,
): ScenarioResult {
  if (sampleEveryMs !== undefined) checkSampling(scenario, sampleEveryMs);
  const { rules, profiles, seed } = scenario;
  const world = createWorld({ rules, profiles, seed, plugins: [...plugins] });
  try {
    return new ScenarioRunner(world, scenario, sampleEveryMs, onReading).play();
  } finally {
    world.dispose();
  }
}

function checkSampling({ leastMs, characters }: CheckedScenario, everyMs: number): void {
  if (!Number.isFinite(everyMs) || everyMs <= 0) {
    throw invalid('invalidArgument', ['sampleEveryMs'], `must be a number above 0, got ${quote(everyMs)}`);
  }
  if ((leastMs / everyMs) * characters.length > MAX_ENTRIES) {
    const cause = `a sample every ${everyMs} ms would pass the limit of ${MAX_ENTRIES} timeline entries`;
    throw invalid('invalidScenario', [], cause);
  }
}
