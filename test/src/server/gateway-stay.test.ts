import { setImmediate as settle } from 'node:timers/promises';
import { VirtualTimeScheduler } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { eventually, logIn, startGateway } from '../../support/net.js';
import { begin, createPrecinct, createStallingKeeper } from '../../support/precinct.js';

describe.each([
  ['with a keeper', true],
  ['without a keeper', false],
])('%s', (_, hasKeeper) => {
  /** Bob is cuffed, the officer sends `command`, and Bob's socket ends. */
  async function setUp(command, hangUp = (peer) => peer.socket.terminate()) {
    const [world, scheduler] = [createPrecinct(), new VirtualTimeScheduler()];
    const keeper = hasKeeper ? createStallingKeeper().keeper : undefined;
    const { gateway, url } = await startGateway({ world, keeper, scheduler, authenticate: JSON.parse });
    const join = (options = {}) => logIn(url, JSON.stringify({ id: 'bob', ...options }));
    async function leave(peer, how = (it) => it.socket.terminate()) {
      how(peer, gateway);
      await eventually(() => expect(gateway.players.size).toBe(0));
    }
    const peer = await join();
    const [officer, bob] = [world.spawn('officer'), world.get('bob')];
    if (command.type === 'begin') officer.send(begin('cuff', 'bob'));
    expect((command.type === 'begin' ? officer : bob).send(command).ok).toBe(true);
    await leave(peer, hangUp);
    const isThere = () => settle().then(() => world.get('bob') === bob);
    return { world, gateway, scheduler, officer, bob, join, leave, isThere };
  }

  test.each([
    ['hangs up', (peer) => peer.socket.close()],
    ['has itself thrown out', (peer) => peer.socket.send('nonsense')],
    ['is kicked', (_, gateway) => gateway.players.get('bob').kick()],
  ])('a prisoner who %s is jailed all the same, and then leaves', async (_, hangUp) => {
    const { world, join, isThere } = await setUp(begin('jail', 'bob'), hangUp);
    const present = [];
    world.cues$.subscribe((cue) => cue.type === 'completed' && present.push(!!world.get(cue.target)));
    world.advance(1900);
    expect(await isThere()).toBe(true);
    world.advance(100);
    expect([await isThere(), present]).toEqual([false, [true, true]]);
    expect((await join()).sync.forecast.tags).toHaveProperty('arrested');
  });

  test("a captor's knot is tied all the same", async () => {
    const { world, bob, isThere } = await setUp({ type: 'tie', by: 'officer', duration: '1s' });
    world.advance(1000);
    expect([bob.is('tied'), await isThere()]).toEqual([true, false]);
  });

  test('one who could have cancelled leaves at once, and so does one who is let go', async () => {
    expect(await (await setUp(begin('dance', 'bob'))).isThere()).toBe(false);
    const { officer, isThere } = await setUp(begin('escort', 'bob'));
    expect(await isThere()).toBe(true);
    officer.send({ type: 'cancel' });
    expect(await isThere()).toBe(false);
  });

  test.each(['game', 'real'])('the stay ends after 30 s of %s time', async (clock) => {
    const { world, scheduler, officer, isThere } = await setUp(begin('escort', 'bob'));
    function pass(ms) {
      if (clock === 'game') return world.advance(ms);
      scheduler.maxFrames = scheduler.frame + ms;
      scheduler.flush();
      scheduler.frame = scheduler.maxFrames;
    }
    pass(29_900);
    expect(await isThere()).toBe(true);
    pass(100);
    expect([await isThere(), officer.view().activity]).toEqual([false, null]);
  });

  test('a reconnect takes the same character back, and the next disconnect starts a new stay', async () => {
    const { world, join, leave, isThere } = await setUp(begin('escort', 'bob'));
    world.advance(20_000);
    await join();
    world.advance(20_000);
    await leave(await join());
    world.advance(29_900);
    expect(await isThere()).toBe(true);
    world.advance(100);
    expect(await isThere()).toBe(false);
  });

  test('a login that needs a reload waits for the activity', async () => {
    const { world, gateway, join, isThere } = await setUp(begin('jail', 'bob'));
    const joining = join({ profile: 'inmate' });
    await eventually(() => expect(gateway.stats().opened).toBe(2));
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(await isThere()).toBe(true);
    world.advance(2000);
    await joining;
    expect([world.get('bob').profile, world.get('bob').is('arrested')]).toEqual(['inmate', true]);
  });

  test('neither close nor a despawn waits for the stay', async () => {
    const first = await setUp(begin('escort', 'bob'));
    await first.gateway.close();
    expect([await first.isThere(), first.scheduler.actions]).toEqual([false, []]);
    const { world, join } = await setUp(begin('escort', 'bob'));
    world.despawn('bob');
    await join();
    world.advance(31_000);
    await settle();
    expect(world.get('bob').is('tied')).toBe(true);
  });
});
