/** Chromium for the tests that need a real browser. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const ADVICE = 'Chromium was not found. Install it (`apt install chromium`), or set CHROMIUM_PATH to it or to Chrome.';

function findChromium(): string | undefined {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  if (CHROMIUM_PATH && !existsSync(CHROMIUM_PATH)) throw new Error(`CHROMIUM_PATH names no file: ${CHROMIUM_PATH}`);
  const candidates = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return CHROMIUM_PATH || candidates.find((path) => existsSync(path));
}

const executablePath = findChromium();

/** For `describe.skipIf(skipBrowser)`. It is never true when CI is set: there `launchBrowser` fails instead. */
export const skipBrowser: boolean = !executablePath && !process.env.CI;

// Straight to stderr, because vitest hides the console of a file whose tests are all skipped.
if (skipBrowser) process.stderr.write(`Skipping browser tests. ${ADVICE}\n`);

/** A headless browser that makes no requests of its own. Close it in `afterAll`. */
export function launchBrowser(): Promise<Browser> {
  if (!executablePath) throw new Error(ADVICE);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
