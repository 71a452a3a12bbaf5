/** The city example over real sockets. The test moves game time. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { createCity } from '../../examples/city/city.mjs';
import { dial, eventually } from '../support/net.js';

async function startCity() {
  const server = createServer();
  const { world, gateway } = createCity({ server, authenticate: (token) => token });
  const errors = [];
  for (const source of [world, gateway]) source.errors$.subscribe((error) => errors.push(error));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    await gateway.close();
    await new Promise((resolve) => server.close(resolve));
    expect(errors).toEqual([]);
  });

  async function join(id) {
    const connection = dial(`ws://127.0.0.1:${server.address().port}/vitalchart`, id);
    const mirror = await connection.ready;
    const player = {
      mirror,
      connection,
      body: undefined,
      move: (gait) => mirror.request({ type: 'move', gait }),
      cancel: () => mirror.request({ type: 'cancel' }),
      refusals: async (activity, target) =>
        (await mirror.request({ type: 'begin', activity, target })).vetoes?.map(({ reason }) => reason),
      async does(activity, target, ms) {
        expect(await player.refusals(activity, target)).toBeUndefined();
        world.advance(ms);
      },
      sees: (view) => eventually(() => expect(mirror.view()).toMatchObject(view)),
      has: (body) => eventually(() => expect(player.body).toMatchObject(body)),
      async leave(stayMs = 0) {
        connection.close();
        await eventually(() => expect(gateway.players.has(id)).toBe(false));
        expect(world.get(id) !== undefined).toBe(stayMs > 0);
        world.advance(stayMs);
        await eventually(() => expect(world.get(id)).toBeUndefined());
      },
    };
    connection.messages$.subscribe((body) => {
      player.body = body;
    });
    return player;
  }
  const [cop, thief, friend] = await Promise.all(['cop', 'thief', 'friend'].map(join));
  world.get('cop').send({ type: 'flag', name: 'police', on: true });
  return { world, join, cop, thief, friend };
}

/** Walks east, and then stands for long enough to count as still. */
async function walk(world, player, ms) {
  await player.move('walk');
  world.advance(ms);
  await player.move('idle');
  world.advance(200);
}

test('a thief picks the cuffs once, and is escorted, seated, jailed, put to work, fed and bailed', async () => {
  const { world, join, cop, thief, friend } = await startCity();
  await cop.does('cuff', 'thief', 3000);
  await thief.does('lockpick', undefined, 20_000);
  await thief.sees({ states: { bonds: 'free' } });
  await thief.has({ items: { lockpick: 0 } });
  await cop.does('cuff', 'thief', 3000);
  expect(await thief.refusals('lockpick')).toEqual(['missingItem']);

  await cop.does('escort', 'thief', 0);
  await walk(world, cop, 2000);
  await thief.has({ x: 300, y: 0 });
  await cop.cancel();
  await cop.does('seat', 'thief', 1000);
  await eventually(() => expect(friend.mirror.others.get('thief').tags).toEqual(['backSeat.taken']));
  await cop.does('jail', 'thief', 2100);
  await thief.has({ x: 1000 });

  await thief.leave();
  const inmate = await join('thief');
  for (let shift = 0; shift < 3; shift++) await inmate.does('work', undefined, 30_000);
  expect(world.get('thief').view().timers.arrest).toBe(600_000 - 100 - 3 * 90_000);
  await inmate.does('canteen', undefined, 10_000);
  expect(world.get('thief').view().gauges.hunger.value).toBe(100);

  expect(await friend.refusals('bail', 'thief')).toEqual(['tooFar']);
  await walk(world, friend, 6500);
  await friend.does('bail', 'thief', 5100);
  await inmate.sees({ states: { custody: 'free' } });
  await friend.has({ items: { cash: 100 } });
  await inmate.has({ x: 1000, items: { cash: 600, lockpick: 0 } });
});

test('a refusal does not tell who is online, and a relog is no way out of jail', async () => {
  const { world, join, cop, thief, friend } = await startCity();
  await walk(world, friend, 2000);
  for (const target of ['friend', 'offline']) expect(await cop.refusals('jail', target)).toEqual(['tooFar']);
  await cop.does('cuff', 'thief', 3000);
  await cop.does('jail', 'thief', 1000);
  await thief.leave(1000);
  await (await join('thief')).sees({ states: { custody: 'arrested' } });
});

test('a carrier whose load logs out is free after 30 s, and the revived do not starve again', async () => {
  const { world, join, thief, friend } = await startCity();
  world.get('thief').send({ type: 'set', gauge: 'hunger', value: 0 });
  world.advance(21_000);
  await friend.does('carry', 'thief', 0);
  await walk(world, friend, 1000);
  await thief.has({ x: 90 });
  await thief.leave(30_000);
  await friend.move('sprint');
  await friend.sees({ activity: null, states: { gait: 'sprint' } });
  await friend.move('idle');

  const patient = await join('thief');
  await patient.sees({ states: { life: 'dying' }, targetOf: [] });
  await friend.does('revive', 'thief', 40_000);
  await patient.does('bandage', undefined, 5100);
  await patient.sees({ states: { life: 'alive' }, gauges: { health: { value: 45 } } });
  await patient.has({ items: { bandage: 1 } });
});

test('a knock-out stops a lockpick and leaves it in the pocket, and three beers knock one out', async () => {
  const { world, cop, thief, friend } = await startCity();
  await cop.does('cuff', 'thief', 3000);
  await thief.does('lockpick', undefined, 19_900);
  world.get('thief').send({ type: 'knockOut' });
  for (let beer = 0; beer < 3; beer++) await friend.does('drink', undefined, 2100);
  await thief.sees({ activity: null, states: { bonds: 'tied' } });
  expect(world.get('thief').data).toBeNull();
  await friend.sees({ states: { consciousness: 'knockedOut' } });
  await friend.has({ items: { beer: 0 } });
});
