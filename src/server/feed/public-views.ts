import { concat, defer, distinctUntilChanged, map, merge, mergeMap, type Observable, of } from 'rxjs';
import { diff } from '../../client/patch.js';
import type { PublicView, World } from '../../index.js';

/** A character's new public view, or undefined once it has left. */
export interface PublicChange {
  id: string;
  view: PublicView | undefined;
}

/** Everyone's public view on subscribing, then each change to one. A private change emits nothing. */
export function publicViews(world: World): Observable<PublicChange> {
  return defer(() => merge(world.spawns$, world.characters)).pipe(
    mergeMap((character) => {
      const views$ = character.changes$.pipe(
        map(() => character.publicView()),
        distinctUntilChanged((before, after) => diff(before, after) === undefined),
      );
      return concat(views$, of(undefined)).pipe(map((view) => ({ id: character.id, view })));
    }),
  );
}
