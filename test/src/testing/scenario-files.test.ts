import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { createWorld, resolveRules, VitalchartError } from '../../../src/index.js';
import { loadRules } from '../../../src/server/index.js';
import { FileError, loadScenario, playScenario } from '../../../src/testing/index.js';

const folder = mkdtempSync(join(tmpdir(), 'vitalchart-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const EXAMPLES = readdirSync('examples/scenarios').map((name) => `examples/scenarios/${name}`);
const MOUNTAIN = readFileSync('examples/rules/mountain.yaml', 'utf8');

test.each(EXAMPLES)('%s passes its checks', (example) => {
  const { failures, checks } = playScenario(loadScenario(example));
  expect(failures).toEqual([]);
  expect(checks).toBeGreaterThan(0);
});

describe('rules files', () => {
  test('quoted numbers and spelt-out durations give the same rules as clean ones', () => {
    const saved = file('a.json', '\ufeff{ // mine\r\n"effects": { "a": { "speed": "0.5", "duration": "1.5 S", }, }, }');
    expect(loadRules(saved)).toEqual(resolveRules({ effects: { a: { speed: 0.5, duration: 1500 } } }));
  });

  test.each([
    ['stamina:\n  recovery:\n    perSecnd: 2', 3, /did you mean "perSecond"/],
    ['effects:\n  a:\n    speed: 0,8', 3, /effects\.a\.speed: "0,8" has a decimal comma; write 0\.8/],
    ['flags: [a]\neffects:\n  a: { duration: "1,5 s" }', 3, /write 1\.5 s/],
    ['needs:\n  hunger:\n    every: 0', 3, /above 0/],
    ['needs:\n  hunger:\n    pausedWhen:\n      - tied\n      - arested', 5, /did you mean "arrested"/],
    ['flags: []\nregions:\n  rope:\n    states: { a: {} }', 3, /initial: is required/],
    ['# mine\nroleplay', 2, /expected settings/],
    ['rules: roleplay\nsteps: []', 2, /this is a scenario/],
  ])('%j is refused at line %i', (text, line, message) => {
    const attempt = () => loadRules(file('bad.yaml', text));
    expect(attempt).toThrow(VitalchartError);
    expect(attempt).toThrow(message);
    expect(attempt).toThrow(expect.objectContaining({ file: join(folder, 'bad.yaml'), line }));
  });
});

describe('scenario files', () => {
  test("rules and profiles are found from the scenario's folder, with either slash", () => {
    file('game/rules/big.yaml', 'health: { max: 300 }');
    const text = 'rules: ../rules/big.yaml\nprofiles: { p: ..\\rules\\big.yaml }\nsteps: [{}]';
    const big = { health: { max: 300 } };
    expect(loadScenario(file('game/tests/s.yaml', text))).toMatchObject({ rules: big, profiles: { p: big } });
  });

  test('a fault in the rules file is reported in that file, and a missing one where it is named', () => {
    file('faulty.yaml', 'flags: []\n\ntick: 0');
    expect(() => loadScenario(file('s.yaml', 'steps: [{}]\nrules: faulty.yaml'))).toThrow(/faulty\.yaml:3:1: /);
    expect(() => loadScenario(file('s.yaml', 'steps: [{}]\nrules: gone.yaml'))).toThrow(/s\.yaml:2:1: .*no such file/);
  });

  test.each([
    ['steps: [{}]\nrules:\n  tick: 0', /:3:3: .*rules\.tick/],
    ['steps:\n  - expect:\n      speed.now: 1,5', /:3:7: .*decimal comma/],
    ['steps:\n  - { at: 1s, expect: { speed.now: 1,5 } }', /:2:36: .*decimal comma/],
    ['extends: roleplay', /this is a rules file/],
    ['- at: 0', /expected a map with `steps`/],
  ])('%j is refused with its line', (text, message) => {
    expect(() => loadScenario(file('s.yaml', text))).toThrow(message);
  });
});

describe('any file either works or is refused with a FileError', { tags: 'slow' }, () => {
  const scenarios = EXAMPLES.map((name) => readFileSync(name, 'utf8').replace('../rules/', ''));
  file('mountain.yaml', MOUNTAIN);
  const USES = {
    rules: (path) => {
      const world = createWorld({ rules: loadRules(path) });
      const errors = [];
      world.errors$.subscribe((error) => errors.push(error));
      world.spawn('ada').send({ type: 'flag', name: 'vehicle', on: true });
      world.advance(60_000);
      expect(errors).toEqual([]);
    },
    // Once a scenario has loaded, playing it must not throw.
    scenario: (path) =>
      expect(playScenario(loadScenario(path)).failures.filter(({ check }) => check === 'error')).toEqual([]),
  };

  /** Gives how many of the files worked, so that a test can show that it reached both outcomes. */
  function tryAll(kind, contents, numRuns) {
    let worked = 0;
    const property = fc.property(contents, fc.constantFrom('yaml', 'yaml', 'json', 'txt'), (content, extension) => {
      try {
        USES[kind](file(`fuzz.${extension}`, content));
        worked++;
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        expect(error.message).toMatch(/^\S.*: \S/);
        expect(error.message).not.toMatch(/\[object Object\]|Invalid input/);
        expect(error.message.length).toBeLessThan(1000);
      }
    });
    fc.assert(property, { seed: 11, numRuns });
    return worked;
  }

  const splinter = fc.constantFrom(
    ...',:{}[]"\'#&*!|>-?%\t\n\\0',
    '',
    '<<: ',
    '1e999',
    '__proto__',
    '\u001b',
    '---\n',
    '/*',
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), splinter), { minLength: 1, maxLength: 3 });
  const edited = (text, list) =>
    list.reduce(
      (now, [at, cut, put]) => now.slice(0, at % now.length) + put + now.slice((at % now.length) + cut),
      text,
    );

  const odd = fc.oneof(
    fc.constantFrom(null, 0, -1, 0.5, 1e300, '', '5', '1,5', 'constructor', '__proto__', true, [], {}, [[]], {
      toString: 1,
    }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  function replaced(text, pick, value) {
    const root = parse(text);
    const slots = [];
    const visit = (node) => {
      for (const key of node && typeof node === 'object' ? Object.keys(node) : []) {
        slots.push([node, key]);
        visit(node[key]);
      }
    };
    visit(root);
    const [node, key] = slots[pick % slots.length];
    node[key] = value;
    return pick % 2 ? JSON.stringify(root) : stringify(root);
  }

  describe.each([
    ['rules', [MOUNTAIN]],
    ['scenario', scenarios],
  ])('%s', (kind, texts) => {
    const source = fc.constantFrom(...texts);

    test('random bytes and random data', () => {
      const noise = fc.oneof(fc.uint8Array({ maxLength: 60 }), fc.string({ unit: splinter }), fc.json());
      expect(tryAll(kind, noise, 200)).toBeLessThan(200);
    });

    test('an example with slips of the keyboard', () => {
      expect(
        tryAll(
          kind,
          fc.tuple(source, edits).map(([text, list]) => edited(text, list)),
          150,
        ),
      ).toBeGreaterThan(0);
    });

    test('an example with one value replaced', () => {
      expect(
        tryAll(
          kind,
          fc.tuple(source, fc.nat(), odd).map((parts) => replaced(...parts)),
          150,
        ),
      ).toBeGreaterThan(0);
    });
  });
});
