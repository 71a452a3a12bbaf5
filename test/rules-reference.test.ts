// Reads docs/rules-reference.md as a person would, following its links, and compares that with the rules themselves.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { resolveRules } from '../src/index.js';

const page = readFileSync('docs/rules-reference.md', 'utf8');
const schema = JSON.parse(readFileSync('dist/rules.schema.json', 'utf8'));

const rowsOf = (table) =>
  table
    .trim()
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()))
    .map(([, name, ...cells]) => [name.replaceAll('`', ''), ...cells]);

const parts = page.split(/^(?=#)/m).map((text) => ({
  isShape: text.startsWith('### '),
  anchor: /^#+ (.*)/.exec(text)[1].toLowerCase().replaceAll(' ', '-'),
  tables: (text.match(/(^\|.*\n)+/gm) ?? []).map(rowsOf),
}));

/** The settings that a row gives: its own, and those of each shape that it links to. */
function expand([path, type, fallback, meaning]) {
  const anchors = [...type.matchAll(/\(#(.+?)\)/g)].map(([, anchor]) => anchor).filter((each) => each !== 'reaction');
  const inherited = anchors.flatMap((anchor) => {
    const [keys, defaults] = parts.find((part) => part.anchor === anchor).tables;
    const defaultOf = (key) => defaults.find(([use]) => use === path)?.[defaults[0].indexOf(`\`${key}\``)] ?? '';
    return keys
      .slice(2)
      .map(([key, , given, about]) => [`${path}.${key}`, given === 'see below' ? defaultOf(key) : given, about]);
  });
  return [[path, fallback, meaning], ...inherited];
}

const listed = parts
  .filter(({ isShape }) => !isShape)
  .flatMap(({ tables }) => tables[0]?.slice(2).flatMap(expand) ?? []);

function described(part, path) {
  const isReaction = part.properties?.else !== undefined;
  if (isReaction) return [];
  return [
    ...Object.entries(part.properties ?? {}).flatMap(([key, field]) => {
      const inner = path ? `${path}.${key}` : key;
      return [[inner, field.description], ...described(field, inner)];
    }),
    ...(part.items ? described(part.items, `${path}[]`) : []),
    ...(part.additionalProperties ? described(part.additionalProperties, `${path}.NAME`) : []),
  ];
}

it('gives every setting of the schema once, with its meaning, and no other', () => {
  const expected = described(schema, '').filter(([path]) => path !== '$schema' && path !== 'extends');
  const found = listed.filter(([path]) => !path.endsWith('.NAME')).map(([path, , meaning]) => [path, meaning]);
  expect(found.sort()).toEqual(expected.sort());
});

it("gives the default preset's value of every number, duration and switch", () => {
  const preset = resolveRules('default');
  const units = { ms: 1, s: 1000, m: 60_000 };
  const read = (cell) => {
    const [, amount, unit] = /^`([\d.]+)(ms|s|m)`$/.exec(cell) ?? [];
    return unit ? amount * units[unit] : parse(cell.replaceAll('`', ''));
  };
  const values = listed
    .map(([path, cell]) => [path, cell, path.split('.').reduce((value, key) => value?.[key], preset)])
    .filter(([, , value]) => typeof value === 'number' || typeof value === 'boolean');
  expect(values.length).toBeGreaterThan(100);
  expect(values.map(([path, cell]) => [path, read(cell)])).toEqual(values.map(([path, , value]) => [path, value]));
});

it('spells out a shape that repeats only once', () => {
  for (const meaning of ['Multiplies speed.', 'How loud the gait is.', 'Applies under this value.'])
    expect(page.split(meaning)).toHaveLength(2);
});
