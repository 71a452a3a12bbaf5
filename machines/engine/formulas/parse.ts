/** Formula text as a tree. */

import { parseDuration } from '../basics/duration.js';
import { quote } from '../basics/error.js';
import { own } from '../basics/own.js';
import type { Value } from './term.js';

const MAX_FORMULA_LENGTH = 500;

/** `at` is the character at which it starts, counting from 0. */
export type Node = { readonly at: number } & (
  | { readonly type: 'value'; readonly value: Value }
  | { readonly type: 'name'; readonly name: string }
  | { readonly type: 'call'; readonly name: string; readonly arguments: readonly Node[] }
  | { readonly type: 'unary'; readonly operator: string; readonly argument: Node }
  | { readonly type: 'binary'; readonly operator: string; readonly left: Node; readonly right: Node }
  | { readonly type: 'choice'; readonly test: Node; readonly yes: Node; readonly no: Node }
);

/** What is wrong with a formula, and at which of its characters. */
export class FormulaFault extends Error {
  readonly at: number;

  constructor(at: number, problem: string) {
    super(problem);
    this.at = at;
  }
}

/** A number with its unit, a name with its dots, text in quotes, an operator, or any other character. */
const TOKEN =
  /\.?\d(?:e[+-]\d|[\w.])*%?|[\p{L}_$][\p{L}\p{N}_$.]*|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[<>!=]==?|&&|\|\||\*\*|\S/giu;

const WORDS: Readonly<Record<string, string>> = { and: '&&', or: '||', not: '!' };

/** From the loosest to the tightest. */
const OPERATORS = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>=', 'in'], ['+', '-'], ['*', '/', '%']];

const HINTS: Readonly<Record<string, string>> = {
  '=': 'to compare, write ==',
  '===': 'write ==',
  '!==': 'write !=',
  '**': 'use pow(x, y)',
  '^': 'use pow(x, y)',
  '&': 'write and',
  '|': 'write or',
  "'": 'the quote is never closed',
  '"': 'the quote is never closed',
  '‘': "write plain quotes, as in 'fire'",
  '“': "write plain quotes, as in 'fire'",
};

const REMAINDER = 'a % that touches a number is a percentage, and a remainder needs a space before it, as in 7 % 2';

/** Throws a FormulaFault. */
export function parseFormula(formula: string): Node {
  if (formula.length > MAX_FORMULA_LENGTH)
    throw new FormulaFault(0, `a formula may have at most ${MAX_FORMULA_LENGTH} characters`);
  const tokens = Array.from(formula.matchAll(TOKEN), ({ 0: text, index }) => ({ text, at: index }));
  let position = 0;
  const next = (): { text: string; at: number } => tokens[position] ?? { text: '', at: formula.length };
  const previous = (): string => tokens[position - 1]?.text ?? '';

  /** Passes the next token if it is one of these. */
  function take(...wanted: string[]): string | undefined {
    const symbol = own(WORDS, next().text) ?? next().text;
    if (!wanted.includes(symbol)) return undefined;
    position++;
    return symbol;
  }

  function expected(what: string): never {
    const { text, at } = next();
    const hint = own(HINTS, text) ?? (/\d%$/.test(previous()) && /^[\w(]/.test(text) && REMAINDER);
    throw new FormulaFault(at, `expected ${what}${text && `, got ${quote(text)}`}${hint ? `; ${hint}` : ''}`);
  }

  function expression(): Node {
    const test = binary(0);
    if (!take('?')) return test;
    const yes = expression();
    return take(':') ? { type: 'choice', test, yes, no: expression(), at: test.at } : expected('":"');
  }

  function binary(level: number): Node {
    const operators = OPERATORS[level];
    if (!operators) return operand();
    let left = binary(level + 1);
    for (;;) {
      const { at } = next();
      const operator = take(...operators);
      if (!operator) return left;
      if (operator === '%' && /\S/.test(formula.charAt(at - 1))) throw new FormulaFault(at, REMAINDER);
      left = { type: 'binary', operator, left, right: binary(level + 1), at: left.at };
    }
  }

  function operand(): Node {
    const { text, at } = next();
    const operator = take('!', '-', '+');
    if (operator) return { type: 'unary', operator, argument: operand(), at };
    if (take('(')) {
      const inner = expression();
      return take(')') ? inner : expected('an operator or ")"');
    }
    const value = literalOf(text, at);
    if (value === undefined && (!/^[\p{L}_$]/u.test(text) || own(WORDS, text)))
      expected(`a number, a name or a function${previous() && ` after ${previous()}`}`);
    position++;
    if (value !== undefined) return { type: 'value', value, at };
    return take('(') ? { type: 'call', name: text, arguments: argumentList(), at } : { type: 'name', name: text, at };
  }

  function argumentList(): Node[] {
    const all: Node[] = [];
    while (!take(')')) {
      if (all.length > 0 && !take(',')) expected('an operator, a comma or ")"');
      all.push(expression());
    }
    return all;
  }

  const whole = expression();
  return position === tokens.length ? whole : expected('one value, with an operator between its parts');
}

/** Undefined for a token that is no value. */
function literalOf(text: string, at: number): Value | undefined {
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^['"]./s.test(text)) return text.slice(1, -1).replace(/\\(.)/g, '$1');
  if (!/^\.?\d/.test(text)) return undefined;
  const [, digits, percent] = /^([\d.]+(?:e[+-]?\d+)?)(%?)$/i.exec(text) ?? [];
  const value = digits ? Number(digits) / (percent ? 100 : 1) : parseDuration(text);
  if (Number.isFinite(value)) return value;
  throw new FormulaFault(at, `${quote(text)} is not a number or a duration such as 1.5s`);
}

/** The node and all that are inside it. */
export function nodesOf(node: Node): Node[] {
  const children = Object.values(node).flat() as unknown[];
  return [node, ...children.flatMap((child) => (typeof child === 'object' ? nodesOf(child as Node) : []))];
}
