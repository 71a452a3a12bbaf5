import type { Subscription } from 'rxjs';
import { areTeammates } from '../../../machines/machine/public.js';
import type { PublicForecast } from '../../../machines/types/view.js';
import type { Character, World } from '../../index.js';
import { type Entry, News } from './news.js';
import { publicPatch, publicWire, readPublic } from './public-views.js';
import { afterEachStep } from './steps.js';

/** Someone who is told of others' public views. */
export interface Viewer {
  readonly character: Character;
  /** The ids that it last looked for, in the world or not. */
  wanted: readonly string[];
  readonly seen: Map<string, Watched>;
  /** What it has yet to be sent. */
  news: News | undefined;
}

/** A character as its teammates see it, or as the rest do. */
interface Watched {
  readonly character: Character;
  readonly isTeammate: boolean;
  readonly viewers: Set<Viewer>;
  readonly listening: Subscription;
  /** These two are as of the last `publish`. All its viewers have the same forecast, so one patch serves them all. */
  team: string | null;
  forecast: PublicForecast;
  /** Except those that came after a change since then, each with its own. */
  readonly late: Map<Viewer, PublicForecast>;
}

/** Who sees whom. The work is in proportion to the pairs that see each other, not to the square of the crowd. */
export interface Sight {
  /** The viewers that have news. */
  readonly behind: Set<Viewer>;
  /** Makes the viewer see just these ids, of those in the world. */
  look(viewer: Viewer, ids: Iterable<string>): void;
  /** Makes the viewer see, or stop seeing, one id, by whether it is in the world, and as their teams now allow. */
  updateOne(viewer: Viewer, id: string): void;
  /** Gives the viewers of each character whose public view has changed a patch. */
  publish(): void;
  /** All that a viewer has been told, or has news of. */
  everyoneFor(viewer: Viewer): [id: string, forecast: PublicForecast][];
}

/** Creates the sight of a world, with nobody seeing anybody. The caller keeps `cameOrWent` filled between its looks. */
export function createSight(world: World, cameOrWent: ReadonlySet<string>): Sight {
  const [byTeam, byOthers] = [new Map<Character, Watched>(), new Map<Character, Watched>()];
  const changed = new Set<Watched>();
  const behind = new Set<Viewer>();
  const noNews = new News();

  const knownTo = (viewer: Viewer, { late, forecast }: Watched): PublicForecast => late.get(viewer) ?? forecast;

  function tell(viewer: Viewer, entry: Entry): void {
    // A private change sends nothing at all: even the timing of a message could betray a hider.
    if (entry[1] === undefined) return;
    if (!viewer.news) behind.add(viewer);
    viewer.news = (viewer.news ?? noNews).with(entry);
  }

  function watch(character: Character, isTeammate: boolean): Watched {
    const all = isTeammate ? byTeam : byOthers;
    const watched: Watched = all.get(character) ?? {
      character,
      isTeammate,
      viewers: new Set(),
      listening: afterEachStep(character, () => changed.add(watched)),
      team: character.team,
      forecast: readPublic(character, isTeammate),
      late: new Map(),
    };
    all.set(character, watched);
    return watched;
  }

  function unwatch(viewer: Viewer, watched: Watched): void {
    watched.viewers.delete(viewer);
    watched.late.delete(viewer);
    if (watched.viewers.size > 0) return;
    watched.listening.unsubscribe();
    (watched.isTeammate ? byTeam : byOthers).delete(watched.character);
    changed.delete(watched);
  }

  function show(viewer: Viewer, id: string, character: Character | undefined): void {
    if (id === viewer.character.id) return;
    const old = viewer.seen.get(id);
    const watched = character && watch(character, areTeammates(character.team, viewer.character.team));
    if (old === watched) return;
    const known = old && old.character === character ? knownTo(viewer, old) : undefined;
    if (old) unwatch(viewer, old);
    if (!watched) {
      viewer.seen.delete(id);
      tell(viewer, [id, []]);
      return;
    }
    viewer.seen.set(id, watched);
    watched.viewers.add(viewer);
    if (changed.has(watched)) watched.late.set(viewer, readPublic(watched.character, watched.isTeammate));
    tell(viewer, [id, publicPatch(watched.character, known, knownTo(viewer, watched))]);
  }

  function isAsBefore(ids: readonly string[], before: readonly string[]): boolean {
    if (ids.length !== before.length) return false;
    for (let index = 0; index < ids.length; index++) if (ids[index] !== before[index]) return false;
    return cameOrWent.size === 0 || !ids.some((id) => cameOrWent.has(id));
  }

  return {
    behind,
    look(viewer, ids) {
      const list: readonly string[] = Array.isArray(ids) ? ids : [...ids];
      if (isAsBefore(list, viewer.wanted)) return;
      viewer.wanted = [...list];
      const wanted = new Set(list);
      for (const id of viewer.seen.keys()) if (!wanted.has(id)) show(viewer, id, undefined);
      for (const id of wanted) show(viewer, id, world.get(id));
    },
    updateOne: (viewer, id) => show(viewer, id, world.get(id)),
    publish() {
      // First, so that a former teammate is not sent what came with the change of team, or after it.
      for (const { character, team, viewers, late } of changed) {
        for (const viewer of character.team === team ? late.keys() : viewers) show(viewer, character.id, character);
      }
      for (const watched of changed) {
        const { character, late } = watched;
        const forecast = readPublic(character, watched.isTeammate);
        const entryFrom = (known: PublicForecast): Entry => [character.id, publicPatch(character, known, forecast)];
        const usual = entryFrom(watched.forecast);
        if (usual[1] !== undefined || late.size > 0) {
          for (const viewer of watched.viewers)
            tell(viewer, late.has(viewer) ? entryFrom(knownTo(viewer, watched)) : usual);
        }
        watched.forecast = forecast;
        watched.team = character.team;
        late.clear();
      }
      changed.clear();
    },
    everyoneFor: (viewer) =>
      [...viewer.seen].map(([id, watched]) => [id, publicWire(watched.character, knownTo(viewer, watched))]),
  };
}
