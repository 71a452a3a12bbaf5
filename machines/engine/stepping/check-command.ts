/** The check that a command from outside must pass. */

import type { CheckedCommand } from '../../types/commands.js';
import { NONE } from '../basics/entries.js';
import { invalid, quote } from '../basics/error.js';
import { UnknownNameError, unknownName } from '../basics/nearest.js';
import { isRecord } from '../basics/own.js';
import type { CompiledRules } from '../compiled-rules.js';
import type { CommandEntry } from '../system.js';

/** A validated copy of a command whose names all exist in the rules. Throws a VitalchartError that names the field at fault. */
export function checkCommand(rules: CompiledRules, input: unknown): CheckedCommand {
  if (!isRecord(input)) throw invalid('invalidCommand', [], `expected an object with a type, got ${quote(input)}`);
  const { type } = input;
  if (typeof type !== 'string') throw invalid('invalidCommand', ['type'], `expected text, got ${quote(type)}`);
  const definition = rules.commands.get(type);
  if (!definition) throw invalid('invalidCommand', ['type'], unknownName('command', type, [...rules.commands.keys()]));
  const command = definition.parse(input);
  definition.checkNames?.(rules, command);
  return command;
}

/** What a player has sent, as a command; or why it is turned away. `others` are the rules of its world's profiles. Never throws. */
export function checkIntent(
  rules: CompiledRules,
  input: unknown,
  others: readonly CompiledRules[] = NONE,
): CheckedCommand | 'forbidden' | 'invalid' | 'disabled' {
  try {
    if (rules.commands.get((input as { type: string }).type)?.from === 'server') return 'forbidden';
    const [command, fitting] = checkUnderAny(rules, input, others);
    const { from, isIntent } = rules.commands.get(command.type) as CommandEntry;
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
