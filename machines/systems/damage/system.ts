/** Direct hits, and what is worn against them. */

import { z } from 'zod';
import { withEntry } from '../../engine/basics/entries.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { expectName } from '../../engine/basics/nearest.js';
import { fieldsOf } from '../../engine/basics/shape.js';
import { text } from '../../engine/basics/validate.js';
import { optionalTags, optionalText, optionalToggle } from '../../engine/settings/command-fields.js';
import type { System } from '../../engine/system.js';
import { DEAD } from '../../engine/tags.js';
import { overLimit } from '../../engine/vetoes.js';
import type { Item } from '../../types/systems.js';
import { itemSchema, outgoingOf, resolveHit, takeHit, wornField } from './hit.js';

export const damageSystem: System = {
  name: 'damage',
  fields: [wornField],
  cues: {
    armourBroke: { fields: { slot: 'string' }, firedBy: [] },
  },
  commands: {
    damage: {
      from: 'server',
      writes: () => ['gauge:health'],
      schema: {
        amount: z.number(),
        // YAML reads an unquoted `kind: true` as a boolean.
        kind: z.preprocess((kind) => (kind === true ? 'true' : kind), text).optional(),
        by: optionalText,
        zone: optionalText,
        penetrating: optionalToggle,
        tags: optionalTags,
      },
      checkNames({ settings }, { kind }) {
        if (kind !== 'physical') expectName('invalidCommand', 'kind of damage', settings.damage.kinds, ['kind'], kind);
      },
      refusedWhile: DEAD,
      outcome: (state, command) => ({ dealt: resolveHit(state, command).dealt }),
      run: takeHit,
    },
    wear: {
      from: 'server',
      schema: { slot: text, item: itemSchema.nullable() },
      checkNames: ({ settings }, { item }) =>
        expectName('invalidCommand', 'armour class', settings.damage.armour, ['item', 'armour'], item?.armour),
      vetoes: (state, { slot, item }) => [item !== null && overLimit(wornField.of(state), slot, LIMITS.wornItems)],
      run(state, { slot, item }) {
        // By way of JSON, so that a field set to undefined is gone, as it will be after a save.
        wornField.set(state, withEntry(wornField.of(state), slot, item ? JSON.parse(JSON.stringify(item)) : undefined));
      },
    },
  },
  partner: (state, event) =>
    event.type === 'damage' && event.by !== undefined
      ? { id: event.by, outgoing: outgoingOf(state, event) }
      : undefined,
  viewShape: {
    worn: {
      items: fieldsOf<Item & { slot: string }>({
        slot: 'string',
        name: 'string',
        warmth: 'number',
        armour: 'string',
        zones: { items: 'string' },
        durability: 'number',
      }),
    },
  },
  view: (state) => ({
    worn: wornField.of(state).map(([slot, item]) => ({ slot, ...item, ...(item.zones && { zones: [...item.zones] }) })),
  }),
};
