/** Direct hits, and what is worn against them. */

import { NONE, withEntry } from '../../engine/basics/entries.js';
import {
  nullable,
  number,
  optional,
  optionalTags,
  optionalText,
  optionalToggle,
  text,
} from '../../engine/basics/kinds.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { expectName } from '../../engine/basics/nearest.js';
import { own } from '../../engine/basics/own.js';
import { fieldsOf } from '../../engine/basics/shape.js';
import { DEAD } from '../../engine/basics/tags.js';
import { demand } from '../../engine/settings/checks.js';
import type { System } from '../../engine/system.js';
import { resituate } from '../../engine/timers.js';
import { overLimit } from '../../engine/vetoes.js';
import type { Item } from '../../types/systems.js';
import { hitOf, outgoingOf, takeHit } from './hit.js';
import { takeHarm } from './stages.js';
import { item, wornField } from './worn.js';

const ofHit = {
  amount: 'number',
  lost: 'number',
  kind: 'string',
  tags: 'list',
  direct: 'boolean',
  source: 'string',
} as const;

export const damageSystem: System = {
  name: 'damage',
  fields: [wornField],
  cues: {
    damaged: { fields: { ...ofHit, zone: 'string', by: 'string', target: 'string' }, firedBy: ['health'] },
    shielded: { fields: { amount: 'number', shield: 'string', kind: 'string', by: 'string' }, firedBy: ['health'] },
    dealt: { fields: { ...ofHit, victim: 'string', shielded: 'number' }, firedBy: [] },
    armourBroke: { fields: { slot: 'string' }, firedBy: [] },
  },
  commands: {
    damage: {
      from: 'server',
      writes: () => ['gauge:health'],
      fields: {
        amount: number(),
        // YAML reads an unquoted `kind: true` as a boolean.
        kind: optional({ is: 'text', takesTrue: true }),
        by: optionalText,
        zone: optionalText,
        penetrating: optionalToggle,
        tags: optionalTags,
      },
      checkNames({ settings }, { kind }) {
        if (kind !== 'physical') expectName('invalidCommand', 'kind of damage', settings.damage.kinds, ['kind'], kind);
      },
      refusedWhile: DEAD,
      outcome: (state, command) => ({ dealt: hitOf(state, command).dealt }),
      run: takeHit,
    },
    wear: {
      from: 'server',
      fields: { slot: text, item: nullable(item) },
      checkNames({ settings, flags }, { item }) {
        expectName('invalidCommand', 'armour class', settings.damage.armour, ['item', 'armour'], item?.armour);
        for (const stat of Object.keys(item?.add ?? {}))
          expectName('invalidCommand', 'stat', settings.stats, ['item', 'add', stat], stat);
        for (const [index, flag] of (item?.flags ?? []).entries())
          expectName('invalidCommand', 'flag', flags, ['item', 'flags', index], flag);
      },
      vetoes: (state, { slot, item }) => [item !== null && overLimit(wornField.of(state), slot, LIMITS.wornItems)],
      run(state, { slot, item }) {
        // By way of JSON, so that a field set to undefined is gone, as it will be after a save.
        wornField.set(state, withEntry(wornField.of(state), slot, item ? JSON.parse(JSON.stringify(item)) : undefined));
        resituate(state);
      },
    },
  },
  onHarm: takeHarm,
  extras: (state) =>
    wornField
      .of(state)
      .flatMap(([, { flags = NONE }]) => flags.filter((name) => state.rules.flags.has(name)))
      .map((name) => ({ kind: 'flag', name })),
  addsToStat: (state, stat) =>
    wornField.of(state).flatMap(([slot, { add }]): [string, number][] => {
      const amount = add && own(add, stat);
      return amount ? [[`worn.${slot}`, amount]] : [];
    }),
  onLoad: resituate,
  checkRules({ damage: { stages = {} }, effects }, known) {
    for (const [name, { amount, absorb, atMost }] of Object.entries(stages)) {
      const path = ['damage', 'stages', name];
      demand(
        amount === undefined || absorb === undefined,
        [...path, 'absorb'],
        'does not go with `amount`; make two stages',
      );
      demand(atMost === undefined || absorb !== undefined, [...path, 'atMost'], 'needs `absorb`');
      demand(
        absorb !== 'health',
        [...path, 'absorb'],
        'health cannot be a shield, since it takes what the stages leave',
      );
      expectName(
        'invalidRules',
        'gauge or effect',
        new Set([...known.gauge, ...Object.keys(effects)]),
        [...path, 'absorb'],
        absorb,
      );
    }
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
        add: { anyKey: 'number' },
        flags: { items: 'string' },
      }),
    },
  },
  view(state, view) {
    view.worn = wornField.of(state).map(([slot, item]) => ({ slot, ...JSON.parse(JSON.stringify(item)) }));
  },
};
