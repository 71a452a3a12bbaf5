import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld } from '../../../src/index.js';
import { createKeeper, openSqliteStore } from '../../../src/server/index.js';
import { scratchFile } from '../../support/scratch.js';

// Never regenerate the fixture: it stands for the databases that users already have.
// Its rows date from 2023, and bob's lease was never released, as after a crash.
test('a database of storage format 1 opens, loads and can be written', async (context) => {
  const file = scratchFile(context);
  copyFileSync(new URL('../../fixtures/storage-format-1.sqlite', import.meta.url), file);
  const store = await openSqliteStore(file);
  const keeper = createKeeper({ store, waitMs: 0 });
  context.onTestFinished(() => keeper.close().finally(() => store.close()));
  const world = createWorld({ rules: 'default' });

  const [ada, bob, cat] = await Promise.all(['ada', 'bob', '猫'].map((id) => keeper.join(world, id)));
  expect(ada.view()).toMatchObject({
    age: 6000,
    states: { custody: 'arrested' },
    timers: { arrest: 594_000 },
    gauges: { health: { value: 70 } },
  });
  expect(bob.view().states.life).toBe('dead');
  expect(cat.view()).toMatchObject({
    states: { bonds: 'tied', stamina: 'exhausted' },
    gauges: { health: { value: 94 } },
  });

  // The poison has seven pulses left.
  world.advance(60_000);
  await keeper.leave(cat);
  expect((await keeper.join(world, '猫')).view().gauges.health.value).toBe(80);
});

test.for(['0.2.0', '0.3.0'])('a database that %s wrote opens whole, and can be written', async (version, context) => {
  const file = scratchFile(context);
  copyFileSync(new URL(`../../fixtures/storage-${version}.sqlite`, import.meta.url), file);
  const store = await openSqliteStore(file);
  const keeper = createKeeper({ store, waitMs: 0 });
  context.onTestFinished(() => keeper.close().finally(() => store.close()));
  const world = createWorld({ rules: { stats: { level: 1 } } });

  const [ada, cat] = await Promise.all(['ada', '猫'].map((id) => keeper.join(world, id)));
  expect(ada.view()).toMatchObject({ age: 6000, team: 'red', timers: { arrest: 594_000 }, stats: { level: 7 } });
  expect(ada.data).toEqual({ items: ['lockpick'], cash: 40 });
  expect(cat.view().effects).toMatchObject([{ effect: 'poison', source: 'dart', remaining: 14_000, length: 20_000 }]);

  const killers = [];
  cat.cues$.subscribe((cue) => cue.type === 'died' && killers.push(cue.by));
  world.advance(4000);
  await keeper.leave(cat);
  expect([killers, (await keeper.join(world, '猫')).is('dead')]).toEqual([['ada'], true]);
});
