import { describe, expect, test } from 'vitest';
import { FIELDS } from '../../../machines/systems/list.js';
import { JUMP, ofType, SPRINT, setUp } from './rig.js';

const basesIn = (link) => link.down.map((text) => JSON.parse(text).basis).filter(Boolean);

describe('a client is never sent', () => {
  test('the generator, data, metrics, what is set aside, or ids that its view does not show', async () => {
    const { world, ada, link, pass } = await setUp({ rules: { flags: ['oldFlag'], life: { dying: '9s' } } });
    world.spots.add({ id: 'crate', kind: 'cover', slots: 7 });
    world.spawn('SECRET-hider').send({ type: 'hide', spot: 'crate' });
    world.spawn('SECRET-poisoner');
    ada.send({ type: 'flag', name: 'oldFlag', on: true });
    world.retune({ life: { dying: '9s' } });
    await pass(200);
    link.cut();
    link.down.length = 0;
    link.connect();
    ada.setData({ note: 'SECRET-data' });
    ada.send({ type: 'record', metric: 'SECRET-metric' });
    ada.send({ type: 'flag', name: 'safeZone', on: true, source: 'SECRET-admin' });
    ada.send({ type: 'apply', effect: 'poison', source: 'dart', by: 'SECRET-poisoner' });
    ada.send({ type: 'hide', spot: 'crate' });
    await pass(2000);
    ada.send({ type: 'damage', amount: 500, by: 'SECRET-poisoner', penetrating: true });
    await pass(500);
    expect(JSON.stringify(ada.save()).match(/SECRET-\w+|oldFlag/g).length).toBeGreaterThanOrEqual(5);
    const sent = JSON.stringify(basesIn(link));
    expect(sent).toContain('crate');
    expect(sent).not.toMatch(/SECRET|oldFlag|"random"|damageTaken|hiding.hidden|"slots":7/);
    expect(sent).not.toContain(String(ada.save().random));
  });

  test('a field of the save, unless someone has decided that it may be', async () => {
    const { ada, link, pass } = await setUp({
      rules: { stats: { luck: 1 }, modifiers: { calm: { when: 'true', repeat: { every: 'luck * 1s', do: [] } } } },
    });
    ada.send({ type: 'setStat', stat: 'luck', value: 2 });
    link.cut();
    link.connect();
    await pass(500);
    const sent = Object.keys(basesIn(link).at(-1).patch[0].save);
    const kept = FIELDS.map(({ definition }) => definition.key).filter((key) => !sent.includes(key));
    expect(kept.sort()).toEqual(['data', 'stepping']);
  });
});

test('the server takes no time or state from a client', async () => {
  const { ada, link } = await setUp();
  const feed = link.feeds.open(ada, () => {});
  const before = ada.save();
  expect(feed.receive({ type: 'probe', ref: 1, age: 9e6, basis: { patch: { save: { age: 9e6 } } } })).toBe(true);
  expect([feed.receive({ type: 'probe' }), feed.receive({ type: 'probe', ref: 'x' })]).toEqual([false, false]);
  expect(ada.save()).toEqual(before);
});

describe('no guess is made of', () => {
  test.each(['chance(0.5)', 'not chance(0.5)'])('%s', async (condition) => {
    const rules = { actions: { jump: { cost: 0, do: [{ if: condition, type: 'signal', name: 'lucky' }] } } };
    const { mirror, pass, heard, cued, corrections } = await setUp({ rules });
    for (let count = 0; count < 20; count++) {
      const before = ofType(heard, 'signal').length;
      void mirror.request(JUMP);
      expect(ofType(heard, 'signal')).toHaveLength(before);
      await pass(1000);
    }
    expect(ofType(cued, 'signal').length).toBeGreaterThan(3);
    expect([heard, corrections]).toEqual([cued, []]);
  });

  test('hallucinations, or who is to blame for a poison', async () => {
    const { world, ada, pass, heard, cued, corrections } = await setUp();
    world.spawn('bob');
    ada.send({ type: 'stressor', source: 'dark', perSecond: 30 });
    ada.send({ type: 'apply', effect: 'poison', by: 'bob' });
    await pass(30_500);
    for (const type of ['hallucination', 'damaged']) {
      expect(ofType(cued, type).length).toBeGreaterThan(0);
      expect(ofType(heard, type)).toEqual(ofType(cued, type));
    }
    expect(corrections).toEqual([]);
  });

  test('getting into a spot, or of what is sent before that is answered', async () => {
    const { world, mirror, pass, corrections, expectEqual } = await setUp();
    world.spots.add({ id: 'locker', kind: 'locker' });
    const hide = { type: 'hide', spot: 'locker' };
    expect(mirror.can(hide)).toBeUndefined();
    void mirror.request(hide);
    void mirror.request(SPRINT);
    expect(mirror.view()).toMatchObject({ spot: null, speed: { now: 0 } });
    await pass(400);
    await expectEqual(3000);
    expect(mirror.can(hide).vetoes.map(({ reason }) => reason)).toEqual(['hiding']);
    void mirror.request({ type: 'unhide' });
    expect([mirror.view().states.hiding, corrections]).toEqual(['exiting', []]);
    await pass(3000, (view) => view.spot ?? expect(mirror.can(hide)).toBeUndefined());
  });

  test('a knot that its captor may yet drop', async () => {
    const { world, ada, pass, watch, corrections } = await setUp({ roundTripMs: 400 });
    const bob = world.spawn('bob');
    ada.send({ type: 'tie', by: 'bob', duration: '1s' });
    await pass(300);
    const early = await watch(650, (view) => view.states.bonds);
    bob.send(SPRINT);
    const late = await watch(1000, (view) => view.states.bonds);
    expect([early, late, corrections]).toEqual([['beingTied'], ['beingTied', 'free'], []]);
  });

  test('an intent that the host keeps for itself', async () => {
    const { mirror, pass, corrections } = await setUp({ feeds: { hostIntents: ['act'] } });
    const verdict = mirror.request(JUMP);
    await pass(300);
    expect([mirror.can(JUMP), corrections]).toEqual([await verdict, []]);
  });
});
