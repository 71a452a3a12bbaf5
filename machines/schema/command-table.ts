/** Every command, from the systems' definitions, and the check that an outside one must pass. */

import { z } from 'zod';
import { NONE } from '../engine/basics/entries.js';
import { invalid, quote } from '../engine/basics/error.js';
import { UnknownNameError, unknownName } from '../engine/basics/nearest.js';
import { compiledOnUse, isRecord, validate } from '../engine/basics/validate.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import type { CommandDefinition } from '../engine/system.js';
import { SYSTEMS } from '../systems/list.js';
import type { CheckedCommand, CommandType } from '../types/commands.js';

type Definition = CommandDefinition<CheckedCommand>;

const entries = SYSTEMS.flatMap(({ commands = {} }) => Object.entries(commands) as [CommandType, Definition][]);
const typesFrom = (sender: Definition['from']): CommandType[] =>
  entries.filter(([, { from }]) => from === sender).map(([type]) => type);

export const INTENT_TYPES: readonly CommandType[] = typesFrom('player');
export const COMMAND_TYPES: readonly CommandType[] = [...INTENT_TYPES, ...typesFrom('server')];

/** Each has every key, so that all have one shape in the engine. */
const TABLE = new Map<unknown, Definition & { readonly whole: () => z.ZodType }>(
  entries.map(([type, { from, isIntent, schema, subjects, checkNames, isAlwaysOk, vetoes, implies, outcome, run }]) => [
    type,
    {
      from,
      isIntent,
      subjects,
      checkNames,
      isAlwaysOk,
      vetoes,
      implies,
      outcome,
      run,
      whole: compiledOnUse(z.strictObject({ type: z.literal(type), ...schema })),
    },
  ]),
);

export function definitionOf(type: CommandType): Definition {
  return TABLE.get(type) as Definition;
}

/** What a player has sent, as a command; or why it is turned away. `others` are the rules of its world's profiles. Never throws. */
export function checkIntent(
  rules: CompiledRules,
  input: unknown,
  others: readonly CompiledRules[] = NONE,
): CheckedCommand | 'forbidden' | 'invalid' | 'disabled' {
  try {
    if (TABLE.get((input as { type?: unknown }).type)?.from === 'server') return 'forbidden';
    const [command, fitting] = checkUnderAny(rules, input, others);
    const { from, isIntent } = definitionOf(command.type);
    if (from !== 'player' || isIntent?.(command, fitting.settings) === false) return 'forbidden';
    return fitting === rules ? command : 'disabled';
  } catch {
    return 'invalid';
  }
}

/** As `checkCommand`, with the rules that have the command's names: `rules` if they do, or else the first of `others`. */
export function checkUnderAny(
  rules: CompiledRules,
  input: unknown,
  others: readonly CompiledRules[],
): [CheckedCommand, CompiledRules] {
  try {
    return [checkCommand(rules, input), rules];
  } catch (error) {
    for (const other of error instanceof UnknownNameError ? others : NONE) {
      try {
        return [checkCommand(other, input), other];
      } catch {
        // The error to give is that of the character's own rules.
      }
    }
    throw error;
  }
}

/** The shape of a command. Names that depend on the rules are not part of it. */
export function commandSchema(type: CommandType): z.ZodType<CheckedCommand> {
  return TABLE.get(type)?.whole() as z.ZodType<CheckedCommand>;
}

/** A validated copy of a command whose names all exist in the rules. Throws a VitalchartError that names the field at fault. */
export function checkCommand(rules: CompiledRules, input: unknown): CheckedCommand {
  if (!isRecord(input)) throw invalid('invalidCommand', [], `expected an object with a type, got ${quote(input)}`);
  const { type } = input;
  if (typeof type !== 'string') throw invalid('invalidCommand', ['type'], `expected text, got ${quote(type)}`);
  const definition = TABLE.get(type);
  if (!definition) throw invalid('invalidCommand', ['type'], unknownName('command', type, COMMAND_TYPES));
  const command = validate(definition.whole(), input, 'invalidCommand') as CheckedCommand;
  definition.checkNames?.(rules, command);
  return command;
}
