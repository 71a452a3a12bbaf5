/** A threshold is declared once, as data. Its guard (`passes`) and its due time (`crossesAt`) both come from that. */

export const COMPARISONS = ['atMost', 'below', 'atLeast', 'above'] as const;
type Comparison = (typeof COMPARISONS)[number];

export interface Threshold {
  readonly is: Comparison;
  readonly level: number;
}

/** The threshold in a band or an end condition, whose one comparison has been checked to exist. */
export function thresholdOf(settings: Partial<Record<Comparison, number | undefined>>): Threshold {
  const is = COMPARISONS.find((key) => settings[key] !== undefined) as Comparison;
  return { is, level: settings[is] as number };
}

/** True for a threshold that a gauge passes on its way down. */
export function isFalling({ is }: Threshold): boolean {
  return is === 'atMost' || is === 'below';
}

export function compare(value: number, is: Comparison, level: number): boolean {
  if (is === 'atMost') return value <= level;
  if (is === 'atLeast') return value >= level;
  return is === 'below' ? value < level : value > level;
}

/** How plots write each comparison. */
export const SIGNS = { atMost: '≤', below: '<', atLeast: '≥', above: '>' } as const;
