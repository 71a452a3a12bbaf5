// Takes docs/inspector.png: the demo's first bot has just caught its breath, and a plugin still keeps it down.
// Run `npm run build` first, and install the font Inter.
import { chromium } from 'playwright-core';
import { VirtualTimeScheduler } from 'rxjs';
import { inspect } from '../dist/inspector/index.js';
import { addBots } from '../dist/src/cli/demo/bots.js';
import { createWorld } from '../dist/src/index.js';

const world = createWorld({ seed: '1' });
addBots(world, 36, '1');
// On a clock that stands still, so that the same moment is caught every time.
world.run(new VirtualTimeScheduler());
const inspector = await inspect(world, { control: true });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH ?? '/usr/bin/chromium' });
const page = await browser.newPage({
  viewport: { width: 1280, height: 720 },
  deviceScaleFactor: 2,
  colorScheme: 'dark',
});
await page.goto(inspector.url);
await page.waitForSelector('.region');

const runner = world.get('runner-1');
while (!runner.is('exhausted')) world.advance(100);
while (runner.view().gauges.stamina.value < 49.5) world.advance(100);
await page.waitForTimeout(3000);
// Holds the flash.
await page.evaluate(() => {
  const now = performance.now();
  performance.now = () => now;
});
world.advance(2600);
await page.waitForTimeout(2000);
await page.screenshot({ path: 'docs/inspector.png' });

await browser.close();
await inspector.close();
world.dispose();
