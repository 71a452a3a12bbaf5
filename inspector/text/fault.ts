/** A stretch of text, between two offsets. */
export interface Span {
  from: number;
  to: number;
}

/** A place in a text. Both numbers count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** Why a text cannot be parsed, and where. */
export class TextFault extends Error {
  readonly span: Span;

  constructor(cause: string, span: Span = { from: 0, to: 0 }) {
    super(cause);
    this.span = span;
  }
}

/** The line and column of an offset into `text`. */
export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
}
