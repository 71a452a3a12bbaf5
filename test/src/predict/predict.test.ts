import { describe, expect, test } from 'vitest';
import { connect, createMirror } from '../../../src/client/index.js';
import { createWorld } from '../../../src/index.js';
import { predictor, predictorWith } from '../../../src/predict/index.js';
import { createFeeds } from '../../../src/server/index.js';
import { seeded } from '../../support/laggy-link.mjs';
import { dial, eventually, startGateway } from '../../support/net.js';
import { JUMP, ofType, SPRINT, setUp } from './rig.js';

describe('a right guess', () => {
  test('shows before request returns, and can answers as the server would', async () => {
    const { mirror, ada, pass, heard, cued, corrections } = await setUp();
    expect(mirror.can(SPRINT)).toEqual({ ok: true });
    const verdict = mirror.request(SPRINT);
    expect([mirror.view().states.gait, ada.view().states.gait]).toEqual(['sprint', 'idle']);
    expect(mirror.can({ type: 'sleep' }).vetoes.map(({ reason }) => reason)).toEqual(['moving']);
    for (const junk of [{ type: 'heal', amount: 5 }, { type: 'move', gait: 'fly' }, null])
      expect(mirror.can(junk)).toEqual(ada.request(junk));
    await pass(500);
    expect([await verdict, heard, corrections]).toEqual([{ ok: true }, cued, []]);
  });

  test.each([0, 100, 400])('a collapse, the end of an effect and its reaction come on time at %i ms', async (ms) => {
    const rules = { effects: { fizz: { duration: '2s', onExit: [{ type: 'signal', name: 'flat' }] } } };
    const { mirror, ada, link, pass, heard, cued } = await setUp({ rules, roundTripMs: ms });
    ada.send({ type: 'set', gauge: 'stamina', value: 8 });
    ada.send({ type: 'apply', effect: 'fizz' });
    await pass(500);
    const lateness = [];
    mirror.cues$.subscribe(({ age }) => lateness.push(link.now() + ms / 2 - age));
    void mirror.request(SPRINT);
    lateness.length = 0;
    await pass(4000);
    expect(heard).toEqual(cued);
    expect(heard).toEqual(
      expect.arrayContaining([{ to: 'exhausted' }, { name: 'flat' }].map((it) => expect.objectContaining(it))),
    );
    expect(Math.max(...lateness.map(Math.abs))).toBeLessThanOrEqual(10);
  });

  test.each([50, 150, 250, 400])('never flickers, and each cue is heard once, at %i ms with jitter', async (ms) => {
    const rules = {
      actions: { dash: { cost: 0, do: [{ type: 'apply', effect: 'rush' }] } },
      effects: { rush: { duration: Math.ceil(ms / 100) * 100, speed: 2 } },
    };
    const { mirror, watch, heard, cued, corrections } = await setUp({ rules, roundTripMs: ms, jitterMs: 60 });
    const random = seeded(ms);
    for (let count = 0; count < 60; count++) {
      void mirror.request({ type: 'act', action: 'dash' });
      expect(await watch(800 + 100 * random(), (view) => view.tags.includes('rush'))).toEqual([true, false]);
    }
    expect(heard.map(({ type }) => type)).toEqual(cued.map(({ type }) => type));
    expect(corrections).toEqual([]);
  });

  test('intents that are still unanswered are played again on top of what the server says', async () => {
    const { mirror, ada, pass, watch } = await setUp({ roundTripMs: 400 });
    ada.send({ type: 'damage', amount: 10 });
    void mirror.request(SPRINT);
    await pass(100);
    void mirror.request({ type: 'move', gait: 'walk' });
    const seen = await watch(800, (view) => `${view.states.gait} ${view.gauges.health.value}`);
    expect(seen).toEqual(['walk 100', 'walk 90']);
  });

  test('an intent that a listener sends goes out after the one that it heard', async () => {
    const { mirror, ada, pass, corrections } = await setUp();
    mirror.cues$.subscribe(({ to }) => to === 'sprint' && mirror.request({ type: 'move', gait: 'walk' }));
    void mirror.request(SPRINT);
    await pass(500);
    expect([mirror.view().wish, ada.view().wish, corrections]).toEqual(['walk', 'walk', []]);
  });

  test('of a state that changes at every tick does not flood the server', async () => {
    const states = { on: { duration: 10, next: 'off' }, off: { duration: 10, next: 'on' } };
    const { link, heard } = await setUp({ rules: { tick: 10, regions: { strobe: { initial: 'on', states } } } });
    expect(heard.length).toBeGreaterThan(90);
    expect(link.up.length).toBeLessThan(12);
  });

  test('is not played twice when the host flushes in the middle of it', async () => {
    const { mirror, ada, link, pass, heard, corrections } = await setUp();
    ada.cues$.subscribe(() => link.feeds.flush());
    void mirror.request(JUMP);
    await pass(500);
    expect([ofType(heard, 'acted').length, corrections]).toEqual([1, []]);
  });
});

describe('a wrong guess', () => {
  test("is overruled by a plugin's veto within a round trip, and corrections$ says what went", async () => {
    const { world, mirror, pass, watch, heard, corrections } = await setUp();
    const lift = world.use({ name: 'roof', gates: { act: () => 'lowRoof' } });
    void mirror.request(JUMP);
    const [before, after] = await watch(200, (view) => view.gauges.stamina.value === 100);
    expect([before, after]).toEqual([false, true]);
    const vetoes = [{ source: 'roof', reason: 'lowRoof' }];
    expect(corrections).toEqual([{ intent: JUMP, vetoes, cues: [expect.objectContaining({ type: 'acted' })] }]);
    lift();
    void mirror.request(JUMP);
    await pass(500);
    expect([ofType(heard, 'acted').length, corrections.length]).toEqual([2, 1]);
  });

  test('is overruled by a server command that crossed it', async () => {
    const { ada, mirror, watch, corrections } = await setUp();
    ada.send({ type: 'knockOut' });
    void mirror.request(SPRINT);
    expect(await watch(100, (view) => view.speed.now > 0)).toEqual([true, false]);
    expect(corrections[0].cues).toContainEqual(expect.objectContaining({ region: 'gait', to: 'sprint' }));
  });

  test('is not made again while a plugin keeps a character down', async () => {
    const { world, ada, pass, watch } = await setUp();
    world.use({ name: 'taser', gates: { recapacitate: () => 'tased' } });
    ada.send({ type: 'incapacitate', duration: '1s' });
    await pass(200);
    const seen = await watch(6000, (view) => view.states.mobility);
    expect(seen).toEqual(['incapacitated', 'able', 'incapacitated']);
  });

  test('gives way to a guard from provide, until the two engines agree again', async () => {
    const provide = { guards: { isSpent: () => false } };
    const { ada, mirror, pass, expectEqual } = await setUp({ world: { provide } });
    ada.send({ type: 'set', gauge: 'stamina', value: 3 });
    void mirror.request(SPRINT);
    await pass(1500);
    expect(ada.is('exhausted')).toBe(false);
    await expectEqual();
    expect(mirror.isPredicting).toBe(false);
    ada.send({ type: 'set', gauge: 'stamina', value: 90 });
    await pass(200);
    expect(mirror.isPredicting).toBe(true);
  });

  test('is taken back at once if the transport throws', async () => {
    const world = createWorld();
    let isBroken = false;
    const send = (message) => (isBroken ? JSON.parse('') : feed.receive(message));
    const mirror = createMirror({ send, now: () => world.now, predictor });
    const feed = createFeeds(world, { prediction: true }).open(world.spawn('ada'), mirror.receive);
    await undefined;
    isBroken = true;
    expect((await mirror.request(SPRINT)).vetoes[0].reason).toBe('offline');
    expect([mirror.isPredicting, mirror.view().wish]).toEqual([true, 'idle']);
    feed.close();
  });
});

describe('either side may lack it', () => {
  test.each([
    ['server', { feeds: { prediction: false } }],
    ['client', { predictor: undefined }],
  ])('with a %s that does, only the messages of a plain mirror pass', async (_, options) => {
    const { mirror, link, pass, heard, cued } = await setUp(options);
    void mirror.request(SPRINT);
    expect([mirror.isPredicting, mirror.can(SPRINT), mirror.view().wish]).toEqual([false, undefined, 'idle']);
    await pass(2000);
    expect([mirror.view().wish, heard]).toEqual(['sprint', cued]);
    expect(link.up.map((text) => JSON.parse(text).type)).toEqual(['intent']);
    expect(link.down.join()).not.toMatch(/basis|rules/);
  });

  test.each([
    ['that the client cannot read', { rules: { fromTheFuture: 1 } }],
    ['that come with no outline, as from a server of 0.2.0,', { outline: undefined }],
  ])('rules %s leave it a plain mirror', async (_, change) => {
    const { world, mirror, link, pass, expectEqual } = await setUp();
    link.tamper = (it) => (it.basis?.rules ? { ...it, basis: { ...it.basis, ...change } } : it);
    world.retune('roleplay');
    void mirror.request(SPRINT);
    await pass(500);
    expect(mirror.isPredicting).toBe(false);
    await expectEqual();
  });

  test('a wrong option is named', () => {
    expect(() => createFeeds(createWorld(), { prediction: 'yes' })).toThrow(/prediction.*true or false/);
    expect(() => connect('ws://127.0.0.1:1', { predictor: true, WebSocket: class {} })).toThrow('vitalchart/predict');
  });
});

test('connect predicts through a gateway', async () => {
  const { url } = await startGateway({ prediction: true });
  const mirror = await dial(url, 'ada', { predictor }).ready;
  await eventually(() => expect(mirror.isPredicting).toBe(true));
  const verdict = mirror.request(SPRINT);
  expect(mirror.view().states.gait).toBe('sprint');
  expect(await verdict).toEqual({ ok: true });
});

test("with the game's plugins, a mirror knows what their gates will refuse", async () => {
  const duty = { name: 'duty', gates: { sleep: (character) => (character.team === 'police' ? 'onDuty' : undefined) } };
  const { ada, mirror, pass, corrections } = await setUp({
    world: { plugins: [duty] },
    predictor: predictorWith([duty]),
  });
  expect(mirror.can({ type: 'sleep' })).toEqual({ ok: true });
  ada.send({ type: 'team', name: 'police' });
  await pass(300);
  const refusal = { ok: false, vetoes: [{ source: 'duty', reason: 'onDuty' }] };
  expect([mirror.can({ type: 'sleep' }), ada.can({ type: 'sleep' })]).toEqual([refusal, refusal]);
  const answer = mirror.request({ type: 'sleep' });
  await pass(300);
  expect([await answer, corrections]).toEqual([refusal, []]);
});

test('a gate on the client can read all that it can on the server', async () => {
  const read = [];
  const gate = (it) => {
    const sensed = [it.detectable({ distance: 1, range: 2 }), it.smelledFrom({ distance: 1 })];
    read.push([it.rules, Object.isFrozen(it.rules.life), it.explain('speed'), it.publicView().tags, sensed]);
    expect(() => it.detectable({ distance: -1, range: 2 })).toThrow('distance: must be at least 0, got -1');
  };
  const plugins = [{ name: 'reader', gates: { sleep: gate } }];
  const { ada, mirror } = await setUp({ world: { plugins }, predictor: predictorWith(plugins) });
  expect([mirror.can({ type: 'sleep' }), ada.can({ type: 'sleep' })]).toEqual([{ ok: true }, { ok: true }]);
  expect(read).toEqual([read[1], read[0]]);
});

test('the rules are sent once, not at each reconnect, and again when they change', async () => {
  const { world, link, mirror, pass } = await setUp();
  const timesSent = () => link.down.filter((text) => JSON.parse(text).basis?.rules).length;
  const reconnect = async (meanwhile = () => {}) => {
    link.cut();
    meanwhile();
    link.connect();
    await pass(1000);
    return [timesSent(), mirror.isPredicting];
  };
  expect(await reconnect()).toEqual([1, true]);
  expect(await reconnect(() => world.retune({ actions: { jump: { cost: 1 } } }))).toEqual([2, true]);
  expect(await reconnect()).toEqual([2, true]);
});
