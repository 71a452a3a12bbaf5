import {
  type Alias,
  Composer,
  type CST,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  type ParsedNode,
  Parser,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { MAX_BYTES } from './text.js';
import { checkDepth, checkKey, commaCause, Fault, type LineAt, leaf, list, map, quote, type Tree } from './tree.js';

/** YAML takes ten times as long to parse as JSON, so its limit is lower. */
const MAX_YAML_BYTES = 4 * 1024 * 1024;

/** Parses one YAML 1.2 document. Gives nothing for a file of comments alone. */
export function parseYaml(text: string, lineAt: LineAt): Tree | undefined {
  if (Buffer.byteLength(text) > MAX_YAML_BYTES) {
    throw new Fault(0, 'the file is larger than the limit of 4 MiB for YAML; JSON may be larger');
  }
  // Keys are checked below, in linear time. The schema is fixed so that `%YAML 1.1` cannot turn the key `on` into true.
  const composer = new Composer({ schema: 'core', uniqueKeys: false, resolveKnownTags: false, merge: false });
  let root: ParsedNode | undefined;
  for (const document of composer.compose(tokens(text), true, text.length)) {
    const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (error) throw new Fault(error.pos[0], syntaxCause(error));
    if (!document.contents || isBlank(document.contents)) continue;
    if (root) throw new Fault(document.range[0], 'a second document starts here; a file holds one');
    root = document.contents;
  }
  return root && new Converter(text, lineAt).convert(root, 0);
}

/** Watches the depth while parsing, because the composer recurses. */
function* tokens(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      // Whatever follows is noise, and a wrong file would give an error for each word.
      if (token.type === 'error') return;
    }
    checkDepth(parser.stack.length - 2, parser.offset);
  }
  yield* parser.end();
}

function syntaxCause({ code, message }: YAMLError): string {
  if (code === 'TAB_AS_INDENT') return 'YAML is indented with spaces, not tabs';
  const cause = message.length > 160 ? `${message.slice(0, 160)}…` : message;
  if (code === 'BLOCK_AS_IMPLICIT_KEY' || code === 'MULTILINE_IMPLICIT_KEY') {
    return `not valid YAML: check the indentation here and on the next line, and quote text that holds ": " (${cause})`;
  }
  return `not valid YAML: ${cause}`;
}

function isBlank(node: ParsedNode): boolean {
  return isScalar(node) && node.value === null && node.source === '' && !node.tag;
}

interface Anchored {
  tree: Tree;
  /** Characters and levels that an alias to it stands for. */
  size: number;
  height: number;
}

/** Turns the parser's nodes into a tree, resolving aliases and merge keys within the limits. */
class Converter {
  readonly #text: string;
  readonly #lineAt: LineAt;
  /** An anchor is null while its own value is being read. */
  readonly #anchors = new Map<string, Anchored | null>();
  #expandedBy = 0;
  #deepest = 0;

  constructor(text: string, lineAt: LineAt) {
    this.#text = text;
    this.#lineAt = lineAt;
  }

  convert(node: ParsedNode, depth: number): Tree {
    if (isAlias(node)) return this.#alias(node, depth);
    if (!node.anchor) return this.#plain(node, depth);
    const [expandedBefore, deepestBefore] = [this.#expandedBy, this.#deepest];
    this.#anchors.set(node.anchor, null);
    this.#deepest = depth;
    const tree = this.#plain(node, depth);
    const size = node.range[1] - node.range[0] + this.#expandedBy - expandedBefore;
    this.#anchors.set(node.anchor, { tree, size, height: this.#deepest - depth });
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return tree;
  }

  #reach(depth: number, offset: number): void {
    checkDepth(depth, offset);
    this.#deepest = Math.max(this.#deepest, depth);
  }

  #plain(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): Tree {
    const offset = node.range[0];
    if (isScalar(node)) return leaf(node.value, offset);
    this.#reach(depth + 1, offset);
    if (isMap(node)) return this.#map(node, depth + 1);
    const items = node.items.map((item) => this.convert(item as ParsedNode, depth + 1));
    return list(items, offset);
  }

  #alias({ source, range: [offset] }: Alias.Parsed, depth: number): Tree {
    const anchored = this.#anchors.get(source);
    if (anchored === undefined) throw new Fault(offset, `the alias ${quote(source)} has no anchor before it`);
    if (anchored === null) throw new Fault(offset, `the alias ${quote(source)} is inside its own anchor`);
    this.#reach(depth + anchored.height, offset);
    this.#expandedBy += anchored.size;
    if (this.#text.length + this.#expandedBy > MAX_BYTES) {
      throw new Fault(offset, `aliases expand the file past the limit of ${MAX_BYTES / 1024 / 1024} MiB`);
    }
    return { ...anchored.tree, offset };
  }

  #map(node: YAMLMap.Parsed, depth: number): Tree {
    const entries = new Map<string, Tree>();
    let merged: Tree[] = [];
    let previous: ParsedNode | undefined;
    for (const { key, value } of node.items) {
      const offset = key.range[0];
      if (!isScalar(key) || isBlank(key)) throw new Fault(offset, 'a key must be plain text');
      const name = key.source;
      if (/^[\u00a0\u2000-\u200b\u3000]/.test(name)) {
        throw new Fault(offset, 'this line is indented with a no-break or wide space; use ordinary spaces');
      }
      if (!value) throw this.#loneKey(key, previous);
      // To YAML this is null, which removes a setting; far more often the lines below were commented out.
      if (isBlank(value)) throw new Fault(offset, `${quote(name)} has no value; give it one, or write null or {}`);
      checkKey(entries, name, offset, this.#lineAt);
      const tree = this.convert(value, depth);
      entries.set(name, { ...tree, offset });
      if (name === '<<' && key.type === 'PLAIN') merged = mergeSources(tree, offset);
      previous = value;
    }
    if (merged.length > 0) entries.delete('<<');
    for (const source of merged) {
      for (const [name, tree] of source.children ?? []) if (!entries.has(name)) entries.set(name, tree);
    }
    return map(entries, node.range[0]);
  }

  /** `{ speed: 0,8 }` is valid YAML: speed is 0, and 8 is a key with no value. */
  #loneKey(key: ParsedNode, previous: ParsedNode | undefined): Fault {
    const comma = previous && commaCause(this.#text.slice(previous.range[0], key.range[1]));
    if (previous && comma) return new Fault(previous.range[0], comma);
    const name = this.#text.slice(key.range[0], key.range[1]);
    const fix = name.includes(':') ? 'put a space after the colon' : 'write "key: value", and quote text with a comma';
    return new Fault(key.range[0], `${quote(name)} has no value; ${fix}`);
  }
}

function mergeSources(tree: Tree, offset: number): Tree[] {
  const sources = Array.isArray(tree.value) ? [...(tree.children?.values() ?? [])] : [tree];
  if (sources.length > 0 && sources.every(({ children, value }) => children && !Array.isArray(value))) return sources;
  throw new Fault(offset, '<< merges a map, or a list of maps');
}
