import { expect, test } from 'vitest';
import { loadRules } from '../../src/files/rules-file.js';
import { start, until } from '../support/inspector.js';
import { button, downloadBy, inBrowsers, lit, panel, reads } from './page-rig.js';

inBrowsers('the rules panel', (open) => {
  async function tuning() {
    const rules = { extends: 'roleplay', stamina: { max: 80 } };
    const { world, inspector } = await start({ control: true }, { rules, profiles: { ghost: 'horror' } });
    world.spawn('ada');
    const page = await open(inspector.url);
    const editor = page.getByLabel('Rules as YAML');
    const show = async () => {
      await button(page, 'Rules').click();
      await reads(editor, 'extends: roleplaystamina:  max: 80');
    };
    const write = async (text) => {
      await editor.click();
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.press('Backspace');
      await editor.evaluate((element, pasted) => {
        const event = new Event('paste', { bubbles: true, cancelable: true });
        element.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => pasted } }));
      }, text);
    };
    return { world, page, editor, show, write, status: page.locator('.rules > [aria-live]') };
  }

  test('it loads when opened, applies, downloads and undoes, and a reload loses neither comments nor undo', async () => {
    const { world, page, editor, show, write, status } = await tuning();
    const before = world.rules;
    const loadedBytes = () =>
      page.evaluate(() => performance.getEntriesByType('resource').reduce((sum, it) => sum + it.decodedBodySize, 0));
    await reads(lit(page, 'life'), 'alive');
    const closedBytes = await loadedBytes();
    await show();
    expect(await loadedBytes()).toBeGreaterThan(2 * closedBytes);

    const text =
      '# <b>Guards</b>\nextends: roleplay\nregions:\n  duty: { initial: off, states: { off: {}, on: {} } }\n';
    await write(text);
    await reads(status, 'not applied yet');
    expect(world.rules).toBe(before);
    await page.keyboard.press('ControlOrMeta+Enter');
    await reads(lit(page, 'duty'), 'off');
    await reads(status, 'These rules are running');
    const saved = await downloadBy(page, 'Download');
    expect([saved.name, saved.text, loadRules(saved.file)]).toEqual(['rules.yaml', text, world.rules]);

    await page.reload();
    await button(page, 'Rules').click();
    await reads(editor, '# <b>Guards</b>');
    await button(page, 'Undo').click();
    await reads(editor, 'max: 80');
    expect(world.rules).toBe(before);
    await until(async () => expect(await button(page, 'Undo').isDisabled()).toBe(true));
  });

  test('errors and warnings are marked in place, and a broken draft is kept, but neither runs nor is saved unasked', async () => {
    const { world, page, show, write, status } = await tuning();
    const before = world.rules;
    await show();
    await write('extends: roleplay\nstamina:\n  mx: 50\n');
    await reads(status, /^Line 3: .*stamina.mx.*max/);
    await reads(page.locator('.cm-lintRange-error'), /^mx$/);
    await button(page, 'Apply').click();
    await reads(status, 'Not applied; the old rules still run. Line 3');
    await page.reload();
    await reads(status, /^Line 3: .*stamina.mx/);
    await button(page, 'Download').click();
    await reads(status, 'Not saved: these rules would not load. Line 3');
    expect((await downloadBy(page, 'Download anyway')).text).toContain('mx: 50');
    await write(`# ${'x'.repeat(200_000)}`);
    await reads(status, 'longer than the limit of 200,000');
    expect(world.rules).toBe(before);
    await button(page, 'Discard').click();
    await reads(status, 'These rules are running');
    expect(await page.locator('.cm-lintRange-error').count()).toBe(0);

    // A warning refuses nothing, and stays once the rules run.
    await write('extends: roleplay\ncustody:\n  sentence: 30\ntick: 20\n');
    await reads(page.getByLabel('Warnings'), /^Line 3: custody.sentence: 30 is 30 ms/);
    await button(page, 'Apply').click();
    await reads(status, 'These rules are running');
    await reads(page.locator('.cm-lintRange-warning'), /^sentence$/);
  });

  test('it completes keys from the schema, with their descriptions', async () => {
    const { page, editor, show, write } = await tuning();
    await show();
    await write('needs:\n  radiation:');
    await page.keyboard.press('Enter');
    await page.keyboard.type('ban');
    await reads(page.locator('.cm-tooltip-autocomplete [aria-selected]'), /^bands$/);
    await reads(page.locator('.cm-completionInfo'), /\w+ \w+/);
    await page.locator('.cm-tooltip-autocomplete [aria-selected]').click();
    await reads(editor, '    bands: ');
  });

  test("it follows the host's retune, but keeps a draft, also while closed, and names a profile", async () => {
    const { world, page, editor, show, write } = await tuning();
    await show();
    world.retune('horror');
    await reads(editor, 'extends: horror');
    await write('extends: survival');
    await button(page, 'Rules').click();
    world.retune('tiles');
    await button(page, 'Rules').click();
    await reads(panel(page, 'Rules'), 'The running rules have changed since you began');
    await reads(editor, 'extends: survival');
    await button(page, 'Discard').click();
    await reads(editor, 'extends: tiles');
    world.despawn('ada');
    world.spawn('ada', { profile: 'ghost' });
    await reads(panel(page, 'Rules'), 'follows the profile “ghost”, not these rules');
  });
});
