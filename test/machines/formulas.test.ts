import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createWorld, resolveRules, VitalchartError, type World } from '../../src/index.js';
import { alone } from '../support/play.js';

const base = {
  extends: 'blank',
  flags: ['wet'],
  needs: { food: { max: 20, start: 8, bands: { low: { atMost: 10 } } } },
  effects: { burn: { tags: ['dot'], reapply: 'stack' }, rot: { tags: ['dot'] } },
};
const withStat = (formula, more = {}) => ({ ...base, ...more, stats: { might: 10, x: formula } });
const resultOf = (formula) => alone(withStat(formula)).character.stat('x');

describe('a formula', () => {
  it.each([
    ['1 + 2 * 3 - 4 / 8', 6.5],
    ['-(7 % 4)', -3],
    ['7 %4 + might % 3', 4],
    ['100% - 0.3', 0.7],
    ['might * 25%+12.5%', 2.625],
    ['5%', 0.05],
    ['10 - 4 - 3 + 8 / 4 / 2', 4],
    ['wet ? 1 : alive ? 2 : 3', 2],
    ['wet and wet or alive ? 1 : 2', 1],
    ['1 / 0', 1e9],
    ['-1 / 0', -1e9],
    ['food\u00a0+\u3000might', 18],
    ['1m30s / 1.5s + 250ms + 1e2', 410],
    ['food + maxOf(food) + might', 38],
    ['food.low and not wet ? 1 : 2', 1],
    ['(wet || !alive) && true ? 1 : 2', 2],
    ["has(food.low) == has('alive') or false ? 1 : 2", 1],
    ["'a' != 'b' and 0.1 + 0.2 == 0.3 ? 1 : 2", 1],
    ['min(3, 1, 2) + max(4, 5) + clamp(9, 0, 2) + abs(-1)', 9],
    ['floor(0.7 / 0.1) + ceil(1.2) + round(2.5) + sqrt(9) + pow(2, 3)', 23],
    ['curve(-5, 0, 10, 10, 20) + curve(15, 0, 0, 10, 1, 20, 3) + curve(99, 0, 1, 1, 7)', 19],
    ['pow(10, 20) + 0', 1e9],
  ])('%s is %d', (formula, value) => expect(resultOf(formula)).toBe(value));

  it('counts stacks over doses, and different effects by tag', () => {
    const ada = alone(withStat('stacks(burn) * 10 + count(dot)'));
    for (const [effect, source] of [
      ['burn', 'a'],
      ['burn', 'a'],
      ['burn', 'b'],
      ['rot', 'a'],
    ])
      ada.do({ type: 'apply', effect, source });
    expect(ada.view.stats.x).toBe(32);
  });

  it('takes a name for a gauge before a stat, and a stat before a tag', () => {
    expect(alone({ ...base, stats: { food: 1, wet: 2, x: 'food + wet + (has(wet) ? 100 : 0)' } }).view.stats.x).toBe(
      10,
    );
  });

  it('may start with a word that begins like an operator', () => {
    expect(alone({ ...base, stats: { note: 1, order: 2, android: 4, x: 'note + order + android' } }).view.stats.x).toBe(
      7,
    );
  });

  it.each([
    ['2 * mihgt', /stats.x: unknown name "mihgt"; did you mean "might"\? \(at character 5/],
    ['flor(1)', /unknown function "flor"; did you mean "floor"/],
    ['maxOf(fod)', /unknown gauge "fod"; did you mean "food"/],
    ['stamina + 1', /the gauge "stamina" is switched off/],
    ['wet + 1', /expected a number, got true or false/],
    ['food > 1', /expected a number, got true or false/],
    ["food == 'a' ? 1 : 2", /expected a number, got text/],
    ['food = 1', /to compare, write ==/],
    ['might ** 2', /use pow/],
    ['1 +', /expected a number, a name or a function after \+/],
    ['food food', /with an operator between/],
    ['3q + 1', /"3q" is not a number or a duration/],
    ['clamp(1, 2)', /clamp takes 3 numbers, got 2/],
    ['curve(1, 2, 3, 4)', /pairs of numbers/],
    ['chance(0.5) ? 1 : 0', /only in a reaction or a stage/],
    ['elapsed + 1', /unknown name "elapsed"/],
    ['cue.amount', /unknown name "cue.amount"/],
    ['food.constructor', /unknown name/],
    ["food['length']", /expected one value/],
    ['constructor(1)', /unknown function/],
    ['globalThis', /unknown name/],
    ['this', /unknown name/],
    ['null + 1', /unknown name "null"/],
    ['max(food might)', /expected an operator, a comma or "\)", got "might"/],
    ['max(food,)', /expected a number, a name or a function after ,/],
    ['(1 + 2', /expected an operator or "\)"/],
    ['7%2', /a remainder needs a space before it/],
    ['might% 2', /a remainder needs a space before it/],
    ['1e999 + 1', /"1e999" is not a number/],
    [`${'-'.repeat(50)}might`, /nested deeper than the limit of 40/],
    [`might${' + 1'.repeat(200)}`, /at most 500 characters/],
    ['x + 1', /stats.x: it depends on itself: x → x/],
  ])('%s is refused on loading', (formula, message) => {
    expect(() => resolveRules(withStat(formula))).toThrow(message);
  });

  it('that gives NaN counts as 0, and is reported once for the whole world', () => {
    const world = createWorld({ rules: withStat('0 / (might - 10)') });
    const errors = [];
    world.errors$.subscribe(({ message }) => errors.push(message));
    expect(['ada', 'bob'].map((id) => world.spawn(id).view().stats.x)).toEqual([0, 0]);
    expect(errors).toEqual([expect.stringMatching(/stats.x: this formula gave NaN/)]);
  });

  it("is clamped to its setting's range", () => {
    expect(
      alone({ ...base, modifiers: { m: { speed: 'food - 100' } } })
        .move('walk')
        .character.speed(),
    ).toBe(0);
  });

  it('cannot be made slow by stats that each name the one before twice', () => {
    const chain = (length) =>
      Object.fromEntries(
        Array.from({ length }, (_, n) => [`s${n}`, n ? `(s${n - 1} + s${n - 1} + s${n - 1}) / 3` : 'food']),
      );
    expect(alone({ ...base, stats: chain(32) }).character.stat('s31')).toBe(8);
    expect(() => resolveRules({ ...base, stats: chain(40) })).toThrow(/chain of more than 32 stats/);
  });

  it('made of any words is either refused by name or gives a finite number', { tags: 'slow' }, () => {
    const words = [
      ...'food might wet food.low health 0 1 2.5 1e308 4s true null this __proto__ constructor toString'.split(' '),
      ...'+ - * / % < == != and or not ? : ( ) ( ) , . [ ] \' " ; \\ ! min( pow( sqrt( curve( maxOf( has( stacks( count('.split(
        ' ',
      ),
    ];
    const soup = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 9 }).map((all) => all.join(' '));
    const { sound } = fc.letrec((tie) => ({
      sound: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('food', 'might', '0', '-1', '1e308', '4s'),
        fc.tuple(tie('sound'), fc.constantFrom(...'+-*/%'), tie('sound')).map((parts) => `(${parts.join(' ')})`),
        fc
          .tuple(fc.constantFrom('pow', 'min', 'curve'), tie('sound'), tie('sound'))
          .map(([f, a, b]) => `${f}(${a}, ${b}${f === 'curve' ? `, ${a}, ${a}, ${b}` : ''})`),
        fc.tuple(tie('sound'), tie('sound')).map(([a, b]) => `(sqrt(${a}) >= ${b} ? ${a} : ${b})`),
      ),
    }));
    let accepted = 0;
    const reported = new Set();
    const check = (formula) => {
      let world: World;
      try {
        world = createWorld({
          rules: withStat(formula, { modifiers: { m: { perSecond: { food: 'x' }, addMax: { health: 'x' } } } }),
        });
      } catch (error) {
        expect(error).toBeInstanceOf(VitalchartError);
        expect(error.path.slice(0, 2)).toEqual(['stats', 'x']);
        return;
      }
      accepted++;
      world.errors$.subscribe(({ message }) => reported.add(message.replace(/.*?: .*?: /, '')));
      const ada = world.spawn('ada');
      world.advance(300);
      expect(JSON.parse(JSON.stringify(ada.view()))).toEqual(ada.view());
      expect(world.spawn('bob', { save: ada.save() }).view().gauges).toEqual(ada.view().gauges);
    };
    fc.assert(fc.property(fc.oneof(soup, sound, fc.string()), check), { seed: 1, numRuns: 500 });
    expect(accepted).toBeGreaterThan(100);
    expect([...reported]).toEqual([expect.stringMatching(/^this formula gave NaN/)]);
  });
});

describe('what a formula costs', () => {
  const falling = { ...base, idle: null, needs: { food: { every: '1s', rates: [{ perSecond: -1 }] } } };
  const dueIn = (modifier) => alone({ ...falling, modifiers: { m: modifier } }).world.nextDue();

  it('a comparison with something still is due only when the line crosses it', () => {
    expect(dueIn({ when: 'food < maxOf(food) * 0.3' })).toBe(71_000);
    expect(dueIn({ when: '40 >= food or food == 90' })).toBe(10_000);
    expect(dueIn({ when: 'wet and food / 2 < 3' })).toBe(Infinity);
  });

  it('anything else that moves is due at its pulses, until it rests', () => {
    const ada = alone({ ...falling, modifiers: { m: { speed: 'food / 100' } } }).move('walk');
    expect([ada.world.nextDue(), ada.wait(50_000).character.speed(), ada.wait(50_000).world.nextDue()]).toEqual([
      1000,
      75,
      Infinity,
    ]);
  });

  it('floor and ceil of a line over something still are due only at whole numbers', () => {
    const ada = alone({ ...falling, modifiers: { m: { speed: 'ceil(food / 25) / 4' } } }).move('walk');
    expect(ada.wait(1000).world.nextDue()).toBe(24_000);
    expect([23_900, 100].map((ms) => ada.wait(ms).character.speed())).toEqual([150, 112.5]);
  });

  it('and they change in the same tick as when every tick is delivered', { tags: 'slow' }, () => {
    const line = fc.constantFrom('food', 'remaining', 'elapsed');
    const unit = fc.constantFrom('1', '0.3', '7', '250', '1s', '-3', '0.001', 'food', 'ceil(elapsed / 2s + 1)');
    const rate = fc.constantFrom(-7, -0.3, 0.1, 2.5);
    const check = (round, top, bottom, perSecond) => {
      const rules = {
        ...base,
        needs: { food: { start: 60, min: 1, rates: [{ perSecond }] } },
        effects: { meal: { duration: '9s', addMax: { health: `abs(${round}(${top} / ${bottom}))` } } },
      };
      const [due, everyTick] = [{}, { delivery: 'everyTick' }].map((options) => {
        const world = createWorld({ rules, ...options });
        const ada = world.spawn('ada');
        ada.send({ type: 'apply', effect: 'meal' });
        return Array.from({ length: 100 }, () => {
          world.advance(100);
          return ada.view().gauges.health.max;
        });
      });
      expect(due).toEqual(everyTick);
    };
    fc.assert(fc.property(fc.constantFrom('floor', 'ceil'), line, unit, rate, check), { seed: 1, numRuns: 40 });
  });

  it("a dose's clock is a line too", () => {
    const ada = alone({
      ...base,
      idle: null,
      effects: { meal: { duration: '10s', speed: 'remaining < 4s ? 0.5 : elapsed >= 2s ? 2 : 1' } },
    });
    ada.do({ type: 'apply', effect: 'meal' }).move('walk');
    expect(ada.world.nextDue()).toBe(2000);
    expect([1900, 100, 4000, 100].map((ms) => ada.wait(ms).character.speed())).toEqual([150, 300, 300, 75]);
    expect(ada.do({ type: 'apply', effect: 'meal' }).relog().character.speed()).toBe(150);
  });
});
