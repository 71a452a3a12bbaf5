import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Span, TextFault } from '../../inspector/text/fault.js';
import { commaCause } from '../../inspector/text/hints.js';
import { checkUniqueKeys, type Parsed } from '../../inspector/text/parse.js';
import type { Path } from '../../machines/engine/basics/error.js';

const CAUSES: Record<string, string> = {
  InvalidSymbol: 'unexpected text; in JSON, keys and text go in straight double quotes',
  InvalidNumberFormat: 'a malformed number',
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon after the key',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end of the document',
  InvalidCommentToken: 'a malformed comment',
  UnexpectedEndOfComment: 'this comment is never closed',
  UnexpectedEndOfString: 'this text has no closing quote',
  UnexpectedEndOfNumber: 'a number is cut short',
  InvalidUnicode: 'a \\u escape needs four hexadecimal digits',
  InvalidEscapeCharacter: 'an unknown escape; write a backslash as \\\\',
  InvalidCharacter: 'a control character in text must be escaped',
};

/** Parses JSON, with comments and trailing commas. Gives nothing for a text of comments alone. */
export function parseJson(text: string): Parsed | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const cause = numberCause(text, first.offset) ?? CAUSES[printParseErrorCode(first.error)] ?? 'not JSON';
    throw new TextFault(cause, spanOf(first));
  }
  if (!root) return undefined;
  checkKeys(root, text);
  // The library's objects have no prototype, and their clones do.
  return { value: structuredClone(getNodeValue(root)), spanAt: (path) => spanOf(nodeAt(root, path)) };
}

function spanOf({ offset, length }: Node | ParseError): Span {
  return { from: offset, to: offset + length };
}

function keyOf(property: Node): string {
  return property.children?.[0]?.value;
}

function checkKeys({ type, children = [] }: Node, text: string): void {
  const keys = type === 'object' ? children.map((property) => ({ name: keyOf(property), ...spanOf(property) })) : [];
  checkUniqueKeys(keys, text);
  for (const child of children) checkKeys(child, text);
}

/** The property or item at a path, or else the nearest that holds it. */
function nodeAt(node: Node, [step, ...rest]: Path): Node {
  const { type, children = [] } = (node.type === 'property' && node.children?.[1]) || node;
  const child = type === 'array' ? children[Number(step)] : children.find((each) => keyOf(each) === step?.toString());
  return child ? nodeAt(child, rest) : node;
}

/** The parser has no word for a bad number. In `"speed": 0,8` it stumbles over the 8. */
function numberCause(text: string, offset: number): string | undefined {
  if (/^-?(NaN|Infinity)\b/.test(text.slice(offset, offset + 10))) return 'a number must be finite';
  if (/^\.\d/.test(text.slice(offset, offset + 2))) return 'in JSON a number needs a digit before its point';
  const before = /:\s*(-?\d[\d.]*,)$/.exec(text.slice(Math.max(0, offset - 40), offset));
  const after = /^\d+(,\d+)*/.exec(text.slice(offset, offset + 40));
  return before && after ? commaCause(`${before[1]}${after[0]}`) : undefined;
}
