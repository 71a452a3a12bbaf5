/** What a character wears. */

import type { Entries } from '../../engine/basics/entries.js';
import { NONE } from '../../engine/basics/entries.js';
import { type Kind, type KindsOf, number, optional, optionalTags, optionalText } from '../../engine/basics/kinds.js';
import { SIGNED } from '../../engine/evaluate.js';
import { Field } from '../../engine/field.js';
import type { Item } from '../../types/systems.js';

const fields: KindsOf<Item> = {
  name: optionalText,
  warmth: optional(number(-1e6, 1e6)),
  armour: optionalText,
  zones: optionalTags,
  durability: optional(number(0)),
  add: optional({ is: 'byName', of: number(...SIGNED) }),
  flags: optionalTags,
};

export const item: Kind<Item> = { is: 'object', fields };

/** By slot. */
export const wornField = new Field<Entries<Item>>({
  key: 'worn',
  forPrediction: 'all',
  initial: NONE,
  movesNeeds: true,
});
