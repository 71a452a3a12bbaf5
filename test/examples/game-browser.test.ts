import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { connect } from 'vitalchart/client';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { launchBrowser, skipBrowser } from '../support/browser.js';
import { dial } from '../support/net.js';
import { scratchFile } from '../support/scratch.js';

const SLOW = { timeout: 60_000 };
let url: URL;
let stopDemo: () => Promise<void>;

async function startDemo(...flags) {
  const demo = spawn(process.execPath, ['dist/src/cli/main.js', 'demo', '--port', '0', '--bots', '2', ...flags]);
  let output = '';
  for (const stream of [demo.stdout, demo.stderr]) stream.on('data', (text) => (output += text));
  while (!/game: \S+\n/.test(output) && demo.exitCode === null) {
    await Promise.race([once(demo.stdout, 'data'), once(demo, 'exit')]);
  }
  expect(output).toMatch(/inspector: http\S+\nPlay the game: http:\/\/127\.0\.0\.1:\d+\/\n/);
  async function stop() {
    demo.kill('SIGINT');
    if (demo.exitCode === null) await once(demo, 'exit');
    expect(demo.exitCode).toBe(0);
  }
  return { url: new URL(output.match(/game: (\S+)/)[1]), stop };
}

/** Holds a free port whose lower neighbour is free too. */
async function holdPort() {
  for (;;) {
    const [lower, upper] = [createServer(), createServer()];
    await once(lower.listen(0, '127.0.0.1'), 'listening');
    const port = lower.address().port + 1;
    const isHeld = await once(upper.listen(port, '127.0.0.1'), 'listening').catch(() => false);
    await once(lower.close(), 'close');
    if (isHeld) return { port, release: () => once(upper.close(), 'close') };
  }
}

beforeAll(async () => {
  ({ url, stop: stopDemo } = await startDemo());
});

afterAll(() => stopDemo());

describe('the game of vitalchart demo', () => {
  async function join(headers, token = 'Ada') {
    class Socket extends WebSocket {
      constructor(address) {
        super(address, { headers });
      }
    }
    const connection = connect(`ws://${url.host}/vitalchart`, { token, WebSocket: Socket });
    onTestFinished(() => connection.close());
    return connection.ready;
  }

  async function statusOf(path, headers = {}) {
    const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response');
    return response.resume().statusCode;
  }

  it('is joined from its own page, and from no foreign one', async () => {
    const foreign = `game.example:${url.port}`;
    await expect(join({ origin: 'https://game.example' })).rejects.toThrow('4403');
    await expect(join({ origin: `http://${foreign}`, host: foreign })).rejects.toThrow('4401');
    expect(await statusOf('/', { host: foreign })).toBe(403);
    expect((await join({ origin: url.origin })).view().id).toBe('@Ada');
    await expect(join({}, '<b>Ada')).rejects.toThrow('4401');
  });

  it('serves its page and no other file', async () => {
    expect([await statusOf('/'), await statusOf('/../server/index.js')]).toEqual([200, 404]);
  });

  it.skipIf(skipBrowser)('jails you in Chromium, and a reload leaves the sentence where it was', async () => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 683, height: 384 } });
    const problems = [];
    const sentencesMs = [];
    page.on('pageerror', (error) => problems.push(error));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('request', (request) => request.url().startsWith(url.href) || problems.push(request.url()));
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => {
        for (const { type, forecast, age } of [JSON.parse(payload)].flat())
          if (type === 'sync' && forecast.deadlines.arrest) sentencesMs.push(forecast.deadlines.arrest.until - age);
      }),
    );
    const sees = (selector, hasText) => page.locator(selector, { hasText }).waitFor(SLOW);
    const secondsLeft = async () => Number((await page.textContent('#title')).match(/\d+/)[0]);

    await page.goto(url.href);
    await sees('#place', 'Meadow');
    // The path leads east, through the marsh and across the guard's round.
    await page.keyboard.down('KeyD');
    await sees('#title', 'In jail');
    await page.keyboard.up('KeyD');
    await sees('#log', 'You are under arrest.');
    expect(await page.textContent('#log')).not.toContain('hands are free');
    const map = await page.locator('#stage').boundingBox();
    for (const panel of ['aside', 'header', 'footer']) {
      const { x, y, width, height } = await page.locator(panel).boundingBox();
      expect(x + width <= map.x || y + height <= map.y + 0.1 || y + 0.1 >= map.y + map.height, panel).toBe(true);
    }
    await expect.poll(secondsLeft, SLOW).toBeLessThanOrEqual(18);
    const before = await secondsLeft();

    // The bare address, as the demo prints it.
    await page.goto(url.href);
    await sees('#title', 'In jail');
    await sees('#place', 'Jail');
    await sees('#bars', 'sentence');
    // It has not started again. The page rounds up, and its clock may lag by a moment.
    expect(sentencesMs).toHaveLength(1);
    expect(sentencesMs[0]).toBeLessThanOrEqual(before * 1000 + 500);
    expect(sentencesMs[0]).toBeGreaterThan(0);
    expect(problems).toEqual([]);
  });

  it.skipIf(skipBrowser)(
    'lets one tab strike and tie another, through latency and with or without prediction',
    async () => {
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const [cop, thief] = [await browser.newPage(), await browser.newPage()];
      const sees = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor(SLOW);
      await cop.goto(`${url.href}?name=Cop&lag=300`);
      await thief.goto(`${url.href}?name=Thief&predict=off`);
      await sees(cop, '#prompts', 'Tie Thief');
      expect(await cop.inputValue('[name=lag]')).toBe('300');
      // The keys work wherever a click has left the focus, and the list does not take them.
      await cop.focus('[name=lag]');
      await cop.keyboard.press('Space');
      await sees(thief, '#log', 'You take 20 damage.');
      await cop.focus('text=Add a player');
      await cop.keyboard.press('KeyT');
      await sees(thief, '#title', 'Tied up');
      await sees(cop, '#prompts', 'Escort Thief');
      await cop.keyboard.press('KeyF');
      await sees(thief, '#advice', 'Cop is escorting you.');
      await cop.focus('[name=lag]');
      await cop.keyboard.press('ArrowUp');
      expect([await cop.inputValue('[name=lag]'), cop.url()]).toEqual(['300', expect.stringContaining('lag=300')]);
      await thief.selectOption('[name=predict]', 'on');
      await thief.waitForURL('**/?name=Thief&lag=0&predict=on');
      await sees(thief, '#title', 'Tied up');
      await thief.fill('[name=name]', 'राम');
      await thief.keyboard.press('Enter');
      await thief.waitForURL((address) => address.searchParams.get('name') === 'राम');
      await sees(thief, '#place', 'Meadow');
    },
  );

  it('takes a free port if its own is in use', async () => {
    const { port, release } = await holdPort();
    onTestFinished(release);
    const demo = await startDemo('--port', `${port - 1}`);
    onTestFinished(demo.stop);
    expect(demo.url.port).not.toBe(`${port}`);
    expect((await dial(`ws://${demo.url.host}/vitalchart`, 'Ada').ready).view().id).toBe('@Ada');
  });

  it('keeps its address, and a prisoner in jail, through a restart with --db', async (context) => {
    const { port, release } = await holdPort();
    await release();
    const db = scratchFile(context);
    async function visit(meanwhile) {
      const demo = await startDemo('--db', db, '--port', `${port - 1}`);
      onTestFinished(demo.stop);
      expect(demo.url.port).toBe(`${port}`);
      const connection = dial(`ws://${demo.url.host}/vitalchart`, 'Ada');
      await meanwhile(await connection.ready, connection);
      await demo.stop();
    }
    await visit(async (mirror, connection) => {
      connection.send({ type: 'steer', x: 1, y: 0 });
      await mirror.request({ type: 'move', gait: 'walk' });
      await expect.poll(() => mirror.view().states.custody, SLOW).toBe('arrested');
    });
    await visit((mirror) => expect(mirror.view().timers.arrest).toBeGreaterThan(0));
  });
});
