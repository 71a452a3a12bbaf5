/** Causes that the parsers cannot name. */
import { quote } from '../../machines/engine/basics/error.js';
import { positionAt, TextFault } from './fault.js';

/** The cause to give for a number written with a comma, or nothing if `text` is no such number. */
export function commaCause(text: string): string | undefined {
  const written = text.trim();
  if (written.length > 40 || !/^[-+]?\d[\d.]*(,\d+)+(\.\d+)?\s*[a-z%]*$/i.test(written)) return undefined;
  const [decimal, grouped] = [written.replaceAll('.', '').replace(',', '.'), written.replaceAll(',', '')];
  const canBeDecimal = /^[^,]*,[^,.]*$/.test(written);
  const canBeGrouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(?![\d,])/.test(written);
  const fixes = [...(canBeDecimal ? [decimal] : []), ...(canBeGrouped || !canBeDecimal ? [grouped] : [])];
  const fault = canBeDecimal && !canBeGrouped ? 'a decimal comma' : 'a comma (a decimal comma, or for thousands?)';
  return `${quote(written)} has ${fault}; write ${fixes.join(' or ')}`;
}

/** The mark of text copied from a web page, if the line at `offset` has one. */
export function pastingFault(text: string, offset: number): TextFault | undefined {
  const start = offset - positionAt(text, offset).column + 1;
  const line = text.slice(start, start + 1000).split('\n')[0] ?? '';
  if (line.startsWith('```')) {
    return new TextFault('this is a Markdown code fence; remove it', { from: start, to: start + line.length });
  }
  const space = /(?<=^ *|[:,-] *)[\u00a0\u2000-\u200b\u3000]/.exec(line);
  if (!space) return undefined;
  const from = start + space.index;
  return new TextFault('this is a no-break or wide space; use an ordinary one', { from, to: from + 1 });
}
