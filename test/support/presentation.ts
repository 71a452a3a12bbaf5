import { expect } from 'vitest';

/** As much of a view as camera and body read. */
export function seen(states = {}, { health = 100, tags = [], numb = false, peek = null } = {}) {
  return {
    states: { ...states },
    tags: numb ? [...tags, 'painkiller'] : tags,
    gauges: { health: { value: health, max: 100 } },
    peek,
  };
}

/** The cue of a direct hit. */
export function hit(amount) {
  return { type: 'damaged', amount, direct: true };
}

/** Equal, but for rounding in the numbers. */
export function expectClose(actual, expected) {
  const loosen = (value) => {
    if (typeof value === 'number') return expect.closeTo(value, 6);
    if (typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, loosen(each)]));
  };
  expect(actual).toEqual(loosen(expected));
}
