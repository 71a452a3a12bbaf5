import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { watchRules } from '../../../src/cli/common/watch-rules.js';
import { createWorld } from '../../../src/index.js';
import { loadRules } from '../../../src/server/index.js';
import { scratchFile } from '../../support/scratch.js';

test('every file that the rules extend is watched, also one that is named before it exists', async (context) => {
  const top = scratchFile(context, 'top.yaml');
  const write = (name, text) => writeFileSync(join(dirname(top), name), text);
  write('base.yaml', 'health: { max: 10 }');
  write('top.yaml', 'extends: base.yaml');
  const world = createWorld({ rules: loadRules(top) });
  const told = [];
  context.onTestFinished(watchRules(top, world, (error) => told.push(error?.message ?? world.rules.health.max)));

  // Saved until it is heard, because a watcher takes its first look in the background.
  const save = (name, text, heard) =>
    vi.waitFor(
      () => {
        if (!String(told.at(-1)).includes(heard)) write(name, text);
        expect(String(told.at(-1))).toContain(heard);
      },
      { timeout: 30_000, interval: 1000 },
    );
  await save('base.yaml', 'health: { max: 222 }', '222');
  await save('top.yaml', 'extends: later.yaml', 'no such file');
  expect(world.rules.health.max).toBe(222);
  await save('later.yaml', 'health: { max: 333 }', '333');
  expect(world.rules.health.max).toBe(333);
});
