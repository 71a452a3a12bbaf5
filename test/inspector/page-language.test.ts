import { expect, test } from 'vitest';
import { loadRules } from '../../src/files/rules-file.js';
import { start } from '../support/inspector.js';
import { button, fill, inBrowsers, lit, panel, reads, send } from './page-rig.js';

const rules = {
  extends: 'blank',
  stats: { load: 0, capacity: '30 + 10' },
  needs: { food: { start: 50, rates: [{ perSecond: -1 }] } },
  effects: { potion: { tags: ['magic'], add: { capacity: 5 } } },
  modifiers: {
    overloaded: {
      when: 'load > capacity',
      drainScale: { food: 3 },
      onEnter: [{ type: 'apply', effect: 'potion' }],
      repeat: { every: '2s', do: [{ type: 'damage', amount: 1 }] },
    },
  },
  regions: {
    mood: { initial: 'calm', states: { calm: { transitions: [{ when: 'food < 5', to: 'cross' }] }, cross: {} } },
  },
};

const choices = (page, name) =>
  page.locator(`form [name="${name}"] option`).evaluateAll((all) => all.map(({ value }) => value));

inBrowsers('the rule language on the page, with no stamina', (open) => {
  test('it shows stats, modifiers, formulas and reactions, and explains a number', async () => {
    const { world, inspector } = await start({ control: true }, { rules });
    const ada = world.spawn('ada');
    const page = await open(inspector.url);
    const [chips, card] = [page.locator('.chips'), panel(page, 'Explanation')];
    await button(page, 'mood').click();
    await reads(page.locator('[data-region="mood"] .label text').getByText('when'), 'when food < 5');
    expect(await page.locator('.roster .stamina').count()).toBe(0);

    await fill(page, 'remove');
    expect(await choices(page, 'tag')).toEqual(['', 'potion', 'magic']);
    await send(page, 'setStat', { value: '50' });
    expect(await choices(page, 'stat')).toEqual(['load']);
    await reads(chips, /modifier overloaded.*load 50capacity 45/);
    world.advance(2000);
    ada.send({ type: 'heal', amount: 1 });
    const lines = page.locator('.log li:has(.reaction)');
    await reads(lines.last(), /host setStat .*↳ modifiers.overloaded.onEnter apply potion\s*$/);
    await reads(lines.first(), /0:02.0time passes↳ modifiers.overloaded.repeat damage amount: 1/);

    await button(page, 'capacity 45').click();
    await reads(card, /base formula 40effect.potion \+5now 45$/);
    await page.locator('.dials [title="food"] input').check();
    await page.getByTitle('Explain food.rate').click();
    await reads(card, /base rates.0 −1modifier.overloaded ×3each second −3$/);
    ada.send({ type: 'setStat', stat: 'load', value: 0 });
    await reads(card, /base rates.0 −1each second −1$/);
    expect(await chips.textContent()).not.toContain('overloaded');

    await lines.last().getByRole('button').click();
    await reads(chips, 'modifier overloaded');
    await reads(card, 'Only the present can be explained');
  });

  test('a hit opens to its path, each line to its own state, and the log holds still under the pointer', async () => {
    const plugins = [{ name: 'reach', gates: { begin() {} } }];
    const { world, inspector } = await start({}, { rules: loadRules('examples/rules/arena.yaml'), plugins });
    const [mage, knight] = ['mage', 'knight'].map((id) => world.spawn(id));
    for (const each of [mage, knight]) each.send({ type: 'flag', name: each.id, on: true });
    const page = await open(inspector.url);
    const [chips, log, card] = [page.locator('.chips'), page.locator('.log'), panel(page, 'Hit')];
    await reads(panel(page, 'Why not?'), /act ward target: unmet, needs other.ally/);
    await page.getByLabel('Target', { exact: true }).fill('mage');
    await reads(panel(page, 'Why not?'), /begin fireball target: unmet, needs not other.ally/);

    mage.send({ type: 'begin', activity: 'fireball', target: 'knight' });
    world.advance(2000);
    mage.send({ type: 'apply', effect: 'barrier', strength: 3, source: 'ring', by: 'mage' });
    knight.send({ type: 'act', action: 'strike', target: 'mage' });
    await reads(log, /takes 17 physical from knight.*deals 30 fire to knight.*itself complete activity: fireball/);
    await button(page, 'takes 17 physical').click();
    await reads(card, /sent by actions.strike +20.*barrier took 3 −3 17dealt 17/);

    mage.send({ type: 'apply', effect: 'stun' });
    await reads(panel(page, 'Why not?'), 'move sprint is accepted, but the gait will be idle effect: stun');
    await reads(panel(page, 'Log'), 'Held under the pointer');
    expect(await log.textContent()).not.toContain('stun');
    await log.locator('li', { hasText: 'host apply' }).getByRole('button').click();
    await reads(chips, /^effect barrier strength 3, from ring, by mage, 10.0 smodifier/);

    await card.getByRole('link', { name: 'knight' }).first().click();
    await reads(chips, 'effect burn strength 2, by mage, 3.0 s');
    await reads(card, 'Set off on knightcue dealt');
  });

  test('it begins an activity, leads to the other side, and follows a change of profile', async () => {
    const escort = { duration: '1s', speed: 0.0217, interruptedBy: [], target: { do: [{ type: 'heal', amount: 1 }] } };
    const { world, inspector } = await start(
      { control: true },
      { rules: { extends: 'blank', activities: { rest: {}, escort } }, profiles: { guard: 'roleplay' }, strict: true },
    );
    for (const id of ['ada', 'b&b']) world.spawn(id);
    const page = await open(inspector.url);
    const chips = page.locator('.chips');
    await reads(panel(page, 'Why not?'), 'begin rest');
    await fill(page, 'begin');
    expect([await choices(page, 'activity'), await page.locator('[name="target"]').count()]).toEqual([
      ['rest', 'escort'],
      0,
    ]);
    await send(page, 'begin', { activity: 'escort', target: 'b&b' });
    expect(await page.locator('[name="target"]').evaluate(({ list }) => list.options[0].value)).toBe('b&b');
    world.get('ada').send({ type: 'move', gait: 'walk' });
    await reads(chips, /activity escort on b&b.*speed 3\.255/);
    await chips.getByRole('link').click();
    await reads(chips, 'target of escort by ada');
    world.advance(1000);
    await reads(page.locator('.log'), 'escort by ada is completed↳ activities.escort.target heal');

    await send(page, 'setProfile', { name: 'guard' });
    await reads(lit(page, 'stamina'), 'normal');
    await send(page, 'setProfile', { name: 'null' });
    await reads(panel(page, 'Why not?'), 'begin rest');
    expect(await page.locator('[data-region="stamina"]').count()).toBe(0);
  });
});
