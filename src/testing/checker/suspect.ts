import type { State } from '../../../machines/engine/state.js';
import type { Finding } from './findings.js';
import type { Visit } from './search/explore.js';
import type { Goal } from './search/goals.js';

/** A finding that has yet to be confirmed in a real world. */
export interface Suspect extends Omit<Finding, 'scenario'> {
  readonly visit: Visit;
  /** For a blocked command, its name and uses of it. */
  readonly lost?: Goal['lost'];
  /** For something that flaps, the state after each change. */
  readonly changes?: readonly State[];
}
