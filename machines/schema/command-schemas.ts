/** The schemas that check commands from outside, derived from the kinds of their fields. */

import * as z from 'zod';
import { parseSignedDuration } from '../engine/basics/duration.js';
import type { Path } from '../engine/basics/error.js';
import type { Kind, Kinds } from '../engine/basics/kinds.js';
import { LIMITS } from '../engine/basics/limits.js';
import { isRecord } from '../engine/basics/own.js';
import { asDuration, compiledOnUse, text, validate } from '../engine/basics/validate.js';
import type { CheckedCommand } from '../types/commands.js';
import { COMMANDS, commandTable } from './command-table.js';
import { type Found, walk } from './walk.js';

export function schemaOf<T>(kind: Kind<T>): z.ZodType<T> {
  const schema = kind.isNullable ? requiredSchemaOf(kind).nullable() : requiredSchemaOf(kind);
  return (kind.isOptional ? schema.optional() : schema) as z.ZodType<T>;
}

function shapeOf(fields: Kinds): Record<string, z.ZodType> {
  return Object.fromEntries(Object.entries(fields).map(([key, kind]) => [key, schemaOf(kind)]));
}

function requiredSchemaOf(kind: Kind): z.ZodType {
  switch (kind.is) {
    case 'boolean':
      return z.boolean();
    case 'text':
      return kind.takesTrue ? z.preprocess((input) => (input === true ? 'true' : input), text) : text;
    case 'tags':
      return z.array(text).max(LIMITS.tags);
    case 'choice':
      return z.enum(kind.values);
    case 'number':
    case 'duration': {
      let number = z.number();
      if (kind.min > -Infinity) number = number.min(kind.min);
      if (kind.max < Infinity) number = number.max(kind.max);
      if (kind.is === 'number') return kind.isPositive ? number.positive() : number;
      const signed = (input: unknown): unknown =>
        (typeof input === 'string' ? parseSignedDuration(input) : null) ?? input;
      return (kind.min < 0 ? z.preprocess(signed, asDuration(number)) : asDuration(number)).meta({
        format: 'duration',
      });
    }
    case 'byName':
      return z.record(text, schemaOf(kind.of));
    case 'byGauge':
      return z.preprocess(refuseProto, z.record(z.string(), schemaOf(kind.of)));
    case 'object':
      return z.strictObject(shapeOf(kind.fields));
  }
}

/** zod passes over a key named __proto__, which would hide a mistake. */
function refuseProto(input: unknown, context: z.core.$RefinementCtx): unknown {
  if (isRecord(input) && Object.hasOwn(input, '__proto__'))
    context.issues.push({ code: 'custom', input, message: 'unknown gauge "__proto__"' });
  return input;
}

const SCHEMAS = new Map<string, () => z.ZodType>(
  [...COMMANDS].map(([type, { fields = {} }]) => [
    type,
    compiledOnUse(z.strictObject({ type: z.literal(type), ...shapeOf(fields) })),
  ]),
);

/** The shape of a command, if there is one of that type. Names that depend on the rules are not part of it. */
export function commandSchema(type: string): z.ZodType | undefined {
  return SCHEMAS.get(type)?.();
}

/** Every command, parsed by its schema. */
export const COMMANDS_WITH_SCHEMAS = commandTable((type) => {
  const schema = SCHEMAS.get(type) as () => z.ZodType<CheckedCommand>;
  return (input) => validate(schema(), input, 'invalidCommand');
});

/** Each part of a command of the rules, with its schema. */
export function partsOfCommand(command: Readonly<Record<string, unknown>>, at: Path): Found[] {
  const schema = commandSchema(command.type as string);
  return schema ? walk(schema, command, at) : [];
}
