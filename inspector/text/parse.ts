/** What files, `--set` and the inspector's editor ask of a text, whether it is YAML or JSON. */
import { type Path, quote } from '../../machines/engine/basics/error.js';
import { positionAt, type Span, TextFault } from './fault.js';
import { pastingFault } from './hints.js';

const MAX_DEPTH = 64;
const MAX_VALUES = 1_000_000;

export const TOO_DEEP = `lists and maps are nested deeper than the limit of ${MAX_DEPTH}`;

/** A value, and where its parts stand in the text. */
export interface Parsed {
  value: unknown;
  /** The key or list item at a path, or else the nearest that holds it. */
  spanAt(path: Path): Span;
}

export type Parser = (text: string) => Parsed | undefined;

/** Gives plain JSON data, or nothing for a text of comments alone. Throws a `TextFault`. */
export function parseText(text: string, parser: Parser): Parsed | undefined {
  try {
    const parsed = parser(text);
    if (parsed) checkValues(parsed);
    return parsed;
  } catch (error) {
    // Both parsers recurse, so deep nesting overflows the stack.
    if (error instanceof RangeError) throw new TextFault(TOO_DEEP);
    throw (error instanceof TextFault && pastingFault(text, error.span.from)) || error;
  }
}

/** Refuses a key that its map already has: readers disagree on which of the two counts. */
export function checkUniqueKeys(keys: readonly ({ name: string } & Span)[], text: string): void {
  const offsets = new Map<string, number>();
  for (const { name, ...span } of keys) {
    const first = offsets.get(name);
    if (first !== undefined) {
      throw new TextFault(`duplicate key ${quote(name)}, first given on line ${positionAt(text, first).line}`, span);
    }
    offsets.set(name, span.from);
  }
}

function checkValues(parsed: Parsed): void {
  let count = 0;

  function check(value: unknown, path: Path): void {
    const fault = (cause: string): TextFault => new TextFault(cause, parsed.spanAt(path));
    if (++count > MAX_VALUES) throw fault(`the file has more than the limit of ${MAX_VALUES} values`);
    if (typeof value === 'number' && !Number.isFinite(value)) throw fault('a number must be finite');
    // The decoder puts U+FFFD for bytes that are not UTF-8, which is harmless only in a comment.
    if ([path.at(-1), value].some((text) => typeof text === 'string' && text.includes('\ufffd'))) {
      throw fault('this text is not valid UTF-8; save the file as UTF-8');
    }
    if (typeof value !== 'object' || value === null) return;
    if (path.length >= MAX_DEPTH) throw fault(TOO_DEEP);
    for (const [key, child] of Object.entries(value)) check(child, [...path, key]);
  }

  check(parsed.value, []);
}
