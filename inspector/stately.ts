import { Subscription } from 'rxjs';
import type { AnyMachineSnapshot, InspectionEvent, Observer } from 'xstate';
import type { Character } from '../actors/character.js';
import { invalid, quote } from '../machines/engine/basics/error.js';
import { outsideSnapshot } from './outside-snapshot.js';

/** What `createWebSocketInspector` and the other inspectors of `@statelyai/inspect` return. */
export interface StatelyInspector {
  readonly inspect: Observer<InspectionEvent>;
}

/**
 * Feeds a running character to an inspector of `@statelyai/inspect`, with its view as the context, until it despawns
 * or you unsubscribe.
 *
 * @example
 * const feed = feedStately(ada, createWebSocketInspector({ url: 'ws://127.0.0.1:8080' }));
 */
export function feedStately(character: Character, inspector: StatelyInspector): Subscription {
  if (typeof character?.changes$?.subscribe !== 'function') {
    throw invalid('invalidArgument', ['character'], `expected a character of a world, got ${quote(character)}`);
  }
  if (typeof inspector?.inspect?.next !== 'function') {
    throw invalid('invalidArgument', ['inspector'], `expected one from @statelyai/inspect, got ${quote(inspector)}`);
  }
  const { actor } = character;
  const { id, sessionId } = actor;
  const tell = (event: object): void => inspector.inspect.next?.({ rootId: sessionId, ...event } as InspectionEvent);
  let known: object | undefined;
  // An observer that comes late has missed the actor's own announcement, and a retune makes none.
  const announce = (real: AnyMachineSnapshot): void => {
    if (real.machine === known) return;
    known = real.machine;
    const snapshot = outsideSnapshot(real);
    tell({ type: '@xstate.actor', actorRef: { id, sessionId, logic: known, getSnapshot: () => snapshot } });
  };
  const first = actor.getSnapshot() as AnyMachineSnapshot;
  announce(first);
  tell({ type: '@xstate.snapshot', actorRef: actor, event: { type: 'xstate.init' }, snapshot: outsideSnapshot(first) });

  const inspection = actor.system.inspect((event) => {
    if (event.type === '@xstate.event') tell(event);
    if (event.type !== '@xstate.snapshot') return;
    announce(event.snapshot as AnyMachineSnapshot);
    tell({ ...event, snapshot: outsideSnapshot(event.snapshot as AnyMachineSnapshot) });
  });
  const feed = new Subscription(() => inspection.unsubscribe());
  feed.add(character.cues$.subscribe({ complete: () => feed.unsubscribe() }));
  return feed;
}
