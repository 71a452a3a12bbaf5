import { asapScheduler, defer, endWith, first, map, merge, type Observable, observeOn, of } from 'rxjs';
import { runtimeOf } from '../../../actors/character-handle.js';
import type { Character, World } from '../../index.js';

/** How long others can keep a character in the world after its player has gone. */
export const MAX_STAY_MS = 30_000;

/** Whether leaving now would end something that another is doing to it, and that it may not cancel. */
export function isDetained(world: World, character: Character): boolean {
  const { id, rules } = character;
  if (world.get(id) !== character) return false;
  const isBinding = ({ activity, by }: { activity: string; by: string }): boolean =>
    by !== id && !rules.activities[activity]?.target?.mayCancel;
  // Not `is`, which throws in a strict world whose rules have no bonds.
  const { tags, targetOf } = character.view();
  return tags.includes('beingTied') || targetOf.some(isBinding);
}

/**
 * Emits once, when the character of a player who has disconnected may leave. That is at once, unless it is being tied
 * or is the target of an activity that it may not cancel. It then stays for up to 30 s of game time.
 *
 * @example
 * socket.on('disconnect', () => whenFreeToLeave(world, ada).subscribe(() => keeper.leave(ada)));
 */
export function whenFreeToLeave(world: World, character: Character): Observable<void> {
  return defer(() => {
    const until = character.age + MAX_STAY_MS;
    // Not during the step's own events: the game's listeners of `completed` must still find the target.
    const steps$ = runtimeOf(character).openStreams().steps.observable.pipe(endWith(null), observeOn(asapScheduler));
    return merge(of(null), world.ticks$, steps$).pipe(
      first(() => character.age >= until || !isDetained(world, character)),
      map(() => {}),
    );
  });
}
