/** What the systems' fields add to a save, by each field's key. The field says whether a save may leave it out. */

import * as z from 'zod';
import { LIMITS } from '../engine/basics/limits.js';
import { text } from '../engine/basics/validate.js';
import { MAX_ENTRIES } from '../engine/settings/fields.js';
import { maybeMoment, moment, savedAmount, savedEntries, savedNumber } from '../engine/settings/save-format.js';
import { item } from '../systems/damage/worn.js';
import { PEEK_DIRECTIONS, WISHES } from '../types/names.js';
import { schemaOf } from './command-schemas.js';

const link = z.strictObject({ activity: text, actor: text, target: text.nullable(), serial: moment });

const stressor = z.strictObject({
  source: text,
  perSecond: savedAmount,
  decay: savedAmount,
  weakensAt: maybeMoment,
  tags: z.array(text).max(LIMITS.tags),
});

export const SAVED_FIELDS: Readonly<Record<string, z.ZodType>> = {
  fatality: z.strictObject({ cause: text, by: text.nullable() }).nullable(),
  hitAt: maybeMoment,
  team: text.nullable(),
  spawnTeam: text.nullable(),
  worn: savedEntries(schemaOf(item), LIMITS.wornItems),
  holds: savedEntries(maybeMoment, LIMITS.holds),
  rebuffed: z.boolean(),
  drainedAt: maybeMoment,
  windedAt: maybeMoment,
  wish: z.enum(WISHES),
  stepping: z.boolean(),
  floored: z.boolean(),
  tie: z
    .strictObject({ by: text.nullable(), force: z.boolean(), escapable: z.boolean(), struggles: moment })
    .nullable(),
  stressors: z.array(stressor).max(LIMITS.stressors),
  panicEndedAt: maybeMoment,
  spot: text.nullable(),
  peek: z.enum(PEEK_DIRECTIONS).nullable(),
  seen: z.boolean(),
  ambient: savedNumber,
  activities: z.strictObject({
    doing: link.nullable(),
    targetOf: z.array(link).max(MAX_ENTRIES),
    begun: moment,
    earlier: moment.optional(),
  }),
  stats: savedEntries(savedNumber),
  rhythms: savedEntries(moment),
  periods: savedEntries(moment.positive()),
  stuck: z.boolean(),
  idleAt: maybeMoment,
  metrics: z.strictObject({
    deaths: moment,
    damageDealt: savedAmount,
    damageTaken: savedAmount,
    timeIn: savedEntries(moment),
    recorded: savedEntries(savedNumber, LIMITS.metrics),
  }),
  data: z.unknown(),
};
