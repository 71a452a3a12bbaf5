/** Who has a dose that ends with its caster, so that a death need not visit everyone. */

import { NONE } from '../machines/engine/basics/entries.js';
import type { State } from '../machines/engine/state.js';
import { endsWithCaster } from '../machines/systems/effects/doses.js';

export class Casters {
  readonly #bearersByCaster = new Map<string, Set<string>>();
  readonly #castersByBearer = new Map<string, readonly string[]>();

  get isEmpty(): boolean {
    return this.#castersByBearer.size === 0;
  }

  /** Call after each step of a character, and with no state when it leaves. */
  update(bearer: string, state: State | undefined): void {
    const old = (!this.isEmpty && this.#castersByBearer.get(bearer)) || NONE;
    if (old.length === 0 && !state?.effects.length) return;
    for (const caster of old) {
      const bearers = this.#bearersByCaster.get(caster);
      if (bearers?.delete(bearer) && bearers.size === 0) this.#bearersByCaster.delete(caster);
    }
    const casters = state?.effects.flatMap((dose) => (endsWithCaster(state, dose) ? (dose.by as string) : [])) ?? NONE;
    for (const caster of casters)
      this.#bearersByCaster.set(caster, (this.#bearersByCaster.get(caster) ?? new Set<string>()).add(bearer));
    if (casters.length > 0) this.#castersByBearer.set(bearer, casters);
    else this.#castersByBearer.delete(bearer);
  }

  /** In the order of their ids. */
  bearersOf(caster: string): readonly string[] {
    const bearers = this.#bearersByCaster.get(caster);
    return bearers ? [...bearers].sort() : NONE;
  }
}
