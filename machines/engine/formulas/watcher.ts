import type { Bounds } from './bounds.js';
import type { Formula } from './term.js';

export interface Watched<S> extends Pick<Formula<S>, 'read' | 'due' | 'reads'> {
  /**
   * It does more with a gauge than compare it, so most changes of that gauge disturb it. Such formulas have bounds of
   * their own and read `value:NAME` for `gauge:NAME`, or one of them would have all the others read again.
   */
  readonly readsValues?: boolean;
}

/** A condition or a formula whose changes must not be missed. */
export interface Watcher<S> {
  /** The index of the switch that it sets, or else the stat that it is a part of, as `stat:NAME`. */
  readonly decides: number | string;
  readonly formula: Watched<S>;
  /** For `a and b`: the side whose inputs the fewest others read. While that is false, nothing else in it matters. */
  readonly gate?: Watched<S> | undefined;
  /** It is read for each dose of this effect. */
  readonly effect?: string | undefined;
  /** It reads a dose's `elapsed` or `remaining`. */
  readonly readsClock?: boolean;
}

/** The watchers of one set of rules. An input is an entry of a formula's `reads`. */
export interface Watchers<S> {
  /** Those of the switches and of the derived stats. */
  readonly all: readonly Watcher<S>[];
  /** The same by input. One with a gate is listed under that gate's inputs alone. */
  readonly byInput: ReadonlyMap<string, readonly Watcher<S>[]>;
  /** Every input of any formula or switch. */
  readonly inputs: ReadonlySet<string>;
  /** The gauges whose value or maximum is among those. */
  readonly gauges: readonly { readonly name: string; readonly index: number }[];
  /** One for each `add` and `multiply` in these traits. They count only while the traits are active. */
  ofTraits(traits: object, effect: string | undefined): readonly Watcher<S>[];
}

/** What one situation means to the watchers. */
export interface SituationInputs<S> {
  /** As `tag:NAME`, and only those that something reads. */
  readonly tags: ReadonlySet<string>;
  /** The watchers of the active traits, by the influence's key. */
  readonly ofTraits: ReadonlyMap<string, readonly Watcher<S>[]>;
  /** Those of them that read anything. */
  readonly reading: readonly Watcher<S>[];
  readonly readingClocks: readonly Watcher<S>[];
}

/** What the watchers gave when they were last read, and for which inputs. It suits any character with the same rules. */
export interface FormulaCache<S> {
  readonly inputs: SituationInputs<S>;
  readonly effects: readonly { readonly effect: string }[];
  readonly fields: readonly unknown[];
  /** By the gauge's index. */
  readonly maxima: readonly number[];
  /** Within these a gauge's value changes no answer. By its index, and then again for the formulas that read values. */
  bounds: readonly Bounds[];
  switches: string;
  /** The watchers whose gate is true. */
  openGates: ReadonlySet<Watcher<S>>;
  /** Inspectors serialise a snapshot's context, and have no use for this. */
  toJSON(): undefined;
}
