import { NONE } from '../basics/entries.js';
import { seedFor } from '../basics/random.js';
import type { CompiledRules } from '../compiled-rules.js';
import type { Host } from '../host.js';
import { overwrite, State } from '../state.js';
import type { Step } from '../step.js';

export interface Identity {
  readonly id: string;
  readonly profile: string | null;
  readonly seed: number | string;
  readonly host: Host<State>;
  readonly assigned?: object | null;
}

/** A character at its first spawn, before the chart has settled. Every state is a copy of one made here. */
export function freshState(
  rules: CompiledRules,
  { id, profile, seed, host, assigned = null }: Identity,
  step: Step,
): State {
  return overwrite(new State(), {
    id,
    profile,
    rules,
    host,
    step,
    situation: rules.situations.first,
    age: 0,
    offset: 0,
    situatedAt: 0,
    due: 0,
    needsDue: 0,
    formulaCache: undefined,
    lines: rules.initialLines,
    ownMaxima: NONE,
    pendingDrains: NONE,
    movedUntil: -Infinity,
    timers: NONE,
    flags: NONE,
    effects: NONE,
    fields: rules.initialFields,
    random: seedFor(seed, id),
    awayMs: 0,
    setAside: null,
    assigned,
  });
}
