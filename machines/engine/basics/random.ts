/** Each character's chance is a 32-bit number that is saved with it (mulberry32, seeded by FNV-1a). */

export function seedFor(worldSeed: number | string, id: string): number {
  const text = `${worldSeed}:${id}`;
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash | 0;
}

/** A number from 0 up to 1. Moves the generator on. */
export function roll(generator: { random: number }): number {
  generator.random = (generator.random + 0x6d2b79f5) | 0;
  let mixed = Math.imul(generator.random ^ (generator.random >>> 15), generator.random | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}
