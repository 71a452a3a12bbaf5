import * as z from 'zod';
import { parseDuration } from './duration.js';
import { type ErrorCode, expected, invalid, notADuration, type Path, quote } from './error.js';
import { LIMITS } from './limits.js';
import { unknownName } from './nearest.js';

/** Parses outside data, or throws a VitalchartError that names the first field at fault. */
export function validate<T>(schema: z.ZodType<T>, input: unknown, code: ErrorCode, at: Path = []): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  // Wording costs time, so only a failed parse asks for it.
  const issues = schema.safeParse(input, { error: describe }).error?.issues ?? result.error.issues;
  // A misspelt key also makes the real one "required"; the misspelling is the cause.
  const issue = withinUnion(
    issues.find((each) => each.code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue),
  );
  const path = [...at, ...(issue.path as Path), ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
  throw invalid(code, path, issue.code === 'invalid_key' ? (issue.issues[0] ?? issue).message : issue.message);
}

/** Gives the schema as generated code, which is several times faster. Compiling waits for the first use. */
export function compiledOnUse<T>(schema: z.ZodType<T>): () => z.ZodType<T> {
  let compiled: z.ZodType<T> | undefined;
  return () => {
    // A page whose policy forbids generated code sets `jitless`, which `compile` ignores.
    compiled ??= z.config().jitless ? schema : z.compile(schema);
    return compiled;
  };
}

const NO_OPTION_FITS = 'fits none of its forms';

/** A union with no words of its own takes those of its first form, which is the usual one. */
function withinUnion(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  const inner = issue.code === 'invalid_union' && issue.message === NO_OPTION_FITS && issue.errors[0]?.[0];
  return inner ? { ...inner, path: [...issue.path, ...inner.path] } : issue;
}

const NOUNS: Readonly<Record<string, string>> = {
  number: 'a finite number',
  int: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
};

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  const { input } = issue;
  switch (issue.code) {
    case 'invalid_type':
      return expected(NOUNS[issue.expected] ?? 'an object', input);
    case 'invalid_value':
      if (typeof input === 'string') return unknownName('value', input, issue.values.map(String));
      return `expected one of ${issue.values.join(', ')}, got ${quote(input)}`;
    case 'invalid_union':
      return NO_OPTION_FITS;
    case 'unrecognized_keys':
      return unknownName('key', issue.keys[0] ?? '', Object.keys((issue.inst as z.ZodObject).shape));
    case 'too_small':
      if (typeof input !== 'number') return issue.minimum === 1 ? 'must not be empty' : 'is too short';
      return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}, got ${input}`;
    case 'too_big':
      if (typeof input !== 'number') return `is longer than the limit of ${issue.maximum}`;
      return `must be ${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}, got ${input}`;
    default:
      return undefined;
  }
}

/** An id, a source or any other free text. */
export const text = z.string().min(1).max(LIMITS.text);

/** Milliseconds, also when given as text. */
export const milliseconds = z.number().min(0).max(LIMITS.durationMs);

/** Reads a duration given as text, before `schema` checks its milliseconds. */
export function asDuration(schema: z.ZodNumber): z.ZodType<number> {
  return z.preprocess((input, context) => {
    if (typeof input !== 'string') return input;
    const parsed = parseDuration(input);
    if (parsed !== undefined) return parsed;
    context.issues.push({ code: 'custom', input, message: notADuration(input) });
    return z.NEVER;
  }, schema);
}

export const callback = z.custom((value) => typeof value === 'function', 'expected a function');
