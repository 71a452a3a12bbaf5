/** Random rules of combat. Each stat and modifier reads only what is settled before it, so there are no cycles. */
import type { Dice } from './dice.js';
import {
  amount,
  condition,
  gauge,
  likely,
  local,
  localHas,
  localHolds,
  localIs,
  ONCE,
  type Place,
  stacks,
  stat,
  tag,
  widen,
  withOther,
} from './random-formulas.js';
import { reaction, reactions } from './random-reactions.js';
import {
  type Deed,
  EFFECTS,
  type Effect,
  Formula,
  GAUGES,
  KINDS,
  type Rules,
  type Stage,
  type Traits,
} from './rules.js';

const EARLY: Place = {
  numbers: [stat('level'), stat('vigour'), ...GAUGES.map(gauge), ...EFFECTS.map(stacks)],
  truths: ['alert', ...EFFECTS].map(tag),
};
const LATE = widen(EARLY, { numbers: [stat('might'), stat('power')], truths: [tag('keen')] });
const PAIR = withOther(ONCE);
const DOSE = widen(PAIR, { numbers: ['dose.strength', 'dose.stacks', 'elapsed', 'remaining'].map(local) });
const HIT = widen(PAIR, {
  numbers: [local('hit.amount')],
  truths: [
    localIs('hit.kind', 'fire'),
    localIs('hit.zone', 'head'),
    localHolds('hit.direct'),
    localHas('hit.tags', 'bullet'),
  ],
});

function traits(dice: Dice, place: Place, stats: string[]): Traits {
  const { maybe, pick } = dice;
  const scale = (...keys: string[]) => maybe(0.25, () => ({ [pick(keys)]: pick([0.5, 1.5, 2]) }));
  return {
    add: maybe(0.6, () => ({ [pick(stats)]: amount(dice, place, -3, 8) })),
    multiply: scale(...stats),
    resistances: scale('all', 'fire', 'bullet'),
    outgoing: scale('all', 'physical', 'bullet'),
    durationScale: scale('bane', ...EFFECTS),
    costScale: scale('mana'),
    healScale: maybe(0.15, () => pick([0.5, 2])),
  };
}

const period = (dice: Dice) =>
  amount(dice, { numbers: [stat('level'), stat('might')], truths: [tag('alert')] }, 3, 9, 100);

function effect(dice: Dice, name: string): Effect {
  const { maybe, pick, int } = dice;
  const reapply = pick(['replace', 'extend', 'stack', 'stack', 'independent', 'independent', 'refuse']);
  const pulse = () => ({ amount: int(1, 4), every: int(2, 6) * 100, first: maybe(0.5, () => int(1, 8) * 100) });
  return {
    ...traits(dice, { numbers: [stat('level')], truths: [tag('alert')] }, ['vigour', 'might', 'power', 'armour']),
    ...reactions(dice, DOSE, 0.2, period(dice)),
    tags: name === 'burn' || dice.odds(0.4) ? ['bane'] : [],
    addMax: maybe(0.15, () => ({ [pick(GAUGES)]: int(5, 20) })),
    duration: amount(dice, ONCE, 5, 30, 100),
    reapply,
    overlap: pick(['add', 'add', 'shared']),
    maxStacks: reapply === 'stack' || reapply === 'independent' ? int(2, 3) : undefined,
    endsWithCaster: maybe(0.3, () => true),
    damage: maybe(name === 'burn' ? 1 : 0.15, () => ({ ...pulse(), kind: pick(KINDS) })),
    heal: maybe(name === 'mend' ? 1 : 0.1, pulse),
  };
}

function stage(dice: Dice): Stage {
  const size = amount(dice, HIT, 0, 10);
  const less = new Formula(
    `hit.amount - ${size} + 4`,
    (s) => local('hit.amount').at(s) - (typeof size === 'number' ? size : size.at(s)) + 4,
  );
  return {
    if: dice.maybe(0.5, () => likely(dice, HIT)),
    ...(dice.odds(0.35)
      ? { amount: less }
      : { absorb: dice.pick(['guard', 'ward', 'ward']), atMost: dice.maybe(0.4, () => size) }),
    do: dice.maybe(0.25, () => reaction(dice, HIT)),
  };
}

function action(dice: Dice, isAimed: boolean): Deed {
  const { maybe } = dice;
  const place = isAimed ? PAIR : ONCE;
  return {
    costs: maybe(0.7, () => ({ mana: amount(dice, place, 0, 25) })),
    cooldown: maybe(0.7, () => amount(dice, place, 2, 15, 100)),
    requires: maybe(0.3, () => likely(dice, place)),
    do: reaction(dice, place),
    target: isAimed
      ? { requires: maybe(0.3, () => likely(dice, PAIR)), do: maybe(0.6, () => reaction(dice, PAIR)) }
      : undefined,
  };
}

function activity(dice: Dice, isAimed: boolean): Deed {
  const deed = action(dice, isAimed);
  const place = isAimed ? PAIR : ONCE;
  const lasting = isAimed && dice.odds(0.5) ? withOther(LATE) : LATE;
  const side = () => ({
    ...reactions(dice, place, 0.15, period(dice)),
    add: dice.maybe(0.4, () => ({ armour: dice.int(1, 5) })),
    requires: dice.maybe(0.3, () => likely(dice, lasting)),
    interruptedBy: dice.pick([[], [], ['hit'], ['rage']]),
  });
  return {
    ...deed,
    ...side(),
    duration: dice.maybe(0.9, () => amount(dice, place, 1, 8, 100)),
    target: deed.target && { ...deed.target, ...side(), shared: dice.odds(0.6) },
  };
}

export function randomRules(dice: Dice): Rules {
  const { int, maybe } = dice;
  const max = (base: number) =>
    dice.odds(0.5)
      ? base
      : new Formula(
          `${base} + 4 * abs(vigour) + level`,
          ({ me }) => base + 4 * Math.abs(me.stat('vigour')) + me.stat('level'),
        );
  const modifier = (place: Place, stats: string[], share: number) => ({
    when: maybe(share, () => condition(dice, place)),
    ...traits(dice, place, stats),
    ...reactions(dice, ONCE, 0.3, period(dice)),
  });
  const power = new Formula('2 * might + level', ({ me }) => 2 * me.stat('might') + me.stat('level'));
  return {
    extends: 'blank',
    flags: ['alert'],
    life: { dying: dice.pick([0, 0, 800]) },
    health: { max: max(80) },
    needs: {
      mana: { max: max(40), overdraw: dice.odds(0.2), rates: [{ perSecond: dice.pick([5, 10]) }] },
      guard: { max: max(10), rates: [{ perSecond: 10, delay: maybe(0.7, () => int(2, 9) * 100) }] },
    },
    stats: { level: int(1, 5), vigour: int(0, 5), might: int(1, 10), armour: int(0, 10), power },
    effects: Object.fromEntries(EFFECTS.map((name) => [name, effect(dice, name)])),
    modifiers: {
      keen: modifier(EARLY, ['might', 'power'], 1),
      grim: modifier(LATE, ['armour'], 1),
      born: modifier(LATE, ['armour'], 0),
    },
    actions: { jab: action(dice, true), hex: action(dice, true), shout: action(dice, false) },
    activities: { bolt: activity(dice, true), tend: activity(dice, true), chant: activity(dice, false) },
    damage: { stages: Object.fromEntries(dice.list(1, 3, () => stage(dice)).map((each, at) => [`stage${at}`, each])) },
  };
}
