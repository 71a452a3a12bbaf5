/** Random formulas, from the names that their place may read. */
import type { Dice } from './dice.js';
import type { Fighter } from './fighter.js';
import { ACTIONS, BASES, type Condition, EFFECTS, Formula, GAUGES, round } from './rules.js';

export interface Place {
  numbers: Formula[];
  truths: Condition[];
  hasOther?: boolean;
}

const own = <T>(text: string, of: (me: Fighter) => T) => new Formula(text, ({ me }) => of(me));
export const stat = (name: string) => own(name, (me) => me.stat(name));
export const gauge = (name: string) => own(name, (me) => me.gauges[name]);
export const tag = (name: string) => own(name, (me) => me.is(name));
export const stacks = (name: string) => own(`stacks(${name})`, (me) => me.total(name, 'stacks'));
export const local = (name: string) => new Formula(name, ({ locals }) => Number(locals?.[name]));
export const localIs = (name: string, text: string) =>
  new Formula(`${name} == '${text}'`, ({ locals }) => locals?.[name] === text);
export const localHolds = (name: string) => new Formula(name, ({ locals }) => locals?.[name] === true);
export const localHas = (name: string, text: string) =>
  new Formula(
    `'${text}' in ${name}`,
    ({ locals }) => (locals?.[name] as string[] | undefined)?.includes(text) ?? false,
  );

/** The same reading of the other, which is `none` if there is no other. */
function theirs<T>({ text, at }: Formula<T>, none: T) {
  return new Formula(text.replace(/\w+\)?$/, 'other.$&'), ({ other }) => (other ? at({ me: other }) : none));
}

const numbers = [
  ...[...BASES, 'power'].map(stat),
  ...GAUGES.map(gauge),
  ...EFFECTS.map(stacks),
  own('maxOf(health)', (me) => me.max('health')),
];
const truths = [...EFFECTS, 'alive', 'alert', 'bane', 'keen', 'grim'].map(tag);

/** A formula that is read once may read anything. */
export const ONCE: Place = {
  numbers: [
    ...numbers,
    ...EFFECTS.map((name) => own(`strength(${name})`, (me) => me.total(name, 'strength'))),
    ...[...EFFECTS, ...ACTIONS].map((name) => own(`remaining(${name}) / 100`, (me) => me.remaining(name) / 100)),
    own('count(bane)', (me) => EFFECTS.filter((name) => me.is(name) && me.grants(name, 'bane')).length),
  ],
  truths,
};

export const widen = (place: Place, more: Partial<Place>): Place => ({
  // The few names that are added would seldom be picked.
  numbers: [
    ...place.numbers,
    ...Array(4)
      .fill(more.numbers ?? [])
      .flat(),
  ],
  truths: [
    ...place.truths,
    ...Array(2)
      .fill(more.truths ?? [])
      .flat(),
  ],
  hasOther: place.hasOther,
});

export const withOther = (place: Place): Place => ({
  numbers: [...place.numbers, ...numbers.map((each) => theirs(each, 0))],
  truths: [
    ...place.truths,
    ...truths.map((each) => theirs(each, false)),
    new Formula('other', ({ other }) => !!other),
    new Formula('other.ally', ({ me, other }) => other === me || (me.team !== null && me.team === other?.team)),
  ],
  hasOther: true,
});

export function number(dice: Dice, place: Place, depth = 2): Formula {
  const constant = dice.int(1, 20);
  if (depth === 0 || dice.odds(0.3))
    return dice.odds(0.8) ? dice.pick(place.numbers) : new Formula(`${constant}`, () => constant);
  const [a, b] = [number(dice, place, depth - 1), number(dice, place, depth - 1)];
  const test = condition(dice, place, depth - 1);
  return dice.pick<Formula>([
    new Formula(`(${a} + ${b})`, (s) => a.at(s) + b.at(s)),
    new Formula(`(${a} - ${b} * 25%)`, (s) => a.at(s) - b.at(s) * 0.25),
    new Formula(`(${a} / 2)`, (s) => a.at(s) / 2),
    new Formula(`min(${a}, ${b})`, (s) => Math.min(a.at(s), b.at(s))),
    new Formula(`max(${a}, ${b})`, (s) => Math.max(a.at(s), b.at(s))),
    new Formula(`abs(${a} - ${b})`, (s) => Math.abs(a.at(s) - b.at(s))),
    new Formula(`floor(${a} / 4)`, (s) => Math.floor(round(a.at(s) / 4))),
    new Formula(`curve(${a}, 0, 4, 32, 20)`, (s) => 4 + Math.min(Math.max(a.at(s), 0), 32) / 2),
    new Formula(`(${test} ? ${a} : ${b})`, (s) => (test.at(s) ? a.at(s) : b.at(s))),
  ]);
}

export function condition(dice: Dice, place: Place, depth = 1): Condition {
  if (depth > 0 && dice.odds(0.4)) {
    const [a, b] = [condition(dice, place, depth - 1), condition(dice, place, depth - 1)];
    return dice.pick<Condition>([
      new Formula(`(${a} and ${b})`, (s) => a.at(s) && b.at(s)),
      new Formula(`(${a} or ${b})`, (s) => a.at(s) || b.at(s)),
      new Formula(`not (${a})`, (s) => !a.at(s)),
    ]);
  }
  if (dice.odds(0.45)) return dice.pick(place.truths);
  const [a, level] = [dice.pick(place.numbers), dice.pick([1, 2, 5, 10, 20, 50])];
  return dice.pick<Condition>([
    new Formula(`${a} >= ${level}`, (s) => round(a.at(s)) >= level),
    new Formula(`${a} > ${level}`, (s) => round(a.at(s)) > level),
    new Formula(`${a} < ${level}`, (s) => round(a.at(s)) < level),
  ]);
}

/** A whole number in a range, as a constant or a formula. Halving without end would leave only rounding errors. */
export function amount(dice: Dice, place: Place, low: number, high: number, unit = 1) {
  if (dice.odds(0.3)) return dice.int(low, high) * unit;
  const a = number(dice, place);
  const text = `clamp(floor(${a}), ${low}, ${high})${unit === 1 ? '' : ` * ${unit}ms`}`;
  return new Formula(text, (s) => Math.min(Math.max(Math.floor(round(a.at(s))), low), high) * unit);
}

/** A condition that holds more often than not. */
export function likely(dice: Dice, place: Place): Condition {
  const [a, b] = [condition(dice, place, 0), condition(dice, place, 0)];
  return new Formula(`${a} or not (${b})`, (s) => a.at(s) || !b.at(s));
}
