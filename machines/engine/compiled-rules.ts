import type { CommandType } from '../types/commands.js';
import type { Line } from '../types/view.js';
import type { Reaction } from './formulas/reaction.js';
import type { Formula } from './formulas/term.js';
import type { Watchers } from './formulas/watcher.js';
import type { Situations } from './situation.js';
import type { GaugeSpec, RegionSpec, Specs, TimerDefinition } from './specs.js';

/** One is shared by all the characters that follow the same rules. */
export interface CompiledRules extends Specs {
  readonly tick: number;
  readonly gaugeNamed: ReadonlyMap<string, GaugeSpec>;
  readonly regionSavedAs: ReadonlyMap<string, RegionSpec>;
  readonly plainGauges: readonly GaugeSpec[];
  /** The lines of a new character. */
  readonly initialLines: readonly Line[];
  /** Those whose maximum is a formula, or that something has an `addMax` for. */
  readonly stretchedGauges: readonly GaugeSpec[];
  /** By their text. Those of an effect's traits are apart. The state is not named here, since it holds these. */
  readonly formulas: ReadonlyMap<string, Formula<never>>;
  readonly doseFormulas: ReadonlyMap<string, Formula<never>>;
  readonly watchers: Watchers<never>;
  /** By the list in the settings. */
  readonly reactions: ReadonlyMap<object, readonly Reaction<never>[]>;
  readonly gaugesInFormulas: ReadonlySet<GaugeSpec>;
  /** The effects whose formulas read `elapsed`. */
  readonly agingEffects: ReadonlySet<string>;
  /** The effects whose strength pays for hits, and so scales nothing. */
  readonly shields: ReadonlySet<string>;
  /** Something blocks one use of a command, such as `act.jump`. */
  readonly hasNarrowBlocks: boolean;
  /** Gauges that commands may name, switched-off ones included. */
  readonly knownGauges: ReadonlySet<string>;
  readonly flags: ReadonlySet<string>;
  /** The built-in timers, each marked with whether its system is on. */
  readonly timers: ReadonlyMap<string, TimerDefinition & { readonly isOn: boolean }>;
  /** For each command that is not disabled, the tags that refuse it. */
  readonly refusedWhile: ReadonlyMap<CommandType, readonly string[]>;
  /** By the field's index. */
  readonly initialFields: readonly unknown[];
  /** In the order in which they settle. */
  readonly settleOrder: readonly RegionSpec[];
  /** The built-in regions whose state outlasts a respawn, switched-off ones included. */
  readonly lastingRegions: ReadonlySet<string>;
  readonly situations: Situations;
  /** Inspectors serialise a snapshot's context, and have no use for all this. */
  toJSON(): undefined;
}
