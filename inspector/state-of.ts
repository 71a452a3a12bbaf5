import type { Character } from '../actors/character.js';
import { runtimeOf } from '../actors/character-handle.js';
import type { State } from '../machines/engine/state.js';

/** Unlike `character.actor`, this leaves nothing behind on the character. */
export function stateOf(character: Character): State {
  return runtimeOf(character).state;
}
