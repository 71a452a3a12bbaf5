/**
 * What every save of format 1 holds; the systems' fields add their own keys. Released saves must open for ever, so a
 * new key is optional, and any other change needs a new format and a migration.
 */
import * as z from 'zod';
import type { Entries } from '../basics/entries.js';
import { text } from '../basics/validate.js';

/** A character as plain JSON. Store it whole: what else it holds is not part of the API. */
export interface Save {
  readonly format: 1;
  readonly id: string;
  readonly age: number;
  readonly profile: string | null;
}

export const savedNumber = z.number().min(-Number.MAX_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER);
export const savedAmount = savedNumber.min(0);
export const moment = savedAmount.int();
/** Null stands for never, or for no end. */
export const maybeMoment = moment.nullable();

/** Far more entries than any rules can make. */
const MANY = 100_000;

export function savedEntries<T>(value: z.ZodType<T>, limit = MANY) {
  return z
    .array(z.tuple([text, value]))
    .max(limit)
    .refine(hasDistinctKeys, 'has the same key twice');
}

/** For a list as short as most are, a set costs more than comparing every pair. */
function hasDistinctKeys(all: Entries<unknown>): boolean {
  if (all.length > 32) return new Set(all.map(([key]) => key)).size === all.length;
  for (let i = 1; i < all.length; i++) for (let j = 0; j < i; j++) if (all[i]?.[0] === all[j]?.[0]) return false;
  return true;
}

const line = z
  .strictObject({
    value: savedNumber,
    since: moment,
    perSecond: z.number(),
    every: moment.positive(),
    stop: savedNumber,
    min: savedNumber,
    max: savedNumber,
  })
  .refine(({ min, max }) => min < max, 'has a min that is not under its max')
  .refine(
    ({ min, max, value, stop }) => Math.min(value, stop) >= min && Math.max(value, stop) <= max,
    'has a value outside its range',
  )
  .refine(({ value, stop, perSecond }) => Math.sign(perSecond) * (stop - value) >= -1e-6, 'moves away from its stop');

const dose = z.strictObject({
  effect: text,
  source: text,
  strength: savedAmount.max(1e6),
  stacks: moment.min(1).max(1000),
  since: moment,
  /** Time away can put it before age 0. */
  appliedAt: savedNumber.int().optional(),
  turn: moment.optional(),
  until: maybeMoment,
  by: text.optional(),
});

export const coreSaveSchema = z.strictObject({
  format: z.literal(1),
  id: text,
  profile: text.nullable(),
  age: moment,
  /** Milliseconds toward the next tick, for a machine that runs without a world. */
  offset: savedAmount.max(60_000),
  states: savedEntries(text),
  /** Null for a gauge that starts afresh. */
  gauges: savedEntries(line.nullable()),
  ownMaxima: savedEntries(savedNumber),
  /** The pending drains. */
  owed: z.array(z.strictObject({ gauge: text, source: text, perSecond: z.number(), until: moment })).max(MANY),
  movedUntil: maybeMoment,
  timers: savedEntries(z.strictObject({ until: maybeMoment, length: moment.positive().nullable() })),
  flags: z.array(z.tuple([text, text])).max(MANY),
  effects: z.array(dose).max(MANY),
  random: z.int32(),
  awayMs: savedAmount.optional(),
});

export type SaveData = z.output<typeof coreSaveSchema>;

/** What a save holds that the present rules do not know. It is written back into every later save. */
export type SetAside = Pick<SaveData, 'states' | 'gauges' | 'ownMaxima' | 'timers' | 'flags' | 'effects'>;
