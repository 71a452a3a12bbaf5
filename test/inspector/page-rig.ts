/** What the browser tests of the page share. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { CHROMIUM, FIREFOX } from '../support/browser.js';
import { until } from '../support/inspector.js';

/** Where the running browser saves files. */
let downloadsPath: string;

type Open = (url: string, viewport?: { width: number; height: number }) => Promise<Page>;

/**
 * Declares the tests once for each browser. Each also checks that the page throws nothing, breaks no policy and asks
 * no other host.
 */
export function inBrowsers(subject: string, declare: (open: Open, browser: string) => void): void {
  for (const { name, isSkipped, launch } of [CHROMIUM, FIREFOX]) {
    describe.skipIf(isSkipped)(`${subject}, in ${name}`, () => {
      let browser: Browser;
      /** A new tab starts a process, which takes seconds, so a test hands its tabs on to the next. */
      const spareTabs: Page[] = [];
      beforeAll(async () => {
        downloadsPath = mkdtempSync(join(tmpdir(), 'vitalchart-'));
        browser = await launch({ downloadsPath });
      });
      afterAll(async () => {
        await browser?.close();
        rmSync(downloadsPath, { recursive: true, force: true });
      });
      declare(async (url, viewport = { width: 1280, height: 720 }) => {
        const page = spareTabs.pop() ?? (await browser.newPage());
        await page.setViewportSize(viewport);
        const faults: string[] = [];
        // Firefox counts a connection that fails, as when the server is away, among a page's errors.
        const isAboutSocket = (message) => /connection to .*ws:\/\//.test(message);
        page.on('pageerror', ({ message }) => isAboutSocket(message) || faults.push(message));
        page.on('console', (line) => /Content.Security.Policy/.test(line.text()) && faults.push(line.text()));
        page.on('request', (it) => new URL(it.url()).host !== new URL(url).host && faults.push(it.url()));
        onTestFinished(async () => {
          await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
          await page.removeAllListeners();
          await page.goto('about:blank');
          if (name === 'Chromium') await page.emulateMedia({ colorScheme: 'light' });
          spareTabs.push(page);
          expect(faults).toEqual([]);
        });
        await page.goto(url);
        return page;
      }, name);
    });
  }
}

export const reads = (locator: Locator, text: string | RegExp) =>
  until(async () => expect(await locator.textContent()).toMatch(text));
export const lit = (page: Page, region: string) =>
  page.locator(`[data-region="${region}"] .node.active > text`).first();
export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const rows = (page: Page) => page.getByRole('listbox').getByRole('option');

export async function fill(page: Page, type: string, fields: Record<string, string> = {}) {
  await page.getByLabel('Command', { exact: true }).selectOption(type);
  for (const [name, value] of Object.entries(fields)) {
    const input = page.locator(`form [name="${name}"]`);
    await ((await input.evaluate((it) => it.tagName)) === 'SELECT' ? input.selectOption(value) : input.fill(value));
  }
}

export async function send(page: Page, type: string, fields: Record<string, string> = {}) {
  await fill(page, type, fields);
  await button(page, 'Send').click();
}

/** Presses a button, and gives what it downloads. */
export async function downloadBy(page: Page, label: string) {
  const saved = async (file: string, name: string) => {
    onTestFinished(() => rmSync(file, { force: true }));
    const text = readFileSync(file, 'utf8');
    expect(text).not.toBe('');
    return { name, file, text };
  };
  if (page.context().browser().browserType().name() === 'chromium') {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
    const file = join(downloadsPath, download.suggestedFilename());
    await download.saveAs(file);
    return saved(file, download.suggestedFilename());
  }
  // Playwright does not hear of Firefox's downloads.
  await button(page, label).click();
  return until(() => {
    const names = readdirSync(downloadsPath);
    expect(names).toEqual([expect.not.stringMatching(/\.part$/)]);
    return saved(join(downloadsPath, names[0]), names[0]);
  });
}

/** What `vitalchart run` prints. It rejects if an expectation fails. */
export async function replay(file: string) {
  return (await promisify(execFile)(process.execPath, ['dist/src/cli/main.js', 'run', file])).stdout;
}

/** A way to the test's own inspector that can be cut, or held up as a frozen server would. */
export async function cable(inspectorUrl: string) {
  const url = new URL(inspectorUrl);
  const port = Number(url.port);
  const pairs: { page: Socket; server: Socket }[] = [];
  const proxy = createServer((page) => {
    const server = connect(port, '127.0.0.1');
    for (const [from, to] of [
      [page, server],
      [server, page],
    ]) {
      from.on('data', (data) => to.write(data));
      from.on('error', () => {}).on('close', () => to.destroy());
    }
    pairs.push({ page, server });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    for (const { page } of pairs.splice(0)) page.destroy();
  };
  onTestFinished(() => {
    proxy.close();
    cut();
  });
  url.port = String(proxy.address().port);
  return {
    url: url.href,
    cut,
    hold(side: 'page' | 'server') {
      for (const pair of pairs) pair[side].pause();
    },
    release() {
      for (const { page, server } of pairs) for (const socket of [page, server]) socket.resume();
    },
  };
}
