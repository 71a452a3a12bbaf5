import * as z from 'zod';
import { invalid, quote } from '../machines/engine/basics/error.js';
import { unknownName } from '../machines/engine/basics/nearest.js';
import { text, validate } from '../machines/engine/basics/validate.js';
import type { Spot } from '../machines/engine/host.js';
import type { Settings } from '../machines/engine/specs.js';
import { resolveSettings } from '../machines/rules/resolve.js';

/** The places to hide in a world. */
export interface Spots {
  /** An id in use throws. */
  add(spot: Spot): void;
  /** Exposes anyone inside. Returns false if there is no such spot. */
  remove(id: string): boolean;
  get(id: string): Spot | undefined;
  /** The ids of the characters that hold a slot in a spot. */
  occupants(id: string): string[];
  readonly all: readonly Spot[];
}

const spotSchema = z.strictObject({
  id: text,
  kind: text,
  slots: z.int().min(1).default(1),
  blocksStress: z.boolean().optional(),
  concealment: z.number().min(0).max(1).optional(),
});

export class SpotRegistry<Hider extends { readonly id: string }> {
  readonly #spots = new Map<string, Spot>();
  /** Only spots with someone in them. */
  readonly #occupants = new Map<Spot, Set<Hider>>();

  get all(): readonly Spot[] {
    return [...this.#spots.values()];
  }

  get hiders(): Hider[] {
    return [...this.#occupants.values()].flatMap((members) => [...members]);
  }

  get hasHiders(): boolean {
    return this.#occupants.size > 0;
  }

  add(input: Spot, worldRules: readonly Settings[]): void {
    const spot = validate(spotSchema, input, 'invalidArgument', ['spot']);
    if (this.#spots.has(spot.id)) throw invalid('invalidArgument', ['spot', 'id'], `${quote(spot.id)} is in use`);
    // The usual kinds count even where hiding is off, so that one map serves any rules.
    const everyRules = [resolveSettings('default'), ...worldRules];
    const kinds = new Set(everyRules.flatMap(({ hiding }) => Object.keys(hiding?.spots ?? {})));
    if (!kinds.has(spot.kind))
      throw invalid('invalidArgument', ['spot', 'kind'], unknownName('kind of spot', spot.kind, kinds));
    this.#spots.set(spot.id, Object.freeze(spot));
  }

  /** Gives those who were inside, or undefined if there is no such spot. */
  remove(id: string): Hider[] | undefined {
    const spot = this.#spots.get(id);
    this.#spots.delete(id);
    return spot && [...(this.#occupants.get(spot) ?? [])].sort(byId);
  }

  get(id: string): Spot | undefined {
    return this.#spots.get(id);
  }

  occupants(id: string): string[] {
    return [...(this.#occupants.get(this.#spots.get(id) as Spot) ?? [])].map((member) => member.id).sort();
  }

  hasRoomFor(member: Hider, spot: Spot): boolean {
    const inside = this.#occupants.get(spot);
    return !inside || inside.has(member) || inside.size < (spot.slots ?? 1);
  }

  /** Follows a character from one spot to another. Its own state is the truth; this is only the index. */
  move(member: Hider, from: Spot | null, to: Spot | null): void {
    const inside = from && this.#occupants.get(from);
    if (inside?.delete(member) && inside.size === 0) this.#occupants.delete(from as Spot);
    if (to) this.#occupants.set(to, (this.#occupants.get(to) ?? new Set()).add(member));
  }
}

/** An order that does not depend on who joined when, so that a relog changes nothing. */
export function byId(a: { readonly id: string }, b: { readonly id: string }): number {
  return a.id < b.id ? -1 : 1;
}
