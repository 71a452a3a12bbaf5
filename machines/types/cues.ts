import type { Gait } from './names.js';

/** What the cue `interrupted` calls the timed actions of the built-in systems. */
export const BUILT_IN_ACTIVITIES = ['tie', 'sleep', 'hide'] as const;

export const EFFECT_ENDINGS = ['expired', 'removed', 'until', 'died', 'respawned'] as const;

/** What each type of cue carries, besides `type`, `id` and `age`. */
interface CueDetails {
  /** A region moved from one state to another. */
  changed: { region: string; from: string; to: string };
  /** A wish to run, or a run step, was downgraded for exhaustion. */
  winded: unknown;
  /** The character was arrested: take its weapons. */
  confiscate: unknown;
  /** `source` is the need or effect behind periodic damage, and null for a direct hit. */
  damaged: {
    amount: number;
    kind: string;
    direct: boolean;
    source: string | null;
    by: string | null;
    target: 'character' | 'ragdoll';
  };
  /** A hiding spot took a hit in the character's place. */
  absorbed: { amount: number; spot: string };
  armourBroke: { slot: string };
  healed: { amount: number; source: string };
  lowHealth: { value: number };
  died: { cause: string; by: string | null; permanent: boolean };
  /** `penalty` is true when the character starts worse off than usual. */
  respawned: { penalty: boolean };
  acted: { action: string };
  effectApplied: { effect: string; source: string };
  effectPulse: { effect: string; source: string };
  effectEnded: { effect: string; source: string; reason: (typeof EFFECT_ENDINGS)[number] };
  /** Both sides of an activity get these three. */
  begun: { activity: string; actor: string; target: string | null };
  completed: { activity: string; actor: string; target: string | null };
  /** `side` says whose the reason was. It also fires, with only `activity` and `reason`, for a built-in activity. */
  interrupted: { activity: string; reason: string; actor?: string; target?: string | null; side?: 'actor' | 'target' };
  /** `add` is in milliseconds, and negative for a shorter sentence. */
  sentenceChanged: { add: number };
  hallucination: { kind: string };
  /** A hider was spotted. */
  compromised: { spot: string };
  footstep: { gait: Gait; surface: string; loudness: number };
  landing: { gait: Gait; surface: string; loudness: number };
  /** The player has sent no intent for a long time. */
  idle: unknown;
  /** The character is outside the world. */
  stuck: unknown;
  /** From the `signal` command: how rules tell the game something, and the game tells the rules. */
  signal: { name: string; amount: number };
}

/** A cue without the character and the time. */
export type CueBody = { [T in keyof CueDetails]: { type: T } & CueDetails[T] }[keyof CueDetails];

/** Something that happened to the character `id`, at its `age`. Cues carry ids, never prose: see `cueText`. */
export type Cue = CueBody & { id: string; age: number };
