/** A direct hit: the attacker's multipliers, resistances, armour, whatever absorbs it, then the stages. */

import { NONE, withEntry } from '../../engine/basics/entries.js';
import { bounded, round9 } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import type { Blow } from '../../engine/scope.js';
import { cue, draftNow, type State } from '../../engine/state.js';
import { productByLabel } from '../../engine/traits.js';
import type { CheckedCommand } from '../../types/commands.js';
import type { Item } from '../../types/systems.js';
import { hitAtField, isUnstoppable, vulnerability } from '../life/health.js';
import type { Passage } from './stages.js';
import { land, passStages } from './stages.js';
import { factorSteps, type HitStep, startTrace, tellHit } from './trace.js';
import { wornField } from './worn.js';

type Damage = CheckedCommand<'damage'>;

interface Hit {
  readonly dealt: number;
  readonly isAbsorbed: boolean;
  readonly blow: Blow;
  readonly passage: Passage;
  /** What each piece of armour stopped, by slot. */
  readonly stopped: readonly (readonly [slot: string, item: Item, amount: number])[];
  /** Undefined unless someone listens. */
  readonly steps: readonly HitStep[] | undefined;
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
export function outgoingOf(state: State, { by, kind = 'physical', tags = [] }: Damage): number {
  const { host, step } = state;
  if (by === undefined || step.decision?.isCreditOnly) return 1;
  const attacker = host.stateOf(by);
  if (!attacker) return host.standIn(by)?.outgoing ?? 1;
  // What the host has of this character is from before the step.
  return productByLabel(by === state.id ? state : draftNow(attacker), 'outgoing', ['all', kind, ...tags]);
}

/** What a hit does. It is worked out once for each decision, and changes nothing. */
export function hitOf(state: State, command: Damage): Hit {
  const { decision } = state.step;
  if (decision?.command !== command) return resolveHit(state, command);
  decision.plan ??= resolveHit(state, command);
  return decision.plan as Hit;
}

function resolveHit(state: State, command: Damage): Hit {
  const { amount, kind = 'physical', zone, penetrating, tags = NONE, by = null } = command;
  const sent = bounded(Math.max(0, amount));
  const labels = [kind, ...tags];
  const outgoing = outgoingOf(state, command);
  const vulnerable = vulnerability(state, labels);
  let left = bounded(sent * outgoing * vulnerable);
  const steps = startTrace(state, by, sent);
  steps?.push(
    ...factorSteps(by === null ? undefined : state.host.stateOf(by), 'outgoing', labels, outgoing, sent * outgoing),
    ...factorSteps(state, 'resistances', labels, vulnerable, left),
  );
  const stopped: [string, Item, number][] = [];
  const isStoppable = !isUnstoppable(state, kind);
  const { armour, zone: usualZone } = state.rules.settings.damage;
  for (const [slot, item] of isStoppable ? wornField.of(state) : NONE) {
    const table = item.armour === undefined ? undefined : own(armour, item.armour);
    const covers = item.zones ? item.zones.includes(zone ?? usualZone) : (zone ?? slot) === slot;
    if (!table || item.durability === 0 || !covers) continue;
    // A tag is more specific than a kind, so the first tag that the class knows decides.
    const share = [...tags, kind, 'all'].map((label) => own(table, label)).find((found) => found !== undefined) ?? 1;
    const held = Math.min(left * (1 - share), item.durability ?? Infinity);
    left = bounded(left - held);
    if (held > 0) stopped.push([slot, item, held]);
    steps?.push({ kind: 'armour', name: slot, sources: [`damage.armour.${item.armour}`], left });
  }
  const isAbsorbed =
    isStoppable && round9(left) > 0 && !penetrating && state.rules.hooks.absorbsHits.some((absorbs) => absorbs(state));
  const blow = { amount: isAbsorbed ? 0 : round9(left), kind, zone: zone ?? usualZone, tags, source: null, by };
  if (isAbsorbed) steps?.push({ kind: 'absorbed', left: blow.amount });
  const passage = passStages(state, blow, steps);
  return { dealt: round9(passage.amount), isAbsorbed, stopped, blow, passage, steps };
}

export function takeHit(state: State, command: Damage): void {
  const hit = hitOf(state, command);
  const { blow, steps } = hit;
  if (steps) tellHit(state, { blow, command, steps }, () => landHit(state, command, hit));
  else landHit(state, command, hit);
}

function landHit(state: State, command: Damage, hit: Hit): void {
  if (!hit.isAbsorbed) {
    for (const [slot, item, held] of hit.stopped) wearDown(state, slot, item, held);
    land(state, hit.blow, hit.passage, hit.dealt);
    if (hit.dealt === 0) return;
    hitAtField.set(state, state.age);
  }
  for (const onHit of state.rules.hooks.onHit) onHit(state, command, hit);
}

function wearDown(state: State, slot: string, item: Item, amount: number): void {
  if (item.durability === undefined) return;
  const durability = Math.max(0, round9(item.durability - amount));
  wornField.set(state, withEntry(wornField.of(state), slot, { ...item, durability }));
  if (durability === 0) cue(state, { type: 'armourBroke', slot });
}
