/** Every command, from the systems' definitions. */

import * as z from 'zod';
import { compiledOnUse } from '../engine/basics/validate.js';
import type { CommandDefinition, CommandEntry } from '../engine/system.js';
import { SYSTEMS } from '../systems/list.js';
import type { CheckedCommand, CommandType } from '../types/commands.js';

type Definition = CommandDefinition<CheckedCommand>;

const entries = SYSTEMS.flatMap(({ commands = {} }) => Object.entries(commands) as [CommandType, Definition][]);

const sentBy = (sender: Definition['from']): typeof entries => entries.filter(([, { from }]) => from === sender);

export const COMMANDS: ReadonlyMap<CommandType, CommandEntry> = new Map(
  [...sentBy('player'), ...sentBy('server')].map(([type, definition]) => [
    type,
    { ...definition, whole: compiledOnUse(z.strictObject({ type: z.literal(type), ...definition.schema })) },
  ]),
);

export const INTENT_TYPES: readonly CommandType[] = sentBy('player').map(([type]) => type);
export const COMMAND_TYPES: readonly CommandType[] = [...COMMANDS.keys()];

export function commandOfType(type: CommandType): CommandEntry {
  return COMMANDS.get(type) as CommandEntry;
}

/** The shape of a command, if there is one of that type. Names that depend on the rules are not part of it. */
export function commandSchema(type: string): z.ZodType | undefined {
  return COMMANDS.get(type as CommandType)?.whole();
}
