import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { io } from 'socket.io-client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';

let url: string;
let stop: () => void;

beforeAll(async () => {
  const env = { ...process.env, PORT: '0' };
  const server = spawn(process.execPath, ['examples/socket-io/server.mjs'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  stop = () => server.kill();
  url = String(await once(server.stdout, 'data')).match(/http\S+/)[0];
});
afterAll(() => stop());

const play = (name) => promisify(execFile)(process.execPath, ['examples/socket-io/client.mjs', url, name]);

function dial(name) {
  const socket = io(url, { auth: { name }, forceNew: true });
  onTestFinished(() => void socket.close());
  return socket;
}

test('a client tires itself out, and reconnecting does not refill the bar', async () => {
  const [first, second] = [(await play('ada')).stdout, (await play('ada')).stdout];
  expect(first).toMatch(/^ada's stamina is normal\nNo more jumps: exhausted/);
  expect(second).toMatch(/^ada's stamina is exhausted\n/);
});

test('a second login takes the character over, and a name that is no text is refused', async () => {
  const first = dial('bob');
  await once(first, 'vitals');
  const [[reason], { stdout }] = await Promise.all([once(first, 'refused'), play('bob')]);
  expect(reason).toBe('The character has logged in from somewhere else.');
  expect(stdout).toMatch(/^bob's stamina is normal/);
  expect(await once(dial({}), 'refused')).toEqual(['The character cannot be spawned.']);
});

test.each([
  ['junk', 1, 'junk'],
  ['a flood', 1000, { type: 'resync' }],
])('%s disconnects its sender', async (name, count, message) => {
  const socket = dial(name);
  await once(socket, 'vitals');
  await expect.poll(() => socket.io.engine.transport.name, { timeout: 30_000 }).toBe('websocket');
  for (let sent = 0; sent < count; sent++) socket.emit('vitals', message);
  expect((await once(socket, 'disconnect'))[0]).toBe('io server disconnect');
});
