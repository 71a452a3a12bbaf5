/** Rules, indexed for running. `rules/compile.ts` builds these from the systems' definitions. */

import type { Veto } from '../types/commands.js';
import type { Band } from './bands.js';
import type { Amount, Condition } from './formulas/term.js';
import type { HudRule, Traits } from './settings/traits.js';

/** Complete rules. The engine only hands them to the systems: `schema/schema.ts` adds what they hold. */
export interface Settings {
  readonly extends: null;
}

/** The position in `state.lines` of the one gauge that always exists. */
export const HEALTH = 0;

export interface Rate {
  readonly when?: Condition | undefined;
  readonly perSecond: Amount;
  /** The timer that holds it back after a push against it, and for how long. */
  readonly delay?: { readonly timer: string; readonly ms: number } | undefined;
}

/** A modifier, or a condition that is a formula. Whether each is on is part of the situation. */
export interface Switch {
  readonly when: Condition | undefined;
  readonly modifier: string | undefined;
}

export interface GaugeSpec {
  readonly name: string;
  readonly index: number;
  /** It moves by its `rates` and the active traits alone, with no code of its own. */
  readonly isPlain: boolean;
  /** The levels that rules give for it are percentages of the character's maximum. */
  readonly inPercent: boolean;
  readonly min: number;
  readonly max: number;
  /** If the rules give the maximum as a formula, `max` is only its usual value. */
  readonly maxFormula: string | undefined;
  /** Left out when the gauge starts full. */
  readonly start: number | undefined;
  readonly every: number;
  readonly rates: readonly Rate[];
  /** Any of these pauses it. */
  readonly pausedWhen: readonly Condition[];
  readonly bands: readonly Band[];
  readonly saved: boolean;
  readonly hud: HudRule;
}

export type GaugeDefinition = Pick<GaugeSpec, 'name' | 'saved' | 'hud'> & Partial<GaugeSpec>;

export interface StateSpec {
  /** `region.state`, then its plain tags. */
  readonly tags: readonly [string, ...string[]];
  readonly veto: Veto;
  readonly traits: Traits | undefined;
  /** As in its definition. */
  readonly timer: string | undefined;
  readonly whileAway: string | undefined;
}

export interface RegionSpec {
  readonly name: string;
  readonly index: number;
  readonly kind: 'builtIn' | 'need' | 'custom' | 'activity';
  /** Its key in a save. */
  readonly savedAs: string;
  readonly initial: string;
  readonly states: ReadonlyMap<string, StateSpec>;
  readonly isPublic: boolean;
  /** The gauge whose bands the states are. */
  readonly gauge: GaugeSpec | undefined;
}

export interface TimerDefinition {
  /** A tag that it grants while it runs. */
  readonly tag?: string;
  /** By default the view has it with no bar. */
  readonly shown?: 'withBar' | 'never';
  /** The rules may list it under `away.timers`. With `toLastTick` it does not end meanwhile. */
  readonly mayRunAway?: true | 'toLastTick';
  /** By default it ends at a respawn. */
  readonly endedBy?: 'death' | 'nothing';
}

/** What a situation is made from. */
export interface Specs {
  readonly settings: Settings;
  readonly gauges: readonly GaugeSpec[];
  readonly regions: readonly RegionSpec[];
  readonly regionNamed: ReadonlyMap<string, RegionSpec>;
  readonly switches: readonly Switch[];
  /** The traits of what can be active beside the chart's states, by its kind and then its name. */
  readonly traits: {
    readonly effect: Readonly<Record<string, Traits & { readonly overlap?: string }>>;
    readonly modifier: Readonly<Record<string, Traits>>;
    readonly targetOf: Readonly<Record<string, Traits | undefined>>;
  };
}

/** The key of a user's region starts with this, because it may share its name with a built-in one. */
export const OWN_REGION = 'own:';
/** Put before the key of a region's state that the rules lack, and before its timer's, until rules have it again. */
export const ASIDE = 'aside:';
