import { NONE } from '../engine/basics/entries.js';
import { oncePerSetting, type VitalchartError } from '../engine/basics/error.js';
import type { GatePhase, Host } from '../engine/host.js';
import type { State } from '../engine/state.js';
import type { CheckedCommand, Veto } from '../types/commands.js';
import { Gates, type Plugin } from './plugins.js';
import { Reader } from './reader.js';

class StateReader extends Reader {
  readonly #state: State;

  constructor(state: State) {
    super();
    this.#state = state;
  }

  protected get state(): State {
    return this.#state;
  }
}

/** Stands in for a world when a machine runs alone. There are no spots and no other characters. */
export function standaloneHost(plugins: readonly Plugin[], report: (error: VitalchartError) => void): Host<State> {
  const gates = new Gates(report);
  for (const plugin of plugins) gates.add(plugin);
  const ask = (state: State, command: CheckedCommand, phase: GatePhase, dryRun: boolean): readonly Veto[] =>
    gates.isJoined(command.type) ? gates.ask(new StateReader(state), command, { phase, dryRun }) : NONE;
  return {
    ageOf: (state) => state.age,
    offsetOf: (state) => state.offset,
    isValidated: () => false,
    askPlugins: (state, command, dryRun) => ask(state, command, 'start', dryRun),
    consultPlugins: (state, command, phase) => ask(state, command, phase, false),
    spot: () => undefined,
    hasRoom: () => false,
    stateOf: () => undefined,
    standIn: (id) => ({ id }),
    accept: () => false,
    report,
    reportOnce: oncePerSetting(report),
  };
}
