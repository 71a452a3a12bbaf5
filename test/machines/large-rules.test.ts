import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { compileRules } from '../../machines/rules/resolve.js';
import { createWorld } from '../../src/index.js';
import { randomWatchers } from '../support/random-watchers.js';

const many = (prefix, count, entry) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [prefix + n, entry(n)]));

function start(options) {
  const world = createWorld({ seed: 1, ...options });
  const [cues, errors] = [[], []];
  world.cues$.subscribe((cue) => cues.push(cue));
  world.errors$.subscribe((error) => errors.push(error.message));
  return { world, cues, errors };
}

/** A twin has each modifier's condition as a stat too. A stat is worked out afresh when asked for, with no index. */
function playAgainstTwin(seed) {
  const { rules, steps } = randomWatchers(seed);
  const conditions = Object.entries(rules.modifiers).map(([name, { when }]) => [name, [when].flat().join(' or ')]);
  const probes = Object.fromEntries(conditions.map(([name, when]) => [`if_${name}`, `(${when}) ? 1 : 0`]));
  const lazy = start({ rules });
  const twin = start({ rules: { ...rules, stats: { ...rules.stats, ...probes } }, delivery: 'everyTick' });
  const worlds = [lazy.world, twin.world];
  let [shown, last, flips] = [undefined, '', 0];
  const spawn = (save?) => {
    for (const world of worlds) world.spawn('ada', { save });
    lazy.world.get('ada').changes$.subscribe((view) => (shown = view.stats));
  };
  const compare = () => {
    const [ada, other] = worlds.map((world) => world.get('ada'));
    const active = conditions.filter(([name]) => ada.is(name)).join('; ');
    expect(active, `seed ${seed}`).toBe(conditions.filter(([name]) => other.stat(`if_${name}`)).join('; '));
    const stats = Object.keys(rules.stats);
    expect(stats.map((name) => shown[name]).join(), `seed ${seed}`).toBe(stats.map((name) => other.stat(name)).join());
    if (active !== last) flips++;
    last = active;
  };
  spawn();
  for (const { command, ticks, relogs } of steps) {
    for (const world of worlds) world.get('ada').send(command);
    compare();
    for (let left = ticks; left > 0; left--) {
      for (const world of worlds) world.advance(100);
      compare();
    }
    if (!relogs) continue;
    const save = lazy.world.get('ada').save();
    for (const world of worlds) world.despawn('ada');
    spawn(save);
  }
  expect(lazy.cues).toEqual(twin.cues);
  expect(lazy.errors).toEqual([]);
  return flips;
}

describe('the index of formulas', () => {
  const playSeeds = (first, count) => {
    let flips = 0;
    for (let seed = first; seed < first + count; seed++) flips += playAgainstTwin(seed);
    expect(flips).toBeGreaterThan(count * 20);
  };

  it('gives the modifiers and stats that reading every formula in every tick gives', () => playSeeds(1, 6));

  it('does so under many more rules', { tags: 'slow', timeout: 600_000 }, () => {
    playSeeds(Number(process.env.SEED ?? 7), Number(process.env.RUNS ?? 60));
  });

  it('reads no more formulas under ten times the rules', () => {
    const readsWith = (count) => {
      const whens = (n) => [
        `skill${n} > 5`,
        `sprinting and buff${n}`,
        `stamina < ${n / count} and not sprinting`,
        `health < maxOf(health) * ${n / count / 2}`,
        `hunger < skill${n}`,
      ];
      const { world } = start({
        rules: {
          stats: { ...many('skill', count, (n) => (n % 2 ? `2 * skill${n - 1}` : 1)), vigour: 'health / 10' },
          effects: many('buff', count, (n) => ({ duration: '2s', add: { [`skill${n}`]: 'health / 20' } })),
          modifiers: many('talent', count, (n) => ({ when: whens(n)[n % 5], speed: 0.9 })),
        },
      });
      world.spawn('first');
      let reads = 0;
      for (const { formula, gate } of compileRules(world.rules).watchers.all) {
        for (const term of gate ? [formula, gate] : [formula]) {
          const { due } = term;
          term.due = (...given) => {
            reads++;
            return due(...given);
          };
        }
      }
      const ada = world.spawn('ada');
      ada.send({ type: 'move', gait: 'sprint' });
      ada.send({ type: 'damage', amount: 5 });
      ada.send({ type: 'setStat', stat: 'skill10', value: 6 });
      ada.send({ type: 'apply', effect: 'buff1' });
      expect([ada.is('talent1'), ada.is('talent10')]).toEqual([true, true]);
      world.advance(3000);
      ada.send({ type: 'move', gait: 'idle' });
      return reads;
    };
    const few = readsWith(20);
    expect(few).toBeGreaterThan(0);
    expect(readsWith(200)).toBe(few);
  });

  it('reports no NaN from a side of `and` that an earlier side guards', () => {
    const { world, errors } = start({
      rules: {
        stats: { kills: 0 },
        modifiers: { a: { when: ['moving'] }, b: { when: 'moving and kills / kills > 0' } },
      },
    });
    world.spawn('ada');
    expect(errors).toEqual([]);
  });

  it('tells each world of a NaN, and only if one of its characters meets it', () => {
    const rules = { stats: { kills: 0, rate: 'kills / kills' }, modifiers: { deadly: { when: 'rate > 0' } } };
    const [one, two, three] = [start({ rules }), start({ rules }), start({ rules })];
    one.world.spawn('ada');
    two.world.spawn('ada').send({ type: 'setStat', stat: 'kills', value: 1 });
    three.world.spawn('ada', { save: two.world.get('ada').save() });
    expect([one, two, three].map(({ errors }) => errors.length)).toEqual([1, 1, 0]);
  });

  it('loads a chain of 2,000 modifiers, and refuses a circle at its end', () => {
    const modifiers = many('link', 2000, (n) => ({ when: [n ? `link${n - 1}` : 'moving'] }));
    const circle = { hen: { when: 'link1999 or egg' }, egg: { when: 'hen' } };
    expect(Object.keys(createWorld({ rules: { modifiers } }).rules.modifiers)).toHaveLength(2000);
    expect(() => createWorld({ rules: { modifiers: { ...modifiers, ...circle } } })).toThrow('hen → egg → hen');
  });
});

describe('worlds with equal rules', () => {
  const game = (might = 10) => ({ stats: { might }, modifiers: { strong: { when: 'might > 5' } } });
  const machineOf = (world, profile?) => world.spawn(String(profile), { profile }).actor.logic;

  it('share their machines, those of profiles included', () => {
    const [one, two] = [1, 2].map(() => createWorld({ rules: game(), profiles: { weak: { stats: { might: 1 } } } }));
    expect(machineOf(one) === machineOf(two)).toBe(true);
    expect(machineOf(one, 'weak') === machineOf(two, 'weak')).toBe(true);
  });

  it('share no profile with a world whose own rules differ', () => {
    const profiles = { quick: { tick: 100 } };
    const worlds = [3, 4].map((might) => createWorld({ rules: game(might), profiles }));
    expect(worlds.map((world) => world.spawn('ada', { profile: 'quick' }).stat('might'))).toEqual([3, 4]);
  });

  it('follow an object that has been changed since', () => {
    const rules = game();
    createWorld({ rules });
    rules.stats.might = 2;
    expect(createWorld({ rules }).spawn('ada').is('strong')).toBe(false);
  });

  it.each([Number.NaN, Infinity, { toJSON: () => null }])(
    'do not take %o for the null that JSON makes of it',
    (stress) => {
      createWorld({ rules: { stress: null } });
      expect(() => createWorld({ rules: { stress } })).toThrow('stress');
    },
  );

  it('are collected once dropped, and so are their rules after many others', async () => {
    setFlagsFromString('--expose-gc');
    const isCollected = async (weak) => {
      await new Promise((resolve) => setImmediate(resolve));
      runInNewContext('gc')();
      return weak.deref() === undefined;
    };
    const [host, rules] = (() => {
      const world = createWorld({ rules: game(77) });
      const ada = world.spawn('ada');
      ada.send({ type: 'setStat', stat: 'might', value: 1 });
      return [new WeakRef(ada.actor.getSnapshot().context.host), new WeakRef(world.rules)];
    })();
    expect([await isCollected(host), await isCollected(rules)]).toEqual([true, false]);
    for (let might = 100; might < 116; might++) createWorld({ rules: game(might) }).spawn('ada');
    expect(await isCollected(rules)).toBe(true);
  });
});
