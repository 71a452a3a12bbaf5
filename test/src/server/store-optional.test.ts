import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { scratchFile } from '../../support/scratch.js';

test('vitalchart/server loads neither pg nor libsql until its store is opened', (context) => {
  const modules = scratchFile(context, 'node_modules');
  for (const part of ['dist', 'package.json']) cpSync(part, join(modules, 'vitalchart', part), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const name of [...Object.keys(dependencies), 'rxjs', 'xstate']) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(realpathSync(join('node_modules', name)), join(modules, name), 'junction');
  }
  const program = `
    import { createWorld } from 'vitalchart';
    import { createKeeper, createMemoryStore, openPostgresStore, openSqliteStore } from 'vitalchart/server';
    const keeper = createKeeper({ store: createMemoryStore() });
    console.log((await keeper.join(createWorld(), 'ada')).id);
    await keeper.close();
    await openPostgresStore('postgres://127.0.0.1/game').catch((error) => console.log(error.message));
    await openSqliteStore('game.db').catch((error) => console.log(error.message));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    cwd: dirname(modules),
    env: { ...process.env, NODE_PATH: '' },
    encoding: 'utf8',
    timeout: 50_000,
  });
  expect(output).toMatch(/^ada\n.*npm install pg.*\n.*npm install libsql.*Cannot find module 'libsql'/s);
});

test('the SQLite store opens from a CommonJS bundle, and says so if libsql has no binary', async (context) => {
  const entry = scratchFile(context, 'game.js');
  const folder = dirname(entry);
  writeFileSync(
    entry,
    `import { openSqliteStore } from ${JSON.stringify(resolve('dist/src/server/stores/sqlite.js'))};
    openSqliteStore('game.db').then((store) => store.claim('ada', 'a', 1000)).then(
      (claim) => console.log(claim.revision),
      (error) => console.log(error.code, error.message),
    );`,
  );
  await build({
    configFile: false,
    logLevel: 'error',
    // As esbuild leaves it in CommonJS.
    define: { 'import.meta.url': 'undefined' },
    build: { ssr: entry, outDir: folder, emptyOutDir: false, rolldownOptions: { output: { format: 'cjs' } } },
  });
  const env = { ...process.env, NODE_PATH: '' };
  const run = () =>
    execFileSync(process.execPath, ['game.cjs'], { cwd: folder, env, encoding: 'utf8', timeout: 50_000 });
  const install = (name) => cpSync(join('node_modules', name), join(folder, 'node_modules', name), { recursive: true });
  for (const name of ['libsql', '@neon-rs', 'detect-libc']) install(name);
  expect(run()).toMatch(/^storeFailed .*npm install libsql.*@libsql/);
  install('@libsql');
  expect(run()).toBe('0\n');
});

test('its types need no types of pg or libsql', () => {
  const files = readdirSync('dist/src/server', { recursive: true }).filter((name) => name.endsWith('.d.ts'));
  expect(files).toContain(join('stores', 'postgres.d.ts'));
  for (const name of files)
    expect(readFileSync(join('dist/src/server', name), 'utf8'), name).not.toMatch(/['"](pg|libsql)['"]/);
});
