import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { createFivem, vector } from '../support/fivem.js';
import { scratchFolder } from '../support/serve.js';

const INTENT = 'vitalchart:intent';
let files: { fileName: string; code: string }[];

beforeAll(async () => {
  const options = { configFile: 'examples/fivem/vite.config.mjs', logLevel: 'error', build: { write: false } };
  files = (await build(options))[0].output;
});

function withRules(text) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'rules.yaml'), text);
  return { folder };
}

const FRAMEWORK = { convars: { vitalchart_characters: 'framework' } };

function serverWithAda(options = {}) {
  const fivem = createFivem(files[0].code, options);
  fivem.connect(1, 'license:ada');
  return fivem;
}

test('the server script is the one file that its manifest names, and intents are its only net event', () => {
  const named = readFileSync('examples/fivem/fxmanifest.lua', 'utf8').match(/server_script '(.*)'/)[1];
  expect(files.map(({ fileName }) => `dist/${fileName}`)).toEqual([named]);
  expect(readFileSync('examples/fivem/fxmanifest.lua', 'utf8')).toContain("dependency '/onesync'");
  expect(serverWithAda().netEvents()).toEqual([INTENT]);
});

test.each([10, 50, 250])('ten seconds of sprinting cost 35 stamina at %i ms a frame', (frameMs) => {
  const fivem = serverWithAda();
  fivem.fromClient(1, INTENT, { type: 'move', gait: 'sprint' });
  fivem.pass(10_000, frameMs);
  expect(fivem.call('view', 1).gauges.stamina.value).toBe(65);
});

test('a hitch of an hour is not charged', () => {
  const fivem = serverWithAda();
  fivem.pass(3_600_000, 3_600_000);
  expect(fivem.call('view', 1).age).toBe(5000);
});

test('the state bag holds the public view in flat keys, written when they change; bars go to the owner alone', () => {
  const fivem = serverWithAda();
  fivem.connect(2, 'license:bob');
  fivem.pass(50);
  expect(fivem.bags.get(1)).toEqual({
    'vitalchart:life': 'alive',
    'vitalchart:gait': 'idle',
    'vitalchart:posture': 'standing',
    'vitalchart:consciousness': 'awake',
    'vitalchart:bonds': 'free',
    'vitalchart:custody': 'free',
    'vitalchart:flashlight': 'off',
    'vitalchart:visible': true,
    'vitalchart:weapons': 'held',
    'vitalchart:activity': null,
    'vitalchart:targetOf': [],
    'vitalchart:tags': [],
    'vitalchart:team': null,
    'vitalchart:gauges': {},
    'vitalchart:effects': [],
  });
  fivem.bagWrites.length = fivem.sent.length = 0;
  expect(fivem.call('send', 1, { type: 'arrest' })).toEqual({ ok: true });
  fivem.pass(3000);
  expect(fivem.bagWrites).toEqual(['vitalchart:custody', 'vitalchart:weapons']);
  expect(fivem.bags.get(1)['vitalchart:custody']).toBe('arrested');
  const toldOfArrest = fivem.sent.filter(({ data }) => data.bars?.some(({ id }) => id === 'arrest'));
  expect(toldOfArrest.map(({ serverId }) => serverId)).toEqual([1, 1, 1, 1]);
});

test('a net event can do nothing that a player may not', () => {
  const fivem = serverWithAda();
  fivem.call('send', 1, { type: 'arrest' });
  const before = fivem.call('view', 1);
  for (const data of [{ type: 'release' }, { type: 'set', gauge: 'health', value: 1 }, 'move', null, undefined, []]) {
    fivem.fromClient(1, INTENT, data);
  }
  fivem.fromClient(99, INTENT, { type: 'move', gait: 'walk' });
  expect(fivem.call('view', 1)).toEqual(before);
});

test('intents past a hundred a second are ignored', () => {
  const fivem = serverWithAda();
  const move = (gait) => fivem.fromClient(1, INTENT, { type: 'move', gait });
  for (let count = 0; count < 100; count++) move('walk');
  move('jog');
  expect(fivem.call('view', 1).wish).toBe('walk');
  fivem.pass(1000);
  move('jog');
  expect(fivem.call('view', 1).wish).toBe('jog');
});

test('a sentence outlasts a reconnect and a restart of the resource', () => {
  const fivem = serverWithAda();
  fivem.call('send', 1, { type: 'arrest' });
  fivem.pass(1000);
  fivem.disconnect(1);
  fivem.pass(1000);
  fivem.connect(2, 'license:ada');
  expect(fivem.call('view', 2).timers.arrest).toBe(299_000);
  fivem.pass(1000);
  fivem.restart();
  expect(fivem.call('view', 2).timers.arrest).toBe(298_000);
});

test('a crash loses no arrest, and at most ten seconds', () => {
  const fivem = serverWithAda();
  fivem.call('send', 1, { type: 'arrest' });
  fivem.pass(50);
  fivem.restart({ isCrash: true });
  expect(fivem.call('view', 1).states.custody).toBe('arrested');
  fivem.pass(30_000);
  fivem.restart({ isCrash: true });
  expect(fivem.call('view', 1).age).toBeGreaterThanOrEqual(20_000);
});

test('a second login, a missing license and a damaged save are dropped, and harm nobody', () => {
  const fivem = serverWithAda();
  fivem.kvp.set('save:license:bob', '{"format":');
  fivem.connect(2, 'license:ada');
  fivem.connect(3, undefined);
  fivem.connect(4, 'license:bob');
  expect(fivem.dropped.map(([serverId]) => serverId)).toEqual([2, 3, 4]);
  for (const serverId of [2, 3, 4]) fivem.disconnect(serverId);
  fivem.pass(10_000);
  expect(fivem.call('view', 1).age).toBe(10_000);
  expect(fivem.kvp.get('save:license:bob')).toBe('{"format":');
  expect(fivem.logged).toEqual([expect.stringContaining('license:bob')]);
});

test.each(['server', 'client'])("the %s script fits FiveM's own types", (side) => {
  const args = ['node_modules/typescript/bin/tsc', '-p', `examples/fivem/${side}`];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});

test("the bundle needs only Node's own modules, and replaces no global", () => {
  const required = [...files[0].code.matchAll(/\brequire\(["'](.+?)["']\)/g)].map(([, name]) => name);
  expect(required.sort()).toEqual(['node:fs', 'node:path', 'node:url']);
  expect(serverWithAda().changedGlobals.filter((name) => !name.startsWith('__zod'))).toEqual([]);
});

test('license2 is not taken for the license', () => {
  const fivem = createFivem(files[0].code);
  fivem.connect(1, 'license2:other', 'license:ada');
  expect(fivem.call('characterId', 1)).toBe('license:ada');
});

test('everyone is saved with one flush, and a player cannot force one', () => {
  const fivem = serverWithAda();
  for (let serverId = 2; serverId <= 20; serverId++) fivem.connect(serverId, `license:${serverId}`);
  for (let count = 0; count < 100; count++) {
    fivem.fromClient(1, INTENT, { type: count % 2 ? 'wake' : 'sleep' });
    fivem.pass(100);
  }
  expect(fivem.events('flush')).toHaveLength(1);
  const [[saves]] = fivem.events('vitalchart:saved');
  expect(saves).toHaveLength(20);
  for (const { id, save } of saves) expect(fivem.kvp.get(`save:${id}`)).toBe(save);
});

test('a crash loses no longer sentence, and none of the data', () => {
  const fivem = serverWithAda();
  fivem.call('send', 1, { type: 'arrest', duration: '1m' });
  for (const call of [
    ['send', 1, { type: 'arrest', duration: '1m', extend: true }],
    ['setData', 1, { cash: 5 }],
  ]) {
    fivem.pass(50);
    fivem.call(...call);
    fivem.pass(50);
    fivem.restart({ isCrash: true });
  }
  expect(fivem.call('view', 1).timers.arrest).toBeGreaterThan(119_000);
  expect(fivem.call('data', 1)).toEqual({ cash: 5 });
});

test('the rules come from the YAML file, time away included, and a mistake names its line', () => {
  const fivem = serverWithAda(withRules('extends: roleplay\naway: { timers: [arrest] }'));
  fivem.call('send', 1, { type: 'arrest' });
  fivem.disconnect(1);
  fivem.pass(60_000, 1000);
  fivem.connect(2, 'license:ada');
  expect(fivem.call('view', 2).timers.arrest).toBe(240_000);
  expect(() => serverWithAda(withRules('extends: roleplay\nstamnia: {}'))).toThrow(/rules\.yaml:2.*stamina/);
  expect(() => serverWithAda({ convars: { vitalchart_characters: 'esx' } })).toThrow('license or framework');
});

test('a framework gives one license several characters, each with its own state', () => {
  const fivem = serverWithAda(FRAMEWORK);
  expect(fivem.call('view', 1)).toBeNull();
  expect(fivem.call('load', 1, 'robber', [])).toEqual({ ok: true });
  fivem.call('send', 1, '{ "type": "arrest", "duration": null }');
  fivem.call('load', '1', 7, { team: 'police' });
  expect(fivem.call('view', 1)).toMatchObject({ id: '7', team: 'police', states: { custody: 'free' } });
  expect([fivem.call('serverId', 7), fivem.call('serverId', 'robber')]).toEqual([1, null]);
  fivem.call('load', 1, 'robber', null);
  expect([fivem.call('is', 1, 'arrested'), fivem.bags.get(1)['vitalchart:custody']]).toEqual([true, 'arrested']);
  fivem.call('unload', 1);
  expect(new Set(Object.values(fivem.bags.get(1)))).toEqual(new Set([null]));
  expect(fivem.call('stats').characters).toBe(0);
});

test("the later save wins, the framework's or the resource's own, unless that is forgotten", () => {
  const [here, there] = [serverWithAda(FRAMEWORK), serverWithAda(FRAMEWORK)];
  const isArrestedWith = (fivem, save) => fivem.call('load', 1, 'ada', { save }).ok && fivem.call('is', 1, 'arrested');
  for (const fivem of [here, there]) fivem.call('load', 1, 'ada');
  there.call('unload', 1);
  here.pass(1000);
  const stale = here.call('save', 1);
  here.call('send', 1, { type: 'arrest' });
  const last = here.call('unload', 1);
  expect(here.events('vitalchart:saved').at(-1)).toEqual([[{ id: 'ada', save: last }]]);
  expect([isArrestedWith(here, stale), isArrestedWith(there, last)]).toEqual([true, true]);
  expect(() => here.call('forget', 'ada')).toThrow('in play');
  here.call('unload', 1);
  here.call('forget', 'ada');
  expect(isArrestedWith(here, stale)).toBe(false);
});

test.each([
  ['already in play', 1, 'bob', {}],
  ['no player 9', 9, 'cat', {}],
  ['JSON', 1, 'cat', { save: '{"format":' }],
  ['the text of a save', 1, 'cat', { save: { format: 1, age: 0 } }],
  ['Invalid save', 1, 'cat', { save: '{"format":1,"age":0}' }],
  ['taem', 1, 'cat', { taem: 'red' }],
  ['id: expected text', 1, undefined, {}],
])('a load that fails with "%s" changes nothing', (cause, ...args) => {
  const fivem = serverWithAda(FRAMEWORK);
  fivem.connect(2, 'license:bob');
  fivem.call('load', 1, 'ada');
  fivem.call('load', 2, 'bob');
  expect(fivem.call('load', ...args)).toEqual({ ok: false, error: expect.stringContaining(cause) });
  expect([fivem.call('characterId', 1), fivem.call('serverId', 'bob')]).toEqual(['ada', 2]);
  expect([fivem.kvp.size, fivem.call('serverId', 'cat')]).toEqual([0, null]);
});

test('cues are server events, after the save, and their words go to the owner', () => {
  const fivem = serverWithAda();
  fivem.call('send', 1, { type: 'arrest' });
  fivem.pass(50);
  expect(fivem.happened[0].name).toBe('flush');
  expect(fivem.events('vitalchart:cue')).toContainEqual([1, { type: 'confiscate', id: 'license:ada', age: 0 }]);
  const data = { type: 'changed', text: 'You are under arrest.' };
  expect(fivem.sent).toContainEqual({ name: 'vitalchart:notice', serverId: 1, data });
});

test("another resource's gate refuses intents until that resource stops", () => {
  const fivem = serverWithAda();
  fivem.call('gate', 'sleep', (serverId, { type }) => (serverId === 1 && type === 'sleep' ? 'noBed' : null));
  fivem.fromClient(1, INTENT, { type: 'sleep' });
  expect(fivem.sent.at(-1).data).toEqual({ type: 'refused', text: 'You cannot do that now: no bed.' });
  fivem.stopOther('garage');
  expect(fivem.call('can', 1, { type: 'sleep' }).vetoes).toEqual([{ source: 'police', reason: 'noBed' }]);
  fivem.stopOther('police');
  expect(fivem.call('can', 1, { type: 'sleep' }).ok).toBe(true);
});

test('a gate that a restart has lost refuses its command until it is added again, or its resource stops', () => {
  const fivem = serverWithAda();
  const reasonsFor = (type) => fivem.call('can', 1, { type }).vetoes?.map(({ reason }) => reason) ?? [];
  for (const type of ['sleep', 'arrest']) fivem.call('gate', type, () => undefined);
  fivem.restart();
  fivem.restart();
  expect(['sleep', 'arrest', 'kill'].map(reasonsFor)).toEqual([['gateLost'], ['gateLost'], []]);
  expect(fivem.logged).toContainEqual(expect.stringMatching(/sleep.*police/));
  fivem.call('gate', 'sleep', () => undefined);
  expect(['sleep', 'arrest'].map(reasonsFor)).toEqual([[], ['gateLost']]);
  fivem.stopOther('police');
  expect(reasonsFor('arrest')).toEqual([]);
});

test('the gate of a resource that is not running at the start is forgotten', () => {
  const fivem = serverWithAda();
  fivem.call('gate', 'sleep', () => 'noBed');
  fivem.stopOther('police', { isHeard: false });
  fivem.restart();
  expect([fivem.call('can', 1, { type: 'sleep' }).ok, fivem.logged]).toEqual([true, []]);
});

const POLICE_WORK = `extends: roleplay
activities:
  jail: { intent: true, duration: 2s, target: { do: [{ type: arrest }] } }
  bail: { intent: true, duration: 0, target: { requires: [arrested], do: [{ type: release }] } }
  escort: { intent: true, target: {} }
  pray: { intent: true }`;

/** Players 1 and 2 have the characters 11 and 22, numbered as in ox_core. */
function precinct() {
  const fivem = serverWithAda({ ...FRAMEWORK, ...withRules(POLICE_WORK) });
  fivem.connect(2, 'license:bob');
  const loadBoth = () => [1, 2].map((serverId) => fivem.call('load', serverId, serverId * 11));
  loadBoth();
  return { ...fivem, loadBoth };
}

test('what msgpack does to arguments is undone', () => {
  const fivem = precinct();
  for (const command of [
    { type: 'damage', amount: 5, by: 22, kind: undefined, tags: [] },
    '{ "type": "damage", "amount": 5, "by": 22 }',
    { type: 'flag', name: 'safeZone', on: true, source: 2 },
    { type: 'set', gauge: 'hunger', value: 50 },
    { type: 'consume', restores: [] },
    { type: 'consume', restores: { hunger: 1, thirst: undefined } },
    { type: 'wear', slot: 'torso', item: [] },
    { type: 'wear', slot: 'torso', item: { warmth: 1, name: undefined } },
    { type: 'wear', slot: 'torso', item: null },
    { type: 'team', name: 'red' },
    { type: 'begin', activity: 'escort', target: 22 },
    { type: 'arrest', duration: undefined },
  ])
    expect([command, fivem.call('send', 1, command).ok]).toEqual([command, true]);
  expect(fivem.call('view', 1).timers.arrest).toBe(300_000);
  fivem.call('unload', 1);
  expect(fivem.call('load', 1, 11, { max: [], team: undefined, awayMs: undefined })).toEqual({ ok: true });
  expect(fivem.call('view', 1).team).toBe('red');
  fivem.fromClient(2, INTENT, { type: 'begin', activity: 'pray', target: undefined });
  expect(fivem.call('is', 2, 'activity.pray')).toBe(true);
  fivem.call('setData', 1, { at: vector(1.5, -2, 3), path: [vector(1, 2), vector(1, 2, 3, 4)], type: 21, buffer: 1 });
  const path = [
    { x: 1, y: 2 },
    { x: 1, y: 2, z: 3, w: 4 },
  ];
  expect(fivem.call('data', 1)).toEqual({ at: { x: 1.5, y: -2, z: 3 }, path, type: 21, buffer: 1 });
  expect(() => fivem.call('setData', 1, { call() {} })).toThrow(/data.call.*plain JSON/);
  expect(() => fivem.call('send', 1, { type: 'damage', amount: undefined })).toThrow(/amount: is required/);
});

test('a client names a target only through a gate, whose refusal says nothing of that target', () => {
  const fivem = precinct();
  function answerTo(target) {
    fivem.fromClient(1, INTENT, { type: 'begin', activity: 'bail', target });
    return fivem.sent.at(-1).data.text;
  }
  expect([22, 22].map(answerTo)).toEqual(Array(2).fill('You are not allowed to do that.'));
  expect(fivem.logged).toEqual([expect.stringMatching(/begin.*gate/)]);
  fivem.call('gate', 'begin', () => 'tooFar');
  expect([22, 'offline'].map(answerTo)).toEqual(Array(2).fill('You cannot do that now: too far.'));
});

test.each([
  ['disconnects', (fivem) => fivem.disconnect(2)],
  ['is unloaded', (fivem) => fivem.call('unload', 2)],
  ['changes character', (fivem) => fivem.call('load', 2, 33)],
  ['relogs', (fivem) => [fivem.disconnect(2), fivem.connect(3, 'license:bob'), fivem.call('load', 3, 22)]],
])('a player who %s during jail is jailed all the same', (_, leave) => {
  const fivem = precinct();
  fivem.call('send', 1, { type: 'begin', activity: 'jail', target: 22 });
  fivem.pass(1000);
  leave(fivem);
  fivem.pass(1000);
  fivem.call('unload', 3);
  expect(fivem.call('serverId', 22)).toBeNull();
  fivem.call('load', 1, 22);
  expect(fivem.call('is', 1, 'arrested')).toBe(true);
});

test('a character stays behind for 30 s at most, where scripts can reach it and its player cannot', () => {
  const fivem = precinct();
  fivem.call('send', 1, { type: 'begin', activity: 'escort', target: 22 });
  fivem.call('unload', 2);
  fivem.fromClient(2, INTENT, { type: 'move', gait: 'walk' });
  fivem.call('setData', 2, { cash: 1 });
  fivem.pass(29_900);
  expect(fivem.call('view', 2).wish).toBe('idle');
  expect(new Set(Object.values(fivem.bags.get(2)))).toEqual(new Set([null]));
  fivem.pass(100);
  expect([fivem.call('stats').characters, fivem.call('view', 1).activity]).toEqual([1, null]);
});

test('a character that has stayed behind is taken back, with the options of the load, and then stays for good', () => {
  const fivem = precinct();
  fivem.call('send', 1, { type: 'begin', activity: 'escort', target: 22 });
  fivem.call('unload', 2);
  expect(fivem.call('load', 2, 22, { team: 'red', max: { helth: 1 } }).ok).toBe(false);
  expect(fivem.call('view', 2).team).toBeNull();
  expect(fivem.call('load', 2, 22, { team: 'red' }).ok).toBe(true);
  fivem.pass(31_000);
  expect(fivem.call('view', 2)).toMatchObject({ team: 'red', targetOf: [{ by: '11' }] });
});

test.each([
  ['the next tick', (fivem) => fivem.pass(50)],
  ['the payer logging out', (fivem) => fivem.call('unload', 1)],
  ['the prisoner logging out', (fivem) => fivem.call('unload', 2)],
])('bail is paid and the prisoner free, or neither, wherever a crash cuts the write of %s', (_, write) => {
  const outcomes = new Set();
  for (let writes = 0; writes <= 6; writes++) {
    const fivem = precinct();
    fivem.listen('vitalchart:cue', (src, cue) => {
      if (cue.type === 'completed' && cue.id === cue.actor) fivem.call('setData', src, 'paid');
    });
    fivem.call('send', 2, { type: 'arrest' });
    fivem.pass(50);
    fivem.call('send', 1, { type: 'begin', activity: 'bail', target: 22 });
    fivem.crashAfterWrites(writes);
    if (writes < 6) expect(() => write(fivem)).toThrow('crashed');
    else write(fivem);
    fivem.crashAfterWrites(Infinity);
    fivem.restart({ isCrash: true });
    fivem.loadBoth();
    outcomes.add(`${fivem.call('data', 1)}, ${fivem.call('view', 2).states.custody}`);
  }
  expect([...outcomes]).toEqual(['null, arrested', 'paid, free']);
});

test('a wish that FiveM has dropped in a flood of events is sent again', () => {
  const fivem = serverWithAda();
  const client = fivem.startClient(1);
  fivem.pass(1000);
  for (let count = 0; count < 300; count++) fivem.fromClient(1, 'chat:message', 'hi');
  client.keys = [31];
  client.runFrame();
  expect(fivem.call('view', 1).wish).toBe('idle');
  fivem.pass(1100);
  expect(fivem.call('view', 1).wish).toBe('walk');
});

const [SPRINT, ATTACK, FORWARD] = [21, 24, 31];

test('a client that holds the sprint key tires, is held to a walk even if it taps, and recovers', () => {
  const fivem = serverWithAda();
  const client = fivem.startClient(1);
  fivem.pass(1000);
  expect(client.frame).toEqual({ disabled: [], mayFire: true, maxBlend: 3, rate: 1 });
  client.keys = [FORWARD, SPRINT];
  fivem.pass(10_000);
  expect(client.frame.rate).toBeCloseTo((150 + 125 * 0.65) / 275, 1);
  fivem.pass(19_000);
  expect(client.frame).toMatchObject({ maxBlend: 1, rate: 100 / 150, disabled: expect.arrayContaining([SPRINT]) });
  expect(client.intents.map(({ gait }) => gait)).toEqual(['idle', 'sprint']);
  client.keys = [];
  fivem.pass(200);
  expect(client.frame.maxBlend).toBe(1);
  fivem.pass(120_000, 500);
  client.keys = [FORWARD, SPRINT];
  fivem.pass(200);
  expect(client.frame).toMatchObject({ maxBlend: 3, disabled: [] });
  client.isInVehicle = true;
  fivem.pass(50);
  expect(fivem.call('view', 1).wish).toBe('idle');
});

test('controls are disabled for as long as any cause lasts, and come back without a character', () => {
  const fivem = serverWithAda();
  const client = fivem.startClient(1);
  function disabledAfter(...call) {
    fivem.call(...call);
    fivem.pass(100);
    return [ATTACK, FORWARD].filter((control) => client.frame.disabled.includes(control));
  }
  expect(disabledAfter('send', 1, { type: 'arrest' })).toEqual([ATTACK]);
  expect(disabledAfter('send', 1, { type: 'knockOut' })).toEqual([ATTACK, FORWARD]);
  expect(disabledAfter('send', 1, { type: 'rouse' })).toEqual([ATTACK]);
  expect(client.frame.mayFire).toBe(false);
  expect(disabledAfter('unload', 1)).toEqual([]);
});

test("an effect of the owner's that blocks `move` roots the ped until it ends", () => {
  const fivem = serverWithAda(withRules('extends: roleplay\neffects: { tased: { duration: 3s, blocks: [move] } }'));
  const client = fivem.startClient(1);
  fivem.call('send', 1, { type: 'apply', effect: 'tased' });
  client.keys = [FORWARD];
  fivem.pass(2500);
  expect([client.frame.maxBlend, client.intents.length]).toEqual([0, 1]);
  fivem.pass(1000);
  expect([client.frame.maxBlend, fivem.call('view', 1).states.gait]).toEqual([3, 'walk']);
});
