/** Checks a formula's tree and turns it into closures. Nothing in a formula is ever run as JavaScript. */

import { unknownName } from '../basics/nearest.js';
import { clamp, round9 } from '../basics/numbers.js';
import { own } from '../basics/own.js';
import type { Threshold } from '../basics/threshold.js';
import { FormulaFault, type Node, parseFormula } from './parse.js';
import { stillTerm, type Term, type Value, type ValueType } from './term.js';

const MAX_NESTING = 40;

/** The words that a formula may use where it stands. Each gives a term, or else what is wrong. */
export interface Vocabulary<S> {
  name(name: string): Term<S> | string;
  /** Functions such as `has`, which take a name and not a value. */
  readonly byName: Readonly<Record<string, (name: string) => Term<S> | string>>;
  /** A number from 0 up to 1, where luck is allowed. */
  readonly roll: ((state: S) => number) | undefined;
  /** Told of a comparison with something that is not a number. */
  notANumber(state: S): void;
}

const NOUNS: Readonly<Record<ValueType, string>> = {
  number: 'a number',
  boolean: 'true or false',
  string: 'text',
  list: 'a list',
};

const ARITHMETIC: Readonly<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

/** Each with the thresholds at which its answer can change, as its left side moves. */
const COMPARATORS: Readonly<Record<string, readonly [(a: Value, b: Value) => boolean, ...Threshold['is'][]]>> = {
  '<': [(a, b) => a < b, 'below'],
  '<=': [(a, b) => a <= b, 'atMost'],
  '>': [(a, b) => a > b, 'above'],
  '>=': [(a, b) => a >= b, 'atLeast'],
  '==': [(a, b) => a === b, 'below', 'above'],
  '!=': [(a, b) => a !== b, 'below', 'above'],
};
const MIRRORED = { below: 'above', above: 'below', atMost: 'atLeast', atLeast: 'atMost' } as const;

/** Each with the least and the most values that it takes. Sums of tenths are rounded first, so that `floor` sees them as on paper. */
const MATHS: Readonly<Record<string, readonly [number, number, (...values: number[]) => number]>> = {
  min: [1, Infinity, Math.min],
  max: [1, Infinity, Math.max],
  clamp: [3, 3, clamp],
  abs: [1, 1, Math.abs],
  floor: [1, 1, (x) => Math.floor(round9(x))],
  ceil: [1, 1, (x) => Math.ceil(round9(x))],
  round: [1, 1, (x) => Math.round(round9(x))],
  sqrt: [1, 1, Math.sqrt],
  pow: [2, 2, Math.pow],
  curve: [3, Infinity, curve],
};

/** Straight between its points, and flat beyond them. */
function curve(x: number, ...points: number[]): number {
  const [x1, y1, x2, y2] = points as [number, number, number?, number?];
  if (x <= x1 || x2 === undefined) return y1;
  return x >= x2 ? curve(x, ...points.slice(2)) : y1 + (((y2 as number) - y1) * (x - x1)) / (x2 - x1);
}

export function isComparison(operator: string): boolean {
  return Object.hasOwn(COMPARATORS, operator);
}

function fail(node: Node, problem: string): never {
  throw new FormulaFault(node.at, problem);
}

/** Throws a FormulaFault. */
export function compileFormula<S>(
  formula: string | Node,
  type: ValueType | undefined,
  vocabulary: Vocabulary<S>,
): Term<S> {
  return new Compiler(vocabulary).typed(typeof formula === 'string' ? parseFormula(formula) : formula, type);
}

/** What a formula comes to if it reads nothing, or only the names that `lookUp` knows. */
export function fixedValueOf(
  formula: string | Node,
  lookUp: (name: string) => number | undefined = () => undefined,
): number | undefined {
  const name = (word: string): Term<null> | string => {
    const value = lookUp(word);
    return value === undefined ? 'is not fixed' : constant(value);
  };
  try {
    return compileFormula(formula, 'number', { name, byName: {}, roll: undefined, notANumber() {} }).read(
      null,
      undefined,
    ) as number;
  } catch (error) {
    if (error instanceof FormulaFault) return undefined;
    throw error;
  }
}

class Compiler<S> {
  readonly #vocabulary: Vocabulary<S>;
  #depth = 0;

  constructor(vocabulary: Vocabulary<S>) {
    this.#vocabulary = vocabulary;
  }

  typed<T extends Value>(node: Node, type: ValueType | undefined): Term<S, T> {
    if (++this.#depth > MAX_NESTING) fail(node, `is nested deeper than the limit of ${MAX_NESTING}`);
    const term = this.#term(node);
    this.#depth--;
    if (typeof term === 'string') fail(node, term);
    if (type && term.type !== type) fail(node, `expected ${NOUNS[type]}, got ${NOUNS[term.type]}`);
    return term as Term<S, T>;
  }

  #term(node: Node): Term<S> | string {
    switch (node.type) {
      case 'name':
        return this.#vocabulary.name(node.name);
      case 'value':
        return constant(node.value);
      case 'unary':
        return this.#unary(node.operator, node.argument);
      case 'binary':
        return this.#binary(node.operator, node.left, node.right);
      case 'choice': {
        const test = this.typed<boolean>(node.test, 'boolean');
        const yes = this.typed(node.yes, undefined);
        return choice(test, yes, this.typed(node.no, yes.type));
      }
      case 'call':
        return this.#call(node.name, node.arguments);
    }
  }

  #unary(operator: string, argument: Node): Term<S> {
    const { type, read, due } = this.typed<number>(argument, operator === '!' ? 'boolean' : 'number');
    if (operator === '!') return { type, due, read: (state, locals) => !read(state, locals) };
    return { type, due, read: operator === '+' ? read : (state, locals) => -read(state, locals) };
  }

  #binary(operator: string, left: Node, right: Node): Term<S> {
    if (operator === '&&' || operator === '||') {
      const [a, b] = [this.typed<boolean>(left, 'boolean'), this.typed(right, 'boolean')];
      const decided = constant<S>(operator === '||');
      return operator === '&&' ? choice(a, b, decided) : choice(a, decided, b);
    }
    if (isComparison(operator)) return this.#comparison(operator, left, right);
    if (operator === 'in') {
      const [item, list] = [this.typed<string>(left, 'string'), this.typed<readonly string[]>(right, 'list')];
      return stillTerm('boolean', (state, locals) => list.read(state, locals).includes(item.read(state, locals)));
    }
    const apply = ARITHMETIC[operator] as (a: number, b: number) => number;
    const [a, b] = [this.typed<number>(left, 'number'), this.typed<number>(right, 'number')];
    return {
      type: 'number',
      read: (state, locals) => apply(a.read(state, locals), b.read(state, locals)),
      due: earliest([a, b]),
      ...(operator === '/' && { quotientOf: [a, b] }),
    };
  }

  #comparison(operator: string, left: Node, right: Node): Term<S> {
    const [test, ...edges] = COMPARATORS[operator] as (typeof COMPARATORS)[string];
    this.#checkText(left, right);
    this.#checkText(right, left);
    const a = this.typed<number>(left, edges.length === 1 ? 'number' : undefined);
    const b = this.typed<number>(right, a.type);
    const { notANumber } = this.#vocabulary;
    const sideOf = (term: Term<S, number>, state: S, locals: object | undefined): number => {
      const value = term.read(state, locals);
      if (term.type !== 'number') return value;
      if (Number.isNaN(value)) notANumber(state);
      return round9(value) || 0;
    };
    const eitherMoves = earliest([a, b]);
    return {
      type: 'boolean',
      read: (state, locals) => test(sideOf(a, state, locals), sideOf(b, state, locals)),
      // While one side stands still, the other is due only when its line crosses it.
      due(state, locals, note) {
        const isLeft = a.crossing && (!b.crossing || a.due(state, locals) <= b.due(state, locals));
        const [{ crossing }, other] = isLeft ? [a, b] : [b, a];
        if (!crossing) return eitherMoves(state, locals, note);
        const level = sideOf(other, state, locals);
        let due = other.due(state, locals, note);
        for (const edge of edges)
          due = Math.min(due, crossing(state, locals, { is: isLeft ? edge : MIRRORED[edge], level }, note));
        return due;
      },
    };
  }

  /** A field of a cue that is compared with a name which does not exist, or which lacks its quotes, is never equal to it. */
  #checkText(field: Node, other: Node): void {
    const termOf = (name: string): Term<S> | undefined => {
      const term = this.#vocabulary.name(name);
      return typeof term === 'object' && term.type === 'string' ? term : undefined;
    };
    const text = field.type === 'name' && termOf(field.name);
    if (!text) return;
    if (other.type === 'name' && !termOf(other.name))
      fail(other, `${field.name} is text; to compare it with a name, write '${other.name}' in quotes`);
    const problem = other.type === 'value' && typeof other.value === 'string' && text.cannotBe?.(other.value);
    if (problem) fail(other, problem);
  }

  #luck(name: 'chance' | 'random', given: readonly Node[]): Term<S> | string {
    const { roll } = this.#vocabulary;
    const [first, second] = given;
    if (!roll) return `${name} is allowed only in a reaction or a stage`;
    if (name === 'random') {
      if (!first || !second || given.length > 2) return 'random takes two numbers: the least and the most';
      const [low, high] = [this.typed<number>(first, 'number'), this.typed<number>(second, 'number')];
      return stillTerm('number', (state, locals) => {
        const least = low.read(state, locals);
        return least + roll(state) * (high.read(state, locals) - least);
      });
    }
    if (!first || given.length > 1) return 'chance takes one number, from 0 to 1';
    const share = this.typed<number>(first, 'number');
    const fixed = fixedValueOf(first) ?? 0;
    if (fixed > 1) fail(first, `a chance is at most 1; for ${fixed} in 100, write ${fixed}% or ${round9(fixed / 100)}`);
    return stillTerm('boolean', (state, locals) => roll(state) < share.read(state, locals));
  }

  #call(name: string, given: readonly Node[]): Term<S> | string {
    const { byName } = this.#vocabulary;
    const [first] = given;
    const lookUp = own(byName, name);
    if (lookUp) {
      const word = first?.type === 'value' ? first.value : first?.type === 'name' && first.name;
      if (!first || given.length > 1 || typeof word !== 'string') return `${name} takes one name`;
      const term = lookUp(word);
      return typeof term === 'string' ? fail(first, term) : term;
    }
    if (name === 'chance' || name === 'random') return this.#luck(name, given);
    const maths = own(MATHS, name);
    if (!maths) return unknownName('function', name, [...Object.keys({ ...MATHS, ...byName }), 'chance', 'random']);
    const [least, most, apply] = maths;
    if (name === 'curve' && (given.length < least || given.length % 2 === 0))
      return 'curve takes x, and then pairs of numbers';
    if (given.length < least || given.length > most)
      return `${name} takes ${least}${most > least ? ' or more' : ''} number${most > 1 ? 's' : ''}, got ${given.length}`;
    const terms = given.map((node) => this.typed<number>(node, 'number'));
    return {
      type: 'number',
      read: (state, locals) => apply(...terms.map((it) => it.read(state, locals))),
      due: name === 'floor' || name === 'ceil' ? nextWhole(terms[0] as Term<S, number>) : earliest(terms),
    };
  }
}

function constant<S>(value: Value): Term<S> {
  return stillTerm(typeof value as ValueType, () => value);
}

/** Only the branch that is taken is read, or can make the formula due. */
function choice<S>(test: Term<S, boolean>, yes: Term<S>, no: Term<S>): Term<S> {
  return {
    type: yes.type,
    read: (state, locals) => (test.read(state, locals) ? yes : no).read(state, locals),
    due: (state, locals, note) =>
      Math.min(test.due(state, locals, note), (test.read(state, locals) ? yes : no).due(state, locals, note)),
  };
}

/** When a term can next reach a whole number. For a line over something still, that is later than its next pulse. */
function nextWhole<S>(term: Term<S, number>): Term<S>['due'] {
  const [line, unit] = term.quotientOf ?? [term, stillTerm<S>('number', () => 1)];
  const { crossing } = line;
  if (!crossing) return term.due;
  return (state, locals, note) => {
    const [value, size] = [line.read(state, locals), unit.read(state, locals)] as [number, number];
    const whole = Math.floor(value / size);
    // The edges are drawn in, so that rounding can only make this early.
    const [low, high] = [round9((whole + 1e-6) * size), round9((whole + 1 - 1e-6) * size)];
    if (!(size >= 0.01 && low < value && value < high)) return term.due(state, locals, note);
    return Math.min(
      crossing(state, locals, { is: 'atMost', level: low }, note),
      crossing(state, locals, { is: 'atLeast', level: high }, note),
      unit.due(state, locals, note),
    );
  };
}

function earliest<S>(terms: readonly Term<S>[]): Term<S>['due'] {
  return (state, locals, note) => {
    let due = Infinity;
    for (const term of terms) due = Math.min(due, term.due(state, locals, note));
    return due;
  };
}
