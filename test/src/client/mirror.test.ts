import { deepStrictEqual } from 'node:assert';
import { describe, expect, test } from 'vitest';
import { createBody, createCamera, createMirror } from '../../../src/client/index.js';
import { setUp } from '../../support/feeds.js';
import { randomPlay } from '../../support/net.js';

describe('the view', () => {
  test.each(['default', 'roleplay', 'survival', 'horror', 'tiles'])(
    'the mirror equals the server at every tick of random play, and hears every cue: %s',
    { tags: 'slow' },
    async (rules) => {
      const { world, join, pass } = setUp({ rules });
      if (rules === 'default' || rules === 'horror') world.spots.add({ id: 'crate', kind: 'cover', slots: 1 });
      const [{ character, mirror, heard }, bob] = [join('ada'), join('bob')];
      const [told, cued] = [[], []];
      character.cues$.subscribe((cue) => cued.push(cue));
      mirror.cues$.subscribe((cue) => told.push(cue));
      for (const { intent, command } of randomPlay(rules.length, 1000)) {
        if (intent) expect((await mirror.request(intent)).vetoes?.[0].source).not.toBe('mirror');
        if (command) {
          try {
            character.send(command);
          } catch (error) {
            // It names a gauge or an effect that this preset lacks.
            expect(error.code).toBe('invalidCommand');
          }
        }
        await pass(100);
        deepStrictEqual(mirror.view(), character.view());
        // As text too, so that the order of keys counts.
        expect(JSON.stringify(mirror.view())).toBe(JSON.stringify(character.view()));
        deepStrictEqual(bob.mirror.others.get('ada'), character.publicView());
      }
      expect(cued.length).toBeGreaterThan(50);
      expect(told).toEqual(cued);
      expect(heard.filter(({ type }) => type === 'sync')).toHaveLength(1);
    },
  );

  test('bars and timers move with no traffic at all', async () => {
    const { join, pass } = setUp();
    const ada = join('ada');
    await ada.mirror.request({ type: 'move', gait: 'sprint' });
    ada.tamper = () => undefined;
    await pass(10_000);
    expect(ada.mirror.bars()).toContainEqual({ id: 'stamina', kind: 'gauge', fraction: 0.65, state: 'normal' });
  });

  test("bars are in the server's order when a timer ends and starts again between two patches", async () => {
    const { join, pass } = setUp();
    const { character, mirror } = join('ada');
    character.send({ type: 'arrest' });
    character.send({ type: 'knockOut' });
    await pass(100);
    character.send({ type: 'release' });
    character.send({ type: 'arrest' });
    await pass(100);
    expect(character.view().bars.filter(({ kind }) => kind === 'timer')).toHaveLength(2);
    expect(mirror.bars()).toEqual(character.view().bars);
  });

  test('a change of state sends only the tags that came or went', async () => {
    const { join } = setUp();
    const { mirror, heard } = join('ada');
    await mirror.request({ type: 'flashlight', on: true });
    await mirror.request({ type: 'move', gait: 'walk' });
    const { tags } = heard.findLast(({ type }) => type === 'patch').forecast;
    expect(tags).toEqual({ 'gait.idle': [], 'gait.walk': 1, moving: 1 });
  });

  test('it follows a retune that takes stamina away, and one that brings it back', async () => {
    const { world, join, pass } = setUp({ rules: 'roleplay' });
    const { character, mirror, heard } = join('ada');
    for (const rules of ['blank', 'roleplay']) {
      world.retune(rules);
      await pass(100);
      expect(mirror.view()).toEqual(character.view());
      expect('stamina' in mirror.view().gauges).toBe(rules === 'roleplay');
    }
    expect(heard.filter(({ type }) => type === 'sync')).toHaveLength(1);
  });

  test('new rules reach the mirror', async () => {
    const { world, join, pass } = setUp();
    const { character, mirror } = join('ada');
    world.retune({ extends: 'roleplay', tick: 250 });
    await pass(300);
    expect(mirror.view().gauges.thirst).toBeUndefined();
    expect(mirror.view()).toEqual(character.view());
  });

  test('cues come with their texts, after the view has changed', async () => {
    const { join, pass } = setUp();
    const { character, mirror } = join('ada');
    const texts = [];
    mirror.texts$.subscribe(({ text }) => texts.push([text, mirror.view().states.custody]));
    character.send({ type: 'arrest' });
    await pass(100);
    expect(texts).toContainEqual(['You are under arrest.', 'arrested']);
  });

  test('a mirror drives the camera and the body', async () => {
    const { world, join, pass } = setUp();
    const { character, mirror } = join('ada');
    const [camera, body] = [createCamera(), createBody()];
    for (const actor of [camera, body]) {
      mirror.changes$.subscribe((view) => actor.send({ type: 'view', view }));
      mirror.cues$.subscribe((cue) => actor.send({ type: 'cue', cue }));
    }
    const after = async (command, ms = 100) => {
      expect(character.send(command).ok).toBe(true);
      await pass(ms);
      return { ...camera.frame(1000), ...body.frame(1000).overlays };
    };
    expect(await after({ type: 'damage', amount: 80 })).toMatchObject({ state: 'stressed', blood: 1 });
    expect((await after({ type: 'stress', amount: -100 })).state).toBe('injured');
    expect((await after({ type: 'apply', effect: 'painkiller' })).state).toBe('default');
    world.spots.add({ id: 'crate', kind: 'cover', slots: 1 });
    expect((await after({ type: 'hide', spot: 'crate' }, 1000)).state).toBe('hiding');
    expect((await after({ type: 'peek', direction: 'right' })).x).toBeCloseTo(35);
    expect((await after({ type: 'flag', name: 'underwater', on: true })).water).toBe(1);
    character.send({ type: 'footfall', surface: 'wood', landing: true });
    await pass(100);
    expect(camera.actor.getSnapshot().value.shake).toBe('shaking');
    expect((await after({ type: 'kill' })).state).toBe('death');
  });
});

describe('the clock', () => {
  test('heartbeats stop the mirror of a paused world, and start it again', async () => {
    const { join, pass } = setUp();
    const { mirror } = join('ada');
    await pass(1000);
    await pass(5500, 0);
    expect(mirror.view().age).toBe(1000);
    await pass(300);
    expect(mirror.view().age).toBe(1300);
  });

  test('time that the server dropped is taken back at the next heartbeat', async () => {
    const { join, pass } = setUp();
    const { mirror } = join('ada');
    await pass(700, 0);
    expect(mirror.view().age).toBe(700);
    await pass(500);
    expect(mirror.view().age).toBe(500);
  });

  test('the mirror follows the time scale', async () => {
    const { world, scheduler, feeds, join } = setUp();
    const { mirror } = join('ada');
    world.timeScale = 4;
    feeds.flush();
    scheduler.frame += 500;
    expect(mirror.view().age).toBe(2000);
  });

  test('a slightly late heartbeat does not turn the bars back', async () => {
    const { join, pass } = setUp();
    const { mirror } = join('ada');
    await pass(200, 0);
    const ages = [];
    for (let i = 0; i < 12; i++) ages.push(await pass(100).then(() => mirror.view().age));
    expect(ages).toEqual(ages.toSorted((a, b) => a - b));
    expect(ages.at(-1)).toBe(1200);
  });
});

describe('a broken link', () => {
  test('the view stands still, intents are refused, and a new feed resynchronises', async () => {
    const { world, join, pass } = setUp();
    join('bob');
    const ada = join('ada');
    ada.tamper = () => undefined;
    const asked = ada.mirror.request({ type: 'act', action: 'jump' });
    ada.feed.close();
    ada.mirror.disconnected();
    expect((await asked).vetoes).toEqual([{ source: 'mirror', reason: 'unanswered' }]);
    expect((await ada.mirror.request({ type: 'sleep' })).vetoes[0].reason).toBe('offline');
    ada.character.send({ type: 'arrest' });
    world.despawn('bob');
    await pass(2000);
    expect(ada.mirror.view().age).toBe(0);
    expect([...ada.mirror.others.keys()]).toEqual(['bob']);
    ada.tamper = (message) => message;
    ada.open();
    expect(ada.mirror.view()).toEqual(ada.character.view());
    expect(ada.mirror.others.size).toBe(0);
  });

  test.each([
    ['lost', () => undefined],
    ['damaged', (message) => ({ ...message, forecast: { lines: 7 } })],
  ])('a %s message is made good', async (_, tamper) => {
    const { join, pass } = setUp();
    const ada = join('ada');
    ada.tamper = (message) => (message.type === 'patch' ? tamper(message) : message);
    ada.character.send({ type: 'arrest' });
    await pass(1100);
    expect(ada.mirror.view()).toEqual(ada.character.view());
  });

  test('a mirror that keeps asking gets one sync a heartbeat', async () => {
    const { join, pass } = setUp();
    const { feed, heard } = join('ada');
    for (let i = 0; i < 50; i++) feed.receive({ type: 'resync' });
    await pass(2000);
    expect(heard.map(({ type }) => type)).toEqual(['sync', 'sync', 'sync', 'beat']);
  });

  test('a feed of another protocol is refused by name', () => {
    expect(() => createMirror({ send() {} }).receive({ type: 'sync', seq: 1, protocol: 2 })).toThrow(/protocol 2/);
  });

  test('a send that throws is reported, and costs the others nothing', async () => {
    const { feeds, join, pass } = setUp();
    const errors = [];
    feeds.errors$.subscribe((error) => errors.push(error.message));
    const [ada, bob] = [join('ada'), join('bob')];
    ada.tamper = () => {
      throw new Error('gone');
    };
    await pass(1000);
    expect(errors).toContain('gone');
    expect(bob.heard.at(-1).type).toBe('beat');
  });

  test('the last cues go out when a character is despawned, and the timers stop', async () => {
    const { world, scheduler, join } = setUp();
    const { character, mirror } = join('ada');
    character.send({ type: 'kill' });
    world.despawn('ada');
    expect(mirror.view().states.life).toBe('dead');
    expect(scheduler.actions).toEqual([]);
  });
});

describe('others', () => {
  test('someone who comes into sight and changes at once is sent once, as it is now', async () => {
    const { world, join, pass } = setUp();
    const [ada] = [join('ada'), join('bob'), join('eve')];
    world.get('bob').send({ type: 'tie' });
    await pass(100);
    const { patches } = ada.heard.find(({ type }) => type === 'others');
    // What would be empty is not sent.
    const sent = ({ team: _, gauges: __, effects: ___, ...rest }) => rest;
    expect(patches).toEqual(['bob', 'eve'].map((id) => [id, [sent(world.get(id).publicView())]]));
    expect(ada.heard.filter(({ type }) => type === 'sync')).toHaveLength(1);
  });

  test('nothing that a hider does is sent to anyone else', async () => {
    const { world, join, pass } = setUp();
    world.spots.add({ id: 'meadow', kind: 'grass', slots: 1 });
    const [ada, bob] = [join('ada'), join('bob')];
    await ada.mirror.request({ type: 'hide', spot: 'meadow' });
    await pass(1100);
    expect(bob.mirror.others.get('ada').visible).toBe(false);
    const mark = bob.heard.length;
    for (const intent of [{ type: 'move', gait: 'walk' }, { type: 'holdBreath' }, { type: 'flashlight', on: true }]) {
      expect((await ada.mirror.request(intent)).ok).toBe(true);
      await pass(1000);
    }
    expect(bob.heard.slice(mark).map(({ type }) => type)).toEqual(['beat', 'beat', 'beat']);
    expect(JSON.stringify([bob.heard, join('eve').heard])).not.toContain('meadow');
  });

  test('the host decides who sees whom, and may change its mind', async () => {
    let near = ['__proto__', 'ada', 'nobody'];
    const { world, feeds, join, pass } = setUp({ sees: () => near.values() });
    for (const id of ['__proto__', 'far']) world.spawn(id);
    const { mirror } = join('ada');
    expect([...mirror.others.keys()]).toEqual(['__proto__']);
    near = ['far'];
    await pass(100);
    expect([...mirror.others.keys()]).toEqual(['far']);
    const errors = [];
    feeds.errors$.subscribe((error) => errors.push(error));
    near = undefined;
    await pass(100);
    expect([mirror.others.size, errors.length]).toEqual([0, 1]);
  });

  test('one who comes, leaves or is replaced is noticed, though `sees` gives the same list', async () => {
    const near = ['bob'];
    const { world, join, pass } = setUp({ sees: () => near });
    const { mirror } = join('ada');
    const custodyAfter = async (change) => {
      change();
      await pass(100);
      return mirror.others.get('bob')?.states.custody;
    };
    expect(await custodyAfter(() => world.spawn('bob').send({ type: 'arrest' }))).toBe('arrested');
    expect(await custodyAfter(() => world.despawn('bob') && world.spawn('bob'))).toBe('free');
    expect(await custodyAfter(() => near.pop())).toBeUndefined();
    expect(await custodyAfter(() => near.push('bob'))).toBe('free');
    expect(await custodyAfter(() => world.despawn('bob'))).toBeUndefined();
  });

  test('a crowd is written to in batches, and nobody who stays is left out', async () => {
    const { world, scheduler, join, pass } = setUp();
    const players = Array.from({ length: 100 }, (_, id) => join(`p${id}`));
    const hearing = (wanted) => players.filter(({ heard }) => heard.some(({ type }) => type === wanted)).length;
    await pass(900);
    let soFar = 0;
    // Due just after the heartbeat's first batch.
    scheduler.schedule(() => {
      soFar = hearing('beat');
      players[99].feed.close();
    }, 100);
    await pass(100);
    expect([soFar, hearing('beat')]).toEqual([32, 99]);
    world.get('p0').send({ type: 'arrest' });
    await pass(100);
    expect(players.filter(({ mirror }) => mirror.others.get('p0')?.states.custody === 'arrested')).toHaveLength(98);
  });

  test('among 1,000 players a change goes only to those who see it', async () => {
    const ring = ({ id }) => [1, 2, 3].map((step) => String((Number(id) + step) % 1000));
    const { world, join, pass } = setUp({ sees: ring });
    for (let id = 0; id < 1000; id++) world.spawn(String(id));
    const players = world.characters.map(({ id }) => join(id));
    world.get('500').send({ type: 'arrest' });
    await pass(100);
    expect(players.filter(({ heard }) => heard.length > 1).map((p) => p.character.id)).toEqual([
      '497',
      '498',
      '499',
      '500',
    ]);
  });
});
