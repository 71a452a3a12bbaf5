import type { Host } from '../../machines/engine/host.js';
import type { Settings } from '../../machines/engine/specs.js';
import type { State } from '../../machines/engine/state.js';
import type { Outline } from '../../machines/rules/outline.js';
import type { BasisUpdate } from '../client/protocol.js';
import { Simulation } from './simulation.js';

/** The rules that a mirror was last sent. It keeps them across reconnects, so that they are sent and compiled once. */
export class KnownRules {
  id: string | undefined;
  /** Undefined for rules that this version cannot read. */
  simulation: Simulation | undefined;
  readonly #host: Host<State>;

  constructor(host: Host<State>) {
    this.#host = host;
  }

  /** Throws for rules that this version cannot read. */
  follow({ rules, outline, rulesId, hostIntents }: BasisUpdate): void {
    if (rules) {
      this.id = rulesId;
      this.simulation = undefined;
      this.simulation = new Simulation(rules as Settings, outline as Outline, this.#host);
    }
    if (hostIntents && this.simulation) this.simulation.hostIntents = hostIntents;
  }
}
