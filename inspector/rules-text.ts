/** Rules as the text of the page's editor. What it accepts, `loadRules` reads to the same rules. */
import { Document, isScalar, visit } from 'yaml';
import { formatDuration } from '../machines/engine/basics/duration.js';
import { invalid, VitalchartError } from '../machines/engine/basics/error.js';
import { isRecord, valueAtPath } from '../machines/engine/basics/own.js';
import { compactRules } from '../machines/rules/compact.js';
import { extendRules, type RulesInput, resolveRules } from '../machines/rules/resolve.js';
import { warningsAsWritten } from '../machines/rules/warnings.js';
import type { Rules } from '../machines/schema/schema.js';
import { sitesOf } from '../machines/schema/sites.js';
import type { Problem } from './protocol.js';
import type { RulesSource } from './rules-source.js';
import { TextFault } from './text/fault.js';
import { type Parsed, parseText } from './text/parse.js';
import { parseYaml } from './text/yaml.js';

/** The rules that a text stands for, or what is wrong with it. */
export type Reading =
  | { rules: Rules; warnings: Problem[]; problem?: undefined }
  | { rules?: undefined; warnings?: undefined; problem: Problem };

/** For rules that came from no file: the nearest preset, and what differs from it. */
export function textOf(rules: Rules): string {
  const input = compactRules(rules);
  const document = new Document(typeof input === 'string' ? { extends: input } : input, {
    aliasDuplicateObjects: false,
  });
  for (const { path } of sitesOf(rules).duration) {
    const ms = document.getIn(path);
    if (typeof ms === 'number' && ms > 0) document.setIn(path, formatDuration(ms));
  }
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** `source` is the file that the text is an edit of. */
export function readRulesText(text: string, source?: RulesSource): Reading {
  try {
    return resolve(parseText(text, source?.parser ?? parseYaml), source?.parent);
  } catch (error) {
    if (!(error instanceof TextFault)) throw error;
    return { problem: { ...error.span, message: error.message } };
  }
}

/** A page must not make the server read files, so the only one that it can extend is the one that was read already. */
function rulesOf(value: Record<string, unknown>, parent: RulesSource['parent']): Rules {
  if (parent && value.extends === parent.name) return extendRules(parent.rules, value) as Rules;
  if (typeof value.extends !== 'string' || !/\.(ya?ml|jsonc?)$/i.test(value.extends))
    return resolveRules(value as RulesInput);
  const instead = parent ? `a preset or ${parent.name}` : 'a preset';
  throw invalid('invalidRules', ['extends'], `the editor reads no files, so here this takes ${instead}`);
}

function resolve(parsed: Parsed | undefined, parent: RulesSource['parent']): Reading {
  if (!isRecord(parsed?.value)) {
    throw new TextFault('Expected settings such as "extends: roleplay"', parsed?.spanAt([]));
  }
  const { value, spanAt } = parsed;
  try {
    const rules = rulesOf(value, parent);
    const warnings = warningsAsWritten(rules, (path) => valueAtPath(value, path))
      .map(({ path, message }) => ({ ...spanAt(path), message }))
      .sort((a, b) => a.from - b.from);
    return { rules, warnings };
  } catch (error) {
    throw error instanceof VitalchartError ? new TextFault(error.message, spanAt(error.path)) : error;
  }
}
