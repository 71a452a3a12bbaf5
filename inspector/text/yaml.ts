import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseAllDocuments,
  type Scalar,
  visit,
  type YAMLError,
} from 'yaml';
import { type Path, quote } from '../../machines/engine/basics/error.js';
import { type Span, TextFault } from './fault.js';
import { commaCause } from './hints.js';
import { checkUniqueKeys, type Parsed, TOO_DEEP } from './parse.js';

/** YAML takes ten times as long to parse as JSON, so its limit is lower. */
const MAX_BYTES = 4 * 2 ** 20;
const MAX_ALIAS_COUNT = 10_000;

const OPTIONS = {
  // Fixed, so that `%YAML 1.1` cannot turn `on` into true.
  schema: 'core',
  merge: true,
  stringKeys: true,
  // The library's own check takes quadratic time.
  uniqueKeys: false,
  resolveKnownTags: false,
  prettyErrors: false,
};

type Entry = Pair<Scalar<string>, Node | null>;

/** Parses one YAML 1.2 document. Gives nothing for a text of comments alone. */
export function parseYaml(text: string): Parsed | undefined {
  if (Buffer.byteLength(text) > MAX_BYTES) {
    throw new TextFault('the file is larger than the limit of 4 MiB for YAML; JSON may be larger');
  }
  const documents = parseAllDocuments(text, OPTIONS);
  for (const { errors, warnings } of documents) {
    const error = errors[0] ?? warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (error) throw new TextFault(syntaxCause(error), { from: error.pos[0], to: error.pos[1] });
  }
  const [document, second] = documents.filter(({ contents }) => !isBlank(contents));
  if (!document) return undefined;
  if (second) throw new TextFault('a second document starts here; a file holds one', spanOf(second));
  checkNodes(document, text);
  try {
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIAS_COUNT });
    return { value, spanAt: (path) => spanOf(nodeAt(document, path)) };
  } catch (error) {
    throw new TextFault(`not valid YAML: ${(error as Error).message}`);
  }
}

function syntaxCause({ code, message }: YAMLError): string {
  if (code === 'TAB_AS_INDENT') return 'YAML is indented with spaces, not tabs';
  if (code === 'NON_STRING_KEY') return 'a key must be plain text';
  if (code === 'RESOURCE_EXHAUSTION') return TOO_DEEP;
  const cause = message.length > 160 ? `${message.slice(0, 160)}…` : message;
  if (code === 'BLOCK_AS_IMPLICIT_KEY' || code === 'MULTILINE_IMPLICIT_KEY') {
    return `not valid YAML: check the indentation here and on the next line, and quote text that holds ": " (${cause})`;
  }
  return `not valid YAML: ${cause}`;
}

function spanOf(node: Node | Document | null): Span {
  const [from, to] = node?.range ?? [0, 0];
  return { from, to };
}

function isBlank(node: Node | null): boolean {
  return !node || (isScalar(node) && node.value === null && node.source === '' && !node.tag);
}

function isMerge({ key }: Entry): boolean {
  return key.source === '<<' && key.type === 'PLAIN';
}

/** Refuses what YAML lets pass though it is hardly ever meant, and what `toJS` would refuse without saying where. */
function checkNodes(document: Document, text: string): void {
  const anchors = new Map<string, Node>();
  visit(document, {
    Alias(_, alias, ancestors) {
      const anchored = anchors.get(alias.source);
      if (anchored && !ancestors.includes(anchored)) return;
      const problem = anchored ? 'is inside its own anchor' : 'has no anchor before it';
      throw new TextFault(`the alias ${quote(alias.source)} ${problem}`, spanOf(alias));
    },
    Value(_, node) {
      if (node.anchor) anchors.set(node.anchor, node);
      if (!isMap(node)) return;
      const entries = node.items as Entry[];
      for (const [index, entry] of entries.entries()) checkEntry(entry, entries[index - 1], text);
      const keys = entries.map(({ key }) => ({ name: key.source ?? '', ...spanOf(key) }));
      checkUniqueKeys(keys, text);
      // The order of keys can matter, and a map's own come before those that it merges.
      entries.sort((a, b) => Number(isMerge(a)) - Number(isMerge(b)));
    },
  });
}

function checkEntry(entry: Entry, previous: Entry | undefined, text: string): void {
  const { key, value } = entry;
  const [name, span] = [key.source ?? '', spanOf(key)];
  if (/^[\u00a0\u2000-\u200b\u3000]/.test(name)) throw new TextFault('this key starts with a no-break space', span);
  if (!value) {
    // `{ speed: 0,8 }` is valid YAML: speed is 0, and 8 is a key with no value.
    const number = previous && { from: spanOf(previous.value).from, to: span.to };
    const comma = number && commaCause(text.slice(number.from, number.to));
    if (comma) throw new TextFault(comma, number);
    const fix = name.includes(':') ? 'put a space after the colon' : 'write "key: value", and quote text with a comma';
    throw new TextFault(`${quote(name)} has no value; ${fix}`, span);
  }
  // To YAML this is null, which removes a setting; far more often the lines below were commented out.
  if (isBlank(value)) throw new TextFault(`${quote(name)} has no value; give it one, or write null or {}`, span);
  if (isMerge(entry) && isScalar(value)) throw new TextFault('<< merges a map, or a list of maps', span);
}

/** The key or list item at a path, or else the nearest that holds it. */
function nodeAt(document: Document, path: Path): Node | null {
  const resolved = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);

  /** Of a map, then of those that it merges. */
  function entriesOf(written: unknown): Entry[] {
    const node = resolved(written);
    if (isSeq(node)) return node.items.flatMap(entriesOf);
    const entries = isMap(node) ? (node.items as Entry[]) : [];
    return entries.flatMap((entry) => (isMerge(entry) ? entriesOf(entry.value) : entry));
  }

  let found = document.contents;
  let node: unknown = found;
  for (const step of path) {
    const parent = resolved(node);
    const entry = isMap(parent) ? entriesOf(parent).find(({ key }) => key.source === String(step)) : undefined;
    node = isSeq(parent) ? parent.items[Number(step)] : entry?.value;
    found = entry?.key ?? (node as Node | undefined) ?? found;
  }
  return found;
}
