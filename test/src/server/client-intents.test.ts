import { describe, expect, onTestFinished, test } from 'vitest';
import { createMirror } from '../../../src/client/index.js';
import { predictor } from '../../../src/predict/index.js';
import { createFeeds } from '../../../src/server/index.js';
import { dial, eventually, startGateway } from '../../support/net.js';
import { begin, createPrecinct, FORBIDDEN } from '../../support/precinct.js';

const HIDE = { type: 'hide', spot: 'locker' };
const refused = (source, reason) => ({ ok: false, vetoes: [{ source, reason }] });

async function onGateway(world, options) {
  const { url, errors } = await startGateway({ world, prediction: true });
  const mirror = await dial(url, 'ada', options).ready;
  if (options) await eventually(() => expect(mirror.isPredicting).toBe(true));
  return { request: (intent) => mirror.request(intent), errors };
}

function onFeeds(world) {
  const [feeds, errors] = [createFeeds(world), []];
  feeds.errors$.subscribe((error) => errors.push(error));
  onTestFinished(feeds.close);
  const ada = world.spawn('ada');
  const mirror = createMirror({ send: (message) => feed.receive(message) });
  const feed = feeds.open(ada, mirror.receive);
  return { request: (intent) => mirror.request(intent), direct: (intent) => feeds.request(ada, intent), errors };
}

describe.each([
  ['the gateway', onGateway],
  ['the gateway, with a predictor', (world) => onGateway(world, { predictor })],
  ['a feed', onFeeds],
  ['feeds.request', (world) => ((it) => ({ ...it, request: it.direct }))(onFeeds(world))],
])('on %s', (_, open) => {
  async function setUp() {
    const world = createPrecinct();
    return { world, bob: world.spawn('bob'), ...(await open(world)) };
  }

  test('an intent that names a spot or a target is forbidden while its command has no gate', async () => {
    const { world, bob, request, errors } = await setUp();
    world.use({ name: 'beds', gates: { sleep() {} } });
    for (const intent of [HIDE, { ...HIDE, spot: 'nowhere' }, begin('cuff', 'bob'), begin('cuff', 'nobody')])
      expect(await request(intent)).toEqual(FORBIDDEN);
    expect([world.spots.occupants('locker'), bob.is('tied')]).toEqual([[], false]);

    const remove = world.use({ name: 'reach', gates: { begin() {} } });
    expect(await request(HIDE)).toEqual(FORBIDDEN);
    expect(await request(begin('cuff', 'bob'))).toEqual({ ok: true });
    remove();
    expect(await request(begin('jail', 'bob'))).toEqual(FORBIDDEN);
    expect(await request(begin('pray'))).toEqual({ ok: true });
    expect(errors.map(({ message }) => message)).toEqual([
      expect.stringMatching(/hide.*spot.*forbidden.*gates: \{ hide/),
      expect.stringMatching(/begin.*target.*forbidden.*gates: \{ begin/),
    ]);
    expect(world.spawn('cat').request(HIDE)).toEqual({ ok: true });
  });

  test('a malformed intent is invalid, and is not blamed on a missing gate', async () => {
    const { request, errors } = await setUp();
    for (const intent of [{ type: 'sleep', spot: 'bed' }, { type: 'hide', spot: 7 }, begin('pray', 'bob'), null])
      expect(await request(intent)).toEqual(refused('request', 'invalid'));
    expect(errors).toEqual([]);
  });

  test.each([
    ['a gate', () => 'tooFar', undefined, refused('reach', 'tooFar')],
    ['its own activity', () => {}, begin('pray'), refused('activities', 'busy')],
  ])('when %s objects, a refusal says nothing of the target', async (_, gate, first, expected) => {
    const { world, request } = await setUp();
    world.spawn('hurt').send({ type: 'damage', amount: 10 });
    world.spawn('hider').send(HIDE);
    world.advance(3000);
    world.use({ name: 'reach', gates: { begin: gate } });
    if (first) await request(first);
    for (const target of ['bob', 'hurt', 'hider', 'offline'])
      expect(await request(begin('aid', target))).toEqual(expected);
  });

  test('a player who is too far is not told whether a spot is taken, or exists', async () => {
    const { world, bob, request } = await setUp();
    bob.send(HIDE);
    let answer = 'tooFar';
    world.use({ name: 'reach', gates: { hide: () => answer } });
    for (const spot of ['locker', 'nowhere'])
      expect(await request({ ...HIDE, spot })).toEqual(refused('reach', 'tooFar'));
    answer = undefined;
    expect(await request(HIDE)).toEqual(refused('hiding', 'occupied'));
  });

  test('an action with a target needs a gate too, and its `requires` tells nothing of a hidden one', async () => {
    const { world, bob, request } = await setUp();
    const tend = (target) => request({ type: 'act', action: 'tend', target });
    expect(await tend('bob')).toEqual(FORBIDDEN);
    world.use({ name: 'reach', gates: { act() {} } });
    expect(await tend('bob')).toEqual(refused('target', 'unmet'));
    bob.send(HIDE);
    world.advance(3000);
    for (const target of ['bob', 'offline']) expect(await tend(target)).toEqual(refused('target', 'noTarget'));
  });

  test('a hidden or peeking target is as absent as one who is offline, but not to the host', async () => {
    const { world, bob, request } = await setUp();
    world.use({ name: 'reach', gates: { begin() {} } });
    expect(await request(begin('aid', 'bob'))).toEqual(refused('target', 'unmet'));
    for (const command of [
      { ...HIDE, spot: 'crate' },
      { type: 'peek', direction: 'left' },
    ]) {
      expect(bob.send(command).ok).toBe(true);
      world.advance(command.type === 'hide' ? 3000 : 100);
      for (const intent of [begin('cuff', 'bob'), begin('aid', 'bob'), begin('cuff', 'offline')])
        expect(await request(intent)).toEqual(refused('target', 'noTarget'));
    }
    expect(bob.is('tied')).toBe(false);
    expect(world.get('ada').request(begin('cuff', 'bob'))).toEqual({ ok: true });
  });
});
