/** Bounds on what a caller can pile up on one character. Past a count, a command is refused with `limit`. */
export const LIMITS = {
  effects: 64,
  holds: 64,
  stressors: 64,
  /** Pairs of a flag and a source. */
  flags: 256,
  wornItems: 32,
  metrics: 256,
  /** Tags on one hit or stressor, and zones of one item. */
  tags: 32,
  /** Characters in an id, a source or any other free text. */
  text: 256,
  /** The host's data, as JSON in UTF-8, and the lists and objects inside each other in it. */
  dataBytes: 65_536,
  dataDepth: 64,
  /** A hundred years. */
  durationMs: 100 * 365.25 * 86_400_000,
} as const;
