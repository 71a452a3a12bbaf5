import { fileURLToPath } from 'node:url';
import { type Path, VitalchartError } from '../../machines/engine/basics/error.js';
import { FileError, type Position, positionAt } from './file-error.js';
import { parseJson } from './json.js';
import { readText } from './text.js';
import { commaCause, Fault, type LineAt, type Tree } from './tree.js';
import { parseYaml } from './yaml.js';

/** What stands between the start of a field and the text of its value. */
const KEY_AND_QUOTE = /^(?:["']?\w+["']?\s*:\s*)?["']?/;

/** A YAML or JSON file that has been read. */
export interface DataFile {
  file: string;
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
    value: root.value,
    has: (path) => path.reduce<Tree | undefined>((tree, key) => tree?.children?.get(String(key)), root) !== undefined,
    locate: (path) => positionAt(text, descend(root, path).offset),
    check(validate) {
      try {
        return validate(root.value);
      } catch (error) {
        if (error instanceof FileError || !(error instanceof VitalchartError)) throw error;
        const { value, offset } = descend(root, error.path);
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

function descend(root: Tree, path: Path): Tree {
  let tree = root;
  for (const key of path) {
    const child = tree.children?.get(String(key));
    if (!child) break;
    tree = child;
  }
  return tree;
}

function parse(text: string, file: string): Tree {
  try {
    const tree = parserFor(file, text)(text, (offset) => positionAt(text, offset).line);
    if (tree) return tree;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const { message, offset } = pastingFault(text, error.offset) ?? error;
    throw new FileError(file, message, positionAt(text, offset));
  }
  throw new FileError(file, text.trim() ? 'the file is empty but for comments' : 'the file is empty');
}

/** Text copied from a page brings marks that the parsers stumble over, but cannot name. */
function pastingFault(text: string, offset: number): Fault | undefined {
  const start = offset - positionAt(text, offset).column + 1;
  const line = text.slice(start, start + 1000).split('\n')[0] ?? '';
  if (line.startsWith('```')) return new Fault(start, 'this is a Markdown code fence; remove it');
  const space = /(?<=^ *|[:,-] *)[\u00a0\u2000-\u200b\u3000]/.exec(line);
  return space ? new Fault(start + space.index, 'this is a no-break or wide space; use an ordinary one') : undefined;
}

/** The name decides; a pipe or a `.txt` is JSON if it starts as only JSON does. */
function parserFor(file: string, text: string): (text: string, lineAt: LineAt) => Tree | undefined {
  if (/\.jsonc?$/i.test(file)) return parseJson;
  if (/\.ya?ml$/i.test(file)) return parseYaml;
  return /^\s*(\{\s*)?(\/[/*]|(?<=\{\s*)")/.test(text.slice(0, 1000)) ? parseJson : parseYaml;
}
