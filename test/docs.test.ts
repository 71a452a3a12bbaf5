import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import Ajv from 'ajv';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { COMMAND_TYPES } from '../machines/schema/command-table.js';
import { presetNames, resolveRules } from '../src/index.js';
import { awkwardRules } from './support/random-play.js';

const run = promisify(execFile);
const node = (args, options = {}) => run(process.execPath, args, { timeout: 100_000, ...options });
const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
  ...readdirSync('examples')
    .map((folder) => `examples/${folder}/README.md`)
    .filter((page) => existsSync(page)),
];
const blocks = pages.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(\w+)( no-run)?\n([\s\S]*?)^```/gm)].map(
    ([, language, noRun, code], index) => ({
      name: `${page.replace(/\W+/g, '-')}-${index + 1}`,
      language,
      runs: !noRun,
      code,
    }),
  ),
);
const samples = blocks.filter(({ language }) => language === 'ts');

describe('the TypeScript samples', { tags: 'slow' }, () => {
  let folder = '';
  let complaints = '';

  beforeAll(async () => {
    // Inside the package, so that `vitalchart` resolves to the build as it would for a user.
    mkdirSync('.scratch', { recursive: true });
    folder = resolve(mkdtempSync('.scratch/docs-'));
    for (const { name, code } of samples) writeFileSync(join(folder, `${name}.ts`), code);
    // The README's sample loads the rules that stand beside it.
    const rules = blocks.find(({ name, language }) => name.startsWith('README') && language === 'yaml').code;
    writeFileSync(join(folder, rules.match(/^# (\S+)/)[1]), rules);
    const compilerOptions = {
      strict: true,
      target: 'es2022',
      module: 'nodenext',
      types: ['node'],
      skipLibCheck: true,
      rootDir: '.',
    };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
    complaints = (await node(['node_modules/typescript/bin/tsc', '-p', folder]).catch((error) => error)).stdout;
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it('compile strictly', () => expect(complaints).toBe(''));

  it.each(samples.filter(({ runs }) => runs))(
    '$name runs, and prints what its comments say',
    async ({ name, code }) => {
      const { stdout, stderr } = await node([`${name}.js`], {
        cwd: folder,
        env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined },
      });
      expect(stderr).toBe('');
      const squeezed = (text) => text.replace(/\s+/g, '');
      for (const [, printed] of code.matchAll(/\/\/ → (.*)/g)) expect(squeezed(stdout)).toContain(squeezed(printed));
    },
  );
});

it.each(pages)('%s links only to files that exist', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});

it.each(pages)('%s links only to headings that exist', (page) => {
  const anchorsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)];
  const broken = links.filter(
    ([, file, anchor]) => !anchorsOf(file ? join(dirname(page), file) : page).includes(anchor),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

it('the README lists every page, and the mechanics page every command', () => {
  const readme = readFileSync('README.md', 'utf8');
  expect(pages.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
  const commands = readFileSync('docs/mechanics.md', 'utf8');
  expect(COMMAND_TYPES.filter((type) => !new RegExp(`\`${type}[ \`]`).test(commands))).toEqual([]);
});

it('the rules reference is up to date (npm run generate)', async () => {
  const { rulesReference } = await import('../scripts/rules-reference.mjs');
  expect(readFileSync('docs/rules-reference.md', 'utf8')).toBe(rulesReference());
});

describe('the JSON Schema', () => {
  const schema = JSON.parse(readFileSync('dist/rules.schema.json', 'utf8'));
  const accepts = new Ajv({ allowUnionTypes: true }).compile(schema);
  const documented = blocks
    .filter(({ language, code }) => language === 'yaml' && /^extends:/m.test(code))
    .map(({ code }) => parse(code));

  it('accepts the presets, and the rules in the docs, which also load', () => {
    expect(documented.length).toBeGreaterThan(0);
    for (const rules of [...presetNames.map((name) => resolveRules(name)), awkwardRules, ...documented]) {
      expect(accepts(rules), JSON.stringify(accepts.errors)).toBe(true);
      expect(resolveRules(rules).extends).toBeNull();
    }
  });

  it.each([
    { stamnia: {} },
    { extends: 'horor' },
    { tick: 'soon' },
    { needs: { '1st': {} } },
    { effects: { a: { blocks: ['slep'] } } },
  ])('refuses %j', (rules) => expect(accepts(rules)).toBe(false));

  it('describes every setting', () => {
    const undescribed = (part, path) => [
      ...Object.entries(part.properties ?? {}).flatMap(([key, field]) => [
        ...(field.description ? [] : [`${path}.${key}`]),
        ...undescribed(field, `${path}.${key}`),
      ]),
      ...[part.items, part.additionalProperties].filter(Boolean).flatMap((inner) => undescribed(inner, path)),
    ];
    expect(undescribed(schema, '')).toEqual([]);
  });
});
