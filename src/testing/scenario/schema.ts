/** The shape of a scenario. What depends on the rules, or on other steps, is checked in `rehearsal.ts`. */

import * as z from 'zod';
import { optionalDuration } from '../../../machines/engine/basics/kinds.js';
import { isRecord } from '../../../machines/engine/basics/own.js';
import { asDuration, milliseconds, text } from '../../../machines/engine/basics/validate.js';
import { seedSchema } from '../../../machines/machine/machine.js';
import { commandSchema, schemaOf } from '../../../machines/schema/command-schemas.js';
import { COMMAND_TYPES } from '../../../machines/schema/command-table.js';

/** What a scenario may hold. The time is summed over its characters. */
export const SCENARIO_LIMITS = { steps: 50_000, depth: 8, characters: 1000, profiles: 64, days: 100 } as const;

/** What a file's author meant by a quoted number or boolean, or by an unquoted id such as 7. */
export function readAs(kind: string, value: unknown): unknown {
  if (kind === 'string' && (typeof value === 'number' || typeof value === 'boolean')) return String(value);
  if (typeof value !== 'string' || value.length > 64) return value;
  if (kind === 'boolean' && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  const isNumber = (kind === 'number' || kind === 'int') && /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(value);
  return isNumber ? Number(value) : value;
}

/** A command with `readAs` applied to each field of the wrong kind. `send` itself takes no such liberties. */
export function readCommand(input: unknown): unknown {
  if (!isRecord(input) || typeof input.type !== 'string') return input;
  const schema = commandSchema(input.type as string);
  const issues = schema?.safeParse(input).error?.issues ?? [];
  return issues
    .slice(0, 256)
    .reduce<unknown>(
      (command, issue) => (issue.code === 'invalid_type' ? reread(command, issue.path, issue.expected) : command),
      input,
    );
}

function reread(value: unknown, [key, ...rest]: PropertyKey[], kind: string): unknown {
  if (key === undefined) return readAs(kind, value);
  if (Array.isArray(value)) return value.map((item, index) => (index === key ? reread(item, rest, kind) : item));
  if (!isRecord(value) || !Object.hasOwn(value, key)) return value;
  return { ...value, [key]: reread(value[key as string], rest, kind) };
}

const id = z.preprocess((input) => (typeof input === 'number' ? String(input) : input), text);
const toggle = z.preprocess((input) => readAs('boolean', input), z.boolean());
const about = z.preprocess((input) => readAs('string', input ?? ''), z.string()).optional();
const gate = z.enum(COMMAND_TYPES);

/** Kept as it is: a zod record would drop a key named `__proto__`. */
function map(problem: string): z.ZodType<Record<string, unknown>> {
  return z.custom<Record<string, unknown>>(isRecord, problem);
}

/** `lift: sleep` is short for `lift: { gate: sleep }`, and `ada` for `{ id: ada }`. */
function shorthandFor<T>(key: string, schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((input) => (typeof input === 'object' ? input : { [key]: input }), schema);
}

const spot = map('expected a spot, such as { id: locker, kind: locker, slots: 1 }');
const amount = z.preprocess((input) => readAs('number', input), z.number().min(0));
const duration = asDuration(milliseconds);
const rounds = z.preprocess((input) => readAs('number', input), z.number().int().min(1).max(SCENARIO_LIMITS.steps));
const paths = map('expected paths with their values, such as { states.life: alive }');
const cue = map("expected a cue's fields, such as { type: died, by: bob }");
/** Items are checked one by one, so that the first fault in the file is the one reported. */
const steps = z.array(z.unknown()).min(1).max(SCENARIO_LIMITS.steps);
const phase = z.enum(['start', 'complete', 'retry']);

const character = z.strictObject({
  id,
  save: z.unknown().optional(),
  resume: toggle.optional(),
  profile: id.nullable().optional(),
  team: id.nullable().optional(),
  max: map('expected a maximum for each gauge, such as { stamina: 80 }').optional(),
  stats: map('expected a base for each stat, such as { level: 5 }').optional(),
});

const ok = z.preprocess(
  (input) => (readAs('boolean', input) === true ? {} : input),
  map('expected true, or the outcome such as { dealt: 5 }; to expect a refusal, use `refused`'),
);

const dealtCue = z.strictObject({
  type: z.literal('dealt'),
  victim: id,
  amount,
  lost: amount,
  shielded: amount,
  kind: text,
  tags: z.array(text),
  direct: toggle,
  source: text.nullable(),
});

export const stepSchema = z.strictObject({
  about,
  at: duration.optional(),
  after: duration.optional(),
  repeat: rounds.optional(),
  steps: steps.optional(),
  who: id.optional(),
  rejoin: toggle.optional(),
  awayMs: duration.optional(),
  relog: toggle.optional(),
  leave: toggle.optional(),
  addSpot: spot.optional(),
  removeSpot: id.optional(),
  veto: z.strictObject({ gate, reason: text, who: id.optional(), phase: phase.optional() }).optional(),
  lift: shorthandFor('gate', z.strictObject({ gate, who: id.optional() })).optional(),
  standIn: z
    .strictObject({
      id,
      fault: text.optional(),
      outgoing: amount.optional(),
      values: z.record(z.string(), z.union([z.number(), z.boolean()])).optional(),
      asTarget: z.union([text, z.literal(true)]).optional(),
      interrupts: text.optional(),
    })
    .optional(),
  news: z
    .strictObject({
      event: z.enum(['begun', 'completed', 'interrupted']),
      activity: text,
      actor: id,
      target: id,
      serial: z.int().min(0),
      duration: schemaOf(optionalDuration),
      doLater: toggle.optional(),
      reason: text.optional(),
      side: z.enum(['actor', 'target']).optional(),
    })
    .optional(),
  dealt: amount.optional(),
  delivery: z
    .strictObject({
      command: z.unknown().optional(),
      reaction: z.string().optional(),
      cue: z
        .discriminatedUnion('type', [dealtCue, z.strictObject({ type: z.literal('killed'), victim: id, cause: text })])
        .optional(),
      do: z.strictObject({ of: z.enum(['actions', 'activities']), name: text, by: id }).optional(),
      gone: id.optional(),
      secondary: toggle.optional(),
    })
    .optional(),
  withTick: toggle.optional(),
  send: z.unknown().optional(),
  request: z.unknown().optional(),
  ok: ok.optional(),
  refused: z
    .union([z.literal(true), text], 'expected a reason, or true for any; to expect success, use `ok`')
    .optional(),
  until: paths.optional(),
  anyOf: z.array(id).min(1).optional(),
  within: duration.optional(),
  takes: z.unknown().optional(),
  expect: paths.optional(),
  cued: z.preprocess((input) => (typeof input === 'string' ? { type: input } : input), cue).optional(),
});

export const scenarioSchema = z.strictObject({
  $schema: z.string().optional(),
  about,
  rules: z.unknown().optional(),
  seed: seedSchema.optional(),
  profiles: map('expected rules for each profile, by name').optional(),
  spots: z.array(spot).max(SCENARIO_LIMITS.steps).optional(),
  characters: z.array(z.unknown()).min(1).max(SCENARIO_LIMITS.characters).optional(),
  steps,
});

export const characterSchema = shorthandFor('id', character);
export type StepFields = z.output<typeof stepSchema>;
