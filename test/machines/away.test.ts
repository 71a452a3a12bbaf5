import { describe, expect, it } from 'vitest';
import { createWorld } from '../../src/index.js';

/** The view after one absence of each length, with no play in between. */
function afterAbsences(rules, absences, { age = 0, commands = [] } = {}) {
  const world = createWorld({ rules });
  let ada = world.spawn('ada');
  world.advance(age);
  for (const command of commands) ada.send(command);
  for (const awayMs of absences) {
    const save = JSON.parse(JSON.stringify(ada.save()));
    world.despawn('ada');
    ada = world.spawn('ada', { save, awayMs });
  }
  return ada.view();
}

const slices = (count, ms) => Array(count).fill(ms);

describe('any slicing of time away comes to the same', () => {
  it('for short absences just before a pulse', () => {
    const rules = { needs: { rest: { start: 0, every: '1m', rates: [{ fillIn: '10m' }] } }, away: { needs: ['rest'] } };
    const rest = (absences) => afterAbsences(rules, absences, { age: 59_900 }).gauges.rest.value;
    expect([rest(slices(10, 100)), rest(slices(60, 2000)), rest([120_000])]).toEqual([0, 20, 20]);
  });

  it('for absences shorter than a pulse', () => {
    const hygiene = (absences) => afterAbsences({ away: { needs: ['hygiene'] } }, absences).gauges.hygiene.value;
    expect(hygiene(slices(400, 9000))).toBeCloseTo(50, 6);
    expect(hygiene([3_600_000])).toBe(50);
  });

  it('for absences shorter than a tick', () => {
    const options = { commands: [{ type: 'arrest' }] };
    expect(afterAbsences({ away: { timers: ['arrest'] } }, slices(100, 99), options).timers.arrest).toBe(290_100);
  });

  it('when a band, or the end of an effect, changes the rate on the way', () => {
    const rates = [{ when: ['sated'], perSecond: 0 }, { when: ['food.low'], perSecond: -0.5 }, { perSecond: -2 }];
    const rules = {
      needs: { food: { every: '1s', rates, bands: { low: { atMost: 50 } } } },
      effects: { sated: { duration: '10s' } },
      away: { needs: ['food'], timers: ['sated'] },
    };
    const food = (absences) =>
      afterAbsences(rules, absences, { commands: [{ type: 'apply', effect: 'sated' }] }).gauges.food.value;
    expect([food([55_000]), food(slices(55, 1000)), food(slices(11, 5000))]).toEqual([40, 40, 40]);
  });

  it("when a region's timer changes the rate between two pulses", () => {
    const rules = {
      needs: { food: { every: '10s', rates: [{ when: ['work.busy'], perSecond: -1 }] } },
      regions: { work: { initial: 'idle', states: { idle: { duration: '2s', next: 'busy' }, busy: {} } } },
      away: { needs: ['food'], timers: ['work'] },
    };
    const food = (absences) => afterAbsences(rules, absences).gauges.food.value;
    expect([food([30_000]), food(slices(30, 1000))]).toEqual([70, 70]);
  });

  it("along a chain of a region's states", () => {
    const states = {
      sown: { duration: '10s', next: 'grown' },
      grown: { duration: '20s', next: 'ripe' },
      ripe: { duration: '1m' },
    };
    const rules = { regions: { crop: { initial: 'sown', states } }, away: { timers: ['crop'] } };
    for (const absences of [[45_000], slices(9, 5000)])
      expect(afterAbsences(rules, absences)).toMatchObject({ states: { crop: 'ripe' }, timers: { crop: 45_000 } });
  });
});

describe('what moves a need while away', () => {
  const [HOUR, DAY] = [3_600_000, 86_400_000];
  const food = (more, commands, absences = [HOUR]) =>
    afterAbsences(
      {
        ...more,
        needs: { food: { max: 1000, start: 46, ...more.food } },
        food: undefined,
        away: { needs: ['food'], ...more.away },
      },
      absences,
      { commands },
    ).gauges.food.value;
  const drink = [{ type: 'apply', effect: 'potion' }];
  const potion = (settings) => ({ effects: { potion: { perSecond: { food: 2 }, ...settings } } });

  it('is not an effect whose timer stands still, by its traits, its tag or a modifier that reads it', () => {
    const effects = { potion: { duration: '5s' } };
    expect(food(potion({ duration: '5s' }), drink)).toBe(46);
    expect(food({ effects, food: { rates: [{ when: ['potion'], perSecond: 2 }] } }, drink)).toBe(46);
    expect(food({ effects, modifiers: { fed: { when: 'potion', perSecond: { food: 2 } } } }, drink)).toBe(46);
    expect(food(potion({ perSecond: { food: 'elapsed < 5s ? 2 : 0' } }), drink)).toBe(46);
  });

  it('is an effect that runs, for as long as it does, or one with no end', () => {
    const away = { timers: ['potion'] };
    expect(food({ ...potion({ duration: '5s' }), away }, drink)).toBe(56);
    expect(food({ ...potion({ perSecond: { food: 'elapsed < 5s ? 2 : 0' } }), away }, drink, [3000, HOUR])).toBe(56);
    expect(food({ ...potion({ duration: '9s', perSecond: { food: 'remaining > 4s ? 2 : 0' } }), away }, drink)).toBe(
      56,
    );
    expect(food(potion({}), drink, [60_000])).toBe(166);
  });

  it("is not an activity, or a region's state whose timer stands still", () => {
    const feeds = { duration: '5s', perSecond: { food: 2 } };
    expect(food({ activities: { eat: feeds } }, [{ type: 'begin', activity: 'eat' }])).toBe(46);
    const regions = { meal: { initial: 'none', states: { none: {}, eating: feeds } } };
    expect(food({ regions }, [{ type: 'enter', region: 'meal', state: 'eating' }])).toBe(46);
  });

  it('is not the sprint in which it left, which goes on when it is back', () => {
    const rules = { extends: 'survival', away: { needs: ['thirst'] } };
    const view = afterAbsences(rules, [600_000], { commands: [{ type: 'move', gait: 'sprint' }] });
    expect([view.gauges.thirst.value, view.states.gait]).toEqual([75, 'sprint']);
  });

  it('an arrest pauses hunger only for as long as it lasts', () => {
    const hunger = (timers, duration) =>
      afterAbsences({ away: { needs: ['hunger'], timers } }, [960_000], { commands: [{ type: 'arrest', duration }] })
        .gauges.hunger.value;
    expect([hunger(['arrest'], '1m'), hunger(['arrest'], '1h'), hunger([], null)]).toEqual([50, 100, 100]);
    expect(hunger([], '1s')).toBeCloseTo(46.667, 3);
  });

  it.each([
    ['(50 - food) / 1000', (n) => 50 - 4 * 0.9999 ** n, 5],
    ['food * (800 - food) / 1e6', (n) => iterate(n, (x) => (x * (800 - x)) / 1e6)],
    [
      'curve(food, 50, 0.02, 200, 0.3, 300, 0)',
      (n) => iterate(n, (x) => (x < 50 ? 0.02 : x < 200 ? 0.02 + ((x - 50) * 0.28) / 150 : 0.003 * (300 - x))),
    ],
  ])('the rate %s is followed as in play', (perSecond, after, digits = 1) => {
    const more = { food: { rates: [{ perSecond }] } };
    expect(food(more, [])).toBeCloseTo(after(36_000), digits);
    expect(food(more, [], slices(6, HOUR / 6))).toBeCloseTo(after(36_000), digits);
    expect(food(more, [], [30 * DAY])).toBeCloseTo(after(2_000_000), 4);
  });

  function iterate(ticks, rate) {
    let value = 46;
    for (let left = ticks; left > 0; left--) value += rate(value) / 10;
    return value;
  }
});

describe('a region that goes round while away', () => {
  const [HOUR, MONTH] = [3_600_000, 30 * 86_400_000];
  const shifts = (onExit, more = {}) => ({
    extends: 'blank',
    stats: { gold: 0 },
    needs: { ore: { start: 0, max: 1e7, rates: [{ when: ['job.work'], perSecond: 1 }] } },
    regions: {
      job: { initial: 'work', states: { work: { duration: '90s', next: 'rest', onExit }, rest: { duration: '30s' } } },
      ...more.regions,
    },
    modifiers: more.modifiers,
    away: { needs: ['ore'], timers: ['job', ...Object.keys(more.regions ?? {})] },
  });
  const wage = { type: 'setStat', stat: 'gold', value: 'gold + 10' };
  const earnings = (rules, absences) => {
    const { gauges, stats, states, timers } = afterAbsences(rules, absences);
    return [Math.round(gauges.ore.value * 1000) / 1000, stats.gold, states.job, timers.job];
  };

  it('pays each wage and moves each need, in one absence as in many', () => {
    for (const absences of [[48 * HOUR + 100_000], [...slices(48, HOUR), 100_000]])
      expect(earnings(shifts([wage]), absences)).toEqual([129_690, 14_410, 'rest', 20_000]);
  });

  it('plays only a few rounds of a month, and repeats the signals of the others', () => {
    const rules = shifts([wage, { type: 'signal', name: 'paid' }]);
    const save = createWorld({ rules }).spawn('ada').save();
    const world = createWorld({ rules });
    const counts = { changed: 0, signal: 0 };
    world.cues$.subscribe(({ type }) => counts[type]++);
    expect(world.spawn('ada', { save, awayMs: MONTH }).stat('gold')).toBe(216_000);
    expect(counts.signal).toBe(21_600);
    expect(counts.changed).toBeLessThan(300);
  });

  it('notices a limit on the way', () => {
    expect(earnings(shifts([{ ...wage, if: 'gold < 12345' }]), [MONTH])).toEqual([1_944_000, 12_350, 'work', 90_000]);
    const modifiers = { tired: { when: 'ore >= 500000', perSecond: { ore: -0.25 } } };
    expect(earnings(shifts([], { modifiers }), [MONTH])[0]).toBeCloseTo(
      earnings(shifts([], { modifiers }), slices(30, MONTH / 30))[0],
      2,
    );
  });

  it('goes with another of a different length', () => {
    const regions = {
      sky: { initial: 'day', states: { day: { duration: '7m', next: 'night' }, night: { duration: '7m' } } },
    };
    // Of the seven shifts in 14 minutes, three end by day.
    expect(earnings(shifts([{ ...wage, if: 'sky.day' }], { regions }), [4000 * 14 * 60_000])[1]).toBe(120_000);
  });

  it('follows luck exactly for two days, and on average beyond', () => {
    const rules = shifts([{ ...wage, if: 'chance(50%)' }]);
    expect(earnings(rules, [48 * HOUR])).toEqual(earnings(rules, slices(48, HOUR)));
    const [ore, gold] = earnings(rules, [MONTH]);
    expect([ore, Math.round(gold / 10_800)]).toEqual([1_944_000, 10]);
  });
});

describe('reactions while away', () => {
  const curse = (onExit) => ({
    extends: 'roleplay',
    effects: { curse: { duration: '10s', onExit } },
    away: { timers: ['curse', 'arrest'] },
  });
  const commands = [{ type: 'apply', effect: 'curse' }, { type: 'arrest' }];

  it('hear cues, and what they start runs for the rest of the time', () => {
    const rules = curse([]);
    rules.effects.curse.on = { effectEnded: [{ type: 'sentence', add: '1m' }] };
    expect(afterAbsences(rules, [320_000], { commands }).timers.arrest).toBe(40_000);
  });

  it.each([{ type: 'kill' }, { type: 'damage', amount: 500 }])(
    'never kill: %j waits for the first tick back',
    (blow) => {
      for (const absences of [[60_000], slices(12, 5000)]) {
        const view = afterAbsences(curse([blow]), absences, { commands });
        expect(view).toMatchObject({
          states: { life: 'alive' },
          effects: [{ remaining: 100 }],
          timers: { arrest: 240_000 },
        });
      }
    },
  );

  it('a band that kills holds back its need alone', () => {
    const needs = { air: { rates: [{ perSecond: -1 }], bands: { out: { atMost: 0, onEnter: [{ type: 'kill' }] } } } };
    const { gauges, states } = afterAbsences(
      { extends: 'roleplay', needs, away: { needs: ['hunger', 'air'] } },
      [900_000],
    );
    expect([states.life, gauges.air.value, gauges.hunger.value]).toEqual(['alive', 0.1, 50]);
  });

  it('a change of profile leaves the rest of the time to the new rules', () => {
    const rules = { extends: 'blank', needs: { food: { rates: [{ perSecond: -1 }] } }, away: { needs: ['food'] } };
    const states = { in: { duration: '10s', next: 'out' }, out: { onEnter: [{ type: 'setProfile', name: null }] } };
    const jail = {
      needs: { food: { rates: [] } },
      regions: { cell: { initial: 'in', states } },
      away: { timers: ['cell'] },
    };
    const world = () => createWorld({ rules, profiles: { jail } });
    const ada = world().spawn('ada', { save: world().spawn('ada', { profile: 'jail' }).save(), awayMs: 30_000 });
    expect([ada.profile, ada.view().gauges.food.value]).toEqual([null, 80]);
  });
});

it("a built-in timer does not run because a designer's effect has its name", () => {
  const rules = { effects: { struggle: {} }, away: { timers: ['struggle'] } };
  const commands = [{ type: 'tie', duration: 0 }, { type: 'struggle' }];
  expect(afterAbsences(rules, [60_000], { commands }).timers.struggle).toBe(30_000);
});

it('a drain that was tapped just before leaving counts for its tick, and not for the absence', () => {
  const world = createWorld({ rules: { away: { needs: ['breath'] } } });
  const ada = world.spawn('ada');
  ada.send({ type: 'flag', name: 'underwater', on: true });
  world.advance(30);
  ada.send({ type: 'flag', name: 'underwater', on: false });
  const save = ada.save();
  world.despawn('ada');
  const back = world.spawn('ada', { save, awayMs: 60_000 });
  expect(back.view().gauges.breath.value).toBe(100);
  world.advance(70);
  expect(back.view().gauges.breath.value).toBe(99.5);
});

it('time away starts from the band that the present rules give, not the saved one', () => {
  const food = (atMost) => ({
    needs: { food: { rates: [{ when: ['food.low'], perSecond: -1 }], bands: { low: { atMost } }, start: 60 } },
    away: { needs: ['food'] },
  });
  const save = createWorld({ rules: food(30) })
    .spawn('ada')
    .save();
  const ada = createWorld({ rules: food(70) }).spawn('ada', { save, awayMs: 10_000 });
  expect(ada.view().gauges.food.value).toBe(50);
});
