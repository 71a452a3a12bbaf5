import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { apiListing, publicExports } from '../scripts/api-listing.mjs';

const listing = apiListing();

// What is released must keep working: `npm run generate` may add lines to the listing, but not take any away.
it('the public surface is the one in api.txt', () => {
  expect(listing).toBe(readFileSync('test/api.txt', 'utf8'));
});

it('every export has a doc comment', () => {
  const all = publicExports().flatMap(([, exports]) => exports);
  expect(all.length).toBeGreaterThan(50);
  expect(all.filter(({ isDocumented }) => !isDocumented).map(({ name }) => name)).toEqual([]);
});

it('no public type is any', () => {
  expect(listing.split('\n').filter((line) => /\bany\b/.test(line))).toEqual([]);
});
