import { invalid, type Path, quote } from '../../../machines/engine/basics/error.js';
import { unknownName } from '../../../machines/engine/basics/nearest.js';
import { own } from '../../../machines/engine/basics/own.js';
import { CUES } from '../../../machines/systems/list.js';
import type { Cue } from '../../index.js';
import { type Expectation, expectations, expectedNumber, meets } from './expectation.js';
import type { Range } from './range.js';

/** How many of a character's cues must have these fields. */
export interface CueExpectation {
  type: string;
  fields: Expectation[];
  times: number | Range;
}

/** Reads a step's `cued`, refusing a type or a field that no cue has. */
export function cueExpectation({ times, ...given }: Record<string, unknown>, at: Path): CueExpectation {
  const { type } = given;
  if (typeof type !== 'string') {
    throw invalid('invalidScenario', [...at, 'type'], `expected a cue's type, got ${quote(type)}`);
  }
  const fields = own(CUES, type)?.fields;
  if (!fields) throw invalid('invalidScenario', [...at, 'type'], unknownName('cue', type, Object.keys(CUES)));
  const shapes = Object.entries(fields).map(([key, it]) => [key, it === 'list' ? { items: 'string' } : it]);
  return {
    type,
    // `times` is listed only so that a slip such as `time` gets it as a suggestion.
    fields: expectations(
      given,
      { fields: { ...Object.fromEntries(shapes), type: 'string', age: 'duration', times: 'number' } },
      at,
    ),
    times: times === undefined ? { atLeast: 1 } : expectedNumber(times, 'number', [...at, 'times']),
  };
}

export function countCues(cues: readonly Cue[], { type, fields }: CueExpectation): number {
  return cues.filter((cue) => cue.type === type && fields.every((field) => meets(cue, field))).length;
}
