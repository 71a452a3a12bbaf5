import { invalid, quote } from '../../../machines/engine/basics/error.js';
import { isRecord } from '../../../machines/engine/basics/own.js';
import type { Character, Command, World } from '../../index.js';
import type { LoginOptions } from '../common/login-options.js';

/** Whom a client plays: an id, or an id with how to spawn it. Anything falsy refuses the login. */
export type Login<W extends World = World> = string | ({ id: string } & LoginOptions<W>) | undefined | null | false;

export const loginOptionKeys = ['profile', 'team', 'max', 'stats'];

/** How a login's options reach a character that is already in the world. */
export interface LoginChanges {
  commands: Command[];
  /** The options that only a new spawn can apply, such as a maximum while it is dead. */
  needSpawn: string[];
}

/** Sorts `team`, `stats` and `max` into what commands can do now, and the rest. It changes nothing, and throws on a bad option. */
export function loginChanges(character: Character, { team, max = {}, stats = {} }: LoginOptions): LoginChanges {
  for (const [key, given] of Object.entries({ max, stats }))
    if (!isRecord(given)) throw invalid('invalidArgument', [key], `must be an object, not ${quote(given)}`);
  const view = character.view();
  const changes: LoginChanges = { commands: [], needSpawn: [] };

  function add(path: string[], command: Command, isNew: boolean): void {
    try {
      if (character.can(command).ok) changes.commands.push(command);
      else if (isNew) changes.needSpawn.push(path.join('.'));
    } catch (error) {
      throw invalid('invalidArgument', path, (error as Error).message);
    }
  }

  if (team !== undefined && team !== view.team) add(['team'], { type: 'team', name: team }, true);
  for (const [stat, value] of Object.entries(stats)) add(['stats', stat], { type: 'setStat', stat, value }, true);
  for (const [gauge, value] of Object.entries(max)) {
    // A spawn, too, ignores a gauge that the rules switch off.
    const isNew = Object.hasOwn(view.gauges, gauge) && view.gauges[gauge]?.max !== value;
    add(['max', gauge], { type: 'setMax', gauge, max: value }, isNew);
  }
  return changes;
}
