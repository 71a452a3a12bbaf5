/** Finds the settings of a given kind, by walking a value beside the schema that it fits. */

import * as z from 'zod';
import type { Path } from '../engine/basics/error.js';
import { own } from '../engine/basics/own.js';

export interface Found {
  readonly path: Path;
  readonly value: unknown;
  readonly schema: z.ZodType;
}

function partsOf({ path, value, schema }: Found): Found[] {
  const children = (schemaAt: (key: string) => unknown): Found[] =>
    Object.entries(typeof value === 'object' && value !== null ? value : {}).flatMap(([key, child]) => {
      const inner = schemaAt(key) as z.ZodType | undefined;
      return inner ? { path: [...path, Array.isArray(value) ? Number(key) : key], value: child, schema: inner } : [];
    });
  if (schema instanceof z.ZodObject) return children((key) => own(schema.shape, key));
  if (schema instanceof z.ZodRecord) return children(() => schema.valueType);
  if (schema instanceof z.ZodArray) return children(() => schema.element);
  const { out, innerType = out } = schema.def as { out?: z.ZodType; innerType?: z.ZodType };
  return innerType ? [{ path, value, schema: innerType }] : [];
}

/** Every part that is given, in the order in which it is written, with each wrapper of its schema in turn. */
export function walk(schema: z.ZodType, value: unknown, path: Path = []): Found[] {
  const all: Found[] = [];
  const visit = (found: Found): void => {
    if (found.value === undefined || found.value === null) return;
    all.push(found);
    for (const part of partsOf(found)) visit(part);
  };
  visit({ path, value, schema });
  return all;
}
