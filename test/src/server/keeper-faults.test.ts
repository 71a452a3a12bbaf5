import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { PartialWriteError } from '../../../src/server/stores/store.js';
import { createRig, watch } from '../../support/keeper-rig.js';

describe('a failing store', () => {
  test('is retried with backoff and reported, while the game goes on', async () => {
    const { host, pass, stored } = createRig();
    const { keeper, world, link, errors } = host();
    const ada = await keeper.join(world, 'ada');
    await pass();
    link.writes.length = 0;
    link.state = 'down';
    ada.send({ type: 'arrest' });
    const saved = watch(keeper.save(ada));
    await pass(10_000);
    expect(link.writes.map(({ at }) => at)).toEqual([0, 100, 300, 700, 1500, 3100, 6100, 9100]);
    expect(errors).toHaveLength(8);
    expect(errors[0]).toMatchObject({ code: 'storeFailed', message: expect.stringContaining('link down') });

    // Far longer than the lease.
    await pass(600_000);
    world.advance(20_000);
    expect(saved.state).toBe('pending');
    link.restore();
    await pass(3000);
    expect(saved.state).toBe('done');
    expect(await stored('ada')).toEqual(ada.view());
    expect(world.get('ada')).toBe(ada);
  });

  test('keeps whenSaved waiting for a grave change, and for nothing else', async () => {
    const { host, pass } = createRig();
    const { keeper, world, link } = host();
    const crowd = await Promise.all(['ada', 'bob', 'cat', 'dan'].map((id) => keeper.join(world, id)));
    const [ada, bob, cat, dan] = crowd;
    bob.send({ type: 'arrest', duration: 100 });
    await pass();
    link.state = 'down';
    ada.send({ type: 'arrest' });
    cat.send({ type: 'damage', amount: 1 });
    world.advance(100);
    void keeper.leave(dan);
    await pass(5000);
    const waits = crowd.map((character) => watch(keeper.whenSaved(character)));
    await pass();
    expect(waits.map(({ state }) => state)).toEqual(['pending', 'pending', 'done', 'pending']);
    link.restore();
    await pass(3000);
    expect(waits.map(({ state }) => state)).toEqual(Array(4).fill('done'));
  });

  test('does not cost a periodic save a whole interval', async () => {
    const { host, pass, stored } = createRig();
    const { keeper, world, link } = host();
    await keeper.join(world, 'ada');
    await pass();
    world.advance(3000);
    link.state = 'down';
    await pass(3000);
    link.restore();
    await pass(100);
    expect((await stored('ada')).age).toBe(3000);
  });

  test('that hangs is retried too, and the write that lands late replaces nothing', async () => {
    const { host, pass, stored } = createRig();
    const { keeper, world, link, errors } = host();
    const ada = await keeper.join(world, 'ada');
    await pass();
    link.state = 'slow';
    void keeper.save(ada);
    await pass();
    link.state = 'up';
    ada.send({ type: 'kill' });
    const left = watch(keeper.leave(ada));
    await pass(10_100);
    expect(left.state).toBe('done');
    expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('did not answer')]);
    expect(link.held).toHaveLength(1);
    link.restore();
    await pass();
    expect((await stored('ada')).states.life).toBe('dead');
  });

  test('never yields a fresh character: the join waits, then fails', async () => {
    const { host, pass } = createRig();
    const { keeper, world, link, errors } = host();
    link.state = 'down';
    const join = watch(keeper.join(world, 'ada'));
    await pass(12_000);
    expect(join.error).toMatchObject({ code: 'storeFailed', message: 'Cannot load "ada": link down' });
    expect(errors).toHaveLength(1);
    expect(world.characters).toEqual([]);
  });

  test('that loses its answers locks nobody out', async () => {
    const { host, pass } = createRig();
    const { keeper, world, link } = host();
    link.state = 'deaf';
    const join = watch(keeper.join(world, 'ada'));
    await pass(10);
    link.state = 'up';
    await pass(100);
    link.state = 'deaf';
    const left = watch(keeper.leave(join.value));
    await pass(10);
    link.state = 'up';
    await pass(100);
    expect(left.state).toBe('done');
  });
});

test('a locked row is retried once a second, while the others keep their leases', async () => {
  const { host, pass, stored, store, clock } = createRig();
  const [here, there] = [host(), host()];
  const [ada, bob] = await Promise.all(['ada', 'bob'].map((id) => here.keeper.join(here.world, id)));
  await pass();
  const { write } = store;
  store.write = async (batch, leaseMs) => {
    const free = batch.filter(({ id }) => id !== 'ada');
    const lost = await write(free, leaseMs);
    if (free.length < batch.length) throw new PartialWriteError(['ada'], lost, new Error('timeout'));
    return lost;
  };
  for (const character of [ada, bob]) character.send({ type: 'arrest' });
  const saves = [watch(here.keeper.leave(ada)), watch(here.keeper.save(bob))];
  const rival = watch(there.keeper.join(there.world, 'bob', { waitMs: 30_000 }));
  await pass(30_000);
  expect([...saves, rival].map(({ state }) => state)).toEqual(['pending', 'done', 'inUse']);
  expect(here.errors).toHaveLength(31);
  store.write = write;
  await pass(1000);
  expect([saves[0].state, (await stored('ada')).states.custody]).toEqual(['done', 'arrested']);
  await here.keeper.close();
  expect(clock.actions).toEqual([]);
});

test('a character that cannot be serialised is reported, keeps its old save and holds up nobody', async () => {
  const { host, pass, stored } = createRig();
  const { keeper, world, errors } = host();
  const [ada, bob] = await Promise.all(['ada', 'bob'].map((id) => keeper.join(world, id)));
  await pass();
  vi.spyOn(ada, 'save').mockImplementation(() => {
    throw new Error('broken');
  });
  world.advance(500);
  const saves = [watch(keeper.save(ada)), watch(keeper.save(bob))];
  await pass();
  expect(saves.map(({ state }) => state)).toEqual(['unsaved', 'done']);
  expect([(await stored('ada')).age, (await stored('bob')).age]).toEqual([0, 500]);
  expect(errors).toHaveLength(1);
  const later = watch(keeper.whenSaved(ada));
  await pass();
  expect(later.state).toBe('unsaved');
});

describe('a lease', () => {
  test('that ends lets another process take over; the first is told, drops the character and writes nothing', async () => {
    const { host, pass, stored } = createRig();
    const [stalled, other] = [host(), host()];
    const [ada, bob] = await Promise.all(['ada', 'bob'].map((id) => stalled.keeper.join(stalled.world, id)));
    ada.send({ type: 'arrest' });
    await stalled.keeper.save(ada);
    const told = [];
    stalled.keeper.lost$.subscribe((lost) => told.push([lost.id, stalled.world.get(lost.id) === lost]));

    stalled.link.state = 'down';
    const takeover = watch(other.keeper.join(other.world, 'ada'));
    await pass(9999);
    expect(takeover.state).toBe('pending');
    await pass(501);
    expect(takeover.value.is('arrested')).toBe(true);

    ada.send({ type: 'release' });
    const saved = watch(stalled.keeper.save(ada));
    stalled.link.restore();
    await pass(3000);
    expect(saved.state).toBe('leaseLost');
    expect(told).toEqual([['ada', true]]);
    expect(stalled.errors.filter(({ code }) => code === 'leaseLost')).toHaveLength(1);
    expect(stalled.world.characters).toEqual([bob]);
    expect((await stored('ada')).states.custody).toBe('arrested');
    await expect(stalled.keeper.leave(ada)).rejects.toMatchObject({ code: 'leaseLost' });
  });

  test('is reported lost once, however many saves were queued behind the refused one', async () => {
    const { host, pass } = createRig();
    const [stalled, other] = [host({ leaseMs: 6000 }), host()];
    const ada = await stalled.keeper.join(stalled.world, 'ada');
    await pass();
    stalled.link.state = 'slow';
    await pass(7000);
    await other.keeper.join(other.world, 'ada');
    ada.send({ type: 'kill' });
    stalled.link.restore();
    await pass(3000);
    expect(stalled.errors.map(({ code }) => code)).toEqual(['leaseLost']);
  });

  test('is lost without harm to others when a listener throws', async () => {
    const { host, pass } = createRig();
    const [stalled, other] = [host(), host()];
    for (const id of ['ada', 'bob']) await stalled.keeper.join(stalled.world, id);
    stalled.keeper.lost$.subscribe(() => {
      throw new Error('bad listener');
    });
    stalled.link.state = 'down';
    await pass(11_000);
    for (const id of ['ada', 'bob']) await other.keeper.join(other.world, id);
    stalled.link.restore();
    await pass(3000);
    expect(stalled.world.characters).toEqual([]);
    expect(stalled.errors.filter(({ message }) => message.includes('bad listener'))).toHaveLength(2);
  });
});

describe('closing', () => {
  test('saves and releases everyone, ends waiting joins and leaves no timer', async () => {
    const { host, pass, clock } = createRig();
    const [here, there] = [host(), host()];
    const ada = await here.keeper.join(here.world, 'ada');
    const cat = await there.keeper.join(there.world, 'cat');
    const waiting = watch(here.keeper.join(here.world, 'cat'));
    await pass(10);
    here.world.advance(900);
    here.link.state = 'slow';
    const asking = watch(here.keeper.join(here.world, 'bob'));
    const closed = watch(here.keeper.close());
    await pass();
    expect([closed.state, waiting.state]).toEqual(['pending', 'closed']);
    here.link.restore();
    await pass();
    expect([closed.state, asking.state]).toEqual(['done', 'closed']);
    expect(here.world.characters).toEqual([]);
    await expect(here.keeper.join(here.world, 'dan')).rejects.toMatchObject({ code: 'closed' });
    await here.keeper.close();

    await there.keeper.leave(cat);
    expect(clock.actions).toEqual([]);
    expect((await there.keeper.join(there.world, 'ada', { waitMs: 0 })).view()).toEqual(ada.view());
    expect((await there.keeper.join(there.world, 'bob', { waitMs: 0 })).id).toBe('bob');
  });

  test('leaves no timer behind when a join is answered after it has given up', async () => {
    const { host, pass, clock } = createRig();
    const { keeper, world, link } = host();
    link.state = 'slow';
    const [join, closed] = [watch(keeper.join(world, 'ada')), watch(keeper.close({ timeoutMs: 100 }))];
    await pass(100);
    link.restore();
    await pass();
    expect([join.state, closed.state]).toEqual(['closed', 'done']);
    expect(clock.actions).toEqual([]);
  });

  test('again from a listener waits for the saves too', async () => {
    const { host, pass } = createRig();
    const { keeper, world, link } = host();
    await keeper.join(world, 'ada');
    link.state = 'slow';
    const closes = [];
    world.despawns$.subscribe(() => closes.push(watch(keeper.close())));
    closes.push(watch(keeper.close()));
    await pass();
    expect(closes.map(({ state }) => state)).toEqual(['pending', 'pending']);
    link.restore();
    await pass();
    expect(closes.map(({ state }) => state)).toEqual(['done', 'done']);
  });

  test('gives up on a dead store in the end, and names who is not saved', async () => {
    const { host, pass, clock } = createRig();
    const { keeper, world, link } = host();
    const ada = await keeper.join(world, 'ada');
    link.state = 'down';
    const [saved, closed] = [watch(keeper.save(ada)), watch(keeper.close({ timeoutMs: 5000 }))];
    await pass(4999);
    expect(closed.state).toBe('pending');
    await pass(1);
    expect(closed.error).toMatchObject({ code: 'unsaved', message: expect.stringContaining('"ada"') });
    expect(saved.state).toBe('unsaved');
    expect(clock.actions).toEqual([]);
  });
});

test('whatever two processes and their links do, no acknowledged change is lost', { tags: 'slow' }, async () => {
  const step = fc.record({
    who: fc.nat(1),
    does: fc.constantFrom(
      'join',
      'join',
      'mark',
      'mark',
      'mark',
      'leave',
      'despawn',
      'up',
      'up',
      'down',
      'deaf',
      'slow',
    ),
    thenMs: fc.constantFrom(0, 0, 50, 3000, 11_000),
  });
  let acknowledgedInAll = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 40 }), async (steps) => {
    const { host, pass, stored } = createRig();
    const hosts = [host({}, 'roleplay'), host({}, 'roleplay')];
    // Each mark adds its own bit to the sentence, so the stored sentence shows which marks it includes.
    let bit = 1n;
    let acknowledged = 0n;
    for (const { who, does, thenMs } of steps) {
      const { keeper, world, link } = hosts[who];
      const ada = world.get('ada');
      if (does === 'join') watch(keeper.join(world, 'ada'));
      else if (does === 'up') link.restore();
      else if (does === 'down' || does === 'deaf' || does === 'slow') link.state = does;
      else if (ada && does === 'leave') void keeper.leave(ada);
      else if (ada && does === 'despawn') world.despawn('ada');
      else if (ada) {
        const mark = bit;
        bit *= 2n;
        ada.send({ type: 'arrest', duration: Number(mark) * 100, extend: true });
        watch(keeper.save(ada).then(() => (acknowledged |= mark)));
      }
      await pass(thenMs);
    }
    for (const { link } of hosts) link.restore();
    await pass(30_000);
    expect(hosts.flatMap(({ world }) => world.characters).length).toBeLessThanOrEqual(1);
    expect(BigInt(((await stored('ada'))?.timers.arrest ?? 0) / 100) & acknowledged).toBe(acknowledged);
    if (acknowledged) acknowledgedInAll++;
  });
  await fc.assert(property, { seed: 5, numRuns: 80 });
  expect(acknowledgedInAll).toBeGreaterThan(25);
});
