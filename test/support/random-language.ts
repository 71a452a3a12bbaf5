/** Adds seeded random formulas, stats, modifiers and reactions to random rules. */
import { resolveRules } from '../../src/index.js';
import { Dice, mapOf, type RandomRules } from './random-rules.js';

const STATS = ['load', 'might'];
const MODIFIERS = ['first', 'second', 'third', 'fourth'];
const TAGS = ['moving', 'sprinting', 'exhausted', 'crouching', 'down', 'tied', 'poison', 'vehicle', ...MODIFIERS];

function draw(dice: Dice, rules: RandomRules) {
  const needs = Object.keys(rules.needs);
  const effects = ['poison', 'slow', ...Object.keys(rules.effects)];
  const gauge = () => dice.one('health', 'stamina', ...needs, ...needs);
  const pick = <T>(...makers: (() => T)[]) => dice.one(...makers)();

  /** A number that is mostly from 0 to 100. */
  const level = (locals: string[]): string =>
    pick(
      gauge,
      gauge,
      () => dice.one(...STATS, 'power', ...locals, ...locals),
      () => `maxOf(${gauge()}) * 0.4`,
      () => `${dice.one('floor', 'ceil')}(${gauge()} / ${dice.one(7, 20)}) * 10`,
      () => `curve(${gauge()}, 10, 80, 60, 5)`,
      () => `(${gauge()} + ${gauge()}) / 2`,
      () => `stacks(${dice.one(...effects)}) * 30`,
    );
  const test = (locals: string[]): string =>
    pick(
      () => `${level(locals)} ${dice.one('<', '<=', '>', '>=')} ${dice.one(20, 49, 50, 88, 'load', gauge())}`,
      () => `${gauge()} ${dice.one('<', '<=', '>', '>=', '==')} ${dice.one(0, 35, 50, 61)}`,
      () => `${dice.one('', 'not ')}has(${dice.one(...TAGS)})`,
    );
  const condition = (locals: string[] = []) =>
    dice.chance(0.6) ? test(locals) : `${test(locals)} ${dice.one('and', 'or')} ${test(locals)}`;
  const amount = (most: number, locals: string[] = []) =>
    pick<number | string>(
      () => most,
      () => `${level(locals)} * ${most / 100}`,
      () => `${condition(locals)} ? ${most} : ${most / 4}`,
    );

  // Reactions to cues only signal or count, which none answers, so none feeds another for ever.
  const tally = () => ({ type: 'setStat', stat: 'tally', value: `tally + 1 + ${level([])} / 50` });
  const signal = (locals: string[] = []) => ({ type: 'signal', name: 'seen', amount: amount(9, locals) });
  const command = () =>
    pick<object>(
      signal,
      () => ({ type: 'adjust', gauge: gauge(), amount: amount(dice.one(-6, 6)) }),
      () => ({ type: dice.one('damage', 'heal'), amount: amount(2) }),
      () => ({ type: 'apply', effect: dice.one(...effects), duration: amount(4000) }),
      () => ({ type: 'setStat', stat: dice.one(...STATS), value: amount(70) }),
    );
  const sometimes = (entry: object) => ({
    ...entry,
    ...dice.some(0.4, { if: () => dice.one(condition(), 'chance(0.5)') }),
  });

  const traits = (locals: string[] = []) =>
    dice.some(0.15, {
      speed: () => amount(1.2, locals),
      fastest: () => dice.one('walk', 'idle'),
      perSecond: () => ({ [gauge()]: amount(dice.one(-4, 3), locals) }),
      gainScale: () => ({ [gauge()]: amount(2, locals) }),
      addMax: () => ({ [gauge()]: amount(dice.one(-20, 30), locals) }),
      add: () => ({ [dice.one(...STATS)]: amount(40, locals) }),
      multiply: () => ({ power: amount(2, locals) }),
      damage: () => ({ amount: amount(1, locals), every: dice.one(333, 1000) }),
      onEnter: () => [sometimes(signal()), ...dice.each([tally()], 0.5)],
      onExit: () => [sometimes(signal()), ...dice.each([{ type: 'record', metric: 'exits' }], 0.5)],
      repeat: () => ({ every: dice.one(250, 1700), do: [sometimes(command()), command()] }),
      on: () => ({ damaged: [sometimes(signal(['cue.amount']))], effectEnded: [tally()] }),
    });
  const change = <T>(all: Record<string, T>, more: (it: T, name: string) => object) =>
    mapOf(Object.keys(all), (name) => ({ ...all[name], ...more(all[name], name) }));

  return {
    ...rules,
    stats: { load: 30, might: 10, tally: 0, power: dice.one('load + might', `${gauge()} / 2 + might`) },
    modifiers: mapOf(MODIFIERS, () => ({ when: condition(), ...traits(), ...traits() })),
    needs: change(rules.needs, ({ rates, bands }) => ({
      rates: [{ when: condition(), perSecond: amount(dice.one(-5, 5)) }, ...rates],
      bands: change(bands, () => (dice.chance(0.3) ? traits() : {})),
    })),
    effects: change(rules.effects, ({ duration }) => {
      const clocks = duration === null ? ['elapsed / 50'] : ['elapsed / 50', 'min(remaining, 9s) / 90'];
      return {
        ...traits(clocks),
        ...dice.some(0.3, { overlap: () => 'strongest', until: () => ({ when: condition(clocks) }) }),
      };
    }),
    actions: change(rules.actions, () =>
      dice.some(0.5, { requires: condition, cost: () => amount(20), do: () => [sometimes(command())] }),
    ),
    regions: change(rules.regions, ({ states }) => ({
      states: change(states, (_, name) => {
        // Only onwards, since states that lead to each other at once never settle.
        const later = Object.keys(states).slice(Object.keys(states).indexOf(name) + 1);
        return { transitions: dice.few(later, 1).map((to) => ({ when: condition(), to })) };
      }),
    })),
  };
}

export function randomLanguage(seed: number, rules: RandomRules) {
  const dice = new Dice(-seed);
  for (let tries = 0; tries < 200; tries++) {
    const drawn = draw(dice, rules);
    try {
      resolveRules(drawn);
      return drawn;
    } catch (error) {
      // Many draws hold a circle, and some a duration under a tick.
      if (!/traits decide it|depends on itself|has no unit/.test(error.message)) throw error;
    }
  }
  throw new Error(`seed ${seed} gave no rules without a circle`);
}
