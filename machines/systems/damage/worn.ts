/** What a character wears. */

import * as z from 'zod';
import type { Entries } from '../../engine/basics/entries.js';
import { NONE } from '../../engine/basics/entries.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { text } from '../../engine/basics/validate.js';
import { SIGNED } from '../../engine/evaluate.js';
import { Field } from '../../engine/field.js';
import { optionalTags, optionalText } from '../../engine/settings/command-fields.js';
import { savedEntries } from '../../engine/settings/save-format.js';
import type { Item } from '../../types/systems.js';

export const itemSchema = z.strictObject({
  name: optionalText,
  warmth: z.number().min(-1e6).max(1e6).optional(),
  armour: optionalText,
  zones: optionalTags,
  durability: z.number().min(0).optional(),
  add: z.record(text, z.number().min(SIGNED[0]).max(SIGNED[1])).optional(),
  flags: optionalTags,
});

/** By slot. */
export const wornField = new Field<Entries<Item>>({
  key: 'worn',
  forPrediction: 'all',
  schema: savedEntries(itemSchema, LIMITS.wornItems),
  initial: NONE,
  movesNeeds: true,
});
