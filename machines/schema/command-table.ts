/** Every command, from the systems' definitions. */

import type { Kinds } from '../engine/basics/kinds.js';
import type { CommandDefinition, CommandEntry } from '../engine/system.js';
import { SYSTEMS } from '../systems/list.js';
import type { CheckedCommand, CommandType } from '../types/commands.js';

type Definition = CommandDefinition<CheckedCommand>;

const entries = SYSTEMS.flatMap(({ commands = {} }) => Object.entries(commands) as [CommandType, Definition][]);

const sentBy = (sender: Definition['from']): typeof entries => entries.filter(([, { from }]) => from === sender);

export const COMMANDS: ReadonlyMap<CommandType, Definition> = new Map([...sentBy('player'), ...sentBy('server')]);
export const INTENT_TYPES: readonly CommandType[] = sentBy('player').map(([type]) => type);
export const COMMAND_TYPES: readonly CommandType[] = [...COMMANDS.keys()];

export function commandOfType(type: CommandType): Definition {
  return COMMANDS.get(type) as Definition;
}

/** The commands as compiled rules hold them. */
export function commandTable(
  parserOf: (type: CommandType, fields: Kinds) => CommandEntry['parse'],
): ReadonlyMap<string, CommandEntry> {
  return new Map([...COMMANDS].map(([type, it]) => [type, { ...it, parse: parserOf(type, it.fields ?? {}) }]));
}
