/** Formula text as a tree. jsep does the parsing; this adds words for operators, durations, and where each part starts. */

import jsep from 'jsep';
import { parseDuration } from '../duration.js';
import { quote } from '../error.js';

const MAX_FORMULA_LENGTH = 500;

export type Node = { readonly at?: number } & (
  | { readonly type: 'Literal'; readonly value: unknown }
  | { readonly type: 'Identifier'; readonly name: string }
  | { readonly type: 'MemberExpression'; readonly object: Node; readonly property: Node; readonly computed: boolean }
  | { readonly type: 'CallExpression'; readonly callee: Node; readonly arguments: readonly Node[] }
  | { readonly type: 'UnaryExpression'; readonly operator: string; readonly argument: Node }
  | { readonly type: 'BinaryExpression'; readonly operator: string; readonly left: Node; readonly right: Node }
  | { readonly type: 'ConditionalExpression'; readonly test: Node; readonly consequent: Node; readonly alternate: Node }
  | { readonly type: 'Compound' | 'SequenceExpression' | 'ArrayExpression' | 'ThisExpression' }
);

/** What is wrong with a formula, and at which of its characters, counting from 0. */
export class FormulaFault extends Error {
  readonly at: number;

  constructor(at: number, problem: string) {
    super(problem);
    this.at = at;
  }
}

interface JsepParser {
  expr: string;
  index: number;
  parse(): Node;
  gobbleSpaces(): void;
  gobbleToken(): Node | false | undefined;
  gobbleBinaryOp(): string | false;
}

// A subclass, because jsep's own ways to add an operator would change it for every other user in the process.
class Parser extends (jsep as unknown as { Jsep: new (text: string) => JsepParser }).Jsep {
  override gobbleBinaryOp(): string | false {
    const word = this.#gobble(/^(and|or)\b/);
    return word ? (word === 'and' ? '&&' : '||') : super.gobbleBinaryOp();
  }

  override gobbleToken(): Node | false | undefined {
    this.gobbleSpaces();
    const at = this.index;
    const duration = this.#gobble(/^[\d.]+(?!e[+-]?\d)[a-z][a-z\d.]*/i);
    if (duration) {
      const value = parseDuration(duration);
      if (value === undefined)
        throw new FormulaFault(at, `${quote(duration)} is not a number or a duration such as 1.5s`);
      return { type: 'Literal', value, at };
    }
    if (!this.#gobble(/^not\b/)) {
      const node = super.gobbleToken();
      return node && { ...node, at };
    }
    const argument = this.gobbleToken();
    if (!argument) throw new FormulaFault(at, 'expected something after "not"');
    return { type: 'UnaryExpression', operator: '!', argument, at };
  }

  #gobble(pattern: RegExp): string | undefined {
    this.gobbleSpaces();
    const found = pattern.exec(this.expr.slice(this.index))?.[0];
    this.index += found?.length ?? 0;
    return found;
  }
}

export function parseFormula(formula: string): Node {
  if (formula.length > MAX_FORMULA_LENGTH)
    throw new FormulaFault(0, `a formula may have at most ${MAX_FORMULA_LENGTH} characters`);
  try {
    // Text copied from a page brings no-break spaces, which jsep would take for letters.
    return new Parser(formula.replace(/\s/g, ' ')).parse();
  } catch (error) {
    const { index, description } = error as { index?: number; description?: string };
    if (index === undefined || description === undefined) throw error;
    const hint = formula[index] === '=' ? '; to compare, write ==' : '';
    throw new FormulaFault(index, description.charAt(0).toLowerCase() + description.slice(1) + hint);
  }
}

export function startOf(node: Node): number {
  if (node.at !== undefined) return node.at;
  if (node.type === 'BinaryExpression') return startOf(node.left);
  return node.type === 'ConditionalExpression' ? startOf(node.test) : 0;
}

/** The name that a node spells, such as `hunger` or `hunger.empty`. A dot is part of a name, and reads no property. */
export function nameOf(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || node.computed || 'optional' in node) return undefined;
  const [first, last] = [nameOf(node.object), nameOf(node.property)];
  return first && `${first}.${last}`;
}
