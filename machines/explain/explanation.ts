import { round9 } from '../engine/basics/numbers.js';

/** One thing that changes a number. It has either `add` or `multiply`. */
export type ExplanationPart = { readonly source: string } & (
  | { readonly add: number; readonly multiply?: undefined }
  | { readonly multiply: number; readonly add?: undefined }
);

/** Where a number comes from. Applied to `base` in order, the `parts` give `value`, but for rounding. */
export interface Explanation {
  readonly base: number;
  /** Such as `rules`, `setStat` or `gait.jog`. */
  readonly baseSource: string;
  readonly parts: readonly ExplanationPart[];
  readonly value: number;
}

/** Builds an explanation, and leaves out the parts that do nothing. */
export class Tally {
  /** What the parts give so far. */
  total: number;
  readonly #base: number;
  readonly #baseSource: string;
  readonly #parts: ExplanationPart[] = [];

  constructor(baseSource: string, base: number) {
    this.#baseSource = baseSource;
    this.#base = this.total = base;
  }

  add(source: string, amount: number): void {
    this.total += amount;
    if (round9(amount) !== 0) this.#parts.push({ source, add: round9(amount) });
  }

  multiply(source: string, factor: number): void {
    this.total *= factor;
    if (factor !== 1) this.#parts.push({ source, multiply: round9(factor) });
  }

  /** Puts the difference from the total so far down to one source. */
  reach(source: string, total: number): void {
    this.add(source, total - this.total);
  }

  finish(value: number): Explanation {
    return { base: round9(this.#base), baseSource: this.#baseSource, parts: this.#parts, value: round9(value) };
  }
}
