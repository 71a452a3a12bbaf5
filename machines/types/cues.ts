import type { CueDetails } from './systems.js';

/** A cue without the character and the time. */
export type CueBody = { [T in keyof CueDetails]: { type: T } & CueDetails[T] }[keyof CueDetails];

/** Something that happened to the character `id`, at its `age`. Cues carry ids, never prose: see `cueText`. */
export type Cue = CueBody & { id: string; age: number };
