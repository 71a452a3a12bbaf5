import { expect, test } from 'vitest';
import { setUp } from './rig.js';

const zap = [{ type: 'damage', to: 'other', amount: 10 }];
const rules = {
  extends: 'blank',
  needs: { mana: { overdraw: false } },
  effects: { ward: { duration: '9s' }, burn: { duration: '3s', damage: { amount: 4 } } },
  damage: { stages: { ward: { absorb: 'ward' } } },
  actions: {
    spark: { target: {}, costs: { mana: 15 }, cooldown: '2s', do: zap },
    finish: { target: {}, requires: 'other.health > 0', costs: { mana: 'other.health / 10' }, do: zap },
  },
  activities: { bolt: { intent: true, duration: '1s', costs: { mana: 30 }, target: { shared: true }, do: zap } },
};

async function duel() {
  const rig = await setUp({ rules });
  rig.world.use({ name: 'reach', gates: { act() {} } });
  return { ...rig, orc: rig.world.spawn('orc') };
}

test("an action's cost and cooldown show at once, though it has a target", async () => {
  const { mirror, orc, pass, heard, cued, corrections } = await duel();
  void mirror.request({ type: 'act', action: 'spark', target: 'orc' });
  expect([mirror.view().gauges.mana.value, mirror.view().cooldowns.spark]).toEqual([85, 2000]);
  await pass(500);
  expect(orc.view().gauges.health.value).toBe(90);
  expect([heard, corrections]).toEqual([cued, []]);
});

test("a cast's bar shows at once, and it is paid for when the server completes it", async () => {
  const { mirror, pass, heard, cued } = await duel();
  void mirror.request({ type: 'begin', activity: 'bolt', target: 'orc' });
  expect(mirror.view().bars.map(({ id }) => id)).toContain('activity');
  await pass(1500);
  expect([mirror.view().gauges.mana.value, mirror.view().activity]).toEqual([70, null]);
  expect(heard).toEqual(cued);
});

test('a cast that reads its target is left to the server, which sends nothing of the target', async () => {
  const { mirror, orc, link, pass, corrections } = await duel();
  orc.send({ type: 'set', gauge: 'health', value: 77.125 });
  void mirror.request({ type: 'act', action: 'finish', target: 'orc' });
  expect(mirror.view().gauges.mana.value).toBe(100);
  await pass(500);
  expect([mirror.view().gauges.mana.value, corrections]).toEqual([92.2875, []]);
  expect(link.down.join()).not.toMatch(/[67]7\.125/);
});

test('a cast at someone who is not there is taken back', async () => {
  const { mirror, pass } = await duel();
  void mirror.request({ type: 'act', action: 'spark', target: 'nobody' });
  await pass(500);
  expect([mirror.view().gauges.mana.value, mirror.view().cooldowns]).toEqual([100, {}]);
});

test("one's own shield soaks a burn ahead of the server", async () => {
  const { ada, pass, expectEqual } = await duel();
  ada.send({ type: 'apply', effect: 'ward', strength: 6 });
  ada.send({ type: 'apply', effect: 'burn' });
  await pass(300);
  await expectEqual(3000);
  expect(ada.view().gauges.health.value).toBe(94);
});
