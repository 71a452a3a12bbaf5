import { logError } from '../../machines/engine/basics/error.js';
import type { Plugin } from '../../machines/machine/plugins.js';
import { standaloneHost } from '../../machines/machine/standalone-host.js';
import type { RuleNames } from '../../machines/schema/rule-names.js';
import type { StrictPlugin } from '../../machines/typed/strict.js';
import type { Predictor } from '../client/mirror.js';
import { createPredictingMirror } from './mirror.js';

/**
 * A predictor that also asks the game's plugins, so that `mirror.can` agrees with the server's gates.
 *
 * @example
 * const mirror = await connect(url, { token, predictor: predictorWith([noSleepOnDuty]) }).ready;
 */
export function predictorWith<Names extends RuleNames = RuleNames>(
  plugins: readonly (Plugin | StrictPlugin<Names>)[],
): Predictor;
export function predictorWith(plugins: readonly Plugin[]): Predictor {
  // Faults of the rules are the server's to report. A gate may fail here alone.
  const host = standaloneHost(plugins, (error) => error.code === 'plugin' && logError(error));
  return { createMirror: (options) => createPredictingMirror(options, host) };
}

/**
 * Makes a mirror run its character's engine ahead of a server that has `prediction: true`.
 *
 * @example
 * const mirror = await connect(url, { token, predictor }).ready;
 * void mirror.request({ type: 'move', gait: 'sprint' });
 * mirror.view()?.states.gait; // 'sprint', already
 */
export const predictor: Predictor = predictorWith([]);
