import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { parse } from 'yaml';
import { resolveSettings } from '../../machines/rules/resolve.js';
import { namesOf } from '../../machines/schema/rule-names.js';
import { presetNames, resolveRules } from '../../src/index.js';
import { awkwardRules } from '../support/random-play.js';

const read = (file) => readFileSync(file, 'utf8');
const blocksOf = (file, language) =>
  [...read(file).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, code]) => code);
const filesIn = (folder, ending) =>
  readdirSync(folder)
    .filter((file) => file.endsWith(ending))
    .map((file) => join(folder, file));
const cli = (...args) => [process.execPath, ['dist/src/cli/main.js', ...args], { encoding: 'utf8' }] as const;

const own = { initial: 'a', states: { a: { tags: ['mine'] }, b: {} } };
const rulesets = [
  ...[...presetNames, null].map((name) => ({ extends: name })),
  ...presetNames.map((name) => resolveRules(name)),
  ...[
    ...filesIn('docs', '.md').flatMap((page) => blocksOf(page, 'yaml')),
    ...filesIn('examples/rules', '.yaml').map(read),
  ]
    .filter((text) => /^extends: \w+\s/m.test(text))
    .map((text) => parse(text)),
  awkwardRules,
  {},
  { needs: null, effects: null, actions: null, damage: { kinds: { fear: null, acid: {} } } },
  { extends: 'roleplay', needs: { hunger: { bands: { low: null, empty: { tags: ['famished'] } } }, thirst: {} } },
  { needs: { hunger: { bands: null }, thirst: { bands: { empty: { tags: null } } } }, flags: null },
  { extends: 'blank', stress: {}, stamina: { low: { tags: ['puffed'] } }, bonds: {} },
  { stress: { hallucinations: null, tiers: { uneasy: { tags: ['jumpy'] } } } },
  { extends: 'horror', life: null, hiding: null, custody: null },
  { stress: { tiers: { uneasy: { tags: ['lost'] } } }, needs: { stress: {}, battery: {} }, regions: { bonds: own } },
  { activities: { eat: { tags: ['chewing'], target: null }, carry: { target: { tags: ['borne'] } }, gone: null } },
  { activities: { gone: null }, regions: { activity: own } },
  { regions: { hunger: own, perception: own } },
  { stamina: null, needs: { stamina: { bands: { gone: { atMost: 0 } } } } },
  { effects: { tags: { onEnter: [{ type: 'damage', amount: 1, tags: ['notGranted'] }] } }, stats: { tags: 1 } },
];

/** Compiles only if the types give just the names that the engine finds in the same rules. */
function sameNames(rules) {
  const lines = Object.entries(namesOf(resolveSettings(rules))).flatMap(([kind, names]) => {
    const [typed, found] = [`NamesOf<typeof rules>['${kind}']`, names.map((it) => `'${it}'`).join(' | ') || 'never'];
    return [`none<Exclude<${typed}, ${found}>>();`, `none<Exclude<${found}, ${typed}>>();`];
  });
  return `import { createWorld, defineRules, type NamesOf, type World } from 'vitalchart';
declare function none<_ extends never>(): void;
export const rules = defineRules(${JSON.stringify(rules)});
export const world: World = createWorld({ rules, strict: true });
${lines.join('\n')}`;
}

let folder = '';
let complaints: string[] = [];
const about = (start) => complaints.filter((it) => it.startsWith(start));

beforeAll(() => {
  mkdirSync('.scratch', { recursive: true });
  folder = resolve(mkdtempSync('.scratch/types-'));
  const write = (file, text) => writeFileSync(join(folder, file), text);
  // Installed as a user has it, since a type that a user exports may name only what the package exports.
  for (const part of ['dist', 'package.json'])
    cpSync(part, join(folder, 'node_modules/vitalchart', part), {
      recursive: true,
      filter: (it) => !it.endsWith('.js'),
    });
  cpSync('test/types/programs', folder, { recursive: true });
  write('mountain.ts', execFileSync(...cli('rules', 'examples/rules/mountain.yaml', '--types')));
  for (const [index, rules] of rulesets.entries()) write(`names-${index}.ts`, sameNames(rules));
  const released = ['', '-0.2.0'].flatMap((version) => blocksOf(`test/fixtures/release-samples${version}.md`, 'ts'));
  for (const [index, code] of released.entries()) write(`release-${index}.ts`, code);
  write('package.json', '{ "type": "module" }');
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: 'nodenext',
    types: ['node'],
    skipLibCheck: true,
    declaration: true,
    outDir: 'out',
  };
  write('tsconfig.json', JSON.stringify({ compilerOptions }));
  const tsc = resolve('node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: 'utf8' });
  complaints = stdout.split(/\n(?! )/).filter(Boolean);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const typos = read('test/types/programs/typos.ts')
  .split('\n')
  .flatMap((code, index) => {
    const word = /; \/\/ (\S+)$/.exec(code)?.[1];
    return word ? { code, word, place: `typos.ts(${index + 1},` } : [];
  });

it.each(typos)('does not compile: $code', ({ word, place }) => expect(about(place).join()).toContain(word));

it('the types have the names that the engine has, for every preset and every way to change one', () => {
  expect(about('names-')).toEqual([]);
});

it('the samples of each release, and programs without strict, still compile', () => {
  expect(readdirSync(join(folder, 'out'))).toContain('release-58.js');
  expect([...about('release-'), ...about('loose.ts')]).toEqual([]);
});

it('sound programs compile, and a strict world goes wherever a world does', () => {
  const others = ['names-', 'release-', 'loose.ts', ...typos.map(({ place }) => place)];
  expect(complaints.filter((it) => !others.some((start) => it.startsWith(start)))).toEqual([]);
});

it.each([['--json'], ['--diff', 'horror']])('--types does not go with %s', (...flags) => {
  const { status, stdout, stderr } = spawnSync(...cli('rules', 'roleplay', '--types', ...flags));
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(`cannot be used with option '${flags[0]}`);
});
