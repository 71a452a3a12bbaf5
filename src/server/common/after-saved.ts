/** Keeps a player from hearing of a death or an arrest that a crash could still undo. */

import { firstValueFrom, race, type SchedulerLike, timer } from 'rxjs';
import { runtimeOf } from '../../../actors/character-handle.js';
import type { Character } from '../../index.js';

/** A failing store must not stop the game. A mirror's clock allows for this much delay. */
const MAX_WAIT_MS = 250;

/** What `whenSaved` gives if nothing urgent is pending, so that the usual message need not wait at all. */
export const SAVED: Promise<void> = Promise.resolve();

interface Outlet {
  whenSaved(): Promise<void>;
  /** The save that was last waited for, and the wait until it is over. Each save is waited for once. */
  last?: { saving: Promise<void>; wait: Promise<void> | undefined };
  /** Settles once all that is waiting has been sent. */
  queue?: Promise<void> | undefined;
}

const outlets = new WeakMap<Character, Outlet>();

/** For a keeper: makes messages to this character's player wait for `whenSaved`. */
export function holdMessages(character: Character, whenSaved: () => Promise<void>): void {
  outlets.set(character, { whenSaved });
}

function waitForSave(outlet: Outlet, scheduler?: SchedulerLike): Promise<void> | undefined {
  const saving = outlet.whenSaved();
  if (saving === SAVED) return undefined;
  if (saving !== outlet.last?.saving) {
    // The keeper reports a save that fails.
    const over = firstValueFrom(
      race(
        saving.catch(() => {}),
        timer(MAX_WAIT_MS, scheduler),
      ),
    );
    const last: NonNullable<Outlet['last']> = {
      saving,
      wait: over.then(() => {
        last.wait = undefined;
      }),
    };
    outlet.last = last;
  }
  return outlet.last?.wait;
}

/** Calls `send` once the character's urgent changes are saved, and after every earlier one. Usually that is at once. */
export function afterSaved(character: Character, send: () => void, scheduler?: SchedulerLike): void {
  const outlet = outlets.get(character);
  if (!outlet) return void send();
  const { outbox } = runtimeOf(character).world;
  // Inside a listener, the keeper's own listener may not have heard of the change yet.
  const saved = outbox.isDelivering ? SAVED.then(() => waitForSave(outlet, scheduler)) : waitForSave(outlet, scheduler);
  if (!saved && !outlet.queue) return void send();
  const queue = Promise.all([saved, outlet.queue])
    .then(() => {
      if (outlet.queue === queue) outlet.queue = undefined;
      send();
    })
    .catch(outbox.blameListener);
  outlet.queue = queue;
}
