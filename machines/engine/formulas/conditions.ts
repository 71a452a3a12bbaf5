/** Conditions as text, for saying which one failed. */

import type { Condition } from './term.js';

export function conditionText(condition: Condition): string {
  return typeof condition === 'string' ? condition : condition.join(' or ');
}

/** Text in quotes, a word, `&&`, `||`, or any other character. */
const TOKEN = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[\p{L}\p{N}_$.]+|&&|\|\||\S/gu;

/** The parts of a valid formula that must all hold: `a and (b or c)` gives `a` and `(b or c)`. */
export function conjunctsOf(formula: string): string[] {
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of formula.matchAll(TOKEN)) {
    if (token === '(') depth++;
    else if (token === ')') depth--;
    if (depth > 0) continue;
    // These bind more loosely than `and`.
    if (token === 'or' || token === '||' || token === '?') return [formula];
    if (token !== 'and' && token !== '&&') continue;
    parts.push(formula.slice(start, index).trim());
    start = index + token.length;
  }
  return start === 0 ? [formula] : [...parts, formula.slice(start).trim()];
}
