import { runtimeOf } from '../../../actors/character-handle.js';
import type { MachinesByProfile } from '../../../actors/machines-by-profile.js';
import { perObject } from '../../../machines/engine/basics/per-object.js';
import type { Settings } from '../../../machines/engine/specs.js';
import { metaOf } from '../../../machines/machine/public.js';
import type { Character, Meta } from '../../index.js';

const metaUnder = perObject(({ all }: MachinesByProfile) => perObject((own: Settings) => metaOf([...all, own])));

/** The `meta` of every profile, with the character's own on top. It is the same object until the rules change. */
export function metaFor(character: Character): Meta {
  const { world, state } = runtimeOf(character);
  return metaUnder(world.machines)(state.rules.settings);
}
