/** The part of the rules that the model knows. As JSON, they are what the library loads. */
import type { Fighter } from './fighter.js';

export const TICK = 100;
export const IDS = ['ada', 'bob', 'cy'];
export const GAUGES = ['health', 'mana', 'guard'];
export const EFFECTS = ['burn', 'mend', 'rage', 'ward'];
export const KINDS = ['physical', 'fire', 'true'];
export const SIGNALS = ['ping', 'pong'];
export const BASES = ['level', 'vigour', 'might', 'armour'];
export const ACTIONS = ['jab', 'hex', 'shout'];
export const ACTIVITIES = ['bolt', 'tend', 'chant'];
export const CREDITED = ['damage', 'heal', 'apply', 'kill', 'signal'];

export type Fields = Record<string, unknown>;
export interface Scope {
  me: Fighter;
  other?: Fighter;
  /** By their whole names, such as `cue.amount`. */
  locals?: Fields;
}

/** Text for the library and a closure for the model, which so needs no parser. */
export class Formula<T = number> {
  constructor(
    readonly text: string,
    readonly at: (scope: Scope) => T,
  ) {}
  toString = () => this.text;
  toJSON = () => this.text;
}
export type Amount = number | Formula;
export type Condition = Formula<boolean>;
export type Amounts = Record<string, Amount | undefined>;

export const round = (value: number) => Math.round(value * 1e9) / 1e9;
export const wholeTicks = (ms: number) => Math.ceil(round(ms / TICK)) * TICK;
export const read = (amount: Amount, scope: Scope) => (amount instanceof Formula ? amount.at(scope) : amount);
export const holds = (condition: Condition | undefined, scope: Scope) => condition?.at(scope) ?? true;

export interface Command<N = number> {
  type: string;
  amount?: N;
  value?: N;
  strength?: N;
  duration?: N;
  add?: N;
  count?: number;
  stacks?: number;
  kind?: string;
  tags?: string[];
  zone?: string;
  by?: string;
  source?: string;
  gauge?: string;
  stat?: string;
  effect?: string;
  tag?: string;
  name?: string | null;
  on?: boolean;
  action?: string;
  activity?: string;
  target?: string;
}
export type Entry = { if?: Condition } & ((Command<Amount> & { to?: 'other' }) | { do: Entry[]; else?: Entry[] });

export interface Traits {
  tags?: string[];
  add?: Amounts;
  multiply?: Amounts;
  addMax?: Amounts;
  resistances?: Amounts;
  outgoing?: Amounts;
  durationScale?: Amounts;
  costScale?: Amounts;
  healScale?: Amount;
  onEnter?: Entry[];
  onExit?: Entry[];
  repeat?: { every: Amount; do: Entry[] };
  on?: Record<string, Entry[]>;
}
export interface Pulse {
  amount: number;
  every: number;
  first?: number;
  kind?: string;
}
export interface Effect extends Traits {
  duration: Amount;
  reapply: 'replace' | 'extend' | 'stack' | 'independent' | 'refuse';
  overlap: 'add' | 'shared';
  maxStacks?: number;
  endsWithCaster?: boolean;
  damage?: Pulse;
  heal?: Pulse;
}
export interface Side extends Traits {
  requires?: Condition;
  interruptedBy?: string[];
  do?: Entry[];
}
/** An action or an activity. */
export interface Deed extends Side {
  costs?: Amounts;
  cooldown?: Amount;
  duration?: Amount;
  target?: Side & { shared?: boolean };
}
export interface Stage {
  if?: Condition;
  amount?: Amount;
  absorb?: string;
  atMost?: Amount;
  do?: Entry[];
}
export interface Gauge {
  max: Amount;
  overdraw?: boolean;
  rates?: { perSecond: number; delay?: number }[];
}
export interface Rules {
  extends: 'blank';
  flags: string[];
  life: { dying: number };
  health: Gauge;
  needs: Record<string, Gauge>;
  stats: Record<string, Amount>;
  effects: Record<string, Effect>;
  modifiers: Record<string, Traits & { when?: Condition }>;
  actions: Record<string, Deed>;
  activities: Record<string, Deed>;
  damage: { stages: Record<string, Stage> };
}
