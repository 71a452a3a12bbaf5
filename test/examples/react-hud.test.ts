import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { createWorld } from '../../src/index.js';
import { launchBrowser, skipBrowser } from '../support/browser.js';
import { startGateway } from '../support/net.js';

const manual = readFileSync('docs/client.md', 'utf8');
const block = (start) => manual.match(new RegExp(`^\`\`\`${start}\n([^]*?)^\`\`\``, 'm'))[1];

const MAIN = `import { createRoot } from 'react-dom/client';
import { connect } from 'vitalchart/client';
import { Hud } from './hud.js';
const { mirror } = connect(\`ws://\${location.host}/vitalchart\`, { token: 'ada' });
createRoot(document.body).render(<Hud mirror={mirror} />);`;

/** Preact's React layer stands in for React, which is no dependency. */
const ALIASES = { 'react-dom/client': 'preact/compat/client', react: 'preact/compat' };

async function bundle() {
  mkdirSync('.scratch', { recursive: true });
  const root = resolve(mkdtempSync('.scratch/hud-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'preserve',
    jsx: 'react-jsx',
    jsxImportSource: 'preact',
    skipLibCheck: true,
    paths: { react: [resolve('node_modules/preact/compat')] },
  };
  writeFileSync(join(root, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['hud.tsx'] }));
  writeFileSync(join(root, 'hud.tsx'), block('tsx'));
  writeFileSync(join(root, 'main.tsx'), MAIN);
  expect(
    spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', root], { encoding: 'utf8' }).stdout,
  ).toBe('');
  const [{ output }] = await build({
    root,
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: ALIASES },
    oxc: { jsx: { importSource: 'preact', development: false } },
    build: { write: false, lib: { entry: 'main.tsx', formats: ['es'] } },
  });
  return output[0].code;
}

test.skipIf(skipBrowser)("the manual's React HUD draws bars, buffs, cooldowns and others, and they move", async () => {
  const script = await bundle();
  const world = createWorld({ rules: parse(block('yaml\n# hud.yaml')) });
  const [bob] = [world.spawn('bob', { team: 'red' }), world.spawn('orc')];
  const { server, port } = await startGateway({ world, authenticate: (id) => ({ id, team: 'red' }) });
  server.on('request', ({ url }, response) => {
    response.setHeader('content-type', url === '/main.js' ? 'text/javascript' : 'text/html');
    response.end(url === '/main.js' ? script : '<body><script type="module" src="/main.js"></script>');
  });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}`);
  const drawn = (name) =>
    expect.poll(
      () =>
        page
          .locator(`[aria-label="${name}"] label`)
          .evaluateAll((labels) =>
            Object.fromEntries(
              labels.map(({ textContent, control }) => [textContent.trim(), control.value / control.max]),
            ),
          ),
      { timeout: 30_000 },
    );

  await drawn('orc').toEqual({ Health: 1 });
  world.timeScale = 0;
  world.get('orc').send({ type: 'damage', amount: 25 });
  world.get('ada').send({ type: 'apply', effect: 'slow', duration: '8s' });
  bob.send({ type: 'move', gait: 'sprint' });
  await page.getByRole('button', { name: 'Dodge' }).click();
  await drawn('You').toMatchObject({ Health: 1, Slowed: 1, Dodge: 1 });
  world.advance(2000);
  await drawn('You').toMatchObject({ Slowed: 0.75, Dodge: 0.5 });
  await drawn('bob').toEqual({ Health: 1, Stamina: 0.93 });
  await drawn('orc').toEqual({ Health: 0.75 });
});
