import { expect, onTestFinished, test } from 'vitest';
import { createRoutes } from '../../../src/cli/serve/routes.js';
import { createKeeper, createMemoryStore } from '../../../src/server/index.js';
import { watch } from '../../support/keeper-rig.js';
import { eventually, startGateway } from '../../support/net.js';

/** The routes over a store whose writes can be held back, with ada and bob in the world. */
async function startRoutes() {
  const memory = createMemoryStore();
  let disk = Promise.resolve();
  let freeDisk = () => {};
  const store = { ...memory, write: (...args) => disk.then(() => memory.write(...args)) };
  const keeper = createKeeper({ store });
  const { server, world, gateway, port } = await startGateway({ keeper });
  server.on('request', createRoutes({ world, store, keeper, gateway, access: { hasToken: () => true } }));
  onTestFinished(() => {
    freeDisk();
    server.closeAllConnections();
  });
  const api = `http://127.0.0.1:${port}/v1`;
  const call = (method, path, body?) => fetch(`${api}/characters/${path}`, { method, body: JSON.stringify(body) });
  for (const id of ['ada', 'bob']) await call('PUT', id);
  return {
    api,
    call,
    world,
    keeper,
    store,
    ada: world.get('ada'),
    freeDisk: () => freeDisk(),
    blockDisk() {
      disk = new Promise((resolve) => {
        freeDisk = resolve;
      });
    },
    /** Bob has nothing unsaved, so by now any answer that does not wait for the disk has come. */
    async othersAreAnswered() {
      for (let i = 0; i < 5; i++) await (await call('GET', 'bob')).text();
    },
  };
}

test.each([
  ['a release', { type: 'arrest' }, { type: 'release' }],
  ['a respawn', { type: 'kill' }, { type: 'respawn' }],
  ['an untying', { type: 'tie', duration: 0, force: true }, { type: 'untie' }],
  ['a sentence that has run out', { type: 'arrest', duration: 500 }, undefined],
  ['a rousing', { type: 'knockOut' }, { type: 'rouse' }],
])('no later answer shows %s until it is on disk', async (_, begin, end) => {
  const { call, ada, world, keeper, blockDisk, freeDisk, othersAreAnswered } = await startRoutes();
  expect(ada.send(begin).ok).toBe(true);
  await keeper.save(ada);
  blockDisk();
  if (end) expect(ada.send(end).ok).toBe(true);
  else world.advance(500);
  const calls = [
    call('GET', 'ada'),
    call('PUT', 'ada'),
    call('POST', 'ada/commands', end ?? { type: 'release' }),
    call('POST', 'ada/intents', { type: 'move', gait: 'walk' }),
  ];
  const answers = calls.map(watch);
  await othersAreAnswered();
  const whileBlocked = answers.map(({ state }) => state);
  freeDisk();
  expect(whileBlocked).toEqual(Array(4).fill('pending'));
  expect((await Promise.all(calls)).map(({ status }) => status)).toEqual(Array(4).fill(200));
});

test('no answer shows or confirms data until it is on disk', async () => {
  const { call, ada, store, blockDisk, freeDisk, othersAreAnswered } = await startRoutes();
  blockDisk();
  const calls = [call('PUT', 'ada/data', { cash: 5 })];
  await eventually(() => expect(ada.data).toEqual({ cash: 5 }));
  calls.push(call('PUT', 'ada/data', { cash: 5 }), call('GET', 'ada/data'));
  const answers = calls.map(watch);
  await othersAreAnswered();
  const whileBlocked = answers.map(({ state }) => state);
  freeDisk();
  expect(whileBlocked).toEqual(Array(3).fill('pending'));
  expect(await (await calls[2]).json()).toEqual({ cash: 5 });
  expect(JSON.parse(await store.read('ada')).data).toEqual({ cash: 5 });
});

test('the data of someone offline can be read and written, and a bad body changes nothing', async () => {
  const { call, world } = await startRoutes();
  const read = async () => (await call('GET', 'ada/data')).json();
  await call('DELETE', 'ada');
  expect(await read()).toBeNull();
  const largest = 'x'.repeat(65_534);
  const statuses = [];
  for (const body of [largest, `${largest}x`, undefined]) statuses.push((await call('PUT', 'ada/data', body)).status);
  expect(statuses).toEqual([204, 413, 400]);
  expect(await read()).toBe(largest);
  expect(world.get('ada')).toBeUndefined();
  expect((await call('PUT', 'nobody/data', {})).status).toBe(404);
});

test('a second DELETE waits for the save of the first', async () => {
  const { call, world, blockDisk, freeDisk, othersAreAnswered } = await startRoutes();
  blockDisk();
  const first = call('DELETE', 'ada');
  await eventually(() => expect(world.get('ada')).toBeUndefined());
  const second = call('DELETE', 'ada');
  const answer = watch(second);
  await othersAreAnswered();
  const whileBlocked = answer.state;
  freeDisk();
  expect([whileBlocked, (await first).status, (await second).status]).toEqual(['pending', 204, 204]);
});

test("the cues of a death wait for the disk, in order, and other characters' do not", async () => {
  const { api, ada, world, blockDisk, freeDisk } = await startRoutes();
  const expected = [];
  ada.cues$.subscribe((cue) => expected.push(cue));
  const reader = (await fetch(`${api}/cues`)).body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  async function readUntil(word) {
    while (!text.includes(word) || !text.endsWith('\n\n')) text += (await reader.read()).value;
    return [...text.matchAll(/^data: (.*)/gm)].map(([, json]) => JSON.parse(json)).filter(({ id }) => id === 'ada');
  }
  blockDisk();
  ada.send({ type: 'damage', amount: 1000 });
  ada.send({ type: 'respawn' });
  ada.send({ type: 'damage', amount: 1, by: 'last' });
  await new Promise(setImmediate);
  world.get('bob').send({ type: 'damage', amount: 1 });
  const whileBlocked = await readUntil('"bob"');
  freeDisk();
  const afterwards = await readUntil('"last"');
  await reader.cancel();
  expect(whileBlocked).toEqual([]);
  expect(afterwards).toEqual(expected);
  expect(expected.map(({ type }) => type)).toContain('died');
});

test('a character whose row has just been deleted is not created by a request', async () => {
  const { call, store, world } = await startRoutes();
  store.read = async () => '{}';
  expect((await call('POST', 'cat/commands', { type: 'arrest' })).status).toBe(404);
  expect(world.get('cat')).toBeUndefined();
});
