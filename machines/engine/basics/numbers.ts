/** Rounds to 9 decimals, so that sums of tenths compare as they do on paper. Never gives -0. */
export function round9(value: number): number {
  if (Number.isInteger(value)) return value + 0;
  // From a million up, a double has no ninth decimal to spare.
  return value < 1e6 && value > -1e6 ? Math.round(value * 1e9) / 1e9 + 0 : value;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

/** Keeps a total or a product far from Infinity, which no save can hold. */
export function bounded(value: number): number {
  return clamp(value, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
}

/** An age as JSON has it. */
export function finiteOrNull(age: number): number | null {
  return Number.isFinite(age) ? age : null;
}

/** A span rounded up to whole ticks. */
export function wholeTicks(spanMs: number, tickMs: number): number {
  return Math.ceil(round9(spanMs / tickMs)) * tickMs;
}

/** How many multiples of `every` lie after `from`, up to and including `to`. */
export function pulsesBetween(from: number, to: number, every: number): number {
  return Math.floor(to / every) - Math.floor(from / every);
}

/** The first multiple of `every` after `age`. */
export function nextPulse(age: number, every: number): number {
  return (Math.floor(age / every) + 1) * every;
}
