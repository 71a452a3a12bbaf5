import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import type { Character } from '../../../src/index.js';
import { createRig, watch } from '../../support/keeper-rig.js';

const RULES = {
  extends: 'default',
  activities: {
    pay: {
      duration: '1s',
      do: [{ type: 'adjust', gauge: 'health', amount: -10 }],
      target: { do: [{ type: 'adjust', gauge: 'health', amount: 10 }] },
    },
    bail: {
      duration: '1s',
      do: [{ type: 'adjust', gauge: 'health', amount: -10 }],
      target: { do: [{ type: 'release' }] },
    },
    carry: { target: {} },
  },
};

/** Health stands for money: changing it is not urgent. Everyone has 50, and has been saved. */
async function play(ids = ['ada', 'bob', 'cat']) {
  const rig = createRig();
  const here = rig.host({}, RULES);
  const crowd = await Promise.all(ids.map((id) => here.keeper.join(here.world, id)));
  for (const character of crowd) character.send({ type: 'set', gauge: 'health', value: 50 });
  await Promise.all(crowd.map(here.keeper.save));
  await rig.pass();
  here.link.writes.length = 0;
  return {
    ...rig,
    ...here,
    crowd,
    purses: () => Promise.all(ids.map(async (id) => (await rig.stored(id)).gauges.health.value)),
    batches: () => here.link.writes.map(({ batch }) => batch.map(({ id }) => id).sort()),
  };
}

function pay(payer: Character, payee: Character, amount = 10): void {
  payer.send({ type: 'adjust', gauge: 'health', amount: -amount });
  payee.send({ type: 'adjust', gauge: 'health', amount });
}

const many = (count: number) => Array.from({ length: count }, (_, n) => `c${n}`);

describe('are saved together', () => {
  test.each(['leave', 'save'])('both sides of an activity, on the %s of one', async (method) => {
    const { crowd, keeper, world, pass, purses } = await play();
    crowd[0].send({ type: 'begin', activity: 'pay', target: 'bob' });
    await pass(3000);
    world.advance(1000);
    await pass();
    await keeper[method](crowd[1]);
    expect(await purses()).toEqual([40, 60, 50]);
  });

  test('a prisoner who is freed, and whoever paid the bail', async () => {
    const { crowd, world, pass, purses, stored } = await play();
    crowd[1].send({ type: 'arrest' });
    crowd[0].send({ type: 'begin', activity: 'bail', target: 'bob' });
    await pass();
    world.advance(1000);
    await pass();
    expect([(await stored('bob')).states.custody, await purses()]).toEqual(['free', [40, 50, 50]]);
  });

  test('the two in an activity, for as long as it lasts', async () => {
    const { crowd, keeper, batches } = await play();
    crowd[0].send({ type: 'begin', activity: 'carry', target: 'bob' });
    for (const n of [0, 1, 0]) await keeper.save(crowd[n]);
    crowd[0].send({ type: 'cancel' });
    for (const n of [1, 1]) await keeper.save(crowd[n]);
    expect(batches()).toEqual([...Array(4).fill(['ada', 'bob']), ['bob']]);
  });

  test('two changes of one turn, with promises between them and 99 saves ahead', async () => {
    const { crowd, keeper, link, pass, batches } = await play(many(102));
    link.state = 'slow';
    void keeper.save(crowd[101]);
    await pass();
    for (const character of crowd.slice(0, 99)) void keeper.save(character);
    crowd[99].setData('sword');
    for (let n = 0; n < 20; n++) await undefined;
    crowd[100].setData('no sword');
    link.restore();
    await pass();
    expect(batches().map(({ length }) => length)).toEqual([1, 101]);

    crowd[0].setData('shield');
    for (let n = 0; n < 20; n++) await undefined;
    crowd[1].setData('no shield');
    await pass();
    expect(batches().slice(2)).toEqual([['c0', 'c1']]);
  });

  test('one whom time changed, and one whom a listener changed in answer', async () => {
    const { crowd, keeper, world, pass, batches } = await play();
    crowd[0].send({ type: 'move', gait: 'sprint' });
    await keeper.save(crowd[0]);
    await pass();
    crowd[0].cues$.subscribe((cue) => cue.type === 'changed' && crowd[1].setData('won the race'));
    world.advance(30_000);
    await pass();
    expect(batches()).toEqual([['ada'], ['ada', 'bob']]);
  });

  test('a chain of trades that is longer than a batch, on closing too', async () => {
    const { crowd, keeper, pass, batches } = await play(many(130));
    for (let n = 1; n < 120; n++) {
      pay(crowd[n - 1], crowd[n]);
      await pass();
    }
    const closed = keeper.close();
    await pass();
    await closed;
    expect(batches().map(({ length }) => length)).toEqual([120, 10]);
  });
});

test('a fight is written at the next interval, and a crowd that walks or tires is no group', async () => {
  const { crowd, keeper, world, pass, batches } = await play();
  for (const character of crowd) character.send({ type: 'move', gait: 'sprint' });
  world.advance(30_000);
  await pass();
  for (let blow = 0; blow < 10; blow++) {
    crowd[0].send({ type: 'damage', amount: 1, by: 'bob' });
    await pass(100);
  }
  expect(batches()).toEqual([]);
  for (const n of [2, 1]) await keeper.save(crowd[n]);
  expect(batches()).toEqual([['cat'], ['ada', 'bob']]);
});

describe('when one of a group is taken over', () => {
  test.each(['knows', 'ignores'])('the others go back to their saves, on a store that %s groups', async (how) => {
    const { crowd, keeper, world, link, host, store, pass, purses, errors } = await play(['ada', 'bob', 'cat', 'dan']);
    const [ada, bob, cat, dan] = crowd;
    const { write } = store;
    if (how === 'ignores')
      store.write = (batch, ms) =>
        write(
          batch.map(({ group, ...rest }) => rest),
          ms,
        );
    const told = [];
    keeper.lost$.subscribe(({ id }) => told.push(id));
    link.state = 'down';
    await pass(11_000);
    const there = host();
    await there.keeper.join(there.world, 'ada');
    pay(ada, bob);
    const saved = watch(keeper.save(bob));
    // This trade comes while the refused write is under way.
    link.state = 'slow';
    await pass(3000);
    pay(bob, cat);
    link.restore();
    await pass();
    expect([saved.state, told.sort(), world.characters]).toEqual(['leaseLost', ['ada', 'bob', 'cat'], [dan]]);
    expect(await purses()).toEqual([50, 50, 50, 50]);
    expect(errors.at(-1).message).toMatch(/shares a change with "ada"/);
    expect((await there.keeper.join(there.world, 'bob', { waitMs: 0 })).view().gauges.health.value).toBe(50);
  });
});

describe('when one of a group cannot be serialised', () => {
  async function breakTrade() {
    const game = await play();
    const broken = vi.spyOn(game.crowd[0], 'save').mockImplementation(() => {
      throw new Error('broken');
    });
    pay(game.crowd[0], game.crowd[1]);
    await expect(game.keeper.save(game.crowd[1])).rejects.toMatchObject({ code: 'unsaved' });
    return { ...game, broken };
  }

  test('none is saved, and all keep their leases, until it can', async () => {
    const { crowd, keeper, store, pass, purses, broken } = await breakTrade();
    await pass(30_000);
    expect([await purses(), await store.claim('bob', 'rival', 1)]).toEqual([[50, 50, 50], undefined]);
    broken.mockRestore();
    await keeper.whenSaved(crowd[1]);
    expect(await purses()).toEqual([40, 60, 50]);
  });

  test.each([0, 1])('and member %i leaves, the other goes back to its save', async (n) => {
    const { crowd, keeper, world, pass, purses, broken } = await breakTrade();
    await expect(keeper.leave(crowd[n])).rejects.toMatchObject({ code: 'unsaved' });
    broken.mockRestore();
    await pass(3000);
    expect([await purses(), world.characters, keeper.stats().characters]).toEqual([[50, 50, 50], [crowd[2]], 1]);
  });
});

test('whatever two processes and their links do, the store never holds half a trade', { tags: 'slow' }, async () => {
  const ids = ['ada', 'bob', 'cat', 'dan'];
  const step = fc.record({
    where: fc.constantFrom(0, 0, 0, 1),
    who: fc.shuffledSubarray(ids, { minLength: 2, maxLength: 2 }),
    does: fc.constantFrom(...'pay pay pay begin join join save leave up up down deaf slow'.split(' ')),
    thenMs: fc.constantFrom(0, 0, 0, 50, 1000, 11_000),
  });
  const seen = { trades: 0, shared: 0 };
  const property = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 30 }), async (steps) => {
    const game = await play(ids);
    const hosts = [game, game.host({}, RULES)];
    for (const { where, who, does, thenMs } of steps) {
      const { keeper, world, link } = hosts[where];
      const [one, other] = who.map((id) => world.get(id));
      const mayPay = one?.view().gauges.health.value > 30 && other?.view().gauges.health.value < 70;
      if (does === 'up') link.restore();
      else if (does === 'down' || does === 'deaf' || does === 'slow') link.state = does;
      else if (does === 'join') watch(keeper.join(world, who[0]));
      else if (does === 'pay' && mayPay) pay(one, other, 1);
      else if (does === 'begin' && mayPay) one.send({ type: 'begin', activity: 'pay', target: other.id });
      else if (one && (does === 'save' || does === 'leave')) void keeper[does](one);
      world.advance(Math.min(thenMs, 1000));
      await game.pass(thenMs);
      expect((await game.purses()).reduce((sum, purse) => sum + purse)).toBe(200);
    }
    for (const { link } of hosts) link.restore();
    const closed = hosts.map(({ keeper }) => watch(keeper.close()));
    await game.pass(20_000);
    expect(closed.map(({ state }) => state)).not.toContain('pending');
    const purses = await game.purses();
    expect(purses.reduce((sum, purse) => sum + purse)).toBe(200);
    if (purses.some((purse) => purse !== 50)) seen.trades++;
    if (game.errors.some(({ message }) => message.includes('shares a change'))) seen.shared++;
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
  expect(seen.trades).toBeGreaterThan(10);
  expect(seen.shared).toBeGreaterThan(0);
});
