/** A direct hit: the attacker's multipliers, resistances, armour, whatever absorbs it, then health. */

import { z } from 'zod';
import { type Entries, NONE, withEntry } from '../../engine/basics/entries.js';
import { LIMITS } from '../../engine/basics/limits.js';
import { bounded, round9 } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { Field } from '../../engine/field.js';
import { optionalTags, optionalText } from '../../engine/settings/command-fields.js';
import { savedEntries } from '../../engine/settings/save-format.js';
import { cue, draftNow, type State } from '../../engine/state.js';
import { productByLabel } from '../../engine/traits.js';
import type { CheckedCommand } from '../../types/commands.js';
import type { Item } from '../../types/systems.js';
import { hitAtField, isUnstoppable, vulnerability, wound } from '../life/health.js';

type Damage = CheckedCommand<'damage'>;

export const itemSchema = z.strictObject({
  name: optionalText,
  warmth: z.number().min(-1e6).max(1e6).optional(),
  armour: optionalText,
  zones: optionalTags,
  durability: z.number().min(0).optional(),
});

/** By slot. */
export const wornField = new Field<Entries<Item>>({
  key: 'worn',
  forPrediction: 'all',
  schema: savedEntries(itemSchema, LIMITS.wornItems),
  initial: NONE,
  movesNeeds: true,
});

interface Hit {
  readonly dealt: number;
  readonly isAbsorbed: boolean;
  /** What each piece of armour stopped, by slot. */
  readonly stopped: readonly (readonly [slot: string, item: Item, amount: number])[];
}

declare module '../../engine/system.js' {
  interface Hooks {
    /** It takes the whole of any hit that is not penetrating. Changes nothing. */
    absorbsHits(state: State): boolean;
    /** Hears of a hit that was absorbed, or that took some health. */
    onHit(state: State, command: Damage, hit: Hit): void;
  }
}

/** The attacker's multiplier on this hit. */
export function outgoingOf({ host, step }: State, { by, kind = 'physical', tags = [] }: Damage): number {
  if (by === undefined || step.decision?.isCreditOnly) return 1;
  const attacker = host.stateOf(by);
  if (!attacker) return host.standIn(by)?.outgoing ?? 1;
  return productByLabel(draftNow(attacker), 'outgoing', ['all', kind, ...tags]);
}

/** What a hit would do. Changes nothing. */
export function resolveHit(state: State, command: Damage): Hit {
  const { amount, kind = 'physical', zone, penetrating, tags = [] } = command;
  let left = bounded(bounded(Math.max(0, amount)) * outgoingOf(state, command) * vulnerability(state, [kind, ...tags]));
  const stopped: [string, Item, number][] = [];
  if (isUnstoppable(state, kind)) return { dealt: round9(left), isAbsorbed: false, stopped };
  const { armour, zone: usualZone } = state.rules.settings.damage;
  for (const [slot, item] of wornField.of(state)) {
    const table = item.armour === undefined ? undefined : own(armour, item.armour);
    const covers = item.zones ? item.zones.includes(zone ?? usualZone) : (zone ?? slot) === slot;
    if (!table || item.durability === 0 || !covers) continue;
    // A tag is more specific than a kind, so the first tag that the class knows decides.
    const share = [...tags, kind, 'all'].map((label) => own(table, label)).find((found) => found !== undefined) ?? 1;
    const held = Math.min(left * (1 - share), item.durability ?? Infinity);
    left = bounded(left - held);
    if (held > 0) stopped.push([slot, item, held]);
  }
  const isAbsorbed =
    round9(left) > 0 && !penetrating && state.rules.hooks.absorbsHits.some((absorbs) => absorbs(state));
  return { dealt: isAbsorbed ? 0 : round9(left), isAbsorbed, stopped };
}

export function takeHit(state: State, command: Damage): void {
  const hit = resolveHit(state, command);
  if (!hit.isAbsorbed) {
    for (const [slot, item, held] of hit.stopped) wearDown(state, slot, item, held);
    if (hit.dealt === 0) return;
    hitAtField.set(state, state.age);
    wound(state, hit.dealt, command.kind ?? 'physical', null, command.by ?? null);
  }
  for (const onHit of state.rules.hooks.onHit) onHit(state, command, hit);
}

function wearDown(state: State, slot: string, item: Item, amount: number): void {
  if (item.durability === undefined) return;
  const durability = Math.max(0, round9(item.durability - amount));
  wornField.set(state, withEntry(wornField.of(state), slot, { ...item, durability }));
  if (durability === 0) cue(state, { type: 'armourBroke', slot });
}
