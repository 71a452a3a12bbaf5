import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadWarnings } from '../../../src/server/index.js';
import { eventually } from '../../support/net.js';
import { scratchFolder, start } from '../../support/serve.js';

const MAIN = resolve('dist/src/cli/main.js');
const STEPS = 'steps: [{ expect: { gauges.health.max: 50 } }]\n';
const FILES = {
  'base.yaml':
    'extends: blank\nhealth: { max: 50 }\neffects:\n  stun: { duration: 15 }\n  blink: { duration: 15ms }\ntick: 10\n',
  'top.yaml': 'extends: base.yaml\nflags: [tied]\n',
  'named.yaml': `rules: top.yaml\n${STEPS}`,
  'inline.yaml': `${STEPS}rules:\n  health: { max: 50 }\n  life: { dying: 35 }\n  tick: 10\nprofiles:\n  a: { extends: base.yaml, flags: [tied] }\n`,
};
const BOTH = ['top.yaml:2:9: warning: flags.0', 'base.yaml:4:11: warning: effects.stun.duration'];

function folder() {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
  return cwd;
}

const warned = (text) => text.match(/^\S+ warning: [\w.]+/gm);

test('a warning points into the file that wrote the setting', () => {
  const cwd = folder();
  expect(loadWarnings(join(cwd, 'top.yaml'))).toMatchObject([
    { file: join(cwd, 'top.yaml'), line: 2, column: 9, path: ['flags', 0] },
    { file: join(cwd, 'base.yaml'), line: 4, column: 11, path: ['effects', 'stun', 'duration'] },
  ]);
});

test.each([
  ['rules top.yaml --json', BOTH],
  ['rules blank --diff top.yaml', BOTH],
  ['chart top.yaml', BOTH],
  ['check top.yaml --quiet', BOTH],
  ['run named.yaml --set health.low=1,2', BOTH],
  ['run named.yaml --rules base.yaml --set life.dying=13,14ms', [BOTH[1], '--set: warning: life.dying']],
  ['solve named.yaml --for health.max --between 40 60', BOTH],
  ['run inline.yaml', ['inline.yaml:4:11: warning: life.dying', 'inline.yaml:7:36: warning: flags.0', BOTH[1]]],
])('%s warns once on stderr, and succeeds', (line, warnings) => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...line.split(' ')], {
    cwd: folder(),
    encoding: 'utf8',
  });
  expect([status, warned(stderr), warned(stdout)]).toEqual([0, warnings, null]);
});

test('demo warns', async () => {
  const child = spawn(process.execPath, [MAIN, ...'demo --rules top.yaml --port 0 --bots 0'.split(' ')], {
    cwd: folder(),
  });
  const closed = once(child, 'close');
  onTestFinished(() => child.kill('SIGKILL') && closed);
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  await eventually(() => expect(warned(stderr)).toEqual(BOTH));
});

test('serve warns as it starts, and again at each reload', async () => {
  const cwd = folder();
  const served = await start(cwd, ['--rules', 'top.yaml', '--db', ':memory:', '--inspector-port', '0']);
  await eventually(() => expect(warned(served.err)).toEqual(BOTH));
  // Saved until it is heard, because a watcher takes its first look in the background.
  await vi.waitFor(
    () => {
      if (!served.out.includes('Reloaded')) writeFileSync(join(cwd, 'top.yaml'), 'extends: base.yaml\n');
      expect(warned(served.err).slice(2, 3)).toEqual([BOTH[1]]);
    },
    { timeout: 30_000, interval: 1000 },
  );
});
