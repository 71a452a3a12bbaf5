import type { Position } from '../../inspector/text/fault.js';
import { VitalchartError } from '../../machines/engine/basics/error.js';

/** A file that cannot be used. The message reads `file:line:column: cause`, which editors turn into a link. */
export class FileError extends VitalchartError {
  override readonly name: string = 'FileError';
  readonly file: string;
  /** Absent when the fault is the file as a whole: it is missing, empty or too large. */
  readonly line: number | undefined;
  readonly column: number | undefined;

  /** `original` is the error about the file's contents, whose code and path are kept. */
  constructor(file: string, cause: string, position?: Position, original?: VitalchartError) {
    const message = `${file}${position ? `:${position.line}:${position.column}` : ''}: ${cause}`;
    super(original?.code ?? 'invalidFile', message, original && { path: original.path, cause: original });
    this.file = file;
    this.line = position?.line;
    this.column = position?.column;
  }
}
