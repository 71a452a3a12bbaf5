// Installs the package outside the checkout, from a tarball and from a git URL, and uses it as a newcomer would.
// Usage: node scripts/check-install.mjs [TARBALL]. Without one, it builds and packs the working tree.
// The git URL gives the last commit, not the working tree.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const { version, exports, devDependencies, optionalDependencies, peerDependenciesMeta } = manifest;
const subpaths = Object.keys(exports)
  .filter((key) => exports[key].types)
  .map((key) => `vitalchart${key.slice(1)}`);
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

const FILES = {
  'package.json': '{ "private": true, "type": "module" }',
  'tsconfig.json': JSON.stringify({
    compilerOptions: {
      strict: true,
      module: 'nodenext',
      target: 'es2022',
      noEmit: true,
      types: ['node'],
      skipLibCheck: false,
    },
  }),
  'consumer.ts': `${subpaths.map((name, index) => `export * as part${index} from '${name}';`).join('\n')}
import { createWorld, defineRules } from 'vitalchart';
const ada = createWorld({ rules: defineRules({ extends: 'roleplay', custody: { sentence: '1m' } }) }).spawn('ada');
export const stamina: number = ada.view().gauges.stamina.value;
// @ts-expect-error: there is no such gait
ada.send({ type: 'move', gait: 'fly' });
// @ts-expect-error: there is no such setting
defineRules({ stamnia: {} });
`,
  'required.cjs': `for (const name of ${JSON.stringify([...subpaths, 'vitalchart/rules.schema.json'])}) {
  if (Object.keys(require(name)).length === 0) throw new Error(name);
}`,
  'imported.js': `for (const name of ${JSON.stringify(subpaths)}) {
  if (Object.keys(await import(name)).length === 0) throw new Error(name);
}
await import('vitalchart/rules.schema.json', { with: { type: 'json' } });
const { createWorld } = await import('vitalchart');
console.log(createWorld().spawn('ada').view().states.life);`,
  'log-imports.js': `import { appendFileSync } from 'node:fs';
export function load(url, context, next) { appendFileSync('imports.log', url + '\\n'); return next(url, context); }`,
  'core-only.js': `import { register } from 'node:module';
register('./log-imports.js', import.meta.url);
await import('vitalchart');`,
  'scenario.yaml': `rules: roleplay
steps:
  - { at: 0, send: { type: move, gait: sprint } }
  - { at: 30s, expect: { states.stamina: exhausted } }
`,
};

/** Starts a server command, fetches the pages at the addresses that it prints, and stops it. */
async function visit(folder, words, ...args) {
  // Its own process group, so that the signal reaches the server behind npx.
  const child = spawn('npx', ['vitalchart', ...args], {
    cwd: folder,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const deadline = setTimeout(() => process.kill(-child.pid, 'SIGKILL'), 120_000);
  let output = '';
  const address = (word) => output.match(new RegExp(`${word}.*?(http://127\\.0\\.0\\.1\\S+)\\s`, 'i'))?.[1];
  const printed = new Promise((done) =>
    child.stdout.on('data', (chunk) => {
      output += chunk;
      if (words.every(address)) done();
    }),
  );
  try {
    await Promise.race([printed, closed]);
    for (const word of words) {
      assert.ok(address(word), `${args[0]} printed no ${word} address:\n${output}`);
      assert.match(await (await fetch(address(word))).text(), /<script/);
    }
  } finally {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGINT');
    await closed;
    clearTimeout(deadline);
  }
}

/** Installs into a new project, and loads every subpath there, by `import` and by `require`. */
function install(folder, npmArgs, nodeOptions = '') {
  mkdirSync(folder);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  run(folder, 'env', `NODE_OPTIONS=${nodeOptions}`, 'npm', 'install', '--no-audit', '--no-fund', ...npmArgs);
  assert.equal(run(folder, 'node', 'imported.js').trim(), 'alive');
  run(folder, 'node', 'required.cjs');
  assert.equal(run(folder, 'npx', 'vitalchart', '--version').trim(), version);
  assert.match(run(folder, 'npx', 'vitalchart', 'run', 'scenario.yaml'), /exhausted/);
}

async function tryOut(folder, source) {
  install(folder, ['--allow-git=root', source, `@types/node@${devDependencies['@types/node']}`]);
  execFileSync('node', [resolve('node_modules/typescript/bin/tsc'), '-p', folder], { stdio: 'inherit' });
  run(folder, 'node', 'core-only.js');
  const loaded = readFileSync(join(folder, 'imports.log'), 'utf8').trim().split('\n');
  const packages = new Set(loaded.map((url) => url.match(/.*node_modules\/([^/]+)/)?.[1] ?? url));
  assert.deepEqual([...packages].sort(), ['rxjs', 'vitalchart', 'xstate', 'zod']);
  assert.match(run(folder, 'npx', 'vitalchart', 'check', 'tiles'), /clean/i);
  await visit(folder, ['inspector', 'game'], 'demo', '--port', '0');
  await visit(folder, ['inspector'], 'serve', '--port', '0', '--db', 'players.db');
  console.log(`Installs and works from ${source}`);
}

/** Everything but the stores works with no optional package, and each store says what to install. */
function tryWithoutOptional(folder, how, npmArgs, nodeOptions) {
  install(folder, npmArgs, nodeOptions);
  for (const name of [...Object.keys(optionalDependencies), ...Object.keys(peerDependenciesMeta)]) {
    assert.ok(!existsSync(join(folder, 'node_modules', name)), `${name} was installed ${how}`);
  }
  const failureOf = (call) =>
    run(folder, 'node', '-e', `require('vitalchart/server').${call}.catch((it) => console.log(it.code, it.message))`);
  assert.match(failureOf("openSqliteStore('game.db')"), /^storeFailed .*npm install libsql/);
  assert.match(failureOf("openPostgresStore('postgres://127.0.0.1:1/game')"), /^storeFailed .*npm install pg/);
  const serve = spawnSync('npx', ['vitalchart', 'serve', '--port', '0', '--db', 'game.db'], {
    cwd: folder,
    encoding: 'utf8',
    timeout: 60_000,
  });
  assert.match(serve.stderr, /npm install libsql/);
  assert.notEqual(serve.status, 0);
  console.log(`Installs and works ${how}`);
}

const scratch = mkdtempSync(join(tmpdir(), 'vitalchart-install-'));
try {
  const pack = () => run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).trim().split('\n').at(-1);
  const tarball = process.argv[2] ? resolve(process.argv[2]) : join(scratch, pack());
  console.log(run('.', 'npx', 'publint', 'run', tarball, '--strict'));
  // .attw.json waives its warning that the package is ESM only: `require` loads it from Node 20.19, as `tryOut` shows.
  console.log(run('.', 'npx', 'attw', tarball));
  await tryOut(join(scratch, 'from-tarball'), tarball);
  tryWithoutOptional(join(scratch, 'omit-optional'), 'with --omit=optional', ['--omit=optional', tarball]);
  // npm takes the platform from `process`.
  const pretend = join(scratch, 'freebsd.cjs');
  writeFileSync(pretend, "Object.defineProperty(process, 'platform', { value: 'freebsd' });");
  tryWithoutOptional(join(scratch, 'freebsd'), 'where libsql has no build', [tarball], `--require "${pretend}"`);
  await tryOut(
    join(scratch, 'from-git'),
    `git+${pathToFileURL('.').href.replace(/\/$/, '')}#${run('.', 'git', 'rev-parse', 'HEAD').trim()}`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
