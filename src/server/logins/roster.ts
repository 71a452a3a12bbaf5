import {
  finalize,
  firstValueFrom,
  merge,
  type Observable,
  ReplaySubject,
  type SchedulerLike,
  type Subscription,
  take,
  timer,
} from 'rxjs';
import { quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import type { Character, SpawnOptions, World } from '../../index.js';
import type { LoginOptions } from '../common/login-options.js';
import { checkCreate, checkKeys, noCharacter } from '../common/option-checks.js';
import type { Keeper } from '../keeper/keeper.js';
import { loginChanges, loginOptionKeys } from './options.js';
import { isDetained, MAX_STAY_MS, whenFreeToLeave } from './stay.js';

/** Options of `hold`. `profile`, `team`, `max` and `stats` are used only if the character is not in the world yet. */
export type HoldOptions<W extends World = World> = LoginOptions<W> & {
  /** With false, an id that is neither in the world nor saved is refused. Default: true. */
  create?: boolean;
};

/** Keeps a character in the world. */
export interface CharacterHold<C extends Character = Character> {
  /** A login that changes the profile spawns the character again, and this is then the new object. */
  readonly character: C;
  /** Lets go. After the last hold the character leaves, and this resolves once it is saved. */
  release(): Promise<void>;
}

/** Brings a character in for its first holder, and takes it out after its last. */
export interface Roster {
  hold(id: string, options?: HoldOptions): Promise<CharacterHold>;
  /**
   * A hold whose options also apply to a character that is already in the world. If that takes a new spawn,
   * `beforeReload` is called first, to disconnect the earlier player. Its release waits while the character is detained.
   */
  logIn(id: string, options: LoginOptions, beforeReload: (character: Character) => void): Promise<CharacterHold>;
  /** Takes out everyone it brought in. Rejects if one of them could not be saved. */
  close(): Promise<void>;
}

interface Loaded {
  character: Character;
  /** Missing if the host spawned the character, since it is then the host's to despawn. */
  leave?(): Promise<void>;
}

interface Entry {
  holds: number;
  loading?: Promise<void> | undefined;
  loaded?: Loaded;
  /** Ends the wait of the last player who left. */
  staying?: Subscription;
}

export interface RosterOwner {
  name: 'gateway' | 'room' | 'server';
  /** Called when a character starts to stay behind its player. Gives what to call when that ends. */
  keepOpen?(): () => void;
}

interface RosterOptions extends RosterOwner {
  world: World;
  keeper: Keeper | undefined;
  scheduler: SchedulerLike | undefined;
  report(error: unknown): void;
}

/** Whether an error comes from one caller's arguments. Any other, as from the store, would fail the next caller too. */
function isBadOption(error: unknown): boolean {
  return error instanceof VitalchartError && error.code === 'invalidArgument';
}

/** Creates a roster. Without a keeper the saves stay in memory, so that a reconnect is still no escape. */
export function createRoster({ world, keeper, name: owner, scheduler, report, keepOpen }: RosterOptions): Roster {
  const entries = new Map<string, Entry>();
  const saves = new Map<string, { save: SpawnOptions['save']; leftAtMs: number }>();
  const leaving = new Set<Promise<void>>();
  const closed$ = new ReplaySubject<VitalchartError>();
  let isClosed = false;

  function spawn(id: string, { create, ...options }: HoldOptions): Loaded {
    const kept = saves.get(id);
    if (!kept && create === false) throw noCharacter(id);
    const character = world.spawn(id, {
      ...options,
      ...(kept && { save: kept.save, awayMs: performance.now() - kept.leftAtMs }),
    });
    saves.delete(id);
    // The cues complete on a despawn, which may be the host's doing.
    character.cues$.subscribe({
      complete: () => saves.set(id, { save: character.save(), leftAtMs: performance.now() }),
    });
    return {
      character,
      async leave() {
        if (world.get(id) === character) world.despawn(id);
      },
    };
  }

  async function load(id: string, entry: Entry, options: HoldOptions): Promise<void> {
    if (keeper) {
      const joining = new AbortController();
      const watching = closed$.subscribe((reason) => joining.abort(reason));
      const joined = keeper.join(world, id, { ...options, signal: joining.signal });
      const character = await joined.finally(() => watching.unsubscribe());
      entry.loaded = { character, leave: () => keeper.leave(character) };
    } else entry.loaded = spawn(id, options);
  }

  /** Real time counts too, since the world may be paused. */
  function endOfStay(character: Character): Observable<unknown> {
    return merge(whenFreeToLeave(world, character), timer(MAX_STAY_MS, scheduler), closed$);
  }

  /** Lets go of a player's hold, but not so soon that disconnecting would be an escape. */
  async function releaseAfterStay(entry: Entry, release: () => Promise<void>): Promise<void> {
    const { character } = entry.loaded as Loaded;
    entry.staying?.unsubscribe();
    if (isClosed || !isDetained(world, character)) return void release();
    entry.staying = endOfStay(character).pipe(take(1), finalize(release)).subscribe();
    entry.staying.add(keepOpen?.());
  }

  async function reload(id: string, entry: Entry, options: LoginOptions): Promise<void> {
    const { character } = entry.loaded as Loaded;
    if (isDetained(world, character)) await firstValueFrom(endOfStay(character));
    await entry.loaded?.leave?.();
    try {
      await load(id, entry, options);
    } catch (error) {
      // The other holders must not lose the character to one login's mistake.
      if (isBadOption(error)) await load(id, entry, {});
      throw error;
    }
  }

  /** Makes other holds of the id wait for `work`. */
  function whileLoading(entry: Entry, work: Promise<void>): Promise<void> {
    entry.loading = work.finally(() => {
      entry.loading = undefined;
    });
    return entry.loading;
  }

  /** Applies a login's options by commands. Gives false, and changes nothing, if the character must be reloaded. */
  function applyInPlace({ character, leave }: Loaded, options: LoginOptions): boolean {
    const isNewProfile = options.profile !== undefined && options.profile !== character.profile;
    if (leave && isNewProfile) return false;
    const { commands, needSpawn } = loginChanges(character, options);
    if (isNewProfile) needSpawn.push('profile');
    if (leave && needSpawn.length > 0) return false;
    for (const command of commands) character.send(command);
    if (needSpawn.length > 0) {
      const problem = `The host spawned ${quote(character.id)}, so its login cannot change ${needSpawn.join(', ')}.`;
      report(new VitalchartError('misuse', problem));
    }
    return true;
  }

  async function depart(id: string, entry: Entry): Promise<void> {
    if (entries.get(id) === entry) entries.delete(id);
    const left = entry.loaded?.leave?.();
    if (!left) return;
    leaving.add(left);
    await left.finally(() => leaving.delete(left));
  }

  function checkOpen(): void {
    if (isClosed) throw new VitalchartError('closed', `The ${owner} is closed.`);
  }

  async function takeHold(
    id: string,
    options: HoldOptions,
    beforeReload?: (character: Character) => void,
  ): Promise<CharacterHold> {
    checkOpen();
    const known = entries.get(id);
    const isUsable = known && (known.loading || !known.loaded || world.get(id) === known.loaded.character);
    const entry: Entry = isUsable ? known : { holds: 0 };
    entries.set(id, entry);
    entry.holds++;
    let released: Promise<void> | undefined;
    const release = (): Promise<void> => {
      released ??= --entry.holds === 0 ? depart(id, entry) : Promise.resolve();
      // The keeper reports a failed save, so a host that does not await this must not crash on it.
      released.catch(() => {});
      return released;
    };
    try {
      while (entry.loading) await entry.loading.catch((error) => isBadOption(error) || Promise.reject(error));
      checkOpen();
      const present = world.get(id);
      if (present) {
        if (entry.loaded?.character !== present) entry.loaded = { character: present };
        if (beforeReload && !applyInPlace(entry.loaded, options)) {
          beforeReload(present);
          await whileLoading(entry, reload(id, entry, options));
        }
      } else await whileLoading(entry, load(id, entry, options));
      checkOpen();
      return {
        get character() {
          return (entry.loaded as Loaded).character;
        },
        release: beforeReload ? () => releaseAfterStay(entry, release) : release,
      };
    } catch (error) {
      void release();
      throw error;
    }
  }

  return {
    async hold(id, options = {}) {
      checkKeys(options, [...loginOptionKeys, 'create']);
      checkCreate(options.create);
      return takeHold(id, options);
    },
    logIn: takeHold,
    async close() {
      isClosed = true;
      closed$.next(new VitalchartError('closed', `The ${owner} is closed.`));
      await Promise.allSettled([...entries.values()].map(({ loading }) => loading));
      await Promise.all([...[...entries].map(([id, entry]) => depart(id, entry)), ...leaving]);
    },
  };
}
