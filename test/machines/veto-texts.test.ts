import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { compileRules, resolveSettings } from '../../machines/rules/resolve.js';
import { createWorld, englishCues, englishVetoes, presetNames, type Veto, vetoText } from '../../src/index.js';

/** English without the texts that stand for any reason. */
const exact = {
  ...Object.fromEntries(Object.entries(englishVetoes).filter(([key]) => !key.endsWith('*'))),
  refused: 'missing',
};
const withoutText = (vetoes: Veto[]) => vetoes.filter((veto) => vetoText(veto, exact) === 'missing');

test('every state, flag, timer and effect of a preset has words, and so has each plain tag on either side', () => {
  const vetoes = presetNames.flatMap((preset) => {
    const { regions, flags, timers, settings } = compileRules(resolveSettings(preset));
    const states = regions.flatMap((region) => [...region.states.values()]);
    const tags = [
      ...states.flatMap(({ tags }) => tags.filter((tag) => !tag.includes('.'))),
      ...[...timers.values()].flatMap(({ tag }) => tag ?? []),
      ...flags,
      ...Object.entries(settings.effects).flatMap(([name, { tags = [] }]) => [name, ...tags]),
    ];
    const ofEitherSide = tags.flatMap((reason) => ['any', 'target'].map((source) => ({ source, reason })));
    return [...states.map(({ veto }) => veto), ...ofEitherSide];
  });
  expect(vetoes).toContainEqual({ source: 'hunger', reason: 'empty' });
  expect(withoutText(vetoes)).toEqual([]);
});

test('every reason that is written in the code has words', () => {
  const code = ['machines', 'actors', 'src/server', 'src/client']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  const forms = [
    /\b(?:veto|refusal)\((?:'(\w+)'|[\w.]+), '(\w+)'\)/g,
    /\{ source(?:: '(\w+)'|: [\w.]+)?, reason: '(\w+)' \}/g,
  ];
  const written = forms.flatMap((form) =>
    [...code.matchAll(form)].map(([, source = 'any', reason]) => ({ source, reason })),
  );
  expect(written.map(({ reason }) => reason)).toEqual(
    expect.arrayContaining(['notTied', 'cooldown', 'limit', 'error']),
  );
  // These reach their veto through a variable.
  const others = ['request invalid', 'mirror offline', 'mirror unanswered', 'plugin vetoed', 'hunger lacking'];
  others.push('custody notArrested');
  for (const reason of ['unmet', 'noTarget', 'busy']) others.push(`any ${reason}`, `target ${reason}`);
  const passedOn = others.map((it) => it.split(' ')).map(([source, reason]) => ({ source, reason }));
  expect(withoutText([...written, ...passedOn])).toEqual([]);
});

test('a refused player is told each cause', () => {
  const ada = createWorld().spawn('ada');
  ada.send({ type: 'arrest' });
  ada.send({ type: 'knockOut' });
  const { vetoes } = ada.request({ type: 'act', action: 'attack' });
  expect(vetoes.map((veto) => vetoText(veto))).toEqual(['You are knocked out.', 'You are under arrest.']);
});

test.each([
  ['target', 'dead', 'They are dead.'],
  ['target', 'hunger.empty', 'They are starving.'],
  ['target', 'tired', 'That cannot be done to them now: tired.'],
  ['request', 'busy', 'Try again in a moment.'],
  ['effect', 'pepperSpray', 'You are affected by pepper spray.'],
  ['guard', 'maySleep', 'You cannot do that now.'],
  ['bag', 'full', 'You cannot do that now: full.'],
  ['jobs', 'onDuty', 'You cannot do that now: on duty.'],
  ['jobs', 'NO_LICENCE', 'You cannot do that now: no licence.'],
  ['doors', 'Ask McCoy for $& {source}.', 'You cannot do that now: Ask McCoy for $& {source}.'],
  ['__proto__', 'constructor', 'You cannot do that now: constructor.'],
])('from %s, %s is "%s"', (source, reason, text) => expect(vetoText({ source, reason })).toBe(text));

test('in your own catalogue the most specific key wins, and English fills its gaps', () => {
  const keys = ['refused.bonds.tied', 'refused.tied', 'refused.bonds.*', 'refused'];
  const from = (index) => Object.fromEntries(keys.slice(index).map((key) => [key, `${key} {source}`]));
  const texts = [0, 1, 2, 3, 4].map((index) => vetoText({ source: 'bonds', reason: 'tied' }, from(index)));
  expect(texts).toEqual([...keys.map((key) => `${key} bonds`), 'You are tied up.']);
});

test('cues and vetoes share no key', () => {
  expect(Object.keys(englishVetoes).filter((key) => key in englishCues)).toEqual([]);
});

test("the client's bundle has the words, and no zod", async () => {
  const lib = { entry: 'src/client/index.ts', formats: ['es'] };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
  expect(output[0].exports).toEqual(expect.arrayContaining(['vetoText', 'englishVetoes']));
  const packages = output[0].moduleIds.flatMap((id) => /node_modules\/([^/]+)/.exec(id)?.[1] ?? []);
  expect(new Set(packages)).toEqual(new Set(['rxjs', 'tslib', 'xstate']));
});
