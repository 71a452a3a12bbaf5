/** The kinds of setting that a rules file is made of. Each reads the forms people write, such as quoted numbers. */

import * as z from 'zod';
import { parseDuration } from '../basics/duration.js';
import { quote } from '../basics/error.js';
import { isRecord } from '../basics/own.js';
import { asDuration, milliseconds } from '../basics/validate.js';
import type { Amount } from '../formulas/term.js';

/** Entries in one map or list of the rules. */
export const MAX_ENTRIES = 10_000;

/** Such as `25%`, with nothing else. */
export function isPercentage(input: unknown): input is string {
  return typeof input === 'string' && input.length < 64 && /^\s*[+-]?(\d+\.?\d*|\.\d+)\s*%\s*$/.test(input);
}

export function percentageOfWhat(input: string): string {
  return `${quote(input)} does not say of what; write a number, or in a formula ${input.replace(/\s/g, '')} * maxOf(health)`;
}

/** `whole` is what `100%` stands for. A setting that is in points has none. */
function numeric(schema: z.ZodNumber, whole?: number, takesDuration = false): z.ZodType<number> {
  const isQuotedNumber = (input: unknown): boolean =>
    typeof input === 'string' && input.length < 64 && /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(input);
  return z.preprocess((input, context) => {
    const ms = takesDuration && typeof input === 'string' ? parseDuration(input) : undefined;
    if (ms !== undefined) return ms;
    if (!isPercentage(input)) return isQuotedNumber(input) ? Number(input) : input;
    if (whole) return Number.parseFloat(input) / (100 / whole);
    context.issues.push({ code: 'custom', input, message: percentageOfWhat(input) });
    return z.NEVER;
  }, schema);
}

export const signed = numeric(z.number().min(-1e9).max(1e9));
export const amount = numeric(z.number().min(0).max(1e9));
export const positive = numeric(z.number().min(1e-6).max(1e9));
export const percent = numeric(z.number().min(0).max(100), 100);
export const fraction = numeric(z.number().min(0).max(1), 1);
export const multiplier = numeric(z.number().min(0).max(1000), 1);
/** A stat may be a share, such as a chance of 5%, or a duration. */
export const statValue = numeric(z.number().min(-1e9).max(1e9), 1, true);
export const count = numeric(z.number().int().min(1).max(1000));
export const duration = asDuration(milliseconds).meta({ format: 'duration' });
export const period = asDuration(milliseconds.positive().int()).meta({ format: 'duration' });

export const toggle: z.ZodType<boolean> = z.preprocess(
  (input) => (typeof input === 'string' && /^(true|false)$/i.test(input) ? input.toLowerCase() === 'true' : input),
  z.boolean(),
);

export const name = z
  .string()
  .max(64)
  .regex(/^[A-Za-z]\w*$/, 'a name is letters, digits and _, starting with a letter');

export function list<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item).max(MAX_ENTRIES);
}

// Text that is only a number, a percentage or a duration is not a formula, so one that is out of range is refused and not clamped.
const LOOKS_PLAIN = /^\s*[+-]?([\d.,\s]*\d\s*([a-z]*|%))?\s*$/i;
const formula = z
  .string()
  .refine((it) => it.length > 64 || !(LOOKS_PLAIN.test(it) || parseDuration(it) !== undefined), { abort: true });

/** The `role` of a schema is how `sites.ts` finds its settings. */
export function orFormula(plain: z.ZodType<number>): z.ZodType<Amount> {
  return z.union([plain, formula]).meta({ role: 'amount' });
}

/** Tags that are given as the reasons of a refusal, which a formula could not be. */
export const tags = list(z.string().max(129)).meta({ role: 'tags' });

const tagsOrFormula = z.preprocess(
  (input) => (typeof input === 'boolean' ? String(input) : input),
  z.union([list(z.string().max(129)), z.string()]),
);
/** Whether it holds is kept in the situation. */
export const condition = tagsOrFormula.meta({ role: 'condition' });
/** It is read only when it is needed. */
export const conditionOnDemand = tagsOrFormula.meta({ role: 'conditionOnDemand' });

/** A setting with its default and its description. */
export function setting<T>(schema: z.ZodType<T>, fallback: NoInfer<T>, about: string): z.ZodType<T> {
  return schema.prefault(fallback as never).describe(about) as z.ZodType<T>;
}

/** A setting that may be left out. */
export function optional<T>(schema: z.ZodType<T>, about: string): z.ZodOptional<z.ZodType<T>> {
  return schema.optional().describe(about);
}

/** A group of settings whose defaults apply when it is left out. */
export function group<T>(schema: z.ZodType<T>, about: string): z.ZodType<T> {
  return setting(schema, {} as T, about);
}

/** Fixed keys. A null takes a setting back to its default, unless null means something to that setting. */
export function section<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const keepsNull = (key: string): boolean => !Object.hasOwn(shape, key) || !!shape[key]?.safeParse(null).success;
  return z.preprocess((input) => withoutNulls(input, keepsNull), z.strictObject(shape));
}

/** Entries named by the user. A null removes one. */
export function map<T>(entry: z.ZodType<T>): z.ZodType<Record<string, T>> {
  const entries = z
    .record(name, entry)
    .refine((all) => Object.keys(all).length <= MAX_ENTRIES, `has more than the limit of ${MAX_ENTRIES} entries`);
  return z.preprocess((input) => withoutNulls(input, () => false), entries);
}

/** The game's own, such as an icon and a label. */
export const meta = optional<Record<string, unknown>>(
  z.preprocess((input) => withoutNulls(input, () => false), z.record(z.string(), z.json()).meta({ format: 'json' })),
  'Anything that your HUD needs, such as an icon and a label. Every client is sent it, as `mirror.meta`.',
);

/** Who is told of something, besides the character's own player. */
export const audience = z.enum(['self', 'team', 'everyone']);

function withoutNulls(input: unknown, keepsNull: (key: string) => boolean): unknown {
  if (!isRecord(input)) return input;
  return Object.fromEntries(Object.entries(input).filter(([key, value]) => value !== null || keepsNull(key)));
}
