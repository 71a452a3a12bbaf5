import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';

const ROOT = resolve('../..');
const NODE = [process.execPath];
const BUN = [resolve('node_modules/.bin/bun')];
const DENO = [resolve('node_modules/.bin/deno'), 'run', '--allow-all', '--node-modules-dir=manual'];

const SERVER = `
import { createServer } from 'node:http';
import { createWorld } from 'vitalchart';
import { inspect } from 'vitalchart/inspector';
import { createGateway, createKeeper, loadRules, openPostgresStore, openSqliteStore } from 'vitalchart/server';

async function main() {
  const world = createWorld({ rules: loadRules('rules.jsonc'), profiles: { guard: loadRules('guard.yaml') } });
  if (process.argv[2] === 'inspect') return (await inspect(world, { port: 0 })).close();
  if (process.argv[2] === 'postgres') return openPostgresStore('postgres://127.0.0.1:1/game');
  const store = await openSqliteStore('game.db');
  const keeper = createKeeper({ store });
  const gateway = createGateway({ server: createServer(), world, keeper, authenticate: () => undefined });
  const ada = await keeper.join(world, 'ada');
  ada.send({ type: 'arrest', extend: true });
  console.log(ada.view().timers.arrest);
  await gateway.close();
  await keeper.close();
  await store.close();
}
main().catch((error) => console.log(error.code, error.message));
`;

function newFolder(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), 'vitalchart-bundle-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const newHost = () =>
  newFolder({
    'rules.jsonc': '{ "extends": "roleplay", /* a short one */ "custody": { "sentence": "7s" } }',
    'guard.yaml': 'custody: { sentence: 1s }',
  });

/** A project with the package and what it always needs, but neither pg nor libsql. */
function addPackage(folder: string): string {
  const modules = join(folder, 'node_modules');
  for (const part of ['dist', 'package.json'])
    cpSync(join(ROOT, part), join(modules, 'vitalchart', part), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const name of [...Object.keys(dependencies), 'rxjs', 'xstate']) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(modules, name));
  }
  return folder;
}

function addLibsql(folder: string): void {
  for (const name of ['libsql', '@libsql', '@neon-rs', 'detect-libc'])
    cpSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), { recursive: true });
}

/** What a program prints. Anything on stderr fails the test. */
async function run(cwd: string, [program, ...args]: string[]): Promise<string> {
  const env = {
    ...process.env,
    NODE_PATH: '',
    DENO_NO_UPDATE_CHECK: '1',
    DO_NOT_TRACK: '1',
    NO_COLOR: '1',
    FORCE_COLOR: undefined,
  };
  const { stdout, stderr } = await promisify(execFile)(program, args, { cwd, env, timeout: 60_000 });
  expect(stderr).toBe('');
  return stdout.trim();
}

const withEsbuild = (options: esbuild.BuildOptions) => (project: string, outfile: string) =>
  esbuild.build({
    absWorkingDir: project,
    entryPoints: ['server.mjs'],
    bundle: true,
    platform: 'node',
    outfile,
    ...options,
  });

const withBun = (target: string) => (project: string, outfile: string) =>
  run(project, [...BUN, 'build', 'server.mjs', `--target=${target}`, `--outfile=${outfile}`]);

async function withWebpack(project: string, outfile: string): Promise<void> {
  const stats = await promisify(webpack)({
    context: project,
    entry: './server.mjs',
    target: 'node',
    mode: 'production',
    optimization: { minimize: false },
    output: { path: dirname(outfile), filename: 'server.cjs' },
  });
  expect(stats.toJson('errors-only').errors.map(({ message }) => message)).toEqual([]);
}

const REQUIRE = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";

test.each([
  ['esbuild, as CommonJS', withEsbuild({}), 'server.cjs', NODE],
  ['esbuild, as ESM', withEsbuild({ format: 'esm', banner: { js: REQUIRE } }), 'server.mjs', NODE],
  ['webpack', withWebpack, 'server.cjs', NODE],
  ['Bun, for Node', withBun('node'), 'server.mjs', NODE],
  ['Bun, for Bun', withBun('bun'), 'server.mjs', [...BUN, '--no-install']],
])('a server that was bundled by %s runs elsewhere, and says what it lacks there', async (_, bundle, file, runtime) => {
  const project = addPackage(newFolder({ 'server.mjs': SERVER }));
  await bundle(project, join(project, 'out', file));
  const host = newHost();
  cpSync(join(project, 'out'), join(host, 'app'), { recursive: true });
  rmSync(project, { recursive: true });

  const start = (...args: string[]) => run(host, [...runtime, join('app', file), ...args]);
  expect(await start()).toMatch(/^storeFailed .*npm install libsql/);
  expect(await start('postgres')).toMatch(/^storeFailed .*npm install pg/);
  expect(await start('inspect')).toMatch(/^misuse .*leave vitalchart external/);
  addLibsql(join(host, 'app'));
  expect([await start(), await start()]).toEqual(['7000', '14000']);
});

test.each([
  ['Deno', DENO],
  ['Bun', BUN],
])('a server saves to SQLite and closes it with no error under %s', async (_, runtime) => {
  const host = addPackage(newHost());
  addLibsql(host);
  writeFileSync(join(host, 'package.json'), '{}');
  writeFileSync(join(host, 'server.mjs'), SERVER);
  const start = () => run(host, [...runtime, 'server.mjs']);
  expect([await start(), await start()]).toEqual(['7000', '14000']);
});

test("esbuild's bundle of the predictor for a browser has no package but RxJS", async () => {
  const { metafile } = await esbuild.build({
    stdin: {
      contents: "export * from 'vitalchart/predict'; export { connect } from 'vitalchart/client';",
      resolveDir: addPackage(newFolder({})),
    },
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  const shipped = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
  const packages = shipped.flatMap((file) => /.*node_modules\/([^/]+)/.exec(file)?.[1] ?? []);
  expect([...new Set(packages)].filter((name) => name !== 'vitalchart').sort()).toEqual(['rxjs', 'tslib']);
});
