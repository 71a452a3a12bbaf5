/** What the systems add to the public types: their commands, their cues, and their parts of a view. */

import type { Gait, PeekDirection, Posture, Wish } from './names.js';

/** Milliseconds, or text such as `250ms`, `28.3s`, `5 min` or `1h30m`. */
export type Duration = number | string;

/** What a player's client may ask for. */
export type Intent =
  | { type: 'move'; gait: Wish }
  | { type: 'act'; action: string; target?: string }
  | { type: 'posture'; to: Posture }
  | { type: 'sleep' }
  | { type: 'wake' }
  | { type: 'struggle' }
  | { type: 'hide'; spot: string }
  | { type: 'unhide' }
  | { type: 'peek'; direction: PeekDirection }
  | { type: 'unpeek' }
  | { type: 'holdBreath' }
  | { type: 'flashlight'; on: boolean }
  | { type: 'begin'; activity: string; target?: string; duration?: undefined }
  | { type: 'cancel' };

/** Something worn in a slot. */
export interface Item {
  /** The host's own name for it, passed on in the view. */
  name?: string;
  /** Degrees added to the temperature that the body drifts toward. */
  warmth?: number;
  /** A class from the rules' `damage.armour`. */
  armour?: string;
  /** The zones that the armour covers. By default, the one named like the slot, and any hit that names no zone. */
  zones?: readonly string[];
  /** How much damage it can absorb before it breaks. By default it never does. */
  durability?: number;
  /** What it adds to each of these stats while it is worn. */
  add?: Readonly<Record<string, number>>;
  /** The flags that it holds while it is worn. */
  flags?: readonly string[];
}

/** What only the server may do. A `duration` of null means no end. */
export type ServerCommand<D = Duration> =
  | {
      type: 'damage';
      amount: number;
      kind?: string;
      by?: string;
      zone?: string;
      penetrating?: boolean;
      tags?: readonly string[];
    }
  | { type: 'heal'; amount: number; by?: string }
  | { type: 'kill'; cause?: string; permanent?: boolean; by?: string }
  | { type: 'revive'; health?: number }
  | { type: 'respawn' }
  | { type: 'team'; name: string | null }
  | { type: 'consume'; restores?: Readonly<Record<string, number>>; effect?: string; assisted?: boolean }
  | { type: 'set'; gauge: string; value: number }
  | { type: 'adjust'; gauge: string; amount: number }
  | { type: 'setMax'; gauge: string; max: number; keepRatio?: boolean }
  | { type: 'flag'; name: string; on: boolean; source?: string }
  | { type: 'incapacitate'; source?: string; duration?: D | null }
  | { type: 'recapacitate'; source?: string }
  | { type: 'tie'; by?: string; duration?: D | null; force?: boolean; escapable?: boolean }
  | { type: 'untie' }
  | { type: 'arrest'; duration?: D | null; extend?: boolean }
  | { type: 'release' }
  | { type: 'sentence'; add: D }
  | { type: 'begin'; activity: string; target?: string; duration?: D | null }
  | { type: 'setProfile'; name: string | null }
  | { type: 'knockOut'; duration?: D | null }
  | { type: 'rouse' }
  | { type: 'knockDown'; duration?: D | null }
  | { type: 'apply'; effect: string; source?: string; duration?: D | null; strength?: number; by?: string }
  | { type: 'remove'; effect: string; tag?: undefined; source?: string; count?: number; stacks?: number }
  | { type: 'remove'; effect?: undefined; tag: string; source?: string; count?: number; stacks?: number }
  | { type: 'cooldown'; name: string; add?: D }
  | { type: 'setStat'; stat: string; value: number }
  | { type: 'signal'; name: string; amount?: number; by?: string }
  | { type: 'enter'; region: string; state: string }
  | { type: 'stress'; amount: number }
  | { type: 'stressor'; source: string; perSecond: number; decay?: number; tags?: readonly string[] }
  | { type: 'panic'; duration: D | null }
  | { type: 'spotted'; eject?: boolean }
  | { type: 'animationDone' }
  | { type: 'step'; run: boolean; from?: number; into?: number }
  | { type: 'footfall'; surface: string; landing?: boolean }
  | { type: 'ambient'; temperature: number }
  | { type: 'wear'; slot: string; item: Item | null }
  | { type: 'record'; metric: string; amount?: number }
  | { type: 'sense'; seen?: boolean; stuck?: boolean };

/** What an accepted command reports back. */
export interface Outcome {
  /** From `damage`: the health that the hit took, overkill included. */
  dealt?: number;
  /** From `step`: how the step is taken. */
  gait?: 'sprint' | 'walk';
  /** From `step`: the milliseconds until the next one. */
  cooldown?: number;
}

/** What the cue `interrupted` calls the timed actions of the built-in systems. */
export const BUILT_IN_ACTIVITIES = ['tie', 'sleep', 'hide'] as const;

export const EFFECT_ENDINGS = ['expired', 'removed', 'until', 'died', 'respawned', 'spent', 'gone'] as const;

/** What each type of cue carries, besides `type`, `id` and `age`. */
export interface CueDetails {
  /** A region moved from one state to another. */
  changed: { region: string; from: string; to: string };
  /** A wish to run, or a run step, was downgraded for exhaustion. */
  winded: unknown;
  /** The character was arrested: take its weapons. */
  confiscate: unknown;
  /** Periodic damage has the need or effect behind it as its `source`, and no `zone`. `lost` leaves out overkill. */
  damaged: {
    amount: number;
    lost: number;
    zone: string | null;
    tags: readonly string[];
    kind: string;
    direct: boolean;
    source: string | null;
    by: string | null;
    target: 'character' | 'ragdoll';
  };
  /** A gauge or an effect paid for part of a hit. */
  shielded: { amount: number; shield: string; kind: string; by: string | null };
  /** The attacker's side of a hit. `amount` reached the victim's health, and `shielded` did not. */
  dealt: {
    victim: string;
    amount: number;
    lost: number;
    shielded: number;
    kind: string;
    tags: readonly string[];
    direct: boolean;
    source: string | null;
  };
  killed: { victim: string; cause: string };
  /** A hiding spot took a hit in the character's place. */
  absorbed: { amount: number; spot: string };
  armourBroke: { slot: string };
  healed: { amount: number; source: string; by: string | null };
  /** What the command `heal` could not add. */
  overhealed: { amount: number; by: string | null };
  lowHealth: { value: number };
  died: { cause: string; by: string | null; permanent: boolean };
  /** `penalty` is true when the character starts worse off than usual. */
  respawned: { penalty: boolean };
  acted: { action: string; target: string | null };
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
  signal: { name: string; amount: number; by: string | null };
}

/** The state of each region. A system that is off has none; needs and your own regions appear by name. */
export interface States {
  life: 'alive' | 'dying' | 'dead' | 'permadead';
  mobility: 'able' | 'incapacitated';
  /** Missing under rules with `stamina: null`, as is its gauge. */
  stamina: 'normal' | 'low' | 'exhausted';
  gait: Gait;
  posture: Posture;
  [region: string]: string | undefined;
}

/** The parts of a view that stay the same until the character changes. */
export interface Facts {
  id: string;
  states: States;
  /** Sorted. */
  tags: string[];
  weapons: 'held' | 'stowed' | 'confiscated';
  /** What it is doing, and to whom. */
  activity: { name: string; target: string | null } | null;
  /** What others are doing to it. */
  targetOf: { activity: string; by: string }[];
  /** The value of each of the rules' stats. */
  stats: Record<string, number>;
  /** The gait that was asked for. */
  wish: Wish;
  /** For the host's physics and its AI's hearing. */
  movement: { noise: number; acceleration: number; deceleration: number; friction: number; halfHeight: number };
  /** Stress has reversed the controls. */
  inputInverted: boolean;
  /** The flags that are on. */
  flags: string[];
  /** The sources that hold it incapacitated. */
  holds: string[];
  stressors: { source: string; perSecond: number }[];
  worn: (Item & { slot: string })[];
  /** The id of its hiding spot. */
  spot: string | null;
  spotKind: string | null;
  peek: PeekDirection | null;
  /** Who is tying it up. */
  captor: string | null;
  /** Struggles still needed to get free; null unless it is tied and can escape. */
  strugglesLeft: number | null;
  team: string | null;
  /** While it is dying or dead. */
  causeOfDeath: string | null;
  ambient: number;
  /** The host's probes say that it is seen in its spot. */
  seen: boolean;
  /** The host's probes say that it is outside the world. */
  stuck: boolean;
}

/** Only the facts of a forecast. Spelt out, because a rest pattern doubles the cost of a view. */
export function factsOf(forecast: Facts): Facts {
  return {
    id: forecast.id,
    states: forecast.states,
    tags: forecast.tags,
    weapons: forecast.weapons,
    activity: forecast.activity,
    targetOf: forecast.targetOf,
    stats: forecast.stats,
    wish: forecast.wish,
    movement: forecast.movement,
    inputInverted: forecast.inputInverted,
    flags: forecast.flags,
    holds: forecast.holds,
    stressors: forecast.stressors,
    worn: forecast.worn,
    spot: forecast.spot,
    spotKind: forecast.spotKind,
    peek: forecast.peek,
    captor: forecast.captor,
    strugglesLeft: forecast.strugglesLeft,
    team: forecast.team,
    causeOfDeath: forecast.causeOfDeath,
    ambient: forecast.ambient,
    seen: forecast.seen,
    stuck: forecast.stuck,
  };
}
