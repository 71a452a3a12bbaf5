/** The names that a formula has from its place: those of a dose, a cue or a hit. */

import { unknownName } from '../engine/basics/nearest.js';
import type { Term, Value, ValueType } from '../engine/formulas/term.js';
import { stillTerm } from '../engine/formulas/term.js';
import type { Scope } from '../engine/scope.js';
import type { Specs } from '../engine/specs.js';
import type { Dose, State } from '../engine/state.js';
import { damageKinds } from '../systems/damage/kinds.js';
import { CUES } from '../systems/list.js';
import type { Cue } from '../types/cues.js';
import { namesInCue } from './cue-names.js';
import type { Place } from './places.js';

/** A number of milliseconds that rises or falls with age. */
function clockTerm(direction: 1 | -1, read: (state: State, dose: Dose) => number): Term<State> {
  return {
    type: 'number',
    read: (state, dose) => read(state, dose as Dose),
    due: (state, dose) => (read(state, dose as Dose) === Infinity ? Infinity : state.age + 1),
    crossing(state, dose, { level }) {
      const wait = (level - read(state, dose as Dose)) * direction;
      return wait >= 0 ? state.age + Math.max(1, wait) : Infinity;
    },
  };
}

const CLOCKS: Readonly<Record<string, Term<State>>> = {
  elapsed: clockTerm(1, (state, dose) => state.age - (dose.appliedAt ?? dose.since)),
  remaining: clockTerm(-1, (state, dose) => Math.max(0, dose.until - state.age)),
};

function ofScope(
  type: ValueType,
  read: (scope: Required<Scope>, state: State) => Value | null | undefined,
): Term<State> {
  return stillTerm(type, (state, scope) => read(scope as Required<Scope>, state) ?? '');
}

/** These win over the user's names. */
export function localsAt({ isForDose, cue: type }: Place, specs: Specs): Map<string, Term<State>> {
  const locals = new Map(isForDose ? Object.entries(CLOCKS) : []);
  const fields = type ? { ...CUES[type]?.fields, age: 'number', id: 'string' } : {};
  for (const [field, valueType] of Object.entries(fields as Record<string, ValueType>))
    locals.set(`cue.${field}`, {
      ...ofScope(valueType, ({ cue }) => cue[field as keyof Cue]),
      cannotBe: namesCheck(field, () => namesInCue(specs, type as Cue['type'], field)),
    });
  return locals;
}

/** The user's names win over these. */
export function weakLocalsAt({ hasDose, hasHit }: Place, { settings }: Specs): Map<string, Term<State>> {
  const ofDose = {
    'dose.strength': ofScope('number', ({ dose }) => dose.strength),
    'dose.stacks': ofScope('number', ({ dose }) => dose.stacks),
    elapsed: ofScope('number', ({ dose }, state) => CLOCKS.elapsed?.read(state, dose)),
    remaining: ofScope('number', ({ dose }, state) => CLOCKS.remaining?.read(state, dose)),
  };
  const ofHit = {
    'hit.amount': ofScope('number', ({ hit }) => hit.amount),
    'hit.kind': {
      ...ofScope('string', ({ hit }) => hit.kind),
      cannotBe: namesCheck('kind', () => damageKinds(settings)),
    },
    'hit.zone': ofScope('string', ({ hit }) => hit.zone),
    'hit.direct': ofScope('boolean', ({ hit }) => hit.source === null),
    'hit.source': ofScope('string', ({ hit }) => hit.source),
    'hit.tags': ofScope('list', ({ hit }) => hit.tags),
  };
  return new Map(Object.entries({ ...(hasDose && ofDose), ...(hasHit && ofHit) }));
}

function namesCheck(field: string, namesOf: () => ReadonlySet<string> | undefined): (name: string) => string | false {
  return (name) => {
    const names = name !== '' && namesOf();
    return (
      !!names && !names.has(name) && unknownName(field === 'from' || field === 'to' ? 'state' : field, name, names)
    );
  };
}
