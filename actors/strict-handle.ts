import { expectName } from '../machines/engine/basics/nearest.js';
import { CharacterHandle } from './character-handle.js';
import type { CharacterRuntime } from './character-runtime.js';
import type { MachinesByProfile } from './machines-by-profile.js';

/** A character of a strict world. It is a class apart, so that `is` costs other worlds no check. */
export class StrictHandle extends CharacterHandle {
  readonly #world: { readonly machines: MachinesByProfile };

  constructor(runtime: CharacterRuntime, world: { readonly machines: MachinesByProfile }) {
    super(runtime);
    this.#world = world;
  }

  override is(tag: string): boolean {
    if (super.is(tag)) return true;
    const known = this.#world.machines.knownTags as ReadonlySet<string>;
    if (!known.has(tag)) expectName('invalidArgument', 'tag', known, ['tag'], String(tag));
    return false;
  }
}
