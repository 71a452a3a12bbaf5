import { CommanderError } from 'commander';
import { VitalchartError } from '../../../machines/engine/basics/error.js';
import { printable, printableLines } from './terminal.js';

/** A mistake in how the command was called. It is printed as one line, and the exit status is 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** Prints why a subcommand failed and gives the exit status: 2 for the user's mistake, 70 for ours. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own message, the help or the version.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (isUsersError(error)) {
    process.stderr.write(`vitalchart: ${printable(error.message)}\n`);
    return 2;
  }
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  process.stderr.write(`vitalchart: internal error; please report it\n${printableLines(detail)}\n`);
  return 70;
}

/** `syscall` marks a port in use, a full disk and the like. */
function isUsersError(error: unknown): error is Error {
  if (error instanceof VitalchartError) return error.code !== 'internal';
  return error instanceof UsageError || (error instanceof Error && 'syscall' in error);
}
