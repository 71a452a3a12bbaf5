import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, type TestContext, test } from 'vitest';
import { scratchFile } from '../support/scratch.js';

const ROOT = resolve('../..');
const PAGES = ['README.md', 'docs/tutorial-programmers.md', 'docs/tutorial-designers.md'];
const flagsIn = (page: string) => /npm install (.*?) ?PACKAGE/.exec(readFileSync(join(ROOT, page), 'utf8'))[1];
const FLAGS = flagsIn('README.md').split(' ');

/** The last commit, not the working tree. */
const commit = execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).trim();
const GIT_URL = `git+${pathToFileURL(ROOT).href}#${commit}`;

/** Gives a function that runs a program in a new project, with this npm and this Node first on the path. */
function newProject(context: TestContext, npm: string, node: string) {
  const bin = scratchFile(context, 'bin');
  const cwd = dirname(bin);
  mkdirSync(bin);
  symlinkSync(node, join(bin, 'node'));
  symlinkSync(resolve('node_modules', npm, 'bin/npm-cli.js'), join(bin, 'npm'));
  writeFileSync(join(cwd, 'package.json'), '{}');
  // `npm test` hands down this folder's own settings.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache))/.test(name));
  const env = { ...Object.fromEntries(inherited), PATH: bin + delimiter + process.env.PATH };
  return async (program: string, ...args: string[]) => (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

test('the README and both tutorials install with the same flags', () => {
  expect(PAGES.map(flagsIn)).toEqual(PAGES.map(() => FLAGS.join(' ')));
});

// scripts/check-install.mjs does the same with the machine's own npm.
test.concurrent.for([
  [10, 'npm10', process.execPath],
  [12, 'npm', process.env.NEWEST_NODE],
] as const)(
  "the manual's line installs from git with npm %i",
  { timeout: 600_000 },
  async ([major, npm, node], context) => {
    expect(node, 'NEWEST_NODE must be the path of a Node that npm 12 runs on, as in .ci/run').toBeDefined();
    const run = newProject(context, npm, node);
    expect(Number.parseInt(await run('npm', '--version'), 10)).toBe(major);
    if (major === 12) await expect(run('npm', 'install', GIT_URL)).rejects.toThrow('EALLOWGIT');
    await run('npm', 'install', '--no-audit', ...FLAGS, GIT_URL);
    expect(await run('node', '-p', "require('vitalchart').createWorld().spawn('ada').view().states.life")).toBe(
      'alive\n',
    );
    expect(await run('npm', 'exec', '--no', 'vitalchart', 'rules', 'blank')).toContain('tick');
  },
);
