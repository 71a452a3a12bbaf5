import type * as z from 'zod';
import { entryOf } from '../engine/basics/entries.js';
import { invalid, quote } from '../engine/basics/error.js';
import { isRecord } from '../engine/basics/own.js';
import { compiledOnUse, validate } from '../engine/basics/validate.js';
import { coreSaveSchema, type SaveData } from '../engine/settings/save-format.js';
import { OWN_REGION } from '../engine/specs.js';
import { SAVED_FIELDS } from '../schema/saved-fields.js';
import { FIELDS } from '../systems/list.js';
import { CORE_REGIONS } from '../types/names.js';

const fieldSchemas = Object.fromEntries(
  FIELDS.map(({ definition: { key, isOptional } }) => {
    const schema = SAVED_FIELDS[key] as z.ZodType;
    return [key, isOptional ? schema.optional() : schema];
  }),
);
const saveSchema = compiledOnUse(coreSaveSchema.extend(fieldSchemas) as unknown as z.ZodType<SaveData>);

/** A validated copy of a save. Throws a VitalchartError that names what is wrong with it. */
export function parseSave(input: unknown): SaveData {
  if (!isRecord(input)) throw invalid('invalidSave', [], `expected an object, got ${quote(input)}`);
  if (typeof input.format === 'number' && input.format > 1) {
    const problem = `format ${input.format} is newer than this version of vitalchart, which reads format 1`;
    throw invalid('invalidSave', ['format'], problem);
  }
  const save = validate(saveSchema(), input, 'invalidSave');
  checkWhole(save);
  return save;
}

/** A save with a part missing could free a prisoner or raise the dead, so it is refused. */
function checkWhole(save: SaveData): void {
  // Rules may have no stamina, or a need of that name.
  const hasStamina =
    !!entryOf(save.states, 'stamina') ||
    (entryOf(save.gauges, 'stamina') !== undefined && !entryOf(save.states, `${OWN_REGION}stamina`));
  for (const region of [...CORE_REGIONS, ...(hasStamina ? ['stamina'] : [])]) {
    if (!entryOf(save.states, region)) throw invalid('invalidSave', ['states'], `has no state for ${region}`);
  }
  for (const gauge of ['health', ...(hasStamina ? ['stamina'] : [])]) {
    if (entryOf(save.gauges, gauge) === undefined) throw invalid('invalidSave', ['gauges'], `has no ${gauge}`);
  }
  for (const [index, [name, saved]] of save.gauges.entries()) {
    if (saved && saved.since > save.age)
      throw invalid('invalidSave', ['gauges', index], `${quote(name)} starts after the save's age`);
  }
}
