import { VitalchartError } from '../../machines/engine/basics/error.js';

/** A place in a text file. Both numbers count from 1. */
export interface Position {
  line: number;
  column: number;
}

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

/** The line and column of an offset into `text`. */
export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf('\n'); end !== -1 && end < offset; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  return { line, column: offset - start + 1 };
}
