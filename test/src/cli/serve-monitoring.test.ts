import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withMonitoring } from '../../../src/cli/serve/monitoring.js';
import { createRig } from '../../support/keeper-rig.js';
import { eventually, logIn, startGateway } from '../../support/net.js';
import { scratchFolder, start } from '../../support/serve.js';

test('serve tells anyone that it is well, and gives its metrics for the token', async () => {
  const served = await start(scratchFolder(), ['--db', ':memory:']);
  const get = (path, headers = {}) => fetch(new URL(path, served.printed('HTTP')), { headers });
  expect(await (await get('/healthz')).json()).toEqual({ ok: true });
  expect((await get('/metrics')).status).toBe(401);

  await logIn(served.url, 'ada');
  for (const type of ['arrest', 'arrest', 'release']) await served.command('ada', { type });
  async function scrape() {
    const response = await get('/metrics', { authorization: `Bearer ${served.printed('Token')}` });
    expect(response.headers.get('content-type')).toContain('text/plain; version=0.0.4');
    const samples = (await response.text()).matchAll(/^vitalchart_(\w+) (\S+)$/gm);
    return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
  }
  await eventually(async () => expect((await scrape()).tick_seconds_sum).toBeGreaterThan(0));
  const metrics = await scrape();
  expect(metrics).toMatchObject({ characters: 1, commands_total: 3, refusals_total: 1, sockets: 1, players: 1 });
  expect(metrics.saves_total).toBeGreaterThanOrEqual(3);
  const manual = readFileSync('docs/server.md', 'utf8');
  expect(Object.keys(metrics).filter((name) => !manual.includes(`\`${name.replace(/_(sum|count)$/, '')}\``))).toEqual(
    [],
  );
});

test('the health check fails once a save is 10 s overdue, and recovers with the store', async () => {
  const { host, pass } = createRig();
  const { keeper, world, link } = host();
  const { server, gateway, port } = await startGateway({ world });
  server.on('request', withMonitoring({ world, keeper, gateway }, 3000));
  const status = async () => (await fetch(`http://127.0.0.1:${port}/healthz?probe`, { method: 'HEAD' })).status;
  await keeper.join(world, 'ada');
  await pass();
  link.state = 'down';
  await pass(13_000);
  expect(await status()).toBe(200);
  await pass(1);
  expect(await status()).toBe(503);
  link.restore();
  await pass(3000);
  expect(await status()).toBe(200);
});
