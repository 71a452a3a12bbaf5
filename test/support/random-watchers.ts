/** Seeded rules with many stats and modifiers that read each other, and commands that disturb them. */

const NEEDS = ['heat', 'fuel'];
const GAUGES = ['health', 'stamina', ...NEEDS];
const FLAGS = ['wet', 'dark', 'calm'];
const names = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => prefix + n);
const [BASES, DERIVED, EFFECTS, MODIFIERS] = [names('base', 6), names('sum', 6), names('buff', 6), names('perk', 24)];

export function randomWatchers(seed: number) {
  let state = Math.imul(seed, 2654435761);
  const roll = (bound: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const pick = <T>(list: readonly T[]) => list[roll(list.length)];
  const oneOf = <T>(...ways: (() => T)[]) => pick(ways)();
  const each = <T>(keys: string[], entry: (n: number) => T) =>
    Object.fromEntries(keys.map((key, n) => [key, entry(n)]));
  const sign = () => pick(['<', '<=', '>', '>=', '<', '>', '==', '!=']);
  const gauge = () => pick(GAUGES);
  // Commands set gauges to such levels too, so that a value is often exactly on a threshold.
  const level = () => roll(11) * 10;
  const tag = () => pick([...FLAGS, ...EFFECTS, 'sprinting', 'moving', 'magic', 'heat.cold']);

  const simple = () =>
    oneOf(
      tag,
      () => `not ${tag()}`,
      () => `${gauge()} ${sign()} ${level()}`,
      () => `${level()} ${sign()} ${gauge()}`,
      () => `${gauge()} ${sign()} maxOf(${gauge()}) * 0.${roll(10)}`,
      () => `stacks(${pick(EFFECTS)}) + count(magic) > ${roll(3)}`,
    );
  // One formula that follows every change of a gauge would hide a late due time of the others, so most rules have none.
  const isSmooth = seed % 3 === 0;
  const amount = () =>
    oneOf<string | number>(
      () => 1 + roll(4),
      () => `${simple()} ? 3 : 1`,
      () => `floor(${gauge()} / 25)`,
      () => (isSmooth ? `${gauge()} / 30` : `maxOf(${gauge()}) / 50`),
    );
  const doseAmount = () => oneOf(amount, amount, () => pick(['floor(elapsed / 1s)', 'remaining > 2s ? 4 : 0']));
  const adds = (value: () => string | number) => ({ [pick(['add', 'add', 'multiply'])]: { [pick(BASES)]: value() } });
  const stat = () => pick([...BASES, ...DERIVED]);
  const clause = (earlier: number): string =>
    oneOf(
      simple,
      () => `${stat()} ${sign()} ${roll(8)}`,
      () => `${stat()} ${sign()} ${roll(8)}`,
      () => `${gauge()} ${sign()} ${stat()} * 10`,
      () => (isSmooth ? `${gauge()} ${sign()} ${gauge()}` : `ceil(${gauge()} / 20) == ${roll(5)}`),
      () => MODIFIERS[roll(earlier)],
    );
  const condition = (n: number) =>
    oneOf<string | string[]>(
      () => [tag(), tag()],
      () => clause(n),
      () => clause(n),
      () => `${clause(n)} and ${clause(n)}`,
      () => `${clause(n)} and ${clause(n)} and ${clause(n)}`,
      () => `${clause(n)} or ${clause(n)}`,
    );
  const rate = () => pick([-7, -2.5, -0.3, 0, 1, 5]);

  // The first modifiers change stats and read none, so there is no circle.
  const modifiers = each(MODIFIERS, (n) =>
    n < 4 ? { when: simple(), ...adds(amount) } : { when: condition(n), speed: 0.99 },
  );
  const rules = {
    extends: 'default',
    flags: FLAGS,
    needs: {
      heat: {
        rates: [{ when: clause(4), perSecond: rate() }, { perSecond: rate() }],
        pausedWhen: ['calm'],
        bands: { cold: { below: 50, ...adds(() => 2) } },
      },
      fuel: { every: '1s', rates: [{ when: ['wet'], perSecond: rate() }, { perSecond: rate() }] },
    },
    stats: {
      ...each(BASES, () => roll(4)),
      ...each(DERIVED, (n) => `${pick([...BASES, ...DERIVED.slice(0, n)])} + (${amount()})`),
    },
    effects: each(EFFECTS, (n) => ({
      duration: `${2 + roll(8)}s`,
      ...(n % 2 ? { reapply: 'stack', maxStacks: 3 } : { overlap: 'strongest', tags: ['magic'] }),
      ...(n === 0 ? { addMax: { [pick(['health', 'fuel'])]: 40 } } : adds(doseAmount)),
    })),
    modifiers,
  };

  const command = () =>
    oneOf<object>(
      () => ({ type: 'move', gait: pick(['idle', 'walk', 'sprint']) }),
      () => ({ type: 'set', gauge: gauge(), value: level() || 5 }),
      () => ({ type: 'adjust', gauge: gauge(), amount: roll(21) - 10 }),
      () => ({ type: 'flag', name: pick(FLAGS), on: roll(2) === 0 }),
      () => ({ type: 'apply', effect: pick(EFFECTS), source: pick(['a', 'b']), strength: 1 + roll(3) }),
      () => ({ type: 'setStat', stat: pick(BASES), value: roll(8) }),
      () => ({
        type: 'wear',
        slot: pick(['head', 'feet']),
        item: roll(3) ? { add: { [pick(BASES)]: roll(5) } } : null,
      }),
      () =>
        pick([
          { type: 'setMax', gauge: gauge(), max: 60 + level() },
          { type: 'remove', tag: 'magic' },
          { type: 'respawn' },
          { type: roll(4) ? 'respawn' : 'kill' },
        ]),
    );
  const steps = Array.from({ length: 80 }, () => ({
    command: command(),
    ticks: pick([0, 0, 1, 3, 25]),
    relogs: roll(20) === 0,
  }));
  return { rules, steps };
}
