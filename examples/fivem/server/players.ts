/** Which player has which character, and when each is saved. */
import type { Subscription } from 'rxjs';
import type { Character, Command, Cue, SpawnOptions, World } from 'vitalchart';
import { isUrgent, whenFreeToLeave } from 'vitalchart/server';
import { Cues } from './cues.js';
import { publish, type Screen, unpublish } from './publish.js';
import { latestSave, writeSaves } from './saves.js';

/** `source` is a number, and `getPlayers()` gives text. */
export type ServerId = number | string;

export interface Session extends Screen {
  isStale: boolean;
  /** Its player has gone, and it waits to be free to leave. */
  isLeaving: boolean;
  /** Intents in this second. */
  intents: number;
}

export interface LoadOptions extends Omit<SpawnOptions, 'save'> {
  /** From the framework's database. */
  save?: string | null;
}

const isOfActivity = (cue: Cue): boolean => 'actor' in cue;

export class Players {
  readonly sessions = new Map<number, Session>();
  /** By the character's id. It has the player of a character that is still spawning, too. */
  readonly serverIds = new Map<string, number>();
  readonly cues: Cues;
  readonly #world: World;
  /** Characters whose players have gone. Each leaves at the first save after its stay has closed. */
  readonly #stays = new Map<Character, Subscription>();
  /** What scripts and activities have changed. These go into the next write together, so a trade is never half saved. */
  readonly #changed = new Set<Character>();
  #isUrgent = false;

  constructor(world: World) {
    this.#world = world;
    this.cues = new Cues(world, this.serverIds);
  }

  get(serverId: ServerId): Session | undefined {
    return this.sessions.get(Number(serverId));
  }

  isInPlay(id: string): boolean {
    const character = this.#world.get(id);
    return character !== undefined && !this.#stays.has(character);
  }

  noteChange(character: Character, mustSave = false): void {
    this.#changed.add(character);
    this.#isUrgent ||= mustSave;
  }

  /** Gives a player a character, in place of any that it has. If this throws, nothing has changed. */
  load(serverId: number, id: string, options: LoadOptions): void {
    if (this.serverIds.get(id) === serverId && this.isInPlay(id)) return;
    if (!DoesPlayerExist(String(serverId))) throw new Error(`there is no player ${serverId}`);
    if (this.isInPlay(id)) throw new Error('it is already in play');
    const present = this.#world.get(id);
    const character = present ? this.#takeBack(present, options) : this.#spawn(serverId, id, options);
    this.#unbind(this.unload(serverId));
    const session: Session = { serverId, character, bag: new Map(), isStale: false, isLeaving: false, intents: 0 };
    this.sessions.set(serverId, session);
    this.serverIds.set(id, serverId);
    publish(session);
  }

  #spawn(serverId: number, id: string, { save, ...options }: LoadOptions): Character {
    let character: Character;
    this.serverIds.set(id, serverId);
    try {
      character = this.#world.spawn(id, { ...options, ...latestSave(id, save) });
    } catch (error) {
      this.serverIds.delete(id);
      throw error;
    }
    character.changes$.subscribe(() => {
      const session = this.get(this.serverIds.get(id) ?? 0);
      if (session) session.isStale = true;
    });
    character.cues$.subscribe((cue) => {
      if (isUrgent(cue) || isOfActivity(cue)) this.noteChange(character, isUrgent(cue));
    });
    character.commands$.subscribe(({ command, verdict }) => {
      if (verdict.ok && command && isUrgent(command)) this.noteChange(character, true);
    });
    return character;
  }

  /** A character that has stayed behind is newer than any save. */
  #takeBack(character: Character, { team, max = {}, stats = {} }: LoadOptions): Character {
    const commands = Object.entries(max).map(([gauge, value]): Command => ({ type: 'setMax', gauge, max: value }));
    for (const [stat, value] of Object.entries(stats)) commands.push({ type: 'setStat', stat, value });
    if (team !== undefined) commands.push({ type: 'team', name: team });
    // `can` throws for a bad option, before any is applied.
    for (const command of commands.filter((it) => character.can(it).ok)) character.send(command);
    this.#stays.get(character)?.unsubscribe();
    this.#stays.delete(character);
    this.#unbind(character);
    return character;
  }

  #unbind(character: Character | undefined): void {
    const serverId = character && this.serverIds.get(character.id);
    if (!character || serverId === undefined) return;
    this.sessions.delete(serverId);
    this.serverIds.delete(character.id);
  }

  /** Takes a player's character away, saves it, and gives it. It stays while leaving would be an escape. */
  unload(serverId: ServerId): Character | undefined {
    const session = this.get(serverId);
    if (!session || session.isLeaving) return session?.character;
    const { character } = session;
    session.isLeaving = true;
    unpublish(session);
    this.#stays.set(character, whenFreeToLeave(this.#world, character).subscribe());
    this.noteChange(character, true);
    this.save();
    return character;
  }

  /** Takes out those who may leave, and writes what is urgent, or else everyone. */
  save(isEveryone = false): void {
    // Scripts charge and pay when they hear of an activity, and that must be in the same write as its outcome.
    this.cues.tell(isOfActivity);
    for (const [character, stay] of this.#stays) {
      if (!stay.closed) continue;
      this.#world.despawn(character.id);
      this.#stays.delete(character);
      this.#unbind(character);
      this.noteChange(character, true);
    }
    if (!this.#isUrgent && !isEveryone) return;
    const characters = new Set([...this.#changed, ...(isEveryone ? this.#world.characters : [])]);
    this.#changed.clear();
    this.#isUrgent = false;
    writeSaves([...characters]);
  }
}
