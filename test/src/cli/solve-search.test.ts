import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REFUSED, search } from '../../../src/cli/solve/search.js';

const trial = (value, fault) => ({ value, faults: new Set(fault ? [fault] : []) });
const within = (from, to) => (value) => trial(value, value < from ? 'low' : value > to ? 'high' : undefined);

test('any span between too low and too high is found, however narrow', () => {
  const widths = fc.constantFrom(2e-6, 0.003, 1, 400);
  const property = fc.property(fc.integer({ min: -7e6, max: 7e6 }), widths, (start, width) => {
    const from = start / 7001;
    const { solution, trials } = search(-1000, 1e6, within(from, from + width));
    for (const value of [solution.value, solution.from, solution.to]) {
      expect(value).toBeGreaterThanOrEqual(from);
      expect(value).toBeLessThanOrEqual(from + width);
    }
    expect(solution.from - from).toBeLessThanOrEqual(0.001);
    expect(from + width - solution.to).toBeLessThanOrEqual(0.01);
    expect(trials.length).toBeLessThan(120);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [8.25, 99 / 11.9, 8.25],
  [99 / 13, 8.25, 8.25],
  [99 / 13, 99 / 10.9, 8],
  [0, 0, 0],
])('of the values from %d to %d it gives %d', (from, to, value) => {
  expect(search(-50, 50, within(from, to)).solution.value).toBe(value);
});

test('a span with the same failure on both sides is found by scanning', () => {
  const { solution } = search(0, 100, (value) => trial(value, value > 61.5 && value < 63.7 ? undefined : 'wrong'));
  expect(solution.value).toBeGreaterThan(61.5);
  expect(solution.value).toBeLessThan(63.7);
});

test('it gives up when every value fails in a way of its own', () => {
  const { solution, trials } = search(0, 100, (value) => trial(value, `at ${value}`));
  expect([solution, trials.length]).toEqual([undefined, 2000]);
});

test('a narrow span is found between neighbours that share a fault, beside many other changes of fault', () => {
  const property = fc.property(fc.integer({ min: 1, max: 9999 }), (start) => {
    const from = start / 100.01;
    const attempt = (value) => {
      if (value >= from && value <= from + 1e-4) return trial(value);
      return {
        value,
        faults: new Set(['shared', `band ${Math.floor(value / 10)}`, ...(value > from ? ['high'] : [])]),
      };
    };
    expect(attempt(search(0, 100, attempt).solution.value).faults.size).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([
  [2476, 2500, 2500],
  [476, 524, 500],
  [4976, 5000, 5000],
])('of the whole numbers from %d to %d it gives %d', (from, to, value) => {
  const attempt = (each) => (Number.isInteger(each) ? within(from, to)(each) : trial(each, REFUSED));
  expect(search(100, 5000, attempt).solution.value).toBe(value);
});

test.each([
  [2450, 2550, 100, 2500],
  [2701, 2799, 250, 2750],
  [2450, 2480, 100, 2450],
])('of the times from %d to %d, with a tick of %d, it gives %d', (from, to, tick, value) => {
  expect(search(100, 5000, within(from, to), tick).solution.value).toBe(value);
});
