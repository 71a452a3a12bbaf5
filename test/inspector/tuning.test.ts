import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { completionsAt } from '../../inspector/page/rules/completion.js';
import { readRulesText, textOf } from '../../inspector/rules-text.js';
import { Tuner } from '../../inspector/tuner.js';
import { loadRules } from '../../src/files/rules-file.js';
import { createWorld, presetNames } from '../../src/index.js';
import { scratchFile } from '../support/scratch.js';

describe('rules as text', () => {
  test.each(presetNames)('%s, changed, reads back to the same rules', (name) => {
    const { rules } = createWorld({ rules: { extends: name, flags: ['on', 'null'], stress: null, tick: 50 } });
    expect(readRulesText(textOf(rules)).rules).toEqual(rules);
  });

  test.for([
    'extends: horror\nstamina: { max: "80" }',
    '{"extends": "tiles"}',
    'effects:\n  a: &slow { speed: 0.5 }\n  b: { <<: *slow, duration: 3s }',
    '%YAML 1.1\n---\nregions: { lamp: { initial: off, states: { off: {}, on: {} } } }',
  ])('the editor and loadRules read %j alike', (text, context) => {
    const file = scratchFile(context, 'rules.yaml');
    writeFileSync(file, text);
    expect(readRulesText(text).rules).toEqual(loadRules(file));
  });

  test.for([
    ['stamina:\n  mx: 5', 'mx', 'max'],
    ['stamina: { max: -1 }', 'max', 'must be'],
    ['flags: [fine, not fine]', 'not fine', 'flags.1'],
    ['extends: rolplay', 'extends', 'roleplay'],
    ['stress:\ntick: 50', 'stress', 'has no value'],
    ['effects: { a: { speed: 0,8 } }', '0,8', 'decimal comma'],
    ['tick: 50\ntick: 60', 'tick', 'duplicate key'],
    ['tick: !odd 50', '!odd', 'not valid YAML'],
    ['stamina:\n\tmax: 5', '\t', 'spaces, not tabs'],
    ['tick: *nothing', '*nothing', 'no anchor'],
    ['a: &a [*a]', '*a', 'inside its own anchor'],
    ['__proto__: { tick: 5 }', '__proto__', 'must start with a letter'],
    ['roleplay', 'roleplay', 'Expected settings'],
    ['', '', 'Expected settings'],
  ])('both refuse %j, and the editor points at %j', ([text, marked, cause], context) => {
    const { from, to, message } = readRulesText(text).problem;
    expect([text.slice(from, to), message]).toEqual([marked, expect.stringContaining(cause)]);
    const file = scratchFile(context, 'rules.yaml');
    writeFileSync(file, text);
    expect(() => loadRules(file)).toThrow(cause === 'Expected settings' ? undefined : message);
  });

  test('deep nesting and aliases that multiply are problems, not crashes', () => {
    const aliases = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    expect(readRulesText('['.repeat(50_000)).problem.message).toContain('limit of 64');
    expect(readRulesText(['a0: &a0 [x]', ...aliases].join('\n')).problem.message).toContain('Excessive alias count');
  });
});

test("undo goes back through the pages' changes, and no further than the host's last", () => {
  const world = createWorld();
  const tuner = new Tuner(world);
  for (const tick of [50, 25]) tuner.apply(`tick: ${tick}`);
  expect(tuner.apply('tick: 0').message).toContain('tick');
  expect([world.rules.tick, tuner.tuning.undos]).toEqual([25, 2]);
  tuner.undo();
  expect([world.rules.tick, tuner.tuning.text]).toEqual([50, 'tick: 50']);
  world.retune('horror');
  expect(() => tuner.undo()).toThrow('no change of rules to undo');
  expect(tuner.tuning).toMatchObject({ text: 'extends: horror\n', undos: 0 });
});

describe("the editor's text", () => {
  test.for([
    ['prison.yaml', '# Ours\nextends: roleplay\ncustody: { sentence: 2m } # long enough\n'],
    ['prison.jsonc', '// Ours\n{ "extends": "roleplay", "custody": { "sentence": "2m" } }\n'],
  ])('is that of the file %s, before and after an undo', ([fileName, text], context) => {
    const file = scratchFile(context, fileName);
    writeFileSync(file, text);
    const world = createWorld({ rules: loadRules(file) });
    const tuner = new Tuner(world);
    expect(tuner.tuning).toMatchObject({ text, fileName });
    expect([tuner.apply(text.replace('2m', '3m')), world.rules.custody.sentence]).toEqual([undefined, 180_000]);
    tuner.undo();
    expect(tuner.tuning.text).toBe(text);
    writeFileSync(file, text.replace('Ours', 'Saved again'));
    world.retune(loadRules(file));
    expect(tuner.tuning.text).toContain('Saved again');
  });

  test('may extend the file that it did, and no other', (context) => {
    const file = scratchFile(context, 'top.yaml');
    for (const name of ['base.yaml', 'other.yaml']) writeFileSync(join(dirname(file), name), 'health: { max: 70 }');
    writeFileSync(file, 'extends: base.yaml\ntick: 50');
    const world = createWorld({ rules: loadRules(file) });
    const tuner = new Tuner(world);
    for (const tick of [25, 20]) expect(tuner.apply(`extends: base.yaml\ntick: ${tick}`)).toBeUndefined();
    expect([world.rules.tick, world.rules.health.max]).toEqual([20, 70]);
    expect(tuner.apply('extends: other.yaml').message).toContain('a preset or base.yaml');
  });

  test('has units on the durations of rules that came from no file', () => {
    const { rules } = createWorld({ rules: { extends: 'roleplay', custody: { sentence: 120_000 } } });
    expect(textOf(rules)).toBe('extends: roleplay\ncustody:\n  sentence: 2m\n');
  });
});

describe('completion', () => {
  const schema = JSON.parse(readFileSync('dist/rules.schema.json', 'utf8'));
  const labels = (before, root = schema) => completionsAt(root, before).options.map(({ label }) => label);

  test.each([
    ['', 'stamina'],
    ['stamina:\n  max: 5\nex', 'extends'],
    ['extends: ', 'roleplay'],
    ['stamina:\n  max: 5\n  ', 'recovery'],
    ['stamina:\n  recovery:\n    perSecond: 1\n\n  # why\n  m', 'max'],
    ['stamina: { ', 'recovery'],
    ['stamina: {\n  max: 5,\n  re', 'recovery'],
    ['needs:\n  "rads":\n    bands: { sick: { atLeast: 50, le', 'leaveBelow'],
    ['needs:\n  rads:\n    rates:\n      - ', 'perSecond'],
    ['needs:\n  rads:\n    rates:\n    - when: [tied]\n      p', 'perSecond'],
    ['needs:\n  rads:\n    rates: [{ perSecond: 1 }, { w', 'when'],
    ['effects:\n  drunk:\n    blocks: [act, ', 'sleep'],
    ['effects:\n  drunk:\n    blocks:\n      - sl', 'sleep'],
    ['effects:\n  drunk:\n    blocks: [act,\n      sl', 'sleep'],
    ['stamina: { hud: ', 'always'],
  ])('after %j it offers %s', (before, label) => expect(labels(before)).toContain(label));

  test.each(['# sta', 'needs:\n  ', 'nothing:\n  ', 'constructor:\n  ', 'tick: '])(
    'after %j it offers nothing',
    (before) => expect(labels(before)).toEqual([]),
  );

  test('it offers values inside a map inside a list, none of them closed', () => {
    const root = { properties: { rates: { items: { properties: { on: { type: 'boolean' } } } } } };
    expect(labels('rates: [{ on: ', root)).toEqual(['true', 'false']);
  });

  test('it follows references and choices, so a schema may grow', () => {
    const node = { anyOf: [{ const: 'leaf' }, { properties: { next: { $ref: '#/definitions/node' } } }] };
    const root = { $ref: '#/definitions/node', definitions: { node } };
    expect([labels('next:\n  next:\n    ', root), labels('next: ', root)]).toEqual([['next'], ['leaf']]);
  });
});
