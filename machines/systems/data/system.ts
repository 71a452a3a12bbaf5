/** The host's own JSON, such as an inventory. It is only saved: no rule reads it, nothing clears it, and no view shows it. */

import { HostData } from '../../engine/basics/host-data.js';
import { Field } from '../../engine/field.js';
import { draftAt, type State } from '../../engine/state.js';
import type { Step } from '../../engine/step.js';
import type { System } from '../../engine/system.js';

export function hostDataOf(input: unknown, code: 'invalidArgument' | 'invalidSave'): HostData | null {
  return input === null ? null : new HostData(input, code);
}

export const dataField: Field<HostData | null> = new Field<HostData | null>({
  key: 'data',
  forPrediction: 'nothing',
  isOptional: true,
  initial: null,
  save: (data) => data && JSON.parse(data.text),
  load: (saved) => hostDataOf(saved, 'invalidSave'),
});

/** Nothing follows from it, so the chart does not settle, and a journal can leave it out. */
export function withData(before: State, data: HostData | null, step: Step): State {
  const state = draftAt(before, before.age, before.offset, step);
  dataField.set(state, data);
  return state;
}

export const dataSystem: System = { name: 'data', fields: [dataField] };
