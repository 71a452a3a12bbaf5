import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { readDataFile } from '../../../src/files/data-file.js';

const folder = mkdtempSync(join(tmpdir(), 'vitalchart-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(name, content) {
  writeFileSync(join(folder, name), content);
  return readDataFile(join(folder, name));
}

const VALUE = { name: 'Zoë', slow: { speed: 0.5, on: true }, list: [1, null] };
const CLEAN = {
  'a.yaml': 'name: Zoë\nslow:\n  speed: 0.5\n  on: true\nlist: [1, null]\n',
  'a.json': '{ "name": "Zoë",\n"slow": {\n"speed": 0.5,\n"on": true },\n"list": [1, null] }\n',
};
const SAVED = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'UTF-16 LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

describe.each(Object.entries(CLEAN))('%s', (name, text) => {
  test.each(Object.entries(SAVED))('saved with %s reads the same, line numbers too', (_, save) => {
    const data = read(name, save(text));
    expect(data.value).toEqual(VALUE);
    expect(data.locate(['slow', 'speed']).line).toBe(3);
  });

  test('is recognised without its extension', () => {
    expect(read('piped', name === 'a.json' ? `// note\n${text}` : text).value).toEqual(VALUE);
  });
});

test('JSON may have comments and trailing commas', () => {
  expect(read('a.json', '// a\n{ "a": [1, /* b */ 2,], }').value).toEqual({ a: [1, 2] });
});

test('a file may be named by a URL', () => {
  expect(readDataFile(pathToFileURL(read('a b.yaml', 'a: 1').file)).value).toEqual({ a: 1 });
});

test('aliases and merge keys are resolved, and a key of its own wins', () => {
  const { value } = read('a.yaml', 'a: &a { x: 1, y: 2 }\nb: { y: 3, <<: *a }\nc: *a\n');
  expect(value).toEqual({ a: { x: 1, y: 2 }, b: { x: 1, y: 3 }, c: { x: 1, y: 2 } });
});

test('merged keys follow those of the map itself, and are located where they were written', () => {
  const data = read('a.yaml', 'a: &a\n  x: 1\nb: { <<: [*a], y: 3 }\nc: *a\n');
  expect(Object.keys(data.value.b)).toEqual(['y', 'x']);
  expect([data.has(['b', 'x']), data.locate(['b', 'x']).line, data.locate(['c', 'x']).line]).toEqual([true, 2, 2]);
});

test('an anchor may be used thousands of times', () => {
  expect(read('a.yaml', `a: &a { x: 1 }\nb: [${'*a, '.repeat(2000)}]`).value.b).toHaveLength(2000);
});

test('document markers and a YAML 1.1 directive change nothing', () => {
  expect(read('a.yaml', '%YAML 1.1\n---\non: no\n...\n---\n').value).toEqual({ on: 'no' });
});

test.each(['a.yaml', 'a.json'])('__proto__ is an ordinary key in %s', (name) => {
  expect(Object.entries(read(name, '{ "__proto__": { "a": 1 } }').value)).toEqual([['__proto__', { a: 1 }]]);
});

test('a legacy encoding is tolerated in a comment, and refused in a value', () => {
  expect(read('a.yaml', Buffer.from('# café\na: 1', 'latin1')).value).toEqual({ a: 1 });
  expect(() => read('a.yaml', Buffer.from('a: 1\nb: café', 'latin1'))).toThrow(/a\.yaml:2:1: .*save the file as UTF-8/);
});

const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n');
const nested = (inner) => `${'['.repeat(40)}${inner}${']'.repeat(40)}`;

test.each([
  ['a duplicate key', 'a.yaml', 'a: 1\nb: 2\na: 3', /:3:1: duplicate key "a", first given on line 1/],
  ['a duplicate key', 'a.json', '{"a": 1,\n"a": 3}', /:2:1: duplicate key "a", first given on line 1/],
  ['a decimal comma', 'a.yaml', 'a: 1\nb: { speed: 0,8 }', /:2:13: "0,8" has a decimal comma; write 0\.8$/],
  ['a decimal comma in a duration', 'a.yaml', '{ at: 1,5 s, b: 1 }', /:1:7: .*write 1\.5 s$/],
  ['a comma that may group thousands', 'a.yaml', '{ at: 1,500 }', /write 1\.500 or 1500$/],
  ['a decimal comma', 'a.json', '{\n"speed": -0,05 }', /:2:\d+: "-0,05" has a decimal comma; write -0\.05$/],
  ['no space after a colon', 'a.yaml', '{ at:5 }', /:1:3: .*put a space after the colon/],
  ['a key left without a value', 'a.yaml', 'a: 1\nneeds:\n  # hunger: {}\n', /:2:1: "needs" has no value/],
  ['tabs', 'a.yaml', 'a:\n\tb: 1', /:2:1: .*spaces, not tabs/],
  ['no-break spaces', 'a.yaml', 'a: 1\n\u00a0\u00a0b: 1', /:2:1: .*no-break/],
  ['a no-break space after a key', 'a.yaml', 'a:\u00a01\nb: 2', /:1:3: .*no-break/],
  ['a code fence', 'a.yaml', '```yaml\na: 1\n```', /:1:1: .*code fence/],
  ['NaN', 'a.json', '{"a": NaN}', /:1:7: a number must be finite/],
  ['a bare point', 'a.json', '{"a": .5}', /:1:7: .*digit before/],
  ['a missing comma', 'a.json', '{"a": 1\n"b": 2}', /:2:1: a comma is missing/],
  ['single quotes', 'a.json', "{'a': 1}", /:1:2: .*double quotes/],
  ['a cut-off file', 'a.json', '{"a": [1', /closing \] is missing/],
  ['infinity', 'a.yaml', 'a: .inf', /:1:1: a number must be finite/],
  ['infinity', 'a.json', '{"a": 1e999}', /:1:2: a number must be finite/],
  ['a foreign tag', 'a.yaml', 'a: !!binary aGk=', /:1:4: .*tag/],
  ['two documents', 'a.yaml', 'a: 1\n---\nb: 2', /:2:1: a second document/],
  ['a list as a key', 'a.yaml', '[a]: 1', /a key must be plain text/],
  ['merging a number', 'a.yaml', '<<: 1', /merges a map/],
  ['an unknown alias', 'a.yaml', 'a: *b', /:1:4: .*no anchor/],
  ['a circular alias', 'a.yaml', 'a: &a [*a]', /inside its own anchor/],
  ['aliases that multiply', 'a.yaml', `a0: &a0 x\n${doubling}`, /Excessive alias count/],
  ['aliases that nest', 'a.yaml', `a: &a ${nested(1)}\nb: ${nested('*a')}`, /:1:\d+: .*limit of 64/],
  ['deep nesting', 'a.yaml', '['.repeat(100_000), /limit of 64/],
  ['deep block nesting', 'a.yaml', '- '.repeat(100_000), /limit of 64/],
  ['deep nesting', 'a.json', '['.repeat(100_000), /limit of 64/],
  ['too many bytes', 'a.yaml', '#'.repeat(8 * 1024 * 1024 + 1), /a\.yaml: .*limit of 8 MiB/],
  ['too many bytes of YAML', 'a.yaml', '#'.repeat(4 * 1024 * 1024 + 1), /limit of 4 MiB for YAML/],
  ['too many values', 'a.json', `[${'1,'.repeat(1_000_000)}]`, /limit of 1000000 values/],
  ['nothing', 'a.json', ' \n', /a\.json: the file is empty$/],
  ['comments alone', 'a.yaml', '# a\n', /empty but for comments/],
  ['binary data', 'a.yaml', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), /binary file/],
  ['UTF-32', 'a.yaml', Buffer.from('fffe000061000000', 'hex'), /another encoding; save it as UTF-8/],
  ['UTF-16 with no mark', 'a.yaml', Buffer.from('a: 1', 'utf16le'), /another encoding; save it as UTF-8/],
])('%s in %s is refused with its place and cause', (_, name, content, message) => {
  expect(() => read(name, content)).toThrow(message);
});

test.each(['a.yaml', 'a.json'])('nesting up to the limit is read in %s', (name) => {
  const text = `${'['.repeat(64)}1${']'.repeat(64)}`;
  expect(read(name, text).value).toEqual(JSON.parse(text));
});

test('a folder and a missing file are named as such', () => {
  expect(() => readDataFile(folder)).toThrow(`${folder}: this is a folder, not a file`);
  expect(() => readDataFile(join(folder, 'gone.yaml'))).toThrow(/gone\.yaml: no such file/);
});
