// The JSON Schema of a rules file, derived from the schema that validates one.
import * as z from 'zod';
import { COMMAND_TYPES, commandOfType } from '../dist/machines/schema/command-table.js';
import { presetNames } from '../dist/machines/schema/preset-names.js';
import { rulesSchema } from '../dist/machines/schema/schema.js';

/** The settings as a tree: each has a `kind`, and may have `about`, `fallback`, `fields`, `item` and `values`. */
export function settingsTree() {
  return nodeOf(z.toJSONSchema(rulesSchema, { io: 'input' }));
}

/** Of a setting's forms, the first is the usual one. The others are null and a formula. */
function formsOf(schema) {
  return schema.anyOf ? [schema, ...formsOf(schema.anyOf.find(({ type }) => type !== 'null'))] : [schema];
}

function nodeOf(schema) {
  const forms = formsOf(schema);
  const inner = forms.at(-1);
  const takesFormula = forms.some(({ role }) => /^(amount|condition)/.test(role));
  const { type, properties, additionalProperties, items, format } = inner;
  const node = { about: schema.description, fallback: schema.default, schema: inner, takesFormula };
  if (format === 'reaction' || format === 'json') return { ...node, kind: format };
  if (properties) {
    const fields = Object.entries(properties).map(([key, field]) => [key, nodeOf(field)]);
    return { ...node, kind: 'section', fields: Object.fromEntries(fields) };
  }
  if (type === 'object') return { ...node, kind: 'map', item: nodeOf(additionalProperties) };
  if (type === 'array') return { ...node, kind: 'list', item: nodeOf(items) };
  if (inner.enum) return { ...node, kind: 'choice', values: inner.enum };
  if (format === 'command') return { ...node, kind: 'command', values: COMMAND_TYPES };
  if (format === 'duration') return { ...node, kind: 'duration' };
  return { ...node, kind: { integer: 'number', string: 'name' }[type] ?? type };
}

/** The commands of which `blocks` can name one use. */
export const NARROW = COMMAND_TYPES.filter((type) => commandOfType(type).subjects);
const QUOTED_NUMBER = '^\\s*[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+|\\s*%)?\\s*$';
const DURATION = '^\\s*((\\d+\\.?\\d*|\\.\\d+)\\s*[A-Za-z]*\\s*){1,5}$';

/** What an entry of a reaction takes, besides its command's own fields. */
export const REACTION_KEYS = {
  type: 'The command. Its numbers and durations may be formulas.',
  if: 'It runs only if this holds when its turn comes.',
  to: 'With `other`, the command is sent to the other character.',
  do: 'In place of a command: a list that runs here.',
  else: 'With `if` and `do`: a list that runs if it does not hold.',
};

/** A file only overrides a preset, so nothing is required, and null removes any setting. */
function jsonOf({ kind, about, fallback, schema, fields, item, values, takesFormula }, isRemovable) {
  const { minimum, exclusiveMinimum, maximum, pattern, propertyNames } = schema;
  const or = (...types) => (isRemovable ? [...types, 'null'] : types.length > 1 ? types : types[0]);
  const shapes = {
    section: () => ({
      type: or('object'),
      properties: Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, jsonOf(field, true)])),
      additionalProperties: false,
    }),
    map: () => ({ type: or('object'), propertyNames, additionalProperties: jsonOf(item, true) }),
    list: () => ({ type: takesFormula ? or('array', 'string', 'boolean') : or('array'), items: jsonOf(item, false) }),
    command: () => ({ anyOf: [{ enum: values }, { type: 'string', pattern: `^(${NARROW.join('|')})\\.\\w+$` }] }),
    reaction: () => ({
      type: 'object',
      properties: {
        type: { description: REACTION_KEYS.type, enum: COMMAND_TYPES },
        if: { description: REACTION_KEYS.if, type: ['string', 'array', 'boolean'] },
        to: { description: REACTION_KEYS.to, type: 'string' },
        do: { description: REACTION_KEYS.do, type: 'array' },
        else: { description: REACTION_KEYS.else, type: 'array' },
      },
    }),
    json: () => ({ type: or('object') }),
    choice: () => ({ enum: isRemovable ? [...values, null] : values }),
    duration: () => ({ type: or('number', 'string'), minimum, exclusiveMinimum, pattern: DURATION }),
    number: () => ({ type: or('number', 'string'), minimum, exclusiveMinimum, maximum, pattern: QUOTED_NUMBER }),
    boolean: () => ({ type: or('boolean') }),
    name: () => ({ type: or('string'), pattern }),
  };
  return {
    description: about,
    ...shapes[kind](),
    ...(takesFormula && { pattern: undefined }),
    default: kind === 'section' || kind === 'map' ? undefined : fallback,
  };
}

export const EXTENDS =
  'The preset that these rules change; if left out, `default`, or for a profile the rules of its world. null starts from bare defaults.';

export function jsonSchema() {
  const root = jsonOf(settingsTree(), false);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'vitalchart rules',
    ...root,
    description: 'Changes to a preset. Maps merge, lists replace, and null removes.',
    properties: {
      $schema: { description: 'Where an editor finds this schema.', type: 'string' },
      extends: {
        description: `${EXTENDS} It may also be the path of another rules file, from the folder of this one.`,
        anyOf: [{ enum: [...presetNames, null] }, { type: 'string', pattern: '[./\\\\]' }],
      },
      ...root.properties,
    },
  };
}
