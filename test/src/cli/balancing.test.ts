import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';

const MAIN = resolve('dist/src/cli/main.js');
const folder = mkdtempSync(join(tmpdir(), 'vitalchart-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return name;
}

const cli = (...args) => spawnSync(process.execPath, [MAIN, ...args], { cwd: folder, encoding: 'utf8' });
const json = (...args) => JSON.parse(cli(...args, '--json').stdout);

const PAGE = readFileSync('docs/testing.md', 'utf8');
const DRAIN = 'gaits.sprint.drain';
const sprint = file('sprint.yaml', /```yaml\n([^`]*)```/.exec(PAGE)[1]);
const mine = file('my-rules.yaml', 'extends: roleplay\ngaits: { sprint: { drain: 8.25 } }');
const scenario = (name, steps, rest = {}) => file(name, { rules: 'roleplay', steps, ...rest });
const solve = (name, path, ...ends) => ['solve', name, '--for', path, '--between', ...ends];

test('the manual shows what the commands print and draw', { timeout: 120_000 }, () => {
  const shown = [...PAGE.matchAll(/^\$ npx vitalchart (.*)\n([^`]*)```/gm)];
  expect(shown).toHaveLength(5);
  file('sleepy.yaml', /```yaml\n(# sleepy\.yaml\n[^`]*)```/.exec(PAGE)[1]);
  cpSync('examples/rules', join(folder, 'examples/rules'), { recursive: true });
  const [, name, duel] = /```yaml\n# (examples\S+)\n([^`]*)```/.exec(PAGE);
  expect(duel).toBe(readFileSync(name, 'utf8'));
  cpSync(name, join(folder, name));
  for (const [, command, printed] of shown) {
    const { stdout } = cli(...command.split(' '));
    // A last line of `…` stands for the rest of the output.
    expect(printed.endsWith('…\n') ? `${stdout.slice(0, printed.lastIndexOf('…'))}…\n` : stdout).toBe(printed);
  }
  expect(readFileSync(join(folder, 'sprint.svg'), 'utf8')).toBe(readFileSync('docs/balancing.svg', 'utf8'));
  expect(readFileSync(join(folder, 'duel.svg'), 'utf8')).toBe(readFileSync('docs/duel.svg', 'utf8'));
});

describe('run', () => {
  test('--set reaches maps, lists and profiles, and settings are judged together', () => {
    const steps = [
      { send: { type: 'apply', effect: 'tea' }, expect: { 'effects.0.remaining': '9s' } },
      { at: '2s', expect: { 'gauges.hunger.value': 98 } },
      { who: 'bob', expect: { 'gauges.health.max': 150, 'gauges.hunger': null } },
    ];
    const cast = { profiles: { guard: 'roleplay' }, characters: ['ada', { id: 'bob', profile: 'guard' }] };
    const settings = [
      'effects.tea={ duration: 9s, tags: [a, b] }',
      'needs.hunger.rates.0.emptyIn=100s',
      'stamina.low.atMost=40',
      'stamina.low.leaveAbove=45',
      'profiles.guard.health.max=150',
      'profiles.guard.needs.hunger=null',
    ];
    const result = json('run', scenario('set.json', steps, cast), ...settings.flatMap((each) => ['--set', each]));
    expect(result).toMatchObject({ failures: [], checks: 4 });
  });

  test('every combination of --rules and --set is played, and only what differs is listed', () => {
    const flags = ['--rules', 'roleplay', '--rules', mine, '--set', 'stamina.max=100', '--set', 'stamina.max=200'];
    const { status, stdout, stderr } = cli('run', sprint, ...flags, '--json');
    const { differences, runs } = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(runs.map(({ passed }) => passed)).toEqual([false, false, true, false]);
    expect(runs[3]).toMatchObject({ rules: mine, set: { 'stamina.max': 200 } });
    expect(differences[0].values).toEqual(['28.3s', '56.6s', '12s', '24s']);
    expect(differences.map(({ what }) => what)).not.toContain('gait → sprint');
    expect(stderr).toMatch(/^sprint\.yaml:5:\d+: .*actual 24s.* with rules=my-rules\.yaml stamina\.max=200$/m);
  });

  test('the table counts the verdicts of a repeated command, and the CSV names each run', () => {
    const jumps = scenario('jumps.json', [{ repeat: 3, send: { type: 'act', action: 'jump' } }]);
    const args = ['run', jumps, '--set', 'actions.jump.cost=1,50'];
    expect(cli(...args).stdout).toMatch(/^step 1 act action=jump +3× ok +2× ok, REFUSED/m);
    expect(cli(...args, '--csv').stdout).toMatch(/^run,seconds,[\s\S]*^actions\.jump\.cost=50,0,1,ada,send/m);
  });

  test('a plot overlays runs with different gauges and thresholds, and keeps their names as text', () => {
    const odd = file("a&b'.yaml", 'extends: survival\nstamina: { low: { atMost: 20 } }');
    cli('run', sprint, '--rules', 'roleplay', '--rules', odd, '--plot', 'both.svg');
    const svg = readFileSync(join(folder, 'both.svg'), 'utf8');
    expect(['stamina', 'thirst'].map((gauge) => svg.split(`data-gauge="${gauge}"`).length - 1)).toEqual([2, 1]);
    for (const text of ['1: low ≤ 30', '2: low ≤ 20', 'exhausted ≤ 1', "rules=a&#38;b'.yaml"])
      expect(svg).toContain(`>${text}<`);
    expect(svg).not.toMatch(/NaN|undefined|Infinity/);
  });

  test('a failure inside a repeat has its own line and round', () => {
    const text = 'steps:\n  - repeat: 2\n    steps:\n      - { after: 1s }\n      - expect: { age: { below: 2s } }';
    expect(cli('run', file('rounds.yaml', text)).stderr).toBe(
      'rounds.yaml:5:19: step 1.2, round 2: age: expected below 2000, actual 2000 (ada at 2s)\n',
    );
  });
});

describe('solve', () => {
  test('finds a value from checks on states alone', () => {
    const steps = [
      { send: { type: 'move', gait: 'sprint' } },
      { at: '11.9s', expect: { 'states.stamina': 'low' } },
      { at: '12s', expect: { 'states.stamina': 'exhausted' } },
    ];
    expect(json(...solve(scenario('states.json', steps), DRAIN, '0', '1000')).value).toBe(8.25);
  });

  test('takes durations and negative ends, and counts a wait that never ends as too long', () => {
    const jail = scenario('jail.json', [
      { send: { type: 'arrest' }, until: { 'states.custody': 'free' }, takes: '90s' },
    ]);
    expect(cli(...solve(jail, 'custody.sentence', '1s', '1d')).stdout).toMatch(/^custody\.sentence = 1m30s\n/);
    const fast = scenario('fast.json', [{ at: '10s', expect: { 'gauges.hunger.value': 93 } }]);
    const args = solve(fast, 'needs.hunger.rates.0.perSecond', '-5', '-0.1');
    expect(json(...args, '--set', 'needs.hunger.rates.0.emptyIn=null').value).toBe(-0.7);
  });

  test('passes over fractions where a whole number is needed', () => {
    const steps = [{ until: { 'gauges.hunger.value': { below: 100 } }, takes: 37 }];
    const args = solve(scenario('whole.json', steps), 'needs.hunger.every', '0', '99.5');
    expect(json(...args, '--set', 'tick=1')).toMatchObject({ value: 37, from: 37, to: 37 });
  });

  test('finds the rate of charges, though too fast fails a check that too slow fails too', () => {
    const dash = { type: 'act', action: 'dash' };
    const needs = { charges: { max: 2, overdraw: false, rates: [{ perSecond: 0.1 }] } };
    const rules = { extends: 'blank', tick: 10, needs, actions: { dash: { costs: { charges: 1 } } } };
    const steps = [
      { repeat: 2, send: dash, ok: true },
      { at: '2.99s', send: dash, refused: 'lacking' },
      { at: '3s', send: dash, ok: true },
    ];
    const args = solve(scenario('charges.json', steps, { rules }), 'needs.charges.rates.0.perSecond', '0.1', '1');
    expect(json(...args).value).toBe(0.334);
  });

  test('gives a round time, and a range in one unit', () => {
    const modifiers = { bleed: { repeat: { every: '1s', do: [{ type: 'damage', amount: 10 }] } } };
    const steps = [{ until: { 'gauges.health.value': 60 }, within: '1m', takes: '10s' }];
    const bleed = scenario('bleed.json', steps, { rules: { extends: 'blank', modifiers } });
    expect(cli(...solve(bleed, 'modifiers.bleed.repeat.every', '1s', '5s')).stdout).toContain('every = 2.5s\n');
    const jail = scenario('minute.json', [
      { send: { type: 'arrest' }, until: { 'states.custody': 'free' }, takes: '1m' },
    ]);
    expect(cli(...solve(jail, 'custody.sentence', '1s', '5m')).stdout).toBe(
      'custody.sentence = 1m\nEvery value tried from 59.9001s to 60s passes.\n',
    );
  });

  test('says how near it came when no value passes', () => {
    const { status, stdout } = cli(...solve(sprint, DRAIN, '1', '5'));
    expect(status).toBe(1);
    expect(stdout).toMatch(/nearest was 5:\nsprint\.yaml:5:\d+: step 1: takes: expected 12s, actual 19\.8s/);
    expect(json(...solve(sprint, DRAIN, '9', '20'))).toMatchObject({ value: null, nearest: { value: 9 } });
    expect(cli(...solve(sprint, 'health.max', '1', '5')).stdout).toContain('failed in just the same way');
  });
});

test('rules --diff lists settings, items of lists, and the order of bands', () => {
  const hunger = { rates: [{ emptyIn: '1m' }], bands: { empty: { atMost: 50 }, low: {} } };
  const other = file('other.json', {
    extends: 'roleplay',
    flags: ['a'],
    needs: { hunger },
    custody: { sentence: '5m' },
  });
  expect(json('rules', 'roleplay', '--diff', other)).toEqual([
    { path: 'flags', from: [], to: ['a'] },
    { path: 'needs.hunger.rates.0.emptyIn', from: 1_800_000, to: 60_000 },
    { path: 'needs.hunger.bands', order: true, from: ['low', 'empty'], to: ['empty', 'low'] },
    { path: 'needs.hunger.bands.empty.atMost', from: 0, to: 50 },
  ]);
  expect(cli('rules', 'survival', '--diff', 'roleplay').stdout).toMatch(/^needs\.thirst: \{.*\} → unset$/m);
  expect(cli('rules', mine, '--diff', mine)).toMatchObject({ status: 0, stdout: 'No setting differs.\n' });
});

test.each([
  [['run', sprint, '--set', DRAIN], /takes PATH=VALUE/],
  [['run', sprint, '--set', `${DRAIN}=1,`], /a value is missing/],
  [['run', sprint, '--set', `${DRAIN}=1,-1`], /with gaits\.sprint\.drain=-1: .*at least 0/],
  [['run', sprint, '--set', 'effects.poisn.speed=1'], /did you mean "poison"/],
  [['run', sprint, '--set', 'needs.hungr=null'], /did you mean "hunger"/],
  [['run', sprint, '--set', 'needs.hunger.rates.5.perSecond=1'], /no item "5"/],
  [['run', sprint, '--set', 'profiles.guard.tick=1'], /unknown profile "guard"/],
  [['run', sprint, '--set', 'flags=[a'], /not valid YAML/],
  [['run', sprint, '--set', '__proto__=1'], /must start with a letter/],
  [['run', sprint, '--set', 'tick=1,2,3,4', '--set', `${DRAIN}=1,2,3,4,5`], /20 runs; the limit is 16/],
  [solve(sprint, DRAIN, '1'), /two values/],
  [solve(sprint, DRAIN, '1', '8,5'), /numbers or durations/],
  [solve(sprint, 'gaits.sprint.drian', '1', '9'), /did you mean "drain"/],
  [[...solve(sprint, DRAIN, '1', '9'), '--for', 'tick'], /one value for --for/],
  [solve(scenario('idle.json', [{ at: 1 }]), DRAIN, '1', '9'), /checks nothing/],
])('%j exits 2, having printed nothing', (args, message) => {
  const { status, stdout, stderr } = cli(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
});
