/** Hits are physical, and periodic damage is environmental, unless they say otherwise. */
export function damageKinds({ damage: { kinds } }: { damage: { kinds: object } }): Set<string> {
  return new Set(['physical', 'environmental', ...Object.keys(kinds)]);
}
