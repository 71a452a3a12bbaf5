import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { withProgress } from '../../../src/cli/run/progress.js';
import { playScenario } from '../../../src/testing/index.js';

const MAIN = resolve('dist/src/cli/main.js');
const folder = mkdtempSync(join(tmpdir(), 'vitalchart-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), JSON.stringify(content));
  return name;
}

const cli = (...args) => spawnSync(process.execPath, [MAIN, ...args], { cwd: folder, encoding: 'utf8' });
const read = (name) => readFileSync(join(folder, name), 'utf8');

describe('effects, reactions and stats', () => {
  const buff = file('buff.json', {
    rules: {
      extends: 'blank',
      stats: { armour: 10, luck: 3 },
      effects: {
        stoneskin: { duration: '5s', add: { armour: 50 }, onExit: [{ type: 'damage', amount: 7 }] },
        rot: { duration: '30s', damage: { amount: 1, every: '1s' } },
      },
    },
    steps: [
      { at: '1s', send: { type: 'apply', effect: 'stoneskin' } },
      { at: '10s', send: { type: 'apply', effect: 'rot' } },
      { at: '50s' },
    ],
  });

  test('are in the text, where a long run of like lines is cut to its ends', () => {
    expect(cli('run', buff).stdout.split('\n').slice(0, -3)).toEqual([
      ' 1s  ada  send apply effect=stoneskin: ok',
      ' 1s  ada    stoneskin applied (5s)',
      ' 1s  ada    armour: 10 → 60',
      ' 6s  ada    stoneskin ended (expired)',
      ' 6s  ada    effects.stoneskin.onExit sends damage amount=7',
      ' 6s  ada    lost 7 to physical damage (health 93)',
      ' 6s  ada    armour: 60 → 10',
      '10s  ada  send apply effect=rot: ok',
      '10s  ada    rot applied (30s)',
      '11s  ada    lost 1 to rot (health 92)',
      '40s  ada    lost 1 to rot (health 63) [the last of 30 since 11s]',
      '40s  ada    rot ended (expired)',
    ]);
  });

  test('are in the CSV and the plot', () => {
    const { stdout } = cli('run', buff, '--csv', '--plot', 'buff.svg');
    expect(stdout).toContain('gauges.health,stats.armour,stats.luck,effects.stoneskin,effects.rot\n');
    expect(stdout).toContain('\n1,1,ada,stat,armour,10,60,,100,60,3,1,0\n');
    expect(stdout).toContain('\n6,,ada,reaction,effects.stoneskin.onExit,,,damage amount=7: ok dealt=7,93,10,3,0,0\n');
    for (const text of [
      '6s: 60 → 10',
      'stoneskin: 1s to 6s',
      'rot: 10s to 40s',
      'stoneskin.onExit',
      'unchanged: luck 3',
    ])
      expect(read('buff.svg')).toContain(`>${text}<`);
  });

  test('an aura that outlasts the play is not shown as ending', () => {
    const rules = { extends: 'blank', effects: { aura: { endsWithCaster: true } } };
    const steps = [{ who: 'bob', send: { type: 'apply', effect: 'aura', by: 'ada' } }];
    const { timeline } = playScenario({ rules, characters: ['ada', 'bob'], steps });
    expect(timeline.flatMap(({ cue }) => cue?.type ?? [])).toEqual(['effectApplied']);
  });

  test('a stat that changes with no cue is noted at its tick, also after a relog', () => {
    const modifiers = { hot: { when: 'heat < 95', add: { aim: 1 } } };
    const rules = { extends: 'blank', stats: { aim: 0 }, needs: { heat: { rates: [{ perSecond: -1 }] } }, modifiers };
    const { timeline } = playScenario({ rules, steps: [{ at: '1s', relog: true }, { at: '1m' }] });
    expect(timeline.filter(({ type }) => type === 'stat')).toMatchObject([{ atMs: 5100, stat: 'aim', from: 0, to: 1 }]);
  });
});

describe('--seeds', () => {
  // One toss, which costs 60 health or none. Only the hurt can bleed to death in time.
  const toss = {
    rules: {
      extends: 'blank',
      stats: { odds: 0.3 },
      actions: { toss: { do: [{ type: 'damage', amount: 'chance(odds) ? 60 : 0' }] } },
      effects: { bleed: { damage: { amount: 10, every: '1s' } } },
    },
    steps: [
      { send: { type: 'act', action: 'toss' }, expect: { 'gauges.health.value': { atMost: 50 } } },
      { send: { type: 'apply', effect: 'bleed' }, until: { 'states.life': 'dead' }, within: '5s' },
      { cued: 'died' },
    ],
  };
  const name = file('a toss.json', toss);
  const seeds = Array.from({ length: 40 }, (_, index) => index + 1);
  const failing = seeds.filter((seed) => !playScenario({ ...toss, seed }).passed);
  const passed = 40 - failing.length;

  test('counts the numbers of seeds that fail, and a wait that gave up as never', () => {
    const { status, stdout } = cli('run', name, '--seeds', '40', '--plot', 'toss.svg');
    const share = `${passed * 2.5}%`;
    expect(status).toBe(1);
    expect(
      stdout
        .split('\n')
        .slice(2, 5)
        .map((line) => line.split(/ {2,}/)),
    ).toEqual([
      ['step 1 gauges.health.value', '100%', '40', '40', '100', '100', '100'],
      ['step 2 until states.life=dead', '100%', '4s', '4s', 'never', 'never', 'never'],
      ['step 3 cued died', share, '1', '1', '1', '1', '1'],
    ]);
    expect(stdout).toContain(`${passed} of 40 seeds passed (${share}); ${failing.length} FAILED.`);
    expect(read('toss.svg')).toContain(`>never: ${failing.length} of 40, such as seed ${failing[0]}<`);
    expect(read('toss.svg')).not.toMatch(/NaN|undefined|Infinity/);
  });

  test('says once for each check how to replay it, and that command fails in the same way', () => {
    const { stdout, stderr } = cli('run', name, '--seeds', '40', '--set', 'stats.odds=0.3,1', '--json');
    const { runs } = JSON.parse(stdout);
    expect(runs.map(({ seedsPassed }) => seedsPassed)).toEqual([passed, 40]);
    expect(runs[0].failures.map(({ seeds }) => seeds)).toEqual([failing, failing]);
    const lines = stderr.trimEnd().split('\n');
    expect(lines).toHaveLength(4);
    expect(lines[1]).toBe(
      `  fails under ${failing.length} of 40 seeds; replay this one: vitalchart run 'a toss.json' --set stats.odds=0.3 --seed ${failing[0]}`,
    );
    const replay = (seed) => cli('run', name, '--set', 'stats.odds=0.3', '--seed', String(seed));
    expect(replay(failing[0]).stderr).toBe(`${lines[0]}\n${lines[2]}\n`);
    expect(replay(seeds.find((seed) => !failing.includes(seed))).status).toBe(0);
  });

  test('exits 0 if all pass, says when the seed made no difference, and prints no progress into a pipe', () => {
    const { status, stdout, stderr } = cli('run', name, '--seeds', '5', '--set', 'stats.odds=1');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toContain('5 of 5 seeds passed (100%). The seed made no difference');
  });

  test('--csv has a row for each number of each seed', () => {
    const { stdout } = cli('run', name, '--seeds', '40', '--csv');
    expect(stdout).toMatch(/^seed,passed,what,round,who,value\n1,/);
    expect(stdout).toContain(`\n${failing[0]},false,step 2 until states.life=dead,,ada,\n`);
    expect(stdout.match(/^\d+,true,step 2 until states.life=dead,,ada,4$/gm)).toHaveLength(passed);
  });

  test('a terminal gets a bar, which is erased even after an error', () => {
    const { isTTY } = process.stderr;
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    process.stderr.isTTY = true;
    onTestFinished(() => {
      process.stderr.isTTY = isTTY;
      write.mockRestore();
    });
    const work = (done) => {
      done();
      throw new Error('stopped');
    };
    expect(() => withProgress(3, work)).toThrow('stopped');
    expect(write.mock.calls.flat()).toEqual([`\r[${'#'.repeat(10)}${'-'.repeat(20)}] 1 of 3`, '\r\u001b[K']);
  });

  test.each([
    [['--seeds', '0'], /whole number from 1 to 100000/],
    [['--seeds', '5', '--seed', '2'], /cannot be used with option '--seed/],
    [['--seeds', '5', '--every', '1s'], /cannot be used with option '--every/],
    [['--seed', ''], /--seed takes/],
  ])('%j exits 2', (flags, message) => {
    expect(cli('run', name, ...flags)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

test.each([
  ['names that file', 'shared.json', []],
  ['extends it in place', { extends: './shared.json', stats: { luck: 1 } }, []],
  ['is given it by --rules', 'blank', ['--rules', 'shared.json']],
])('--set reaches what a profile inherits from the rules file, where the scenario %s', (_, rules, flags) => {
  file('shared.json', { extends: 'blank', stats: { might: 1, wits: 1 }, effects: { stun: { duration: '2s' } } });
  const profiles = {
    orc: file('orc.json', { extends: './shared.json', stats: { wits: 0 }, effects: { stun: null } }),
    alien: { extends: 'blank', stats: { might: 1, wits: 1 } },
  };
  const characters = ['ada', { id: 'orc', profile: 'orc' }, { id: 'alien', profile: 'alien' }];
  const sets = ['stats.might=5', 'stats.wits=5', 'effects.stun.speed=0'].flatMap((it) => ['--set', it]);
  const { stdout, stderr } = cli(
    'run',
    file('mixed.json', { rules, profiles, characters, steps: [{ at: '1s' }] }),
    '--json',
    ...sets,
    ...flags,
  );
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).views.map(({ stats: { might, wits } }) => [might, wits])).toEqual([
    [5, 5],
    [5, 0],
    [1, 1],
  ]);
});

test('a timeline says why a request is invalid', () => {
  const { stdout } = cli('run', file('typo.json', { steps: [{ request: { type: 'act', action: 'jmup' } }] }));
  expect(stdout).toMatch(/REFUSED \(invalid\) .*unknown action "jmup"; did you mean "jump"/);
});
