import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { roll } from '../../machines/engine/basics/random.js';
import { connect, start, until } from '../support/inspector.js';

const ODD = [
  null,
  true,
  -1,
  0.5,
  1e308,
  '',
  '__proto__',
  'constructor',
  '\ud800',
  'x'.repeat(300),
  [],
  [[]],
  {},
  { type: 'kill' },
  { toString: 1 },
];
const COMMANDS = [
  { type: 'damage', amount: 1, tags: ['a'] },
  { type: 'move', gait: 'sprint' },
  { type: 'apply', effect: 'slow', duration: '1s' },
  { type: 'consume', restores: { hunger: 1 } },
  { type: 'respawn' },
];

function* mutants(seed: number, count: number, make: (command: unknown) => object[]) {
  const generator = { random: seed };
  const pick = (items) => items[Math.floor(roll(generator) * items.length)];
  const mutate = (value) => {
    if (typeof value !== 'object' || value === null || roll(generator) < 0.1) return pick(ODD);
    const key = pick([...Object.keys(value), '__proto__', 'extra']);
    return { ...value, [key]: roll(generator) < 0.2 ? undefined : mutate(Object.hasOwn(value, key) ? value[key] : 0) };
  };
  for (let index = 0; index < count; index++) {
    const message = pick(make(pick([mutate, (it) => it])(pick(COMMANDS))));
    const text = JSON.stringify(roll(generator) < 0.6 ? mutate(message) : message);
    const at = Math.floor(roll(generator) * text.length);
    yield pick([
      text,
      text,
      text,
      text.slice(0, at),
      `${text.slice(0, at)}${pick([...'"{[,\\\0'])}${text.slice(at + 1)}`,
      Buffer.from(text),
    ]);
  }
}

test.each([true, false])('mutated messages harm neither endpoint nor the world (control: %s)', async (control) => {
  const logged = vi.spyOn(console, 'error');
  onTestFinished(() => logged.mockRestore());
  const { world, inspector, socketUrl } = await start({ control, xstateInspect: true });
  const ada = world.spawn('ada');
  const before = ada.save();
  let commands = 0;
  ada.commands$.subscribe(() => commands++);

  const page = await connect(socketUrl);
  for (const frame of mutants(1, 3000, (command) => [
    { type: 'roster', search: 'a', state: 'life.alive', from: 0 },
    { type: 'watch', ids: ['ada'] },
    { type: 'send', ref: 1, id: 'ada', command },
    { type: 'speed', ref: 2, timeScale: 2 },
    { type: 'step', ref: 3 },
    { type: 'journal', ref: 4, id: 'ada' },
    { type: 'retune', ref: 5, text: 'stamina: { max: 90 }' },
    { type: 'undo', ref: 6 },
  ])) {
    page.socket.send(frame);
    // Lets the answers be read, as a page would.
    await new Promise(setImmediate);
  }
  await page.ask({ type: 'journal', id: 'ada' });
  expect(page.messages.filter(({ error }) => error).length).toBeGreaterThan(1000);
  expect(commands > 50).toBe(control);

  commands = 0;
  const receiver = await connect(`ws://${inspector.xstateServer('ada')}`);
  receiver.tell({ type: 'xstate.inspecting' });
  await until(() => expect(receiver.messages).toHaveLength(1));
  for (const frame of mutants(2, 3000, (command) => [
    { type: 'xstate.inspecting' },
    { type: 'xstate.event', service: ada.actor.sessionId, event: JSON.stringify(command) },
    { type: 'xstate.event', service: ada.actor.sessionId, event: JSON.stringify({ $$type: 'scxml', data: command }) },
  ])) {
    receiver.socket.send(frame);
  }
  receiver.socket.ping();
  await once(receiver.socket, 'pong');
  expect(commands > 50).toBe(control);

  expect(logged).not.toHaveBeenCalled();
  if (control) expect(createdFrom(world, ada.save())).toEqual(ada.view().states);
  else expect(ada.save()).toEqual(before);
});

/** The states of a character spawned from a save, which throws if the save is damaged. */
function createdFrom(world, save) {
  world.despawn('ada');
  return world.spawn('ada', { save }).view().states;
}

test('an oversized or broken frame closes that connection alone', async () => {
  const { inspector, socketUrl } = await start({ xstateInspect: true });
  const bystander = await connect(socketUrl);
  for (const url of [socketUrl, `ws://${inspector.xstateServer()}`]) {
    for (const [frame, code] of [
      ['x'.repeat(100_000), 1009],
      [Buffer.from([0xff, 0xfe]), 1007],
    ]) {
      const { socket } = await connect(url);
      socket.send(frame, { binary: false });
      expect((await once(socket, 'close'))[0]).toBe(code);
    }
  }
  expect((await bystander.ask({ type: 'step' })).error).toContain('read-only');
});
