import type { Subscription } from 'rxjs';
import { runtimeOf } from '../../../actors/character-handle.js';
import type { Character } from '../../index.js';

/** Calls the listener whenever the character may have changed. Unlike `changes$`, it builds no view to find out. */
export function afterEachStep(character: Character, listener: () => void): Subscription {
  return runtimeOf(character).openStreams().steps.observable.subscribe(listener);
}
