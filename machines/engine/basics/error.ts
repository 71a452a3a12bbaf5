/**
 * What went wrong. The first six are bad input, and `misuse` is a call made at a time when it cannot work: these
 * are thrown. The next four arrive on `world.errors$`, those from `inUse` to `closed` come from a keeper or a store,
 * and `refused` from a client that a server has turned away.
 */
export type ErrorCode =
  | 'invalidCommand'
  | 'invalidRules'
  | 'invalidSave'
  | 'invalidArgument'
  | 'invalidScenario'
  | 'invalidFile'
  | 'misuse'
  | 'plugin'
  | 'listener'
  | 'stalled'
  | 'internal'
  | 'inUse'
  | 'leaseLost'
  | 'unsaved'
  | 'storeFailed'
  | 'storeFormat'
  | 'closed'
  | 'refused';

/** Where a field is inside a command, rules or a save. */
export type Path = readonly (string | number)[];

/** The one error type that vitalchart throws or reports. */
export class VitalchartError extends Error {
  override readonly name: string = 'VitalchartError';
  readonly code: ErrorCode;
  /** The field at fault. Empty when the error is not about one field. */
  readonly path: Path;
  /** With the code `stalled`: the real time that the world did not catch up. */
  declare readonly droppedMs?: number;
  /** @internal For a formula: how many characters into it the fault is. */
  declare readonly offset?: number;

  constructor(code: ErrorCode, message: string, options: { path?: Path; cause?: unknown } = {}) {
    super(message, 'cause' in options ? { cause: options.cause } : undefined);
    this.code = code;
    this.path = options.path ?? [];
  }
}

const SUBJECTS: Partial<Record<ErrorCode, string>> = {
  invalidCommand: 'Invalid command',
  invalidRules: 'Invalid rules',
  invalidSave: 'Invalid save',
  invalidArgument: 'Invalid argument',
  invalidScenario: 'Invalid scenario',
};

export function pathText(path: Path): string {
  return path.map((key) => (/^\w{1,64}$/.test(String(key)) ? key : quote(key))).join('.');
}

/** An error about one field: "Invalid rules: needs.hunger.every: must be above 0". */
export function invalid(code: ErrorCode, path: Path, problem: string): VitalchartError {
  const field = pathText(path);
  return new VitalchartError(code, `${SUBJECTS[code]}: ${field ? `${field}: ` : ''}${problem}`, { path });
}

/** An error's message without its subject and its field. */
export function problemOf(error: unknown): string {
  if (!(error instanceof VitalchartError)) throw error;
  return error.message.slice(invalid(error.code, error.path, '').message.length);
}

/** The same error, about a field that is inside something larger. */
export function movedTo(error: unknown, code: ErrorCode, at: Path): VitalchartError {
  const problem = problemOf(error);
  return invalid(code, [...at, ...(error as VitalchartError).path], problem);
}

/** A `reportOnce` for a host. */
export function oncePerSetting(report: (error: VitalchartError) => void): (path: Path, problem: string) => void {
  const reported = new WeakSet<Path>();
  return (path, problem) => {
    if (reported.has(path)) return;
    reported.add(path);
    report(invalid('invalidRules', path, problem));
  };
}

/** Wraps what someone else's code threw, saying whose it was. */
export function blame(code: ErrorCode, culprit: string, cause: unknown): VitalchartError {
  return new VitalchartError(code, `${culprit}: ${cause instanceof Error ? cause.message : quote(cause)}`, { cause });
}

/** A value as it should appear in a message: short, and with no raw control characters. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  return String(value);
}

/** The last resort, when nobody listens for errors. An embedded engine may have no console. */
export function logError(error: unknown): void {
  globalThis.console?.error(error);
}

function commaHint(input: unknown): string {
  return typeof input === 'string' && /\d,\d/.test(input) ? ' (a comma is ambiguous: write 1.5 or 1500)' : '';
}

/** The problem with a value of the wrong type. */
export function expected(noun: string, input: unknown): string {
  return input === undefined ? 'is required' : `expected ${noun}, got ${quote(input)}${commaHint(input)}`;
}

export function notADuration(input: string): string {
  return expected('a duration such as 500ms, 1.5s or 1m30s', input);
}
