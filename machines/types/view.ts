/** What a character looks like from outside. */

import type { Facts, States } from './systems.js';

/** A gauge over time. It is evaluated on read, and changes only when its rate or value is changed, never by a tick. */
export interface Line {
  /** The value at `since`. */
  readonly value: number;
  /** The age at which the line starts. */
  readonly since: number;
  readonly perSecond: number;
  /** The value moves whenever age reaches a multiple of this. */
  readonly every: number;
  /** Where it stops moving: a bound, or the target of a drift. */
  readonly stop: number;
  readonly min: number;
  readonly max: number;
}

/** A gauge at one moment. */
export interface GaugeView {
  value: number;
  min: number;
  max: number;
  /** 0 when it is paused, or has reached where it was going. */
  perSecond: number;
}

/** Something that a HUD should draw now. */
export interface Bar {
  /** The name of the gauge or timer. */
  id: string;
  kind: 'gauge' | 'timer';
  /** How full the gauge is, or how much of the timer is left, from 0 to 1. */
  fraction: number;
  /** The state of the gauge's region, for choosing a colour; null if it has none. */
  state: string | null;
}

/** An effect that is active. */
export interface EffectView {
  effect: string;
  source: string;
  strength: number;
  stacks: number;
  /** Milliseconds left; null for no end. */
  remaining: number | null;
  /** The milliseconds that were left when it was last applied; null for no end. */
  length: number | null;
}

/** Everything about a character at one moment, as plain JSON. */
export interface View extends Facts {
  age: number;
  gauges: { health: GaugeView; stamina: GaugeView } & Record<string, GaugeView>;
  speed: { now: number; walk: number; run: number };
  /** Milliseconds left on the timers that are running and have an end. */
  timers: Record<string, number>;
  /** Milliseconds until an action, a step, a peek and the like can be done again. */
  cooldowns: Record<string, number>;
  /** The whole length of each of those, in milliseconds. */
  cooldownLengths: Record<string, number>;
  bars: Bar[];
  effects: EffectView[];
  /** From 0 (clean) to 1. */
  smell: number;
  /** Milliseconds spent in each stress tier. */
  stressTime: Record<string, number>;
}

/**
 * A character until its next change, as plain JSON. It does not depend on when it was taken: `viewAt` gives the view
 * at any age from it, which is how a client draws bars with no traffic.
 */
export interface Forecast extends Facts {
  lines: { health: Line; stamina: Line } & Record<string, Line>;
  paces: Paces;
  /** Each timer's end and, if it has a bar, its whole length. */
  deadlines: Record<string, { until: number; length: number | null }>;
  /** The age at which each cooldown ends. */
  readyAt: Record<string, number>;
  cooldownLengths: Record<string, number>;
  /** Gauges that have a bar, unless they read `hiddenAt`. */
  hud: { gauge: string; hiddenAt: number | null }[];
  effects: (Omit<EffectView, 'remaining'> & { until: number | null })[];
  /** The gauge that smell comes from. */
  smellGauge: string | null;
  /** Time in each stress tier; for the present tier, less the age. */
  stressClock: Record<string, number>;
}

/** What another player may know: only what the rules let that one see, and nothing that gives away a hider. */
export interface PublicView {
  id: string;
  /** False while it is hidden or peeking. The rest is then that of someone standing still, whatever it really does. */
  visible: boolean;
  /** Of life, gait, posture, consciousness, bonds, custody, flashlight and activity, those that the rules have. */
  states: Pick<States, 'life' | 'gait' | 'posture'> & Record<string, string | undefined>;
  weapons: Facts['weapons'];
  /** It has its milliseconds left, and its whole length, if it has an end and its `seenBy` is given. */
  activity: { name: string; target: string | null; remaining?: number; length?: number } | null;
  targetOf: Facts['targetOf'];
  /** Of the tags that the rules list under `public`, those that are active. Sorted. */
  tags: string[];
  /** Each of these three has only what a `seenBy` in the rules allows. */
  team: string | null;
  gauges: Record<string, GaugeView | undefined>;
  effects: Omit<EffectView, 'source'>[];
}

/** A public view until its next change. A key that would be empty is left out, since every viewer is sent it. */
export interface PublicForecast extends Omit<PublicView, 'activity' | 'team' | 'gauges' | 'effects'> {
  activity: { name: string; target: string | null; until?: number; length?: number } | null;
  team?: string;
  /** Each of these moves every `every` milliseconds after its own `since`. */
  lines?: Record<string, Line>;
  effects?: Omit<Forecast['effects'][number], 'source'>[];
}

/** The `meta` that the rules give, by name. */
export type Meta = Readonly<
  Record<'gauges' | 'effects' | 'actions' | 'activities', Record<string, Record<string, unknown> | undefined>>
>;

/** A speed with no stamina, and what full stamina adds. */
export type Pace = readonly [base: number, rested: number];

export interface Paces {
  readonly now: Pace;
  readonly walk: Pace;
  readonly run: Pace;
}
