import { resolveSettings } from '../../../machines/rules/resolve.js';
import { namesOf } from '../../../machines/schema/rule-names.js';
import type { Rules } from '../../../machines/schema/schema.js';

const HEADING = `// The names in a rules file, from \`vitalchart rules FILE --types\`. Print them again whenever the file changes.
// createWorld({ rules: loadRules<Names>(FILE), strict: true })
`;

/** A TypeScript module. With one name a line, a change to the rules is easy to read in a diff. */
export function typesText(rules: Rules): string {
  const kinds = Object.entries(namesOf(resolveSettings(rules))).map(
    ([kind, names]) => `  ${kind}:${names.map((name) => `\n    | '${name}'`).join('') || ' never'};\n`,
  );
  return `${HEADING}export interface Names {\n${kinds.join('')}}\n`;
}
