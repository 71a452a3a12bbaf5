import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { describeChart } from '../../../inspector/chart/describe.js';
import { layOutRegion } from '../../../inspector/chart/layout.js';
import { chartMermaid } from '../../../inspector/chart/mermaid.js';
import { addBots } from '../../../src/cli/demo/bots.js';
import { createCharacterMachine, createWorld, presetNames } from '../../../src/index.js';
import { connect, start, until } from '../../support/inspector.js';

const cli = (...args) =>
  spawnSync(process.execPath, ['dist/src/cli/main.js', ...args], { encoding: 'utf8', timeout: 50_000 });

const own = {
  extends: 'roleplay',
  flags: ['hotZone'],
  needs: { radiation: { start: 0, rates: [{ when: ['hotZone'], perSecond: 2 }], bands: { sick: { atLeast: 50 } } } },
  regions: {
    escort: { initial: 'alone', states: { alone: {}, state: {}, constructor: { duration: '3s' } } },
    lone: { initial: 'only', states: { only: {} } },
  },
};
const everyRules = [...presetNames, own];

describe('chart', () => {
  test('json has the regions, states and guards of a rules file', () => {
    const folder = mkdtempSync(join(tmpdir(), 'vitalchart-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'own.json'), JSON.stringify(own));
    const { regions } = JSON.parse(cli('chart', join(folder, 'own.json'), '--format', 'json').stdout);
    const { states } = createWorld({ rules: own }).spawn('ada').view();
    expect(Object.fromEntries(regions.map(({ name, initial }) => [name, initial]))).toEqual(states);
    expect(regions.find(({ name }) => name === 'stamina').transitions).toContainEqual({
      from: 'low',
      to: 'exhausted',
      event: 'settle.stamina',
      guard: 'isSpent',
    });
  });

  test('svg is the default, and shows every state and guard, escaped', () => {
    const { stdout } = cli('chart');
    expect(stdout).toMatch(/^<svg xmlns=.*<\/svg>\n$/s);
    expect(stdout).not.toMatch(/NaN|undefined|&&/);
    for (const { states, transitions } of describeChart(createCharacterMachine()).regions) {
      for (const { name } of states) expect(stdout).toContain(`>${name}</text>`);
      for (const { guard, event } of transitions)
        expect(stdout).toContain(`${(guard ?? event).replaceAll('&', '&amp;')}</text>`);
    }
  });

  test('mermaid has a box for each region, and never uses a name as an id', () => {
    const { stdout } = cli('chart', 'roleplay', '--format', 'mermaid');
    expect(stdout).toMatch(/^stateDiagram-v2\n {2}direction LR\n {2}state "life" as r0 \{\n/);
    expect(stdout).toContain('r2s1 --> r2s2: [isSpent]');
    expect(chartMermaid(describeChart(createCharacterMachine(own)))).toMatch(/state "state" as r\d+s1\n/);
  });

  test.each(everyRules)('every transition is drawn, and no box covers another (%#)', (rules) => {
    for (const region of describeChart(createCharacterMachine(rules)).regions) {
      for (const showsGuards of [true, false]) {
        const { states, arrows } = layOutRegion(region, showsGuards);
        expect(new Set([...states, ...arrows].flatMap(({ transitions }) => transitions))).toEqual(
          new Set(region.transitions),
        );
        const boxes = [...states, ...(showsGuards ? arrows.map(({ label }) => label) : [])];
        const isClear = (a, b) =>
          Math.abs(a.x - b.x) * 2 >= a.width + b.width || Math.abs(a.y - b.y) * 2 >= a.height + b.height;
        expect(boxes.filter((a) => boxes.some((b) => a !== b && !isClear(a, b)))).toEqual([]);
      }
    }
  });

  test('a wrong format or preset exits 2 and names the choices', () => {
    expect(cli('chart', '--format', 'png')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('svg, mermaid, json'),
    });
    expect(cli('chart', 'rolepay')).toMatchObject({ status: 2, stderr: expect.stringContaining('roleplay') });
  });
});

describe('demo', () => {
  function play(rules, count, seed, ms) {
    const world = createWorld({ rules, seed });
    const cues = [];
    const errors = [];
    world.errors$.subscribe((error) => errors.push(error));
    world.cues$.subscribe((cue) => cues.push(cue));
    addBots(world, count, seed);
    world.advance(ms);
    expect(errors).toEqual([]);
    return cues;
  }

  test.each(everyRules)('in three minutes the bots visit every state but permadead (%#)', (rules) => {
    const visited = new Set(play(rules, 24, '1', 180_000).map(({ region, to }) => `${region}.${to}`));
    const { regions } = describeChart(createCharacterMachine(rules));
    const all = regions.flatMap(({ name, states }) =>
      states.length > 1 ? states.map((state) => `${name}.${state.name}`) : [],
    );
    expect(all.filter((tag) => !visited.has(tag))).toEqual(['life.permadead']);
  });

  test.each([1000, 6000, 20_000])('a change of rules after %i ms stops no bot', (ms) => {
    const world = createWorld({ rules: { regions: { duty: { initial: 'off', states: { off: {}, on: {} } } } } });
    const { rules } = world;
    const errors = [];
    world.errors$.subscribe((error) => errors.push(error));
    addBots(world, 12, '1');
    for (const next of ['blank', 'tiles', rules]) {
      world.advance(ms);
      world.retune(next);
    }
    world.advance(10_000);
    const silent = new Set(world.characters);
    for (const bot of silent) bot.commands$.subscribe(({ origin }) => origin === 'send' && silent.delete(bot));
    world.advance(70_000);
    expect([[...silent].map(({ id }) => id), errors]).toEqual([[], []]);
  });

  test('the same seed gives the same show, and a single bot plays every part', () => {
    const cues = play('default', 1, 'a', 600_000);
    expect(play('default', 1, 'a', 600_000)).toEqual(cues);
    expect(play('default', 1, 'b', 600_000)).not.toEqual(cues);
    expect(new Set(cues.flatMap(({ region }) => region ?? [])).size).toBe(18);
  });

  test('it prints the address of an inspector that allows control, and ends on SIGTERM', async () => {
    const child = spawn(process.execPath, [
      'dist/src/cli/main.js',
      'demo',
      '--rules',
      'horror',
      '--bots',
      '3',
      '--port',
      '0',
      '--db',
      ':memory:',
    ]);
    onTestFinished(() => void child.kill());
    let output = '';
    child.stdout.on('data', (data) => {
      output += data;
    });
    const url = await until(() => output.match(/inspector.*(http:\S+)\n/)[1]);
    expect(await (await fetch(url)).text()).toContain('<title>vitalchart inspector');
    const page = await connect(url.replace('http', 'ws').replace('/?', '/socket?'));
    expect((await page.ask({ type: 'send', id: 'runner-1', command: { type: 'kill' } })).verdict).toEqual({ ok: true });
    await until(() => expect(page.messages.at(-1).clock.now).toBeGreaterThan(0));
    expect(page.roster().rows.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['runner-1', 'fighter-1', 'captive-1']),
    );
    child.kill('SIGTERM');
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('a bad count, or a port in use, exits 2 and says so', async () => {
    const { port } = new URL((await start()).inspector.url);
    expect(cli('demo', '--bots', '1.5')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--bots takes a whole number from 0 to 100000; got "1.5"'),
    });
    expect(cli('demo', '--port', port)).toMatchObject({ status: 2, stderr: expect.stringContaining('is in use') });
  });
});
