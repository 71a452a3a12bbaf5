import { setTimeout as sleep } from 'node:timers/promises';
import { VirtualTimeScheduler } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import { createFeeds } from '../../../src/server/index.js';
import { eventually, logIn, startGateway } from '../../support/net.js';
import { createPrecinct, createStallingKeeper } from '../../support/precinct.js';

/** Ada is on a socket and the store has stalled. Only `pass` moves the gateway's timers. */
async function setUp() {
  const [world, scheduler, kept] = [createPrecinct(), new VirtualTimeScheduler(), createStallingKeeper()];
  const { url, gateway } = await startGateway({ world, keeper: kept.keeper, scheduler, sees: () => [] });
  const [peer, bob] = [await logIn(url, 'ada'), await logIn(url, 'bob')];
  kept.stall();
  peer.messages.length = 0;
  /** The types of what has arrived, once the socket has had the time to deliver it. */
  const heard = () => sleep(30).then(() => peer.messages.map(({ type }) => type));
  async function pass(ms) {
    await sleep(0);
    scheduler.maxFrames = scheduler.frame + ms;
    scheduler.flush();
    scheduler.frame = scheduler.maxFrames;
  }
  return { ...kept, world, url, gateway, peer, bob, heard, pass, ada: world.get('ada') };
}

const walk = { type: 'intent', ref: 1, intent: { type: 'move', gait: 'walk' } };

test.each(['kill', 'arrest'])(
  'after %s a player hears nothing until it is saved, and then all in order',
  async (type) => {
    const { ada, gateway, peer, bob, heard, resume } = await setUp();
    ada.send({ type });
    const data = { at: 'morgue' };
    gateway.players.get('ada').send(data);
    data.at = 'changed';
    peer.send({ type: 'intent', ref: 1, intent: { type: 'nonsense' } });
    bob.send(walk);
    await bob.next('verdict');
    expect(await heard()).toEqual([]);
    resume();
    await eventually(async () => expect(await heard()).toEqual(['host', 'patch', 'verdict']));
    expect(peer.messages[0].data).toEqual({ at: 'morgue' });
  },
);

test('a change that is not urgent waits for no store', async () => {
  const { ada, peer } = await setUp();
  ada.send({ type: 'damage', amount: 10 });
  peer.send(walk);
  expect((await peer.next('verdict')).verdict).toEqual({ ok: true });
});

test('a failing store delays the news by 250 ms, and what follows not at all', async () => {
  const { ada, peer, heard, pass } = await setUp();
  ada.send({ type: 'arrest' });
  await pass(249);
  expect(await heard()).toEqual([]);
  await pass(1);
  await eventually(async () => expect(await heard()).toEqual(['patch']));
  peer.send(walk);
  await peer.next('verdict');
});

test('a second login is not told either', async () => {
  const { ada, url, resume } = await setUp();
  ada.send({ type: 'arrest' });
  const second = logIn(url, 'ada');
  expect(await Promise.race([second, sleep(100, 'waiting')])).toBe('waiting');
  resume();
  expect((await second).sync.forecast.tags).toHaveProperty('arrested');
});

test.each([
  ['a kick', 4410, ({ gateway }) => gateway.players.get('ada').kick()],
  ['a despawn', 4410, ({ world }) => world.despawn('ada')],
  ['close', 1001, ({ gateway }) => void gateway.close()],
])('%s neither loses the news nor lets it out early', async (_, code, end) => {
  const rig = await setUp();
  rig.ada.send({ type: 'kill' });
  await sleep(0);
  end(rig);
  expect(await rig.heard()).toEqual([]);
  rig.resume();
  expect((await rig.peer.closed).code).toBe(code);
  expect(JSON.stringify(rig.peer.messages)).toContain('"died"');
});

test('feeds wait with no option set, also when a listener flushes them, and send nothing once closed', async () => {
  const [world, { keeper, stall, resume }] = [createPrecinct(), createStallingKeeper()];
  const feeds = createFeeds(world, { scheduler: new VirtualTimeScheduler() });
  onTestFinished(feeds.close);
  const ada = await keeper.join(world, 'ada');
  await keeper.whenSaved(ada);
  const [open, closed] = [[], []];
  feeds.open(ada, ({ type }) => open.push(type));
  const feed = feeds.open(ada, ({ type }) => closed.push(type));
  ada.changes$.subscribe(() => feeds.flush());
  await sleep(0);
  stall();
  ada.send({ type: 'kill' });
  feed.close();
  await sleep(10);
  expect(open).toEqual(['sync']);
  resume();
  await eventually(() => expect(open).toContain('patch'));
  expect(closed).toEqual(['sync']);
});
