import { concat, defer, distinctUntilChanged, map, merge, mergeMap, type Observable, of } from 'rxjs';
import { runtimeOf } from '../../../actors/character-handle.js';
import { isStill } from '../../../machines/engine/basics/line.js';
import { publicForecastAt, publicForecastOf } from '../../../machines/machine/public.js';
import type { Line, PublicForecast } from '../../../machines/types/view.js';
import { diff, type Patch } from '../../client/patch.js';
import type { Character, PublicView, World } from '../../index.js';

export function readPublic(character: Character, isTeammate: boolean): PublicForecast {
  return publicForecastOf(runtimeOf(character).state, isTeammate);
}

/** As it is sent: in the world's time, so that nobody learns the character's age. */
export function publicWire(character: Character, forecast: PublicForecast): PublicForecast {
  return publicForecastAt(forecast, character.age, runtimeOf(character).world.now);
}

/** What a viewer that has `before` must be sent. Undefined if it would show the same as `after`. */
export function publicPatch(character: Character, before: PublicForecast | undefined, after: PublicForecast): Patch {
  const [old, next] = [before && publicWire(character, before), publicWire(character, after)];
  if (!old?.lines) return diff(old, next);
  // Each viewer has a moving line from the moment at which it was sent, so a change replaces it whole.
  const isReplaced = (name: string, line: Line): boolean =>
    !isStill(before?.lines?.[name] as Line) && !!diff(line, next.lines?.[name]);
  const lines = Object.entries(old.lines).map(([name, line]) => [name, isReplaced(name, line) ? null : line]);
  return diff({ ...old, lines: Object.fromEntries(lines) }, next);
}

/** A character's new public view, or undefined once it has left. */
export interface PublicChange<View = PublicView> {
  id: string;
  view: View | undefined;
}

/** Everyone's public view on subscribing, then each change to one. A private change emits nothing. */
export function publicViews(world: World): Observable<PublicChange> {
  return defer(() => merge(world.spawns$, world.characters)).pipe(
    mergeMap((character) => {
      const views$ = character.changes$.pipe(
        map(() => readPublic(character, false)),
        distinctUntilChanged((before, after) => publicPatch(character, before, after) === undefined),
        map(() => character.publicView()),
      );
      return concat(views$, of(undefined)).pipe(map((view) => ({ id: character.id, view })));
    }),
  );
}
