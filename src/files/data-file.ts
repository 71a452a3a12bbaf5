import { fileURLToPath } from 'node:url';
import { type Position, positionAt, TextFault } from '../../inspector/text/fault.js';
import { commaCause } from '../../inspector/text/hints.js';
import { type Parsed, type Parser, parseText } from '../../inspector/text/parse.js';
import { parseYaml } from '../../inspector/text/yaml.js';
import { type Path, VitalchartError } from '../../machines/engine/basics/error.js';
import { valueAtPath } from '../../machines/engine/basics/own.js';
import { FileError } from './file-error.js';
import { parseJson } from './json.js';
import { readText } from './text.js';

/** What stands between the start of a field and the text of its value. */
const KEY_AND_QUOTE = /^(?:["']?\w+["']?\s*:\s*)?["']?/;

/** A YAML or JSON file that has been read. */
export interface DataFile {
  file: string;
  text: string;
  parser: Parser;
  /** Plain JSON data. */
  value: unknown;
  /** Whether the file itself gives the field at `path`. */
  has(path: Path): boolean;
  /** Where the field at `path` stands, or else the nearest field that holds it. */
  locate(path: Path): Position;
  /** Runs `validate` on the value. Its `VitalchartError` is thrown again as a `FileError`, at the line of its path. */
  check<T>(validate: (value: unknown) => T): T;
}

/** Reads a YAML or JSON file as people save them. Throws a `FileError` that names file, line and cause. */
export function readDataFile(location: string | URL): DataFile {
  const file = location instanceof URL ? fileURLToPath(location) : location;
  const text = readText(file);
  const root = parse(text, file);
  return {
    file,
    text,
    parser: parserFor(file, text),
    value: root.value,
    has: (path) => valueAtPath(root.value, path) !== undefined,
    locate: (path) => positionAt(text, root.spanAt(path).from),
    check(validate) {
      try {
        return validate(root.value);
      } catch (error) {
        if (error instanceof FileError || !(error instanceof VitalchartError)) throw error;
        const value = valueAtPath(root.value, error.path);
        const offset = root.spanAt(error.path).from;
        // A formula's fault is pointed at, unless escapes or folding make the file's text differ from the value.
        const start = offset + (KEY_AND_QUOTE.exec(text.slice(offset))?.[0].length ?? 0);
        const isVerbatim = typeof value === 'string' && text.startsWith(value, start);
        const at = isVerbatim && error.offset !== undefined ? start + error.offset : offset;
        const comma = typeof value === 'string' && error.offset === undefined ? commaCause(value) : undefined;
        const cause = comma ? `${error.path.join('.')}: ${comma}` : error.message;
        throw new FileError(file, cause, positionAt(text, at), error);
      }
    },
  };
}

function parse(text: string, file: string): Parsed {
  try {
    const parsed = parseText(text, parserFor(file, text));
    if (parsed) return parsed;
  } catch (error) {
    throw error instanceof TextFault ? new FileError(file, error.message, positionAt(text, error.span.from)) : error;
  }
  throw new FileError(file, text.trim() ? 'the file is empty but for comments' : 'the file is empty');
}

/** The name decides; a pipe or a `.txt` is JSON if it starts as only JSON does. */
function parserFor(file: string, text: string): Parser {
  if (/\.jsonc?$/i.test(file)) return parseJson;
  if (/\.ya?ml$/i.test(file)) return parseYaml;
  return /^\s*(\{\s*)?(\/[/*]|(?<=\{\s*)")/.test(text.slice(0, 1000)) ? parseJson : parseYaml;
}
