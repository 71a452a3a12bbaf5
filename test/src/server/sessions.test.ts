import { isBuiltin } from 'node:module';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { createMirror } from '../../../src/client/index.js';
import { createWorld } from '../../../src/index.js';
import { createKeeper, createMemoryStore, createSessions } from '../../../src/server/sessions.js';
import { json } from '../../support/feeds.js';
import { eventually } from '../../support/net.js';

function setUp({ world = createWorld({ seed: 1 }), ...options } = {}) {
  const sessions = createSessions({ world, ...options });
  const errors = [];
  sessions.errors$.subscribe((error) => errors.push(error));
  onTestFinished(sessions.close);
  function dial(login) {
    const closes = [];
    const mirror = createMirror({ send: (message) => session.receive(JSON.stringify(message)) });
    const session = sessions.open(login, {
      send: (message) => mirror.receive(json(message)),
      close: (code) => closes.push(code),
    });
    return { mirror, session, closes };
  }
  async function play(login) {
    const client = dial(login);
    await eventually(() => expect(client.mirror.isLive).toBe(true));
    return client;
  }
  return { world, sessions, errors, dial, play };
}

test.each([
  ['in memory', () => undefined],
  ['with a keeper', () => createKeeper({ store: createMemoryStore() })],
])('a reconnect removes no cuffs, %s', async (_, keeper) => {
  const { world, play } = setUp({ keeper: keeper() });
  const first = await play('ada');
  world.get('ada').send({ type: 'tie', duration: 0 });
  first.session.disconnected('transport close');
  expect(world.get('ada')).toBeUndefined();
  const { mirror } = await play(Promise.resolve({ id: 'ada', team: 'red' }));
  expect(mirror.view()).toMatchObject({ states: { bonds: 'tied' }, team: 'red' });
  expect(first.closes).toEqual([]);
});

test('a second login takes the character over, and the first can do nothing more with it', async () => {
  const { world, play } = setUp();
  const first = await play('ada');
  const character = world.get('ada');
  const second = await play('ada');
  first.session.receive({ type: 'intent', intent: { type: 'move', gait: 'sprint' } });
  first.session.disconnected();
  expect([first.closes, second.closes, character.view().wish]).toEqual([[4409], [], 'idle']);
  expect(world.get('ada')).toBe(character);
  expect(await second.mirror.request({ type: 'move', gait: 'walk' })).toEqual({ ok: true });
});

test('a client that hangs up during its login leaves nobody behind, and replaces nobody', async () => {
  const { world, sessions, dial, play } = setUp({ keeper: createKeeper({ store: createMemoryStore() }) });
  const live = await play('ada');
  const quitters = [dial('ada'), dial('bob')];
  await Promise.resolve();
  for (const { session } of quitters) session.disconnected();
  await play('eve');
  expect(world.characters.map(({ id }) => id)).toEqual(['ada', 'eve']);
  expect([[...sessions.players.keys()], live.closes]).toEqual([['ada', 'eve'], []]);
});

test('a character that is being tied stays after its player has gone', async () => {
  const { world, play } = setUp();
  const { session } = await play('ada');
  world.spawn('bob');
  const ada = world.get('ada');
  ada.send({ type: 'tie', by: 'bob', duration: '3s' });
  session.disconnected();
  world.advance(3000);
  await eventually(() => expect(world.get('ada')).toBeUndefined());
  expect(ada.is('tied')).toBe(true);
});

test.each([
  ['nothing', () => undefined, 4401, 0],
  ['an error', () => Promise.reject(new Error('the accounts are down')), 1011, 1],
  ['a bad option', () => ({ id: 'ada', profile: 'nope' }), 4422, 1],
])('a login that gives %s closes the transport', async (_, login, code, reported) => {
  const { world, dial, errors } = setUp();
  const { closes } = dial(login());
  await eventually(() => expect(closes).toEqual([code]));
  expect([world.characters.length, errors.length]).toEqual([0, reported]);
});

test.each([
  ['junk', ['{not json', null], 4400],
  ['a flood', Array(600).fill({ type: 'resync' }), 1008],
])('%s closes the transport once', async (_, messages, code) => {
  const { world, play } = setUp({ limits: { messagesPerSecond: 1 } });
  const { session, closes } = await play('ada');
  for (const message of messages) session.receive(message);
  await eventually(() => expect(closes).toEqual([code]));
  expect(world.get('ada')).toBeUndefined();
});

test('a player who is kicked first hears what came before', async () => {
  const { sessions, play } = setUp();
  const { mirror, closes } = await play('ada');
  const player = sessions.players.get('ada');
  player.character.send({ type: 'arrest' });
  player.kick();
  await eventually(() => expect(closes).toEqual([4410]));
  expect(mirror.view().states.custody).toBe('arrested');
});

test('once closed, it has closed everyone and takes nobody', async () => {
  const { world, sessions, dial, play } = setUp();
  const early = await play('ada');
  await sessions.close();
  const late = dial('bob');
  await eventually(() => expect([early.closes, late.closes]).toEqual([[1001], [1013]]));
  expect(world.characters).toEqual([]);
});

test('a misspelt option, or a transport that cannot be closed, is refused', () => {
  expect(() => setUp({ limit: {} })).toThrow('did you mean "limits"');
  expect(() => setUp().sessions.open('ada', { send() {} })).toThrow('transport: must be an object with');
});

test('vitalchart/sessions bundles with nothing from Node', async () => {
  const imported = new Set();
  await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [{ name: 'imports', enforce: 'pre', resolveId: (id) => void imported.add(id) }],
    build: { write: false, minify: false, lib: { entry: 'src/server/sessions.ts', formats: ['es'] } },
  });
  expect(imported).toContain('rxjs');
  expect([...imported].filter(isBuiltin)).toEqual([]);
});

test('players of a strict world with no bonds come, are taken over and go, and a session names its player meanwhile', async () => {
  const { world, errors, play } = setUp({ world: createWorld({ rules: 'blank', strict: true }), prediction: true });
  const first = await play('ada');
  const { session } = await play('ada');
  expect([first.session.player, session.player.id]).toEqual([undefined, 'ada']);
  session.disconnected();
  expect([world.characters, session.player, errors]).toEqual([[], undefined, []]);
});
