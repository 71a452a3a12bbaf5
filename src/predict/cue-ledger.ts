import type { Cue } from '../../machines/types/cues.js';

/** Two cues are the same event if all but their numbers agree. A tick's difference in timing may change their numbers. */
function keyOf(cue: Cue): string {
  const words = Object.entries(cue).filter(([, value]) => typeof value !== 'number');
  return words
    .map((entry) => JSON.stringify(entry))
    .sort()
    .join();
}

/** Takes the first cue that is the same event out of a list. */
function take(list: Cue[], cue: Cue, withinMs = Infinity): Cue | undefined {
  const key = keyOf(cue);
  const index = list.findIndex((it) => Math.abs(it.age - cue.age) <= withinMs && keyOf(it) === key);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

/** Remembers the cues that were heard ahead of the server, so that each is heard once. */
export class CueLedger {
  /** Heard, and still part of the guess. */
  #guessed: Cue[] = [];
  /** Heard and taken back. One that happens after all, at about that time, is not heard again. */
  #withdrawn: Cue[] = [];
  readonly #toleranceMs: number;

  constructor(toleranceMs: number) {
    this.#toleranceMs = toleranceMs;
  }

  /** Notes the cues of a new intent, none of which has been heard. */
  add(cues: readonly Cue[]): readonly Cue[] {
    this.#guessed.push(...cues);
    return cues;
  }

  /** Notes the cues that passing time has brought, and gives those to be heard. */
  addTimed(cues: readonly Cue[]): readonly Cue[] {
    return this.add(cues).filter((cue) => !take(this.#withdrawn, cue, this.#toleranceMs));
  }

  /** How many guessed cues are not among these. Changes nothing. */
  countMissing(cues: readonly Cue[]): number {
    const left = [...this.#guessed];
    for (const cue of cues) take(left, cue);
    return left.length;
  }

  /** Replaces the guess: the server, at `age`, has sent `confirmed`, and the new guess adds `replayed`. */
  replace(age: number, confirmed: readonly Cue[], replayed: readonly Cue[]): { unheard: Cue[]; takenBack: Cue[] } {
    const takenBack = this.#guessed;
    const isNew = (cue: Cue): boolean => !take(takenBack, cue) && !take(this.#withdrawn, cue, this.#toleranceMs);
    const unheard = [...confirmed, ...replayed].filter(isNew);
    this.#guessed = [...replayed];
    this.#withdrawn = [...this.#withdrawn.filter((cue) => cue.age + this.#toleranceMs >= age), ...takenBack];
    return { unheard, takenBack };
  }

  /** Drops cues that are known never to happen, so that they cannot be mistaken for a later intent's. */
  forget(cues: readonly Cue[]): void {
    for (const cue of cues) take(this.#withdrawn, cue);
  }

  /** The link has been down, so what was guessed until `age` will be neither confirmed nor denied. */
  skipTo(age: number): void {
    this.#withdrawn.push(...this.#guessed.filter((cue) => cue.age + this.#toleranceMs >= age));
    this.#guessed = [];
  }
}
