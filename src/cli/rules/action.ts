import { Document, isScalar, visit } from 'yaml';
import { UsageError } from '../common/failure.js';
import { printableLines } from '../common/terminal.js';
import { readAndWarn } from '../common/warn.js';
import { differences, differenceText } from './diff.js';
import { typesText } from './types.js';

/** The flags of `vitalchart rules`. */
export interface RulesOptions {
  diff?: string[];
  json?: boolean;
  types?: boolean;
}

/** Prints resolved rules in a form that loads again to the same rules, or how others differ from them, or their names. */
export function printRules(source: string, { diff: [other, ...more] = [], json, types }: RulesOptions): void {
  if (more.length > 0) throw new UsageError('--diff may be given only once');
  const rules = readAndWarn(source);
  const found = other === undefined ? undefined : differences(rules, readAndWarn(other));
  const jsonText = (): string => `${JSON.stringify(found ?? rules, null, 2)}\n`;
  const plainText = (): string =>
    found ? `${found.map(differenceText).join('\n') || 'No setting differs.'}\n` : yamlText(rules);
  process.stdout.write(printableLines(json ? jsonText() : types ? typesText(rules) : plainText()));
}

function yamlText(rules: object): string {
  const document = new Document(rules, { aliasDuplicateObjects: false });
  document.commentBefore =
    ' Every setting, resolved. Durations are in milliseconds; text such as 30s may replace them.';
  visit(document, {
    // Only inside double quotes does an escape, which is how a control character is printed, mean that character.
    Scalar(_, node) {
      if (typeof node.value === 'string' && !/^[\w.]+$/.test(node.value)) node.type = 'QUOTE_DOUBLE';
    },
    Seq(_, node) {
      node.flow = node.items.every(isScalar);
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
}
