/** What other server resources may call. They are trusted. */
import { type Character, type Command, type CommandType, type Gate, type Veto, vetoText, type World } from 'vitalchart';
import { commandOf, dataOf, idOf, tableOf } from './arguments.js';
import { createGates } from './gates.js';
import type { LoadOptions, Players, ServerId } from './players.js';
import { deleteSave } from './saves.js';

type LuaGate = (serverId: number | undefined, command: unknown, info: unknown) => ReturnType<Gate>;

const saveText = (character: Character | undefined) => character && JSON.stringify(character.save());

export function tryLoad(players: Players, serverId: ServerId, id: string, options: LoadOptions = {}) {
  try {
    players.load(Number(serverId), id, options);
    return { ok: true };
  } catch (cause) {
    // Any save stays as it is: a fresh character would overwrite it.
    const error = `${JSON.stringify(id)} cannot be loaded: ${(cause as Error).message}`;
    console.error(error);
    return { ok: false, error };
  }
}

export function addExports(world: World, players: Players): void {
  const characterOf = (serverId: ServerId) => players.get(serverId)?.character;
  const addGate = createGates(world);

  const all = {
    // Spread, because an empty Lua table arrives as a list, and nil as null.
    load: (serverId: ServerId, id: string | number, options?: LoadOptions) =>
      tryLoad(players, serverId, idOf(id), tableOf({ ...options })),
    save: (serverId: ServerId) => saveText(characterOf(serverId)),
    unload: (serverId: ServerId) => saveText(players.unload(serverId)),
    forget(id: string | number) {
      if (world.get(idOf(id))) throw new Error(`${JSON.stringify(id)} is in play: unload it first`);
      deleteSave(idOf(id));
    },
    characterId: (serverId: ServerId) => characterOf(serverId)?.id,
    serverId: (id: string | number) => players.serverIds.get(idOf(id)),

    send(serverId: ServerId, command: Command | string) {
      const character = characterOf(serverId);
      if (character) players.noteChange(character);
      return character?.send(commandOf(command));
    },
    can: (serverId: ServerId, command: Command | string) => characterOf(serverId)?.can(commandOf(command)),
    is: (serverId: ServerId, tag: string) => characterOf(serverId)?.is(tag),
    view: (serverId: ServerId) => characterOf(serverId)?.view(),
    data: (serverId: ServerId) => characterOf(serverId)?.data,
    setData(serverId: ServerId, data: unknown) {
      const character = characterOf(serverId);
      if (!character) throw new Error(`Player ${serverId} has no character`);
      character.setData(dataOf(data));
      players.noteChange(character, true);
    },
    gate(type: CommandType, ask: LuaGate) {
      if (typeof ask !== 'function') throw new Error('gate takes the type of a command, and a function');
      addGate(GetInvokingResource(), type, ({ id }, command, info) => ask(players.serverIds.get(id), command, info));
    },
    vetoText: (veto: Veto) => vetoText(veto),
    stats: () => world.stats(),
  };
  // A bundler would take a bare `exports` for that of CommonJS.
  for (const [name, call] of Object.entries(all)) globalThis.exports(name, call);
}
