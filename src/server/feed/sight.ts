import type { Subscription } from 'rxjs';
import { diff, type Patch } from '../../client/patch.js';
import type { Character, PublicView, World } from '../../index.js';
import { afterEachStep } from './steps.js';

/** Someone who is told of others' public views. */
export interface Viewer {
  readonly character: Character;
  /** The ids that it last looked for, in the world or not. */
  wanted: readonly string[];
  readonly seen: Map<string, Watched>;
  /** What it has yet to be sent, by id. A message holds at most one patch of each. */
  readonly patches: Map<string, Patch>;
}

/** A character that at least one viewer sees. */
interface Watched {
  readonly character: Character;
  readonly viewers: Set<Viewer>;
  readonly listening: Subscription;
  /** The view last sent. All its viewers have the same one, so one patch serves them all. */
  view: PublicView;
}

/** Who sees whom. The work is in proportion to the pairs that see each other, not to the square of the crowd. */
export interface Sight {
  /** Makes the viewer see just these ids, of those in the world. */
  look(viewer: Viewer, ids: Iterable<string>): void;
  /** Makes the viewer see, or stop seeing, one id, by whether it is in the world. */
  updateOne(viewer: Viewer, id: string): void;
  /** Queues a patch for the viewers of each character whose public view has changed. */
  publish(): void;
}

/** Creates the sight of a world, with nobody seeing anybody. The caller keeps `cameOrWent` filled between its looks. */
export function createSight(world: World, cameOrWent: ReadonlySet<string>): Sight {
  const watchedByCharacter = new Map<Character, Watched>();
  const changed = new Set<Character>();

  function watch(character: Character): Watched {
    let watched = watchedByCharacter.get(character);
    if (!watched) {
      const listening = afterEachStep(character, () => changed.add(character));
      watched = { character, viewers: new Set(), listening, view: character.publicView() };
      watchedByCharacter.set(character, watched);
    }
    return watched;
  }

  function show(viewer: Viewer, id: string, character: Character | undefined): void {
    const old = viewer.seen.get(id);
    if (old?.character === character || id === viewer.character.id) return;
    old?.viewers.delete(viewer);
    if (old?.viewers.size === 0) {
      old.listening.unsubscribe();
      watchedByCharacter.delete(old.character);
      changed.delete(old.character);
    }
    const watched = character && watch(character);
    watched?.viewers.add(viewer);
    if (watched) viewer.seen.set(id, watched);
    else viewer.seen.delete(id);
    viewer.patches.set(id, watched ? [watched.view] : []);
  }

  return {
    look(viewer, ids) {
      const list = [...ids];
      const old = viewer.wanted;
      // Most looks find what the last one did.
      if (list.length === old.length && list.every((id, index) => id === old[index] && !cameOrWent.has(id))) return;
      viewer.wanted = list;
      const wanted = new Set(list);
      for (const id of viewer.seen.keys()) if (!wanted.has(id)) show(viewer, id, undefined);
      for (const id of wanted) show(viewer, id, world.get(id));
    },
    updateOne: (viewer, id) => show(viewer, id, world.get(id)),
    publish() {
      for (const character of changed) {
        const watched = watchedByCharacter.get(character);
        if (!watched) continue;
        const view = character.publicView();
        const patch = diff(watched.view, view);
        // A private change sends nothing at all: even the timing of a message could betray a hider.
        if (patch === undefined) continue;
        watched.view = view;
        const { id } = character;
        for (const { patches } of watched.viewers) patches.set(id, patches.has(id) ? [view] : patch);
      }
      changed.clear();
    },
  };
}
