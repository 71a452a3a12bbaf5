import { type ErrorCode, VitalchartError } from '../../../machines/engine/basics/error.js';

/** An error that says what could not be done, then why, and keeps the original as its `cause`. */
export function storageError(code: ErrorCode, what: string, cause: unknown): VitalchartError {
  const path = cause instanceof VitalchartError ? cause.path : [];
  return new VitalchartError(code, `${what}: ${reasonOf(cause)}`, { cause, path });
}

function reasonOf(cause: unknown): string {
  // A refused connection to a name with several addresses is an AggregateError with no message of its own.
  if (cause instanceof AggregateError && !cause.message) return cause.errors.map(reasonOf).join('; ');
  return cause instanceof Error ? cause.message : String(cause);
}
