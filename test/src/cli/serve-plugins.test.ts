import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dial, eventually } from '../../support/net.js';
import { begin, FORBIDDEN } from '../../support/precinct.js';
import { run, scratchFolder, start } from '../../support/serve.js';

function folderWith(name, text) {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), text);
  return folder;
}

test('a host intent is forbidden to players, who learn nothing of the spots, and open to the host', async () => {
  const { call, url, view } = await start(scratchFolder(), ['--host-intents', 'hide,sleep', '--host-intents', 'peek']);
  const [ada, bob] = await Promise.all(['ada', 'bob'].map((id) => dial(url, id).ready));
  for (const spot of ['taken', 'free']) await call('PUT', `/spots/${spot}`, { kind: 'locker', slots: 1 });
  expect((await call('POST', '/characters/ada/intents', { type: 'hide', spot: 'taken' })).body).toEqual({ ok: true });

  const hides = ['taken', 'free', 'nowhere'].map((spot) => ({ type: 'hide', spot }));
  for (const intent of [...hides, { type: 'sleep' }, { type: 'peek', direction: 'left' }]) {
    expect(await bob.request(intent)).toEqual({ ok: false, vetoes: [{ source: 'request', reason: 'forbidden' }] });
  }
  expect((await view('bob')).states.hiding).toBe('exposed');
  expect((await bob.request(null)).vetoes[0].reason).toBe('invalid');
  expect(await ada.request({ type: 'unhide' })).toEqual({ ok: true });
});

test('the host passes on an activity that needs a distance check, and the player cancels it', async () => {
  const folder = folderWith('rules.yaml', 'activities: { search: { duration: 1h, intent: true, target: {} } }');
  const { call, url, view } = await start(folder, ['--rules', 'rules.yaml', '--host-intents', 'begin']);
  const [ada] = await Promise.all(['ada', 'bob'].map((id) => dial(url, id).ready));
  const search = { type: 'begin', activity: 'search', target: 'bob' };
  expect((await ada.request(search)).vetoes[0].reason).toBe('forbidden');
  expect((await call('POST', '/characters/ada/intents', search)).body).toEqual({ ok: true });
  expect((await view('bob')).targetOf).toEqual([{ activity: 'search', by: 'ada' }]);
  expect(await ada.request({ type: 'cancel' })).toEqual({ ok: true });
  expect((await view('bob')).targetOf).toEqual([]);
});

test('with no flag, spots and targets go through the game, whose verdicts give no hider away', async () => {
  const rules = 'activities: { pray: { intent: true }, search: { duration: 1h, intent: true, target: {} } }';
  const served = await start(folderWith('rules.yaml', rules), ['--rules', 'rules.yaml']);
  const pass = async (id, intent) => (await served.call('POST', `/characters/${id}/intents`, intent)).body;
  const [ada] = await Promise.all(['ada', 'bob'].map((id) => dial(served.url, id).ready));
  await served.call('PUT', '/spots/locker', { kind: 'locker' });
  const [hide, search] = [{ type: 'hide', spot: 'locker' }, begin('search', 'bob')];
  for (const intent of [hide, hide, search]) expect(await ada.request(intent)).toEqual(FORBIDDEN);
  await eventually(() => expect(served.err).toMatch(/^.*hide.*\/intents\n.*begin.*\/intents\n$/));
  expect(await pass('bob', hide)).toEqual({ ok: true });
  await eventually(async () => expect((await served.view('bob')).states.hiding).toBe('hidden'));
  expect((await pass('ada', search)).vetoes).toEqual([{ source: 'target', reason: 'noTarget' }]);
  expect(await ada.request(begin('pray'))).toEqual({ ok: true });
  expect((await pass('ada', search)).vetoes).toEqual([{ source: 'activities', reason: 'busy' }]);
});

const REACH =
  "{ name: 'reach', gates: { hide: ({ id }, { spot }) => spot === id || 'tooFar', sleep: () => 'tooFar' } }";

test.each([
  ['plugins.mjs', `setInterval(() => {}, 1000); export default [{ name: 'idle' }, ${REACH}];`],
  ['my #1.cjs', `module.exports = ${REACH};`],
])('the plugins of %s veto players and host alike, and do not keep the server from stopping', async (name, text) => {
  const { call, command, url, child, exited } = await start(folderWith(name, text), ['--plugins', name]);
  const ada = await dial(url, 'ada').ready;
  for (const spot of ['ada', 'far']) await call('PUT', `/spots/${spot}`, { kind: 'locker' });
  const refused = { ok: false, vetoes: [{ source: 'reach', reason: 'tooFar' }] };
  expect((await call('POST', '/characters/ada/intents', { type: 'hide', spot: 'far' })).body).toEqual(refused);
  expect(await ada.request({ type: 'sleep' })).toEqual(refused);
  expect(await command('ada', { type: 'hide', spot: 'far' })).toEqual(refused);
  expect(await ada.request({ type: 'hide', spot: 'ada' })).toEqual(FORBIDDEN);
  expect(await command('ada', { type: 'hide', spot: 'ada' })).toEqual({ ok: true });
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
});

test.each([
  ['export const plugin = {};', /default export/],
  ['export default () => [];', /default export/],
  ["setInterval(() => {}, 1000); export default { name: 'a', gates: { hid() {} } };", /"hid".*hide/],
  ['export default {', /Unexpected end/],
  ["throw new Error('no map');", /no map/],
])('the plugins file %j is refused before anything is created', async (text, message) => {
  const folder = folderWith('plugins.mjs', text);
  const served = run(folder, ['--plugins', 'plugins.mjs']);
  expect(await served.exited).toBe(2);
  expect(served.err).toMatch(/^vitalchart: --plugins plugins.mjs: .*\n$/);
  expect(served.err).toMatch(message);
  expect(existsSync(join(folder, 'vitalchart.db'))).toBe(false);
});

test("an error that a plugin's own code leaves uncaught stops the server, after the last save", async () => {
  const text =
    "export default { name: 'a', gates: { heal() { setImmediate(() => Promise.reject(new Error('oops'))); } } };";
  const folder = folderWith('plugins.mjs', text);
  const first = await start(folder, ['--plugins', 'plugins.mjs', '--save-every', '1m']);
  await first.call('PUT', '/characters/ada');
  await first.command('ada', { type: 'damage', amount: 12 });
  await first.command('ada', { type: 'heal', amount: 2 }).catch(() => {});
  expect(await first.exited).toBe(1);
  expect(first.err).toMatch(/oops.*plugins\.mjs/s);
  expect((await (await start(folder)).view('ada')).gauges.health.value).toBe(90);
});
