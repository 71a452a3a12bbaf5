/** The rules in examples/rules. `scenario-files.test.ts` plays their scenarios. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import { VirtualTimeScheduler } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { plotSvg } from '../../src/cli/plot/plot.js';
import { csvLines } from '../../src/cli/run/csv.js';
import { createMirror } from '../../src/client/index.js';
import { createWorld, resolveRules, warningsOf } from '../../src/index.js';
import { loadRules } from '../../src/server/index.js';
import { loadScenario, playScenario } from '../../src/testing/index.js';
import { checkScenario } from '../../src/testing/scenario/check.js';
import { dial, eventually, logIn, startGateway } from '../support/net.js';
import { scratchFile } from '../support/scratch.js';

const RECIPES = readdirSync('examples/rules')
  .filter((file) => file.endsWith('.yaml'))
  .map((file) => file.replace('.yaml', ''))
  .filter((name) => name !== 'mountain');
const fileOf = (name) => `examples/rules/${name}.yaml`;
const scenarioOf = (name) => loadScenario(`examples/scenarios/${name}.yaml`);
const accepts = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(readFileSync('dist/rules.schema.json', 'utf8')));

function runOf(name) {
  const scenario = scenarioOf(name);
  const result = playScenario(scenario, { sampleEveryMs: 5000 });
  return { choices: [], settings: [], rules: name, scenario: checkScenario(scenario), result };
}

test.each(RECIPES)(
  '%s fits the JSON Schema, as written and as resolved, resolves to itself and draws no warning',
  (name) => {
    const resolved = JSON.parse(JSON.stringify(loadRules(fileOf(name))));
    for (const rules of [parse(readFileSync(fileOf(name), 'utf8')), resolved])
      expect(accepts(rules), JSON.stringify(accepts.errors)).toBe(true);
    expect(resolveRules(resolved)).toEqual(resolved);
    expect(warningsOf(resolved)).toEqual([]);
  },
);

test('each excerpt in the README is a part of the recipe that it names', () => {
  const excerpts = [
    ...readFileSync('examples/rules/README.md', 'utf8').matchAll(/^```yaml\n# (\S+)\n([\s\S]*?)^```/gm),
  ];
  expect(new Set(excerpts.map(([, file]) => file))).toEqual(new Set(RECIPES.map(fileOf)));
  for (const [, file, text] of excerpts) expect(parse(readFileSync(file, 'utf8'))).toMatchObject(parse(text));
});

test.each([
  ['block-hunger', 'when: food <= 6', 'fod', 'food'],
  ['block-hunger', 'sprinting ? 0.2', 'sprnting', 'sprinting'],
  ['action-rpg', 'amount: -cue.amount / 2', 'cue.amont', 'cue.amount'],
  ['control', 'pow(2, stacks(wary))', 'warry', 'wary'],
  ['survival', 'when: load > capacity', 'capacty', 'capacity'],
])('a typo in %s, in "%s", is refused with its file, line, column and nearest name', (name, part, typo, meant) => {
  const text = readFileSync(fileOf(name), 'utf8').replace(part, part.replace(meant, typo));
  const file = scratchFile({ onTestFinished }, 'rules.yaml');
  writeFileSync(file, text);
  const lines = text.slice(0, text.indexOf(typo)).split('\n');
  expect(() => loadRules(file)).toThrow(`${file}:${lines.length}:${lines.at(-1).length + 1}: `);
  expect(() => loadRules(file)).toThrow(`"${typo}"; did you mean "${meant}"?`);
});

test('with no stamina the CSV and the plot have none, and the plot has the thresholds of modifiers', () => {
  const run = runOf('block-hunger');
  expect(csvLines([run])[0]).toMatch(
    /detail,gauges.health,gauges.food,gauges.saturation,gauges.exhaustion,stats.starvesTo$/,
  );
  const svg = plotSvg([run], 'hunger');
  expect(svg).not.toMatch(/stamina|NaN|class="max"/);
  for (const text of ['healing ≥ 18', 'hungry ≤ 6', 'starving = 0', 'burning ≥ 4']) expect(svg).toContain(text);
});

test('the plot draws a maximum that moves, and thresholds in percent follow it', () => {
  const svg = plotSvg([runOf('survival')], 'survival');
  const heights = (path) => path.match(/(?<=[ML][\d.]+ |V)[\d.]+/g).map(Number);
  const max = heights(/d="([^"]+)"[^>]*class="max"/.exec(svg)[1]);
  const low = heights(/d="([^"]+)" class="threshold"/.exec(svg)[1]);
  // The panel is 104 high, for health up to 85. The maximum falls from 85 to 25, and low health is a quarter of it.
  const health = (ys) => [ys[0], ys.at(-1)].map((y) => Math.round((85 * (104 - y)) / 104));
  expect([...health(max), ...health(low)]).toEqual([85, 25, 21, 6]);
  expect(svg).toContain('low ≤ 25%');
});

test.each(RECIPES)("a mirror equals the server while it is sent the commands of %s's scenario", async (name) => {
  const world = createWorld({ rules: loadRules(fileOf(name)) });
  const errors = [];
  world.errors$.subscribe((error) => errors.push(error));
  const { url, gateway } = await startGateway({ world, scheduler: new VirtualTimeScheduler(), limits: { burst: 1e6 } });
  const peer = await logIn(url, 'ada');
  const mirror = createMirror({ send: peer.send, now: () => world.now });
  mirror.receive(peer.sync);
  peer.socket.on('message', (data) => mirror.receive(JSON.parse(data)));
  const ada = world.get('ada');
  const commands = scenarioOf(name).steps.flatMap(({ send, request }) => send ?? request ?? []);
  for (const command of commands) {
    ada.send(command);
    for (const ms of [0, 700, 4300]) {
      world.advance(ms);
      // Once this message has arrived, so has all that went before it.
      await null;
      gateway.players.get('ada').send(0);
      await peer.next('host');
      expect(mirror.view()).toEqual(ada.view());
    }
  }
  expect(errors).toEqual([]);
});

test('other players see the public tags, and no others', async () => {
  const { url, world } = await startGateway({ world: createWorld({ rules: loadRules(fileOf('control')) }) });
  const [, bob] = await Promise.all([dial(url, 'ada').ready, dial(url, 'bob').ready]);
  world.get('ada').send({ type: 'apply', effect: 'stun' });
  await eventually(() => expect(bob.others.get('ada').tags).toEqual(['stun']));
  world.advance(4000);
  await eventually(() => expect(bob.others.get('ada').tags).toEqual([]));
});
