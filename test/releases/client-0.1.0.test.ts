import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { createWorld } from '../../src/index.js';
import { predictor } from '../../src/predict/index.js';
import { connect } from '../fixtures/client-0.1.0/client.js';
import { dial, eventually, randomPlay, startGateway } from '../support/net.js';
import { ALL_IN_REACH } from '../support/precinct.js';

async function join(url, token) {
  const connection = connect(url, { token, WebSocket, retryMs: 10 });
  onTestFinished(() => connection.close());
  const [statuses, cues] = [[], []];
  connection.status$.subscribe((status) => statuses.push(status));
  connection.mirror.cues$.subscribe((cue) => cues.push(cue));
  await connection.ready;
  return { ...connection, statuses, cues };
}

/** A world whose time moves only when the test says, so that a mirror's view can be compared exactly. */
function stillWorld(rules) {
  const world = createWorld({ rules, seed: 1, plugins: [ALL_IN_REACH] });
  world.timeScale = 0;
  return world;
}

function advance(world, ms) {
  world.timeScale = 1;
  world.advance(ms);
  world.timeScale = 0;
}

const FULL = { value: 100, min: 0, max: 100, perSecond: 0 };

/** That client leaves out the keys that are newer than it, and always has stamina. */
function seesAsServer(mirror, character) {
  const { activity: _, targetOf: __, stats: ___, gauges, ...known } = character.view();
  return eventually(() => expect(mirror.view()).toEqual({ ...known, gauges: { stamina: FULL, ...gauges } }));
}

describe.each([false, true])('the client of 0.1.0, on a gateway with prediction: %s', (prediction) => {
  const start = (rules) => startGateway({ world: stillWorld(rules), prediction, heartbeatMs: 10, othersEveryMs: 5 });

  it('sprints, is exhausted, and is refused', async () => {
    const { world, url, errors } = await start('roleplay');
    const { mirror } = await join(url, 'ada');
    const texts = [];
    mirror.texts$.subscribe(({ text }) => texts.push(text));
    expect(await mirror.request({ type: 'move', gait: 'sprint' })).toEqual({ ok: true });
    expect(mirror.view().states.gait).toBe('sprint');

    advance(world, 30_000);
    await seesAsServer(mirror, world.get('ada'));
    expect([mirror.view().states.stamina, mirror.view().speed.now]).toEqual(['exhausted', 100]);
    expect(texts).toContain('You are exhausted.');
    expect(await mirror.request({ type: 'heal', amount: 5 })).toEqual({
      ok: false,
      vetoes: [{ source: 'request', reason: 'forbidden' }],
    });
    expect(errors).toEqual([]);
  });

  it('follows random play on one socket, and hears every cue', async () => {
    const { world, url, errors } = await start('default');
    world.spots.add({ id: 'crate', kind: 'cover' });
    const { mirror, statuses, cues } = await join(url, 'ada');
    const ada = world.get('ada');
    const fired = [];
    ada.cues$.subscribe((cue) => fired.push(cue));
    for (const [tick, { intent, command }] of randomPlay(7, 400).entries()) {
      if (intent) await mirror.request(intent);
      if (command) ada.send(command);
      advance(world, 100);
      if (tick % 20 === 19) await seesAsServer(mirror, ada);
    }
    expect(fired.length).toBeGreaterThan(50);
    expect(cues).toEqual(fired);
    expect([statuses, errors]).toEqual([[{ state: 'connecting' }, { state: 'live' }], []]);
  });

  it("plays beside today's client, under rules with no stamina that it knows nothing of", async () => {
    const { world, url, errors } = await start({
      extends: 'blank',
      stats: { load: 0 },
      modifiers: { overloaded: { when: 'load > 30', speed: 0.5 } },
      activities: { mend: { intent: true, duration: '2s', target: { do: [{ type: 'heal', amount: 10 }] } } },
      public: ['overloaded'],
    });
    const old = await join(url, 'ada');
    const today = await dial(url, 'bob', { predictor }).ready;
    await eventually(() => expect(today.isPredicting).toBe(prediction));
    const [ada, bob] = [world.get('ada'), world.get('bob')];
    ada.send({ type: 'damage', amount: 40 });
    bob.send({ type: 'setStat', stat: 'load', value: 50 });

    expect(await today.request({ type: 'begin', activity: 'mend', target: 'ada' })).toEqual({ ok: true });
    await seesAsServer(old.mirror, ada);
    await eventually(() => expect(old.mirror.others.get('bob')).toEqual(bob.publicView()));
    expect(old.mirror.others.get('bob').tags).toEqual(['overloaded']);
    advance(world, 2000);
    await seesAsServer(old.mirror, ada);
    expect(old.mirror.view().gauges.health.value).toBe(70);
    expect(old.cues.map(({ type }) => type)).toContain('completed');
    expect(Object.keys(today.view().gauges)).toEqual(['health']);
    expect(errors).toEqual([]);
  });

  it('follows a retune that takes stamina away, and one that brings it back', async () => {
    const { world, url } = await start('roleplay');
    const { mirror } = await join(url, 'ada');
    world.get('ada').send({ type: 'set', gauge: 'stamina', value: 40 });
    world.retune('blank');
    await seesAsServer(mirror, world.get('ada'));
    expect(mirror.bars().map(({ id }) => id)).toEqual(['health']);
    world.retune('roleplay');
    await seesAsServer(mirror, world.get('ada'));
    expect(mirror.view().gauges.stamina.value).toBe(40);
  });

  it("carries the game's own messages, and learns that it was replaced", async () => {
    const { gateway, url } = await start('roleplay');
    gateway.messages$.subscribe(({ player, data }) => player.send({ echo: data }));
    const first = await join(url, 'ada');
    const heard = [];
    first.messages$.subscribe((data) => heard.push(data));
    first.send('hello');
    await eventually(() => expect(heard).toEqual([{ echo: 'hello' }]));

    await join(url, 'ada');
    await eventually(() => expect(first.statuses.at(-1)).toMatchObject({ state: 'closed', code: 4409 }));
  });
});
