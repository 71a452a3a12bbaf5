import { invalid } from './basics/error.js';
import type { Settings } from './specs.js';
import type { State } from './state.js';

export type Mask = <T extends { readonly by?: string | null | undefined } | null>(it: T) => T;

export interface FieldDefinition<T, Saved> {
  /** Its key in a save, and in `schema/saved-fields.ts`. */
  readonly key: string;
  /** A save leaves it out while it has its initial value. A field that is new since a release must be optional. */
  readonly isOptional?: boolean;
  readonly initial: T | ((rules: Settings) => T);
  /** What a predicting client is told of the saved value. `mask` hides who is behind something. */
  readonly forPrediction: 'all' | 'nothing' | { pick(saved: Saved, state: State, mask: Mask): unknown };
  /** What puts it back to `initial`. A respawn does all that a death does. */
  readonly clearedBy?: 'death' | 'respawn';
  /** The rate of some need follows it. */
  readonly movesNeeds?: boolean;
  /** By default the value is saved as JSON, in which an infinite age is null. */
  save?(value: T, state: State): Saved;
  /** Called once the states are loaded. */
  load?(saved: Exclude<Saved, undefined>, state: State): T;
}

let count = 0;

/** One thing that a system remembers about a character. All share one list, so that a state is cheap to copy. */
export class Field<T, Saved = unknown> {
  readonly index: number = count++;
  readonly definition: FieldDefinition<T, Saved>;

  constructor(definition: FieldDefinition<T, Saved>) {
    this.definition = definition;
  }

  of(state: State): T {
    return state.fields[this.index] as T;
  }

  set(state: State, value: T): void {
    if (value === state.fields[this.index]) return;
    const fields = state.fields.slice();
    fields[this.index] = value;
    state.fields = fields;
    if (this.definition.movesNeeds) state.needsDue = 0;
  }
}

/** The age at which something last happened, or -Infinity. */
export function pastMoment(key: string, more?: Partial<FieldDefinition<number, number | null>>): Field<number> {
  return new Field<number, number | null>({
    key,
    initial: -Infinity,
    forPrediction: 'all',
    load(saved, { age }) {
      if ((saved ?? 0) > age) throw invalid('invalidSave', [key], "is after the save's age");
      return saved ?? -Infinity;
    },
    ...more,
  });
}
