/** Random commands, and reactions made of them. */
import type { Dice } from './dice.js';
import {
  amount,
  condition,
  local,
  localHas,
  localHolds,
  localIs,
  type Place,
  widen,
  withOther,
} from './random-formulas.js';
import type { Amount, Traits } from './rules.js';
import {
  ACTIONS,
  ACTIVITIES,
  BASES,
  type Command,
  CREDITED,
  EFFECTS,
  type Entry,
  Formula,
  KINDS,
  SIGNALS,
} from './rules.js';

type Size<N> = (low: number, high: number, unit?: number) => N;

export function command<N>(dice: Dice, size: Size<N>): Command<N> {
  const { pick, maybe, int } = dice;
  const damage = () => ({
    type: 'damage',
    amount: size(0, 25),
    kind: maybe(0.6, () => pick(KINDS)),
    tags: maybe(0.3, () => ['bullet']),
    zone: maybe(0.2, () => 'head'),
  });
  const apply = () => ({
    type: 'apply',
    effect: pick(EFFECTS),
    strength: maybe(0.5, () => size(1, 4)),
    duration: maybe(0.2, () => size(2, 30, 50)),
  });
  const some = () => pick([{}, { count: 1 }, { stacks: int(1, 2) }]);
  return dice.any<Command<N>>(
    ...[damage, damage, damage, apply, apply, apply],
    () => ({ type: 'heal', amount: size(0, 40) }),
    () => ({ type: 'adjust', gauge: pick(['mana', 'guard']), amount: size(-10, 30) }),
    () => ({ type: 'setStat', stat: pick(BASES), value: size(0, 12) }),
    () => ({ type: 'signal', name: pick(SIGNALS), amount: size(1, 20) }),
    () => ({ type: 'remove', ...pick([{ effect: pick(EFFECTS) }, { tag: 'bane' }]), ...some() }),
    () => ({ type: 'cooldown', name: pick([...ACTIONS, ...ACTIVITIES]), add: maybe(0.7, () => size(-5, 5, 100)) }),
  );
}

const LUCK = [new Formula('chance(1)', () => true), new Formula('chance(0)', () => false)];

export function reaction(dice: Dice, given: Place, depth = 1): Entry[] {
  const place = { ...given, truths: [...given.truths, ...LUCK] };
  return dice.list(1, 2, (): Entry => {
    if (depth > 0 && dice.odds(0.2)) {
      const branch = () => reaction(dice, given, depth - 1);
      return { if: condition(dice, place), do: branch(), else: dice.maybe(0.7, branch) };
    }
    const made = command<Amount>(dice, (...range) => amount(dice, place, ...range));
    const entry = { ...made, if: dice.maybe(0.3, () => condition(dice, place)) };
    if (!place.hasOther) return entry;
    if (dice.odds(0.6)) return { ...entry, to: 'other' };
    return CREDITED.includes(made.type) && dice.odds(0.3) ? { ...entry, by: 'other' } : entry;
  });
}

const sizes = (...names: string[]) => names.map((name) => local(`cue.${name}`));
const ofHit = [localIs('cue.kind', 'fire'), localHolds('cue.direct'), localHas('cue.tags', 'bullet')];

/** What a reaction may read of each type of cue. */
const CUES: Record<string, Partial<Place>> = {
  damaged: { numbers: sizes('amount', 'lost'), truths: ofHit, hasOther: true },
  dealt: { numbers: sizes('amount', 'lost', 'shielded'), truths: ofHit, hasOther: true },
  shielded: { numbers: sizes('amount'), truths: [localIs('cue.shield', 'ward')], hasOther: true },
  healed: { numbers: sizes('amount'), hasOther: true },
  overhealed: { numbers: sizes('amount'), hasOther: true },
  signal: { numbers: sizes('amount'), truths: [localIs('cue.name', 'ping')], hasOther: true },
  killed: { hasOther: true },
  died: { hasOther: true },
  acted: { truths: [localIs('cue.action', 'jab')] },
  effectEnded: { truths: [localIs('cue.reason', 'expired')] },
  completed: {},
  interrupted: {},
};

export function reactions(dice: Dice, place: Place, share: number, every: Amount): Traits {
  const on = dice.list(1, 2, () => {
    const type = dice.pick([...Object.keys(CUES), 'damaged', 'dealt']);
    const reads = widen(place, CUES[type]);
    return [type, reaction(dice, CUES[type].hasOther ? withOther(reads) : reads)];
  });
  const onExit = reaction(dice, place);
  return {
    onEnter: dice.maybe(share, () => reaction(dice, place)),
    // Rules that set a stat in both `onEnter` and `onExit` are refused.
    onExit: dice.odds(share) && !JSON.stringify(onExit).includes('setStat') ? onExit : undefined,
    repeat: dice.maybe(share, () => ({ every, do: reaction(dice, place) })),
    on: dice.maybe(2 * share, () => Object.fromEntries(on)),
  };
}
