import { expect, onTestFinished, test } from 'vitest';
import { inspect } from '../../inspector/index.js';
import { start, until } from '../support/inspector.js';
import { button, downloadBy, inBrowsers, lit, panel, reads, replay, rows, send } from './page-rig.js';

inBrowsers('the page', (open, browser) => {
  test('a character sprints to exhaustion, is vetoed, recovers, and can be seen again in the past', async () => {
    const { world, inspector } = await start({ control: true });
    const ada = world.spawn('ada');
    const page = await open(inspector.url);
    await reads(lit(page, 'stamina'), 'normal');
    expect(await page.locator('.plot').getAttribute('aria-label')).toContain('exhausted ≤ 1; leaves exhausted > 50');
    // A flash fades by the page's clock, so that is held still.
    const setClock = (ms: number) => page.evaluate((now) => void Object.assign(performance, { now: () => now }), ms);
    const flashing = () =>
      page.locator('.arrow.flash').evaluateAll((arrows) => arrows.map((it) => it.dataset.to).sort());
    await setClock(0);

    await send(page, 'move', { gait: 'sprint' });
    await reads(lit(page, 'gait'), 'sprint');
    world.advance(28_300);
    await reads(lit(page, 'stamina'), 'exhausted');
    await reads(lit(page, 'mobility'), 'incapacitated');
    await reads(panel(page, 'Gauges'), 'stamina 0.95 of 100, +1.5/s');
    await reads(panel(page, 'Log'), 'stamina low → exhausted [isSpent]');
    expect(await flashing()).toEqual(['exhausted', 'incapacitated', 'low', 'sprint', 'walk']);
    await setClock(5000);
    await until(async () => expect(await flashing()).toEqual([]));

    const lift = world.use({ name: 'taser', gates: { recapacitate: () => 'tased' } });
    await reads(panel(page, 'Why not?'), /recapacitate\s+stamina: exhausted taser: tased/);
    await send(page, 'recapacitate');
    await reads(page.locator('output'), 'Refused: stamina: exhausted taser: tased');
    await reads(panel(page, 'Log'), /host recapacitate\s+stamina: exhausted taser: tased/);

    ada.send({ type: 'move', gait: 'idle' });
    world.advance(36_000);
    await reads(lit(page, 'stamina'), 'normal');
    await reads(panel(page, 'Log'), /itself recapacitate\s+taser: tased ×3 since/);
    await reads(lit(page, 'mobility'), 'incapacitated');
    lift();
    world.advance(1000);
    await reads(lit(page, 'mobility'), /^able/);

    await page.getByRole('slider').fill('-300');
    await reads(panel(page, 'History'), '30.0 s ago, age 0:35.3');
    await reads(lit(page, 'stamina'), 'exhausted');
    await reads(panel(page, 'Why not?'), 'taser: tased');
    expect(await panel(page, 'Log').textContent()).not.toContain('hasCaughtBreath');
    await button(page, 'Previous change of state').click();
    await reads(panel(page, 'History'), 'age 0:28.3');
    await button(page, 'Live').click();
    await reads(lit(page, 'stamina'), 'normal');
  });

  test('all 18 regions are in view at 1280×720, light and dark, and a retune adds a region of the rules', async () => {
    const { world, inspector } = await start();
    world.spawn('ada').send({ type: 'arrest' });
    world.get('ada').send({ type: 'apply', effect: 'poison' });
    const page = await open(inspector.url);
    await until(async () => expect(await page.locator('.region').count()).toBe(18));
    await reads(
      page.getByLabel('Timers and effects'),
      /timer arrest 5:00.*effect poison strength 1, from host, 20.0 s/,
    );
    const overflow = (it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight];
    await until(async () => expect(await panel(page, 'Statechart').evaluate(overflow)).toEqual([0, 0]));
    expect(await page.locator('html').evaluate(overflow)).toEqual([0, 0]);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    // Firefox cannot be told what the system prefers.
    if (browser === 'Firefox') await button(page, 'Switch between light and dark').click();
    else await page.emulateMedia({ colorScheme: 'dark' });
    await until(async () => expect(await background()).not.toBe(light));
    await button(page, 'Switch between light and dark').click();
    expect(await background()).toBe(light);

    await reads(page.locator('header'), 'Read-only');
    expect([await button(page, 'Step').isDisabled(), await page.locator('form').count()]).toEqual([true, 0]);
    expect(await button(page, 'Rules').count()).toBe(0);

    world.retune({ regions: { escort: { initial: 'alone', states: { alone: {}, escorted: {} } } } });
    world.get('ada').send({ type: 'enter', region: 'escort', state: 'escorted' });
    await reads(lit(page, 'escort'), 'escorted');
    await button(page, 'escort').press('Enter');
    await reads(page.locator('[data-region="escort"] .label').last(), 'mayEnter && escort enters');
  });

  test('pause, step and speed drive a running world, whose time is never drawn backwards', async () => {
    const { world, inspector } = await start({ control: true });
    world.spawn('ada');
    const page = await open(inspector.url);
    await reads(page.locator('header'), 'The host calls advance() itself');
    expect(await button(page, 'Pause').isDisabled()).toBe(true);
    await page.evaluate(() => {
      const clock = document.querySelector('[data-testid="world-time"]');
      window.drawn = [];
      new MutationObserver(() => {
        const [minutes, seconds] = clock.textContent.split(':').map(Number);
        window.drawn.push(minutes * 60 + seconds);
      }).observe(clock, { subtree: true, characterData: true, childList: true });
    });
    world.run();
    await button(page, '16×').click();
    await until(async () => expect(await page.evaluate(() => window.drawn.length)).toBeGreaterThan(5));
    await button(page, 'Pause').click();
    await reads(page.locator('header'), 'paused');
    const pausedAt = world.now;
    await button(page, 'Step').click();
    await until(() => expect(world.now).toBe(pausedAt + 100));
    await until(async () => expect(await page.evaluate(() => window.drawn.at(-1))).toBeCloseTo(world.now / 1000));
    await page.getByRole('slider').press('Home');
    await button(page, 'Resume').click();
    await until(() => expect(world.timeScale).toBe(16));
    const drawn = await page.evaluate(() => window.drawn);
    expect(drawn).toEqual(drawn.toSorted((a, b) => a - b));
  });

  test('a roster of 10,000 draws only a window, and is searched, filtered and walked by keyboard', async () => {
    const { world, inspector } = await start({}, { rules: 'roleplay' });
    for (let index = 0; index < 10_000; index++) world.spawn(`player-${index}`);
    for (const index of [7, 5000, 9998]) world.get(`player-${index}`).send({ type: 'arrest' });
    const page = await open(inspector.url);
    await reads(page.locator('.title h2'), 'player-0');
    await reads(panel(page, 'Filter by state'), 'free 9,997arrested 3');
    expect(await rows(page).count()).toBe(100);
    await page.getByRole('listbox').press('ArrowDown');
    await reads(page.locator('.title h2'), 'player-1');
    await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await reads(rows(page).last(), 'player-9999');
    await page.locator('[value="custody.arrested"]').press('Space');
    await reads(page.getByLabel('Roster'), '3 of 10,000');
    await page.getByLabel('Search by id').fill('ER-50');
    await reads(page.getByLabel('Roster'), '1 of 10,000');
    await rows(page).click();
    await reads(lit(page, 'custody'), 'arrested');
    await page.getByLabel('Search by id').fill('nobody');
    await reads(page.getByLabel('Roster'), 'Nobody matches.');
  });

  test('ids and reasons are text, and a bad field is named', async () => {
    const markup = '<img src=x id=planted>';
    const plugins = [{ name: markup, gates: { sleep: () => markup } }];
    const { world, inspector } = await start({ control: true }, { plugins });
    const character = world.spawn(markup);
    const page = await open(inspector.url);
    await reads(page.locator('.title h2'), markup);
    await send(page, 'sleep');
    await reads(page.locator('.log'), `${markup}: ${markup}`);
    await send(page, 'incapacitate', { source: markup, duration: 'soon' });
    await reads(page.locator('output'), 'Invalid command: duration');
    await send(page, 'incapacitate', { source: markup, duration: 'null' });
    await reads(page.getByLabel('Timers and effects'), `held by ${markup}`);
    await send(page, 'wear', { slot: 'torso', item: '{"warmth": 2}' });
    await until(() => expect(character.view().worn).toMatchObject([{ slot: 'torso', warmth: 2 }]));
    expect(await page.locator('#planted').count()).toBe(0);
  });

  test('it says when the world is empty, the character gone or the server away, and reconnects by itself', async () => {
    const token = 'a-token-that-outlasts-restarts';
    const { world, inspector } = await start({ token });
    const port = Number(new URL(inspector.url).port);
    const page = await open(inspector.url);
    await reads(page.getByRole('main'), 'Nobody is in this world');
    const ada = world.spawn('ada');
    await reads(lit(page, 'life'), 'alive');

    await inspector.close();
    await reads(page.getByRole('alert'), 'Disconnected');
    ada.send({ type: 'kill' });
    const again = await inspect(world, { port, token });
    onTestFinished(() => again.close());
    await reads(lit(page, 'life'), 'dead');
    expect(await page.getByRole('alert').count()).toBe(0);
    world.despawn('ada');
    await reads(page.getByRole('main'), 'Not in the world');

    await again.close();
    const stranger = await inspect(world, { port });
    onTestFinished(() => stranger.close());
    await reads(page.getByRole('alert'), 'no longer takes this token');
  });

  test('the journal button downloads a scenario that `vitalchart run` plays to the same state', async () => {
    const { world, inspector } = await start({}, { rules: 'roleplay' });
    const ada = world.spawn('ada/1');
    ada.send({ type: 'move', gait: 'sprint' });
    world.advance(10_000);
    const page = await open(inspector.url);
    await reads(lit(page, 'gait'), 'sprint');
    world.use({ name: 'taser', gates: { recapacitate: () => 'tased' } });
    world.advance(20_000);
    ada.send({ type: 'recapacitate' });
    world.advance(40_000);

    const { name, file, text } = await downloadBy(page, 'Journal');
    expect(name).toBe('ada_1.scenario.json');
    expect(JSON.parse(text).steps.at(-1).expect).toEqual(ada.view());
    expect(await replay(file)).toContain('tased');
    expect(await page.getByRole('alert').count()).toBe(0);
  });
});
