import { expect, test } from 'vitest';
import { CUE_FIELDS } from '../model/combat/compare.js';
import { play } from '../model/combat/play.js';

const STEPS = 100;
const reasons = (what: string, list: string) => list.split(' ').map((reason) => `${what} ${reason}`);
const REACHED = [
  ...Object.keys(CUE_FIELDS).filter((type) => !['shielded', 'effectEnded', 'interrupted'].includes(type)),
  ...reasons('shielded', 'guard ward'),
  ...reasons('effectEnded', 'expired removed spent gone died respawned'),
  ...reasons('interrupted', 'hit rage cancelled gone'),
  ...reasons('refused', 'busy cooldown lacking unmet noTarget dead'),
];

function playSeeds(first: number, count: number, reached: string[]) {
  const counts: Record<string, number> = {};
  const note = (what: string) => {
    counts[what] = (counts[what] ?? 0) + 1;
  };
  for (let seed = first; seed < first + count; seed++) play(seed, STEPS, note);
  expect(reached.filter((what) => (counts[what] ?? 0) < count / 25)).toEqual([]);
  // A play stops at a runaway, so too many of those would leave little compared.
  expect(counts.step).toBeGreaterThan(0.8 * count * STEPS);
}

test('three characters under random rules fight exactly as a plain model does', () => {
  playSeeds(1, 7, REACHED);
});

// COMBAT_SEED gives the long run another first seed.
test('so do they under many more rules', { tags: 'slow', timeout: 600_000 }, () => {
  const rare = [...reasons('interrupted', 'lacking unmet dying dead'), 'refused dying'];
  playSeeds(Number(process.env.COMBAT_SEED ?? 8), 300, [...REACHED, ...rare]);
});
