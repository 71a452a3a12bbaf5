/**
 * A number on its way to a target. Like a gauge it is evaluated on read and never stepped, so it comes out the same
 * however time is cut into frames.
 */
export interface Blend {
  readonly from: number;
  readonly to: number;
  readonly sinceMs: number;
  /** The time in which 99% of the way is covered. */
  readonly blendMs: number;
}

const LN_100 = Math.log(100);

/** A blend that has arrived. */
export function resting(value: number): Blend {
  return { from: value, to: value, sinceMs: 0, blendMs: 0 };
}

/** The value of a blend at a time. */
export function blendAt({ from, to, sinceMs, blendMs }: Blend, nowMs: number): number {
  if (blendMs === 0) return to;
  const gap = (from - to) * Math.exp((-LN_100 * (nowMs - sinceMs)) / blendMs);
  // An exponential never arrives, and a renderer wants an exact 0 to switch an effect off.
  return Math.abs(gap) < 1e-4 ? to : to + gap;
}

/** Heads for a target from the present value, so that there is no jump. */
export function blendTo(blend: Blend, to: number, nowMs: number, blendMs: number): Blend {
  if (blend.to === to && blendMs > 0) return blend;
  return { from: blendAt(blend, nowMs), to, sinceMs: nowMs, blendMs };
}

/** A sine wave whose frequency can change without a jump. */
export interface Wave {
  readonly turns: number;
  readonly sinceMs: number;
  readonly hertz: number;
}

/** The angle of a wave at a time, in radians. */
export function angleAt({ turns, sinceMs, hertz }: Wave, nowMs: number): number {
  return 2 * Math.PI * (turns + (hertz * (nowMs - sinceMs)) / 1000);
}

/** Carries on from the present angle at another frequency. */
export function waveAt(wave: Wave, hertz: number, nowMs: number): Wave {
  if (wave.hertz === hertz) return wave;
  return { turns: angleAt(wave, nowMs) / (2 * Math.PI), sinceMs: nowMs, hertz };
}

/** Builds a record with one entry for each key. */
export function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  make: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<Key, Value>;
}
